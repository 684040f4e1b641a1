"""The ships game in a real window, played from its pixels alone with xdotool."""

import shutil

import cv2
import numpy as np
import pytest
from PIL import Image

import gazeplug as gp
from tests.demo.xwindow import demo_window

pytestmark = pytest.mark.skipif(not shutil.which("xdotool"), reason="needs xdotool")
SMALL = ("--size", 640, 360, "--background", "black", "--no-intro")


def red(picture):
    return (picture[..., 0] > 130) & (picture[..., 1:].max(axis=2) < 95)


def amber(picture):
    return (picture[..., 0] > 150) & (np.diff(picture, axis=2) < -30).all(axis=2)


def enemies_shown(picture):
    """The lit squares in the HUD."""
    scale = len(picture) / 720
    return int(red(picture)[int(38 * scale), ((30 + 17 * np.arange(15)) * scale).astype(int)].sum())


def chase(window):
    """Put the pointer on the largest patch of red, and say how many enemies are left."""
    picture = window.grab()
    mask = red(picture).astype(np.uint8)
    mask[: len(mask) // 10] = 0
    _, _, stats, centres = cv2.connectedComponentsWithStats(mask)
    if len(stats) > 1:
        window.point(*centres[1 + stats[1:, cv2.CC_STAT_AREA].argmax()])
    return enemies_shown(picture)


def is_grey(window):
    return abs(window.grab()[5, 5] - (52, 58, 70)).max() < 3


def test_the_pointer_destroys_ships_through_the_webcam_preset(display, tmp_path):
    record = ("--record", "play.gaze", "--participant", "p07")
    with demo_window(display, tmp_path, "ships", *SMALL, *record) as window:
        window.point(10, 300)
        assert enemies_shown(window.grab()) == 0  # the menu
        window.key("Return")
        window.until(lambda: enemies_shown(window.grab()) == 15)
        window.until(lambda: chase(window) <= 14)
        score = window.quit()
    assert (score["player"], score["method"]) == ("person", "fused")
    assert "mouse" in score["source"]
    assert score["enemies_destroyed"] >= 1
    with gp.Recording(tmp_path / "play.gaze") as recording:
        assert recording.participant == "p07"
        assert recording.tracker.accuracy[0] > 1
        assert any(event.kind == "enter" for event in recording.events)


def test_keys_resizing_and_recentring(display, tmp_path):
    arguments = ("--source", "mouse", "--tracker", "perfect", "--fire", "key", "--picture", "end.png")
    with demo_window(display, tmp_path, "ships", *SMALL, *arguments) as window:
        window.point(320, 180)
        window.key("c")
        window.until(lambda: is_grey(window))
        window.until(lambda: enemies_shown(window.grab()) == 15)

        window.xdotool("windowsize", window.id, 800, 500)
        window.until(lambda: len(picture := window.grab()) == 500 and enemies_shown(picture) == 15)
        window.key("b")
        window.until(lambda: window.grab().any(axis=2).mean() > 0.9)
        window.key("b", "m")
        window.until(lambda: window.grab().any(axis=2).mean() < 0.5)
        window.until(lambda: chase(window) < 15 or window.key("space"))
        window.key("r")
        window.until(lambda: enemies_shown(window.grab()) == 15)

        window.key("F12")
        window.until((tmp_path / "gazeplug-ships-1.png").exists)
        score = window.quit()
    assert (score["method"], score["enemies_destroyed"]) == ("raw", 0)
    assert Image.open(tmp_path / "end.png").size == (800, 500)


def test_a_missing_camera_leads_to_the_menu_with_the_reason(display, tmp_path):
    with demo_window(display, tmp_path, "ships", *SMALL, "--source", "webcam:absent.mp4") as window:
        window.point(10, 300)
        window.until(lambda: amber(window.grab()[40:58]).any(axis=0).sum() > 100)
        window.key("Return")
        window.until(lambda: enemies_shown(window.grab()) == 15)
        assert "mouse" in window.quit()["source"]
