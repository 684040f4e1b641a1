"""The add-on in real Godot."""

import time

import pytest

from clients.tests.godot import CLIENTS, godot
from clients.tests.player import BLUE, CYAN, GREEN, MAGENTA, MARKER, RED, Player, until
from tests.service.serving import Eye, serving

SCENE = CLIENTS / "tests/scene.gd"


@pytest.mark.parametrize("stretch", [0, 1, 2], ids=["disabled", "canvas_items", "viewport"])
def test_controls_and_2d_and_3d_objects_are_named_and_covered_or_disabled_ones_are_not(
    desktop, player, stretch
):
    player.eye.at = 0.02, 0.02
    with serving("--source", player.eye.source), godot(desktop["DISPLAY"], SCENE, stretch) as lines:
        until(lambda: "ready" in lines)
        time.sleep(1)  # the service's first look presses nothing
        for name, colour in (("sprite", RED), ("body", CYAN), ("control", GREEN)):
            player.look(colour)
            until(lambda name=name: f"dwelt {name}" in lines)
        for colour in (BLUE, MAGENTA):
            player.look(colour)
            time.sleep(1.2)
    events = [line for line in lines if line.startswith(("entered", "left", "dwelt"))]
    assert events == [
        f"{kind} {name}" for name in ("sprite", "body", "control") for kind in ("entered", "dwelt", "left")
    ]


def test_the_game_runs_on_without_the_service_and_finds_each_new_one(desktop, player):
    with godot(desktop["DISPLAY"], SCENE, 1) as lines:
        for name, colour in (("sprite", RED), ("control", GREEN)):
            player.look(colour)
            with serving("--source", player.eye.source):
                until(lambda name=name: f"entered {name}" in lines)
                time.sleep(1)
                assert f"dwelt {name}" not in lines  # this look may have pressed before the service began
                player.look(MAGENTA)
                until(lambda name=name: f"left {name}" in lines)
                lines.remove(f"left {name}")
                time.sleep(0.5)
                player.look(colour)
                until(lambda name=name: f"dwelt {name}" in lines)
            until(lambda name=name: f"left {name}" in lines)


def test_the_demo_tells_a_player_with_a_pointer_of_it_and_lets_them_rest(desktop):
    with serving("--source", "mouse"), godot(desktop["DISPLAY"], CLIENTS / "tests/demo.gd") as game:
        game.point_at((550, 540))
        game.wait_for("ready")
        game.play(1)
        assert all(words in game.call("caption") for words in ("on purpose", "moving the pointer"))
        Player(None, desktop["DISPLAY"]).picture().save(CLIENTS.parent / "build/godot-pointer.png")
        game.point_at(game.call("middle", "Rest"))
        until(lambda: "Resting" in game.call("caption"))


def test_in_the_demo_a_followed_marker_presses_recentre_whose_dot_is_drawn(desktop):
    with Eye(accuracy=3, lifelike=True) as eye, serving("--source", eye.source), godot(desktop["DISPLAY"]):
        player, eye.offset, eye.at = Player(eye, desktop["DISPLAY"]), (0.05, -0.1), (0, 0)
        scale = 560 / 720  # the window is letterboxed
        place = (260 + 550 + (180 - 640) * scale, 140 + 625 * scale)

        def is_asked():
            """Each try is a new look, since the service's first one presses nothing."""
            eye.at = 0, 0
            time.sleep(0.7)
            eye.at, end = (place[0] / 1600, place[1] / 1000), time.monotonic() + 4
            while not player.patches(MARKER, picture := player.picture()):
                if time.monotonic() > end:
                    return False
            picture.save(CLIENTS.parent / "build/godot.png")
            return True

        until(is_asked, 60)
        player.choose(
            place, lambda: player.patches((0x34, 0x3A, 0x46), player.picture().crop((400, 200, 430, 230)))
        )
        assert player.look(MARKER) == pytest.approx((260 + 550, 140 + 280), abs=30)
