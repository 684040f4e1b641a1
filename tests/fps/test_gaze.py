"""The gaze features, on answers made by hand."""

import math
from dataclasses import replace
from types import SimpleNamespace

import pytest

import gazeplug as gp
from demo_game.engine import Camera
from demo_game.fps import gaze
from demo_game.fps.level import parse_level
from demo_game.fps.things import HUD, Thing, bearing, heading
from demo_game.fps.world import World
from tests.fps.rooms import TINY, arm
from tests.manual import block

SIZE = (800, 600)
NORTH = Camera((0, 0, 0), (0, 0, -1), 90, SIZE)  # 300 px is 45°


def looking(x, y, candidates=list, importance=dict, surface=lambda: (None, None), **more):
    details = SimpleNamespace(candidates=candidates, importance=importance, surface=surface)
    return gp.Focus(0.0, (x, y), state="fixation", _details=details, **more)


def test_aim_takes_the_robot_when_sure_and_else_the_point():
    world = World(parse_level(TINY))
    arm(world)
    robot = world.robots[0]
    sure = looking(700, 300, object=robot.id, confidence=0.9)
    assert gaze.aim(sure, world, NORTH) == heading(*bearing(world.player.eye, robot.position))
    assert gaze.aim(replace(sure, confidence=0.1), world, NORTH) == pytest.approx(heading(math.pi / 4))


@pytest.mark.parametrize("state", ["predicted", "lost"])
def test_a_prediction_neither_aims_nor_leans_and_a_blink_holds_both(state):
    guess = replace(looking(790, 10), state=state)
    assert (gaze.aim(guess, World(parse_level(TINY)), NORTH) is None) == (state == "predicted")
    assert gaze.lean((0, 0), guess, SIZE, 1) == (0, 0)


def test_the_view_leans_to_a_far_gaze_and_rests_for_a_central_one():
    yaw, pitch = gaze.lean((0, 0), looking(800, 0), SIZE, 10)
    assert (math.degrees(yaw), math.degrees(pitch)) == pytest.approx((14, 8.4))
    assert gaze.lean((yaw, pitch), looking(480, 340), SIZE, 10) == pytest.approx((0, 0), abs=1e-6)


def test_a_hud_element_fades_slowly_and_returns_at_a_look():
    assert gaze.FAINT < gaze.fade(1, 4, looking(0, 0), 0.5) < 1
    assert gaze.fade(1, 4, looking(0, 0, candidates=lambda: [(5, 0.9), (4, 0.05)]), 5) == gaze.FAINT
    assert gaze.fade(gaze.FAINT, 4, looking(0, 0, candidates=lambda: [(4, 0.6)]), 0.12) == 1


def test_detail_falls_away_from_the_gaze_but_less_for_what_is_important():
    barrels = [Thing(id, "barrel", x, 0, -30) for id, x in enumerate((0, 9, 25, -25), 20)]
    focus = looking(400, 300, importance=lambda: {23: 1.0})
    assert gaze.details(barrels, focus, NORTH, px_per_degree=10) == [0, 1, 2, 1]


def test_the_lens_eases_to_the_depth_looked_at_and_the_recipe_in_the_docs_agrees():
    exec(block("demos", "refocus"), recipe := {})
    focus = looking(0, 0, surface=lambda: (None, 0.98))  # 5 m, with the near plane at 0.1
    assert gaze.refocus(0.1, focus, 10) == pytest.approx(1 / 5)
    assert 0.1 < gaze.refocus(0.1, focus, 0.03) == recipe["refocus"](0.1, focus, 0.03) < 0.15
    for held in (replace(focus, state="lost"), replace(focus, object=HUD["radar"]), looking(0, 0)):
        assert gaze.refocus(0.1, held, 10) == 0.1
