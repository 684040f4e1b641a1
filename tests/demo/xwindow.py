"""Runs a demo in a real window on an X display, and works it from outside as a player would."""

import contextlib
import json
import os
import subprocess
import sys
import time

import numpy as np
from PIL import ImageGrab


class XWindow:
    def __init__(self, display, process):
        self.display, self.process = display, process
        self.id = self.until(lambda: self.xdotool("search", "--onlyvisible", "--pid", process.pid)).split()[0]
        self.until(lambda: self.grab().any())

    def xdotool(self, *arguments):
        command, env = ["xdotool", *map(str, arguments)], os.environ | {"DISPLAY": self.display}
        return subprocess.run(command, env=env, capture_output=True, text=True).stdout

    def until(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            assert not self.process.poll(), self.process.communicate()
            assert time.monotonic() < deadline, "the window never showed it"
            time.sleep(0.03)
        return result

    def grab(self):
        """What the display shows of the window, as (height, width, 3)."""
        place = dict(
            line.split("=") for line in self.xdotool("getwindowgeometry", "--shell", self.id).split()
        )
        x, y, width, height = (int(place[name]) for name in ("X", "Y", "WIDTH", "HEIGHT"))
        return np.asarray(ImageGrab.grab((x, y, x + width, y + height), xdisplay=self.display)).astype(int)

    def point(self, x, y):
        self.xdotool("mousemove", "--window", self.id, int(x), int(y))

    def key(self, *keys):
        self.xdotool("key", "--delay", 60, *keys)

    def quit(self):
        """Pause and quit, and return the score."""
        self.until(lambda: self.process.poll() is not None or self.key("Escape", "x"))
        out, err = self.process.communicate(timeout=60)
        assert (self.process.returncode, err) == (0, "")
        return json.loads(out)


@contextlib.contextmanager
def demo_window(display, folder, *arguments):
    command = [sys.executable, "-m", "demo_game", *map(str, arguments), "--json"]
    env = os.environ | {"DISPLAY": display, "PYGLFW_LIBRARY_VARIANT": "x11"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=folder, env=env, **pipes) as process:
        try:
            yield XWindow(display, process)
        finally:
            process.kill()
