"""Plays in a real window, by keys and mouse, and judges by the game's own screenshots."""

import itertools
import json
import os
import shutil
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import Image

import gazeplug as gp

CORRIDOR = "facing: east\n#############\n#@*W*.G*r.Gr#\n#############\n"


def until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


def test_a_person_plays_with_keys_and_mouse(display, tmp_path):
    if not shutil.which("xdotool"):
        pytest.skip("needs xdotool")
    environment, numbers = {**os.environ, "DISPLAY": display}, itertools.count(1)
    (tmp_path / "corridor").write_text(CORRIDOR)

    def xdotool(words):
        return subprocess.run(
            ["xdotool", *words.split()], env=environment, capture_output=True, text=True
        ).stdout

    def screenshot():
        path = tmp_path / f"gazeplug-fps-{next(numbers)}.png"
        xdotool("key F12")
        until(lambda: game.poll() or (path.exists() and path.read_bytes()[-8:-4] == b"IEND"))
        return np.asarray(Image.open(path), float)

    def robot_on_radar():
        red, green, _ = screenshot()[12:80, -80:-12].transpose(2, 0, 1)
        return ((red > 230) & (green < 90)).any()

    def redness():
        return np.median(screenshot()[120:240, 160:480, 0])

    options = "--source none --level corridor --size 640 360 --record play.gaze --participant p01 --json"
    command = [sys.executable, "-m", "demo_game", "fps", *options.split()]
    with subprocess.Popen(command, env=environment, cwd=tmp_path, stdout=subprocess.PIPE) as game:
        try:
            window = until(lambda: xdotool("search --onlyvisible --name gazeplug").split())[0]
            xdotool(f"windowfocus --sync {window} mousemove --window {window} 320 30")
            until((tmp_path / "play.gaze").exists)
            assert not robot_on_radar()
            xdotool("keydown w")
            until(robot_on_radar)
            xdotool("keyup w key r")
            until(lambda: not robot_on_radar())

            before = screenshot()
            until(lambda: xdotool("mousemove_relative 200 0") or abs(screenshot() - before).mean() > 12)
            plain = redness()
            xdotool("key i")
            until(lambda: redness() < plain / 2)
            xdotool("key i")
            until(lambda: redness() > plain / 2)

            xdotool("key r keydown w")
            until(robot_on_radar)
            xdotool("keyup w click 1")
            screenshot()
            until(lambda: xdotool("key Escape x") or game.poll() is not None)
            score = json.loads(game.communicate(timeout=60)[0])
        finally:
            xdotool("keyup w")
            game.kill()
    assert (score["player"], score["source"], score["phase"], score["shots"]) == (
        "person",
        "none",
        "battle",
        1,
    )
    with gp.Recording(tmp_path / "play.gaze") as recording:
        phases = [phase.name for phase in recording.phases]
    assert phases == ["search", "battle", "search", "battle", "paused"]
