"""`gazeplug calibrate` in a real window, under Xvfb."""

import json
import os
import subprocess
import sys

import pytest

import gazeplug as gp
from gazeplug.core.storage import config_folder

# A player who holds the pointer 40 px right of the dot, as the screen shows it, and then closes the window.
PLAYER = """
import sys, glfw, numpy as np
from OpenGL import GL
from gazeplug import CalibrationRenderer
from gazeplug.calibration import procedure, step
from gazeplug.cli import main

procedure._STEADY, procedure._PATIENCE = 0.1, 1.0
step._LONGEST_FRAME = 0.03
draw = CalibrationRenderer.draw

def play(renderer, step):
    draw(renderer, step)
    ours = glfw.get_current_context()
    if step.target and not step.message:
        x, y = round(step.target[0]) - 12, round(step.target[1]) - 12
        pixels = GL.glReadPixels(x, 1000 - y - 24, 24, 24, GL.GL_RGB, GL.GL_UNSIGNED_BYTE)
        rows, columns = np.nonzero(np.frombuffer(pixels, np.uint8).reshape(24, 24, 3)[::-1, :, 0] > 200)
        glfw.get_cursor_pos = lambda _: (x + columns.mean() + 40.5, y + rows.mean() + 0.5)
    if step.finished:
        glfw.set_window_should_close(ours, True)

CalibrationRenderer.draw = play
main.main(sys.argv[1:])
"""


def calibrate(display, *arguments):
    environment = os.environ | {"DISPLAY": display, "WAYLAND_DISPLAY": "", "PYGLFW_LIBRARY_VARIANT": "x11"}
    command = [sys.executable, "-c", PLAYER, "calibrate", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=200)


def test_it_measures_a_source_and_saves_the_profile_and_the_screen(display):
    (config_folder() / "monitor.json").write_text("damaged")
    options = "--source mouse --profile ada --diagonal 27 --distance 70 --hold 0.3 --json"
    result = calibrate(display, *options.split())
    assert result.returncode == 0, result.stderr
    monitor = gp.Monitor.saved()
    assert (monitor.diagonal_mm, monitor.distance_mm) == pytest.approx((27 * 25.4, 700))
    accuracy = json.loads(result.stdout)["accuracy"]
    assert accuracy == pytest.approx((40 / monitor.px_per_degree(1600, 1000), 0.1), abs=0.05)
    source = gp.MouseSource()
    assert gp.Calibration.restore(source, "ada")
    assert list(source.accuracy) == accuracy


def test_a_missing_camera_ends_it_with_the_reason(display, tmp_path):
    result = calibrate(display, "--source", f"webcam:{tmp_path / 'none'}")
    assert result.returncode == 1
    assert result.stderr.startswith("gazeplug: There is no camera")
    assert gp.Monitor.saved() is None


def test_with_no_display_it_says_so(tmp_path):
    result = calibrate("", "--source", f"webcam:{tmp_path / 'none'}")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "needs a display" in result.stderr
