"""`gazeplug serve` in a process of its own, a simulated tracker that feeds it, and a plain client."""

import contextlib
import json
import socket
import subprocess
import sys
import threading
import time
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
from websockets.sync.client import connect

from demo_game import players


def free_port(kind=socket.SOCK_STREAM):
    with socket.socket(type=kind) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def serving(*arguments):
    command = [sys.executable, "-m", "gazeplug", "serve", "--port", "0", "--json", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield SimpleNamespace(process=process, **json.loads(process.stdout.readline()))
        finally:
            process.terminate()
            errors = process.communicate(timeout=30)[1]
    assert "Traceback" not in errors, errors


class Eye:
    """A 60 Hz tracker on UDP. `at` and `offset` are fractions of the monitor.

    A `lifelike` eye takes a person's time to get to `at`, and to follow it. Any other is there at once.
    """

    def __init__(self, accuracy=0.5, lifelike=False):
        self._eye = players.Eye(replace(players.Person.draw(0), blinks=1e-9), (48, 28), 1)
        self.lifelike = lifelike
        self.at, self.offset, self._port = (0.5, 0.5), (0, 0), free_port(socket.SOCK_DGRAM)
        self.source, self._stop = f"udp:{self._port},accuracy={accuracy}", threading.Event()

    def __enter__(self):
        threading.Thread(target=self._send, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._stop.set()

    def _gaze(self):
        if not self.lifelike:
            return self.at
        self._eye.look(time.perf_counter(), [players.Sight(1, *np.multiply(self.at, self._eye.size))], 1)
        return np.divide(self._eye.point, self._eye.size)

    def _send(self):
        random = np.random.default_rng(0)
        with socket.socket(type=socket.SOCK_DGRAM) as sender:
            while not self._stop.wait(1 / 62):
                x, y = np.add(self._gaze(), self.offset) + random.normal(0, (0.003, 0.005))
                sender.sendto(f"{time.perf_counter()} {x} {y}".encode(), ("127.0.0.1", self._port))


class Client:
    def __init__(self, service, origin=None, path="", **hello):
        self.socket, self.seq = (
            connect(service.url + path, origin=origin, proxy=None, max_size=None).__enter__(),
            0,
        )
        self.welcome = self.ask({"protocol": 1, "token": service.token, "size": [1920, 1080], **hello})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def ask(self, message):
        self.socket.send(json.dumps(message) if isinstance(message, dict) else message)
        return json.loads(self.socket.recv(20))

    def frame(self, **fields):
        self.seq += 1
        return self.ask({"seq": self.seq, **fields})

    def until(self, condition, seconds=10, **fields):
        """Frames at about 60 a second. Gives the first answer for which `condition` holds."""
        end = time.monotonic() + seconds
        while not condition(answer := self.frame(**fields)):
            assert time.monotonic() < end and "error" not in answer, answer
            time.sleep(1 / 70)
        return answer

    def play(self, seconds, **fields):
        """Frames for so long. Gives the answers."""
        answers, end = [], time.monotonic() + seconds
        self.until(lambda answer: answers.append(answer) or time.monotonic() > end, seconds + 10, **fields)
        return answers

    def glance_away(self, eye, **fields):
        """So that what follows is a new look."""
        at, eye.at = eye.at, (0.98, 0.98)
        self.play(0.8, **fields)
        eye.at = at

    def press(self, eye=None, **fields):
        """The target of the next dwell, after a glance away if there is an `eye`."""
        if eye:
            self.glance_away(eye, **fields)
        return dwelt(self.until(dwelt, **fields))[0]


def dwelt(answer):
    return [event["target"] for event in answer["events"] if event["kind"] == "dwell"]
