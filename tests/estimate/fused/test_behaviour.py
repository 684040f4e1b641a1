"""Fused on simulated gaze."""

import itertools
import math

import numpy as np
import pytest

import gazeplug as gp
from tests.estimate.world import DEGREE, Player, browse, miss, shifted, view


def test_it_learns_an_offset_and_recovers_from_a_head_shift_within_ten_seconds():
    player = Player(accuracy=2, rate=30, jitter=0.5)
    browse(player, 10, shifted(2.5, -2))
    assert miss(player, (400, 300), shifted(2.5, -2)) < 0.4 and browse(player, 3, shifted(2.5, -2)) < 0.3
    browse(player, 10, shifted(-1, 1))
    assert miss(player, (400, 300), shifted(-1, 1)) < 0.5


@pytest.mark.parametrize("seed", range(3))
def test_a_tracker_far_worse_than_it_claims_is_not_taken_for_a_player_who_looks_at_nothing(seed):
    def ship(time):
        return np.array((400 + 250 * math.sin(0.3 * time), 300 + 100 * math.sin(0.5 * time)))

    player, error = Player(accuracy=1.1, rate=30, jitter=0.5, seed=seed), shifted(1, 4)
    focus = player.play(10, lambda time: error(ship(time)), lambda time: {1: (*ship(time), 24)})[-1]
    assert focus.object == 1 and math.dist(focus.point, ship(focus.time)) < DEGREE


def test_it_learns_a_gain():
    def error(true):
        return (400, 300) + (true - (400, 300)) * (1, 0.85)

    player = Player(accuracy=2.5, rate=30, jitter=0.3)
    browse(player, 20, error)
    assert miss(player, (400, 520), error) < 0.5  # of 1.4°


def test_it_learns_that_a_tracker_is_better_than_it_claims():
    player = Player(accuracy=1.5, rate=30, jitter=0.15)
    first = player.play(0, (400, 300), {})[0]
    browse(player, 10, shifted(0, 0))
    assert player.play(0.3, (400, 300), {})[-1].uncertainty[0] < 0.4 * first.uncertainty[0]


def test_a_prior_that_does_not_explain_the_gaze_is_trusted_less_and_does_no_harm():
    player = Player(accuracy=0.7, rate=30, jitter=0.5)
    browse(player, 15, shifted(0, 0), at_objects=False)
    assert player.pipeline._fused.calibration.object_odds < 0.3
    assert browse(player, 10, shifted(0, 0), at_objects=False) < 0.5 * math.sqrt(2 * math.log(2))


def test_hints_settle_which_of_two_like_objects_is_meant():
    def ends_on(hints):
        player, row = (
            Player(accuracy=2, rate=30, jitter=0.2),
            {id: (100 + 72 * id, 300, 24) for id in range(1, 8)},
        )
        for id in (3, 5, 2, 6, 4, 2, 5):
            focus = player.play(0.3, (row[id][0] + 60, 300), row)[-1]
            if hints:
                player.pipeline.hint(id)
        return focus.object

    assert (ends_on(False), ends_on(True)) == (6, 5)


def test_clicks_while_the_eyes_are_elsewhere_leave_the_calibration_unharmed():
    player, error = Player(accuracy=1.5, rate=30, jitter=0.4), shifted(1.5, 1)
    browse(player, 8, error)
    browse(player, 15, error, hint=lambda id: id % 6 + 1)
    assert miss(player, (400, 300), error) < 0.35
    for _ in range(100):
        player.play(0, error(np.array((400, 300))), {1: (400, 300, 36), 2: (470, 300, 36)})
        player.pipeline.hint(2)
        player.pipeline.hint(99)
    assert miss(player, (400, 300), error) < 0.35


def test_a_long_stare_beside_an_object_does_not_drag_the_calibration():
    player = Player(accuracy=0.7, rate=30, jitter=0.2)
    assert player.play(15, (400, 300), {1: (500, 300, 36)})[-1].object is None


def test_steady_in_a_fixation_and_no_lag_after_a_saccade():
    player = Player(accuracy=0.7, jitter=0.5)
    points = np.array([focus.point for focus in player.play(3, (200, 300), {})[60:]])
    assert np.median(np.hypot(*np.diff(points, axis=0).T)) < 0.15 * DEGREE  # raw moves 0.83°
    landed = player.play(0, (600, 200), {1: (600, 200, 60)})[0]
    assert (landed.state, landed.object) == ("saccade", 1)


def test_no_flicker_between_neighbours():
    squares, counts = {1: (360, 300, 80), 2: (440, 300, 80)}, {}
    for method in ("raw", "fused"):
        player = Player(method, accuracy=0.7, rate=30, jitter=0.5)
        player.play(10, (396, 300), squares)
        counts[method] = sum(kind == "enter" for kind, _ in player.events)
    assert counts["fused"] <= 10 and counts["raw"] > 100


