"""Godot in a window, on a copy of the add-on's project."""

import contextlib
import json
import os
import shutil
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import numpy as np

from clients.tests.player import MONITOR, until

CLIENTS = Path(__file__).parents[1]
SCENE = """[gd_scene format=3]
[ext_resource type="Script" path="res://main.gd" id="1"]
[node name="Main" type="Node"]
script = ExtResource("1")
"""


class Game(list):
    """The lines that a game has printed. One whose script extends stage.gd can be called too."""

    def __init__(self, folder, env):
        self.process = None
        self._folder = Path(folder)
        self._env = env
        self._calls = 0

    def call(self, method, *arguments):
        self._calls += 1
        draft = self._folder / "draft"
        prefix = f"reply {self._calls} "
        draft.write_text(json.dumps([self._calls, method, arguments]))
        draft.rename(self._folder / "call.json")

        def replies():
            assert self.process.poll() is None, f"Godot ended with {self.process.returncode}: {self}"
            return [line for line in self if line.startswith(prefix)]

        reply = until(replies, 90)[0]
        self.remove(reply)
        return json.loads(reply.removeprefix(prefix))

    def read(self, name):
        """A property of the autoload."""
        return self.call("read", name)

    def wait_for(self, condition):
        until(lambda: self.read("condition") == condition)

    def on_desktop(self, point):
        """From the window's pixels to the display's."""
        return np.add(self.call("corner"), point)

    def look(self, eye, point):
        eye.at = self.on_desktop(point) / MONITOR

    def play(self, seconds):
        """Let so much time pass, and as many answers come as a machine that is not busy would give."""
        end = time.monotonic() + seconds
        answers = self.call("answers") + 20 * seconds
        until(lambda: time.monotonic() > end and self.call("answers") > answers)

    def said(self, word):
        """The rest of each line that starts with a word."""
        return [line.removeprefix(word).strip() for line in self if line.split(" ")[0] == word]

    def errors(self):
        return [line for line in self if "gazeplug:" in line]

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self._env, check=True, capture_output=True, timeout=30).stdout

    def point_at(self, point):
        self.xdotool("mousemove", *np.rint(self.on_desktop(point)).astype(int))


@contextlib.contextmanager
def godot(display, script=None, *arguments, beside=None, errs=False):
    """Runs `script` as the main scene, or else the demo. The folder `beside` is copied into its project.

    Unless it `errs`, the add-on must report no mistake.
    """
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(CLIENTS / "godot", folder, dirs_exist_ok=True)
        shutil.copy(CLIENTS / "tests/stage.gd", folder)
        if beside:
            shutil.copytree(beside, Path(folder, beside.name))
        command = [CLIENTS.parent / ".ci/godot", "--path", folder, "--audio-driver", "Dummy"]
        command += ["--max-fps", "60", "--position", "260,140", "--resolution", "1100x560"]
        if script:
            shutil.copy(script, Path(folder, "main.gd"))
            Path(folder, "main.tscn").write_text(SCENE)
            command += ["res://main.tscn", "--", *map(str, arguments)]
        env = os.environ | {"DISPLAY": display, "XDG_DATA_HOME": folder}
        game = Game(folder, env)
        game.process = subprocess.Popen(
            command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        reader = threading.Thread(target=_read, args=(game.process.stdout, game), daemon=True)
        reader.start()
        try:
            yield game
        finally:
            game.process.kill()
            game.process.wait()
            print(*game, sep="\n")
    assert not [line for line in game if "SCRIPT ERROR" in line]
    assert errs or not game.errors()


def _read(stream, lines):
    """A service that the game has started keeps the stream open for longer than the game."""
    with stream:
        for line in stream:
            lines.append(line.strip())
