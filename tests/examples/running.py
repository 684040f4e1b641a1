"""Runs a script in a real window, and works it from outside as a player would."""

import contextlib
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np

from tests.demo.xwindow import XWindow

EXAMPLES = Path(__file__).parents[2] / "examples"
AWAY = (1599, 999)


def environment(display):
    return os.environ | {"DISPLAY": display, "PYGLFW_LIBRARY_VARIANT": "x11", "SDL_VIDEODRIVER": "x11"}


def reported(display, script, *arguments):
    """Runs a script that opens a window, and returns the JSON on its last line."""
    command = [sys.executable, script, *arguments]
    run = subprocess.run(command, env=environment(display), capture_output=True, text=True, timeout=120)
    assert run.returncode == 0 and "gsg(error)" not in run.stderr, run.stderr  # Panda3D only prints its own
    return json.loads(run.stdout.splitlines()[-1])


class Example(XWindow):
    def __init__(self, display, process, folder):
        self.display, self.process, self.folder = display, process, folder
        self.xdotool("mousemove", *AWAY)
        # pyglet and SDL may make a window or two before the one that stays.
        self.until(self._shown)

    def _shown(self):
        # pyglet's windows state no process, and xdotool cannot read the titles of SDL's.
        ways = ("--pid", self.process.pid), ("--name", "^gazeplug")
        self.id = max(self.xdotool("search", "--onlyvisible", *way).strip() for way in ways)
        with contextlib.suppress(KeyError):
            return self.id and self.grab().std(axis=(0, 1)).any()

    def report(self):
        """What the hook said in the latest frame."""
        return json.loads(
            self.until(lambda: (file := self.folder / "focus.json").exists() and file.read_text())
        )

    def still(self):
        """The picture, once it has stopped changing and is not blank."""
        pictures = []

        def settled():
            pictures.append(picture := self.grab())
            same = len(pictures) >= 4 and all(np.array_equal(picture, each) for each in pictures[-4:])
            return same and picture.std(axis=(0, 1)).any()

        self.until(settled)
        return pictures[-1]

    def quit(self):
        self.point(5, 5)
        self.xdotool("windowfocus", self.id, "keydown", "Escape")
        try:
            _, errors = self.process.communicate(timeout=60)
        finally:
            self.xdotool("keyup", "Escape")
        assert self.process.returncode == 0, errors
        assert "Traceback" not in errors and "gsg(error)" not in errors, errors  # Panda3D only prints its own


@contextlib.contextmanager
def running(display, folder, script, *arguments):
    command = [sys.executable, Path(__file__).with_name("observed.py"), script, *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=folder, env=environment(display), **pipes) as process:
        try:
            yield Example(display, process, folder)
        finally:
            process.kill()
