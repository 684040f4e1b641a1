"""The add-on and the desktop: which window is in front, where it is, and the pointer."""

import contextlib

import pytest

from clients.tests.godot import CLIENTS, godot
from clients.tests.player import MARKER, Player, until
from tests.service.serving import Eye, serving

CASES = CLIENTS / "tests/cases.gd"
SUBJECT, CONTROL, AWAY = (270, 280), (850, 280), (1250, 750)


@contextlib.contextmanager
def playing(desktop, case="two_buttons", condition="ready"):
    with Eye() as eye, serving("--source", eye.source), godot(desktop["DISPLAY"], CASES, case) as game:
        game.look(eye, AWAY)
        game.wait_for(condition)
        yield game, eye


def look_afresh(game, eye, point):
    game.look(eye, AWAY)
    game.play(0.8)
    game.look(eye, point)


def window_of(game):
    return int(game.xdotool("search", "--sync", "--onlyvisible", "--pid", game.process.pid).split()[0])


def assert_no_gaze(game, eye):
    game.wait_for("inactive")
    look_afresh(game, eye, SUBJECT)
    game.play(1.5)
    assert not game.said("dwelt") and game.read("focus")["presence"] == "away"


def test_a_window_under_another_program_is_not_pressed(desktop):
    with playing(desktop) as (game, eye):
        with godot(desktop["DISPLAY"], CASES, "disabled"):
            assert_no_gaze(game, eye)
        game.xdotool("windowactivate", window_of(game))
        game.wait_for("ready")
        look_afresh(game, eye, CONTROL)
        until(lambda: game.said("dwelt") == ["control"])


def test_a_game_beside_other_programs_needs_no_focus_but_must_not_be_minimised(desktop):
    with playing(desktop) as (game, eye), godot(desktop["DISPLAY"], CASES, "disabled") as other:
        window = window_of(game)
        game.wait_for("inactive")
        other.xdotool("windowmove", window_of(other), 1450, 0)
        game.call("write", "needs_focus", False)
        game.xdotool("windowminimize", "--sync", window)
        game.play(1)
        assert_no_gaze(game, eye)
        game.xdotool("windowactivate", "--sync", window)
        game.xdotool("windowactivate", "--sync", window_of(other))
        game.wait_for("ready")
        look_afresh(game, eye, CONTROL)
        until(lambda: game.said("dwelt") == ["control"])


def test_a_pointer_that_crosses_a_button_and_leaves_presses_nothing(desktop):
    with serving("--source", "mouse"), godot(desktop["DISPLAY"], CASES, "two_buttons") as game:
        game.call("write", "dwell", 1.5)
        game.point_at((560, 500))
        game.wait_for("ready")
        game.play(1)
        game.point_at(SUBJECT)
        until(lambda: game.said("entered") == ["subject"])
        game.point_at((-30, 280))
        game.wait_for("no eye")
        game.play(2)
        assert not game.said("dwelt") and "pointer" in game.call("notice") and game.read("uses_pointer")
        game.point_at(CONTROL)
        until(lambda: game.said("dwelt") == ["control"])


def test_where_the_place_is_not_known_a_dot_comes_and_finds_it(desktop):
    with playing(desktop, "on_wayland", "place unknown") as (game, eye):
        player = Player(eye, desktop["DISPLAY"])
        game.look(eye, SUBJECT)
        until(lambda: "Look at the dot" in game.call("notice"))
        game.wait_for("calibrating")
        assert not game.said("entered") + game.said("dwelt")
        player.look(MARKER)
        game.wait_for("ready")
        look_afresh(game, eye, (850, 195))  # by the guess, this would be far below the button's top edge
        until(lambda: game.said("dwelt") == ["control"])
        assert float(game.read("focus")["point"][1]) == pytest.approx(195, abs=25)


def test_each_system_gets_its_own_coordinates(desktop):
    """A monitor lies left of the primary one, which Godot then puts at x = 1920."""
    window, primary = [2240, 180, 1280, 720], [1920, 0, 1920, 1080]
    with godot(desktop["DISPLAY"], CASES, "disabled") as game:

        def placed(system, window=window):
            fields = game.call("placed", system, window, primary, primary[:2])
            return fields["window"], fields["monitor"], fields["placed"]

        assert placed("Windows") == placed("macOS") == ([320, 180, 1280, 720], [0, 0, 1920, 1080], True)
        assert placed("X11") == (window, primary, True)
        for system in ("web", "Wayland", "embedded"):
            assert not placed(system, [0, 0, 1280, 720])[2]
            assert placed(system, [0, 0, 1920, 1080]) == (primary, primary, True)
