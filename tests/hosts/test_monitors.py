"""Desktops that Xvfb cannot be: each toolkit is made to answer as its own source says it would."""

import ctypes
import shutil
import subprocess
from types import SimpleNamespace

import glfw
import pytest

import gazeplug as gp
from gazeplug.core.screen import Rect
from tests.examples.running import environment, reported

MONITORS = {"first": ((0, 0), (1920, 1080)), "second": ((1920, 0), (3840, 2160))}
CENTRE = [gp.Sample(0, 0.5, 0.5)]


def on_wayland(monkeypatch, size, scale, filled=None):
    answers = {
        "get_platform": lambda: glfw.PLATFORM_WAYLAND,
        "get_monitors": lambda: list(MONITORS),
        "get_monitor_pos": lambda monitor: MONITORS[monitor][0],
        "get_video_mode": lambda monitor: SimpleNamespace(size=MONITORS[monitor][1]),
        "get_window_monitor": lambda _: filled,
        "get_window_size": lambda _: size,
        "get_framebuffer_size": lambda _: (size[0] * scale, size[1] * scale),
    }
    for name, answer in answers.items():
        monkeypatch.setattr(glfw, name, answer)
    screen = gp.Screen.from_glfw(ctypes.pointer(ctypes.c_int()), monitor=gp.Monitor())
    return screen.layout(screen.window_size())


def test_full_screen_on_a_second_wayland_monitor_at_200_per_cent(monkeypatch):
    layout = on_wayland(monkeypatch, (1920, 1080), 2, "second")
    assert layout.to_frame(CENTRE, "monitor") == [(0, 1920, 1080)]
    assert layout.to_frame(CENTRE, "monitor", Rect(1920, 0, 3840, 2160)) == [(0, 1920, 1080)]
    assert layout.px_per_degree[0] == pytest.approx(75.7, abs=0.1)


def test_a_scaled_wayland_window_is_taken_to_be_centred(monkeypatch):
    layout = on_wayland(monkeypatch, (400, 300), 2)
    assert layout.to_frame(CENTRE, "monitor") == [(0, 400, 300)]
    assert layout.px_per_degree[0] == pytest.approx(37.85, abs=0.1)


@pytest.mark.parametrize(("scaled", "physical"), [(0, 0), (1536, 1920), (1920, 1920)])
def test_a_trackers_pixels_meet_a_desktop_scaled_to_125_per_cent(scaled, physical):
    screen = gp.Screen()
    screen.place((scaled + 368, 132, 800, 600), (scaled, 0, 1536, 864))
    layout = screen.layout((800, 600))
    assert layout.to_frame(CENTRE, "monitor", Rect(physical, 0, 1920, 1080)) == [(0, 400, 300)]
    assert layout.to_frame(CENTRE, "monitor", Rect(-1920, 0, 1920, 1080))[0].x < 0


SECOND_MONITOR = {
    "panda3d": """
from direct.showbase.ShowBase import ShowBase
from panda3d.core import load_prc_file_data
from gazeplug.hosts.panda3d import PandaScreen
load_prc_file_data("", "win-size 400 300\\nwin-origin 1000 100\\naudio-library-name null")
screen = PandaScreen(ShowBase().win)
""",
    "pygame": """
import pygame
from gazeplug.hosts.pygame import PygameScreen
pygame.display.set_mode((400, 300))
pygame.display.set_window_position((1000, 100))
screen = PygameScreen()
""",
}


@pytest.fixture
def two_monitors(display):
    if not shutil.which("xrandr"):
        pytest.skip("needs xrandr")

    def xrandr(*arguments):
        subprocess.run(["xrandr", *arguments], env=environment(display), check=True, capture_output=True)

    xrandr("--setmonitor", "left", "900/300x1000/300+0+0", "screen")
    xrandr("--setmonitor", "right", "700/300x500/200+900+0", "none")
    yield display
    xrandr("--delmonitor", "left")
    xrandr("--delmonitor", "right")


@pytest.mark.parametrize("toolkit", SECOND_MONITOR)
def test_a_window_on_the_second_of_two_x11_monitors(two_monitors, tmp_path, toolkit):
    (script := tmp_path / "game.py").write_text(
        SECOND_MONITOR[toolkit] + "print(list(screen.layout((400, 300)).monitor))"
    )
    assert reported(two_monitors, script) == [900, 0, 700, 500]