def test_a_saccade_enters_nothing_that_it_flies_over():
    player, row = Player(accuracy=0.3, rate=80), {id: (100 * id, 300, 90) for id in range(1, 8)}
    for x, seconds in [(100, 0.5), (130, 0), (280, 0), (500, 0), (670, 0), (700, 0.1)]:
        player.play(seconds, (x, 300), row)
    assert player.events == [("enter", 1), ("leave", 1), ("enter", 7)]


@pytest.mark.parametrize("followed", [1, 2])
def test_gaze_that_moves_with_an_object_is_evidence_for_it(followed):
    def squares(time):  # they pass each other at 0.6 s, a degree above and below the gaze
        return {1: (400 + 200 * (time - 0.6), 276, 24), 2: (400 - 200 * (time - 0.6), 324, 24)}

    player = Player(accuracy=1.5, jitter=0.3)
    focuses = player.play(0.7, lambda time: (squares(time)[followed][0], 300), squares)
    assert {(focus.object, focus.state) for focus in focuses[30:]} == {(followed, "pursuit")}


def test_a_late_sample_is_paired_with_the_view_that_the_eye_saw():
    def squares(time):  # the follower is just where a late tracker points
        return {1: (100 + 600 * time, 300, 36), 2: (40 + 600 * time, 300, 36)}

    for latency, expected in ((0.1, 1), (0, 2)):
        focus = Player(latency=latency).play(0.8, lambda time: squares(time - 0.1)[1][:2], squares)[-1]
        assert focus.object == expected and math.dist(focus.point, squares(focus.time)[expected][:2]) < 12


def test_the_point_escapes_a_cursor_drawn_at_it():
    player, point = Player(accuracy=1.5, jitter=0.3), (400, 300)
    for gaze, frames in (((400, 300), 180), ((472, 300), 30)):
        for _ in range(frames):
            point = player.play(0, gaze, {}, view(0, {1: (*point, 24)}).saliency)[0].point
        assert math.dist(point, gaze) < 0.6 * DEGREE


def test_walls_cover_every_pixel_and_hundreds_of_objects_are_visible():
    places = itertools.product(range(40, 800, 40), range(40, 600, 40))
    squares = {1: (400, 300, 800)} | {id: (*place, 20) for id, place in enumerate(places, 2)}
    player = Player(accuracy=0.3)
    player.objects.add(1, background=True)
    assert all(player.play(0.1, np.add(squares[id][:2], 4), squares)[-1].object == id for id in (5, 100, 267))


def test_importance_tips_the_balance():
    squares = {1: (376, 300, 36), 2: (424, 300, 36)}
    for enemy in squares:
        player = Player(accuracy=1.5, importance=gp.ImportanceMap.from_tags({"enemy": 5}))
        player.objects.add(enemy, ["enemy"])
        assert player.play(0.2, (400, 300), squares)[-1].object == enemy


def test_with_no_tracker_it_predicts_and_never_fires():
    player, squares = Player(accuracy=None), {1: (80, 80, 40), 2: (420, 280, 40), 3: (400, 400, 200)}
    player.objects.add(3, background=True)
    focus = player.play(2, None, squares)[-1]
    assert (focus.state, focus.object, focus.point, focus.raw) == ("predicted", 2, (420, 280), None)
    assert focus.dwell == 0 and not player.events and [id for id, _ in focus.candidates] == [2, 1]
    focus = player.play(0, None, {}, view(0, {1: (600, 200, 60)}).saliency)[0]
    assert focus.object is None and math.dist(focus.point, (600, 200)) < DEGREE


def test_certainty_trades_misses_for_false_fires_on_the_hook_or_on_an_object():
    def fired(of_hook=None, of_object=None):
        player = Player(accuracy=1, rate=30, certainty=of_hook)
        player.objects.add(1, certainty=of_object)
        focus = player.play(1, (388, 300), {1: (372, 300, 56), 2: (428, 300, 56)})[-1]
        assert focus.object == 1 and (focus.progress == 1) == (("dwell", 1) in player.events)
        return ("dwell", 1) in player.events

    assert [fired(0.1), fired(0.95), fired(0.95, 0.1), fired(0.1, 0.95)] == [True, False, True, False]


@pytest.mark.parametrize("accuracy", [1.5, 2.5])
def test_things_that_slide_past_a_resting_eye_teach_no_offset(accuracy):
    """As in a shooter, where the player walks along a wall and looks straight ahead."""

    def corridor(time):
        passed, share = int(time), time % 1
        size = [24, (90, 24), (24, 90)][passed % 3]
        return {1 + passed: (330 - 70 * share, 300 + 30 * math.sin(2.1 * passed), size)}

    player = Player(accuracy=accuracy, rate=30, jitter=0.3)
    player.play(30, (400, 300), corridor)
    assert miss(player, (400, 300), shifted(0, 0)) < 0.7
