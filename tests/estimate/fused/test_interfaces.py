"""Simulated players of menus and dialogs, on layouts that the fit does not score."""

import numpy as np
import pytest

from benchmarks.accuracy import habits
from benchmarks.accuracy.buttons import after_habit
from benchmarks.accuracy.hosts import Host
from benchmarks.accuracy.interfaces import NO_OFFSET, TRACKER_OFF, unbiased
from benchmarks.accuracy.scoring import figures
from benchmarks.accuracy.sets import Recorded, baseline
from tests.estimate.world import DEGREE, Player, dwells, view

pytestmark = pytest.mark.usefixtures("ctx")
REPLAYED = Host(replayed=True)


def scored(runs, host=REPLAYED):
    jobs = list(map(Recorded, runs))
    return figures([job(host) for job in jobs]), baseline(jobs)


def test_the_replayed_pipeline_answers_as_the_hook_does():
    runs = [NO_OFFSET["dialog"](243, seconds=10)]
    assert scored(runs)[0] == pytest.approx(scored(runs, Host())[0], nan_ok=True)


@pytest.mark.parametrize("script", NO_OFFSET)
def test_with_no_offset_no_dwell_is_false_and_few_are_missed(script):
    found, nearest = scored(
        [NO_OFFSET[script](seed, seconds=20) for seed in (240, 243, 244)]
    )  # perfect, webcam, lab
    assert found["false"] == 0 and found["good"] >= 0.9 * nearest["good"] and found["error"] < 0.5


@pytest.mark.parametrize("script", ["typing", "turns"])
def test_with_a_tracker_that_is_off_dwells_are_missed_rather_than_false(script):
    found, _ = scored([TRACKER_OFF[script](seed, seconds=60) for seed in (240, 241)])
    assert found["good"] > 60 and found["false"] <= 0.1 * (found["good"] + found["false"])


def test_a_caption_does_not_press_the_button_above_it():
    assert scored([TRACKER_OFF["caption"](seed, seconds=10) for seed in range(240, 244)])[0]["false"] == 0


@pytest.mark.parametrize("habit", [*habits.INSIDE, *habits.BESIDE], ids=lambda habit: habit.__name__)
def test_a_habit_is_not_taken_for_an_offset(habit):
    found = figures([after_habit(habit, habit in habits.BESIDE, seed, REPLAYED) for seed in (240, 241, 242)])
    assert (found["false"], found["wrong"]) == (0, 0) and found["right"] >= 0.95


def test_looking_about_between_the_objects_does_not_move_the_point():
    found, _ = scored([unbiased(habits.avoiding, seed, 30) for seed in (246, 247)])
    assert found["error / raw"] < 1 and found["false"] == 0


def test_a_button_inside_the_bounding_boxes_of_a_dozen_wires_fires():
    player, scene = Player(accuracy=1, jitter=0.25, rate=30), view(0, {1: (400, 300, 90)})
    for wire in range(12):
        edge = 10 + 3 * wire
        scene.grid.cells[edge, edge:-edge] = scene.grid.cells[edge:-edge, edge] = 2 + wire
    player.play(1, (400, 300), scene.grid.cells)
    assert dwells(player) == [1]


@pytest.mark.parametrize("seed", range(3))
def test_a_look_at_a_tiny_button_does_not_press_the_panel_behind_it(seed):
    player = Player(accuracy=1, jitter=0.25, rate=30, seed=seed)
    player.play(3, (430, 320), {1: (400, 300, 400), 2: (430, 320, 12)})
    assert 1 not in dwells(player)


def test_a_look_just_below_the_screen_presses_nothing():
    player = Player(accuracy=0.5, jitter=0.25, rate=30)
    player.play(5, (400, 600 + DEGREE), {1: (400, 570, 60)})
    assert not dwells(player)


@pytest.mark.parametrize("side", [24, 48, 96])
def test_a_rest_a_degree_from_a_box_presses_nothing(side):
    player = Player(accuracy=1, jitter=0.25, rate=30)
    player.play(5, (400, 300), {1: (400 + DEGREE + side / 2, 300, side)})
    assert not dwells(player)


def test_close_to_an_object_counts_for_it_on_an_empty_ground_and_not_in_clutter():
    clutter, squares = (np.random.default_rng(0).random((50, 50)) > 0.8).astype("f4"), {1: (400, 300, 20)}
    named = [Player(accuracy=0.3).play(0.2, (420, 300), squares, each)[-1].object for each in (None, clutter)]
    assert named == [1, None]
