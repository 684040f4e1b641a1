from pathlib import Path

import numpy as np
import pytest

import gazeplug as gp
from tests.examples.running import reported


@pytest.mark.parametrize("toolkit", ["glfw", "pygame", "pygame_gl", "pyglet", "panda3d", "raylib"])
def test_one_call_calibrates_in_the_games_window_and_keeps_its_keys_from_the_game(display, toolkit):
    report = reported(display, Path(__file__).with_name("calibrating_game.py"), toolkit)
    # The player looked 10 pixels right of wherever the dot was really shown.
    assert len(report["offsets"]) == 9 and report["saved"]
    assert np.median(report["offsets"], 0) == pytest.approx((10, 0), abs=1)
    assert report["second"] == "Calibration was cancelled."
    assert report["heard"] == ["down", "up"]  # a key that was held from before, but not Enter or Esc


def test_a_screen_without_a_window_is_refused():
    with pytest.raises(gp.InputError, match="follows a window"):
        gp.calibrate(gp.PushSource(), gp.Screen())
