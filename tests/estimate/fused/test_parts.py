"""Each part of the model has a simulated case that goes right with it, and wrong without."""

import math
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.accuracy.parts import WITHOUT
from gazeplug.estimate.fused.parameters import DEFAULTS
from tests.estimate.world import DEGREE, Player, browse, miss, scatter, shifted, view


def dwells(player):
    return [id for kind, id in player.events if kind == "dwell"]


def error_in_a_fixation(p):
    points = [focus.point for focus in Player(accuracy=0.7, jitter=0.5, parameters=p).play(3, (400, 300), {})]
    return np.median(np.hypot(*np.subtract(points, (400, 300)).T)) / DEGREE


def offset_left(p):
    player = Player(accuracy=2, rate=30, jitter=0.5, parameters=p)
    browse(player, 10, shifted(2.5, -2))
    return miss(player, (400, 300), shifted(2.5, -2))


def drag_of_a_stare(p):
    player = Player(accuracy=1.3, rate=30, jitter=0.2, parameters=p)
    return math.dist(player.play(15, (400, 300), {1: (508, 300, 36)})[-1].point, (400, 300)) / DEGREE


def drag_of_a_pursuit_beside_an_object(p):
    def ball(time):
        return 60 + 150 * time, 300

    player = Player(accuracy=0.7, rate=30, jitter=0.3, parameters=p)
    player.play(4.5, lambda time: np.add(ball(time), (0, 72)), lambda time: {1: (*ball(time), 48)})
    return miss(player, (400, 300), shifted(0, 0))


def shift_left(p):
    player = Player(accuracy=0.5, rate=30, jitter=0.3, parameters=p)
    browse(player, 15, shifted(0, 0))
    browse(player, 4, shifted(3, -2))
    return miss(player, (400, 300), shifted(3, -2))


def habit_taken_for_an_offset(p):
    player, random = Player(accuracy=0.5, rate=30, jitter=0.2, parameters=p), np.random.default_rng(1)
    for _ in range(100):
        squares = scatter(random)
        beside = random.normal(0, 2, 2) * (random.random() < 0.5)
        player.play(0.3, squares[1][:2] + np.add(beside, (0, 0.5)) * DEGREE, squares)
    return miss(player, (400, 300), shifted(0, 0))


def dwells_of_a_reader_who_sweeps_across_a_button(p):
    player = Player(accuracy=1.3, rate=30, jitter=0.3, certainty=0.7, parameters=p)
    for word in range(32):
        player.play(0.25, (300 + 40 * (word % 6), 340), {1: (400, 300, 72)})
    return len(dwells(player))


def drag_on_a_player_who_ignores_the_objects(p):
    player = Player(accuracy=1.5, rate=30, jitter=0.3, parameters=p)
    browse(player, 10, shifted(0, 0), at_objects=False)
    return browse(player, 20, shifted(0, 0), at_objects=False)


def offset_left_without_ids(p):
    player = Player(accuracy=2, rate=30, jitter=0.3, parameters=p)
    for _ in range(20):
        squares = scatter(player.random, side=20)
        saliency = view(0, squares).saliency
        player.play(0.3, None, {}, saliency)
        for id in (1, 2, 3):
            player.play(0.3, shifted(2, -2)(np.array(squares[id][:2])), {}, saliency)
    return miss(player, (400, 300), shifted(2, -2))


def dwells_on_tiny_neighbours(p):
    player = Player(accuracy=1, rate=30, jitter=0.2, parameters=p)
    squares = {1: (300, 300, 320)} | {id: (480, 100 * id - 50, 16) for id in range(2, 6)}
    for turn in range(24):
        player.play(1, (436, 150 + 100 * (turn % 4)), squares)
    return sum(id != 1 for id in dwells(player))


def frames_on_the_object_that_is_not_followed(p):
    def squares(time):  # they pass each other at 0.6 s, a degree above and below the gaze
        return {1: (400 + 200 * (time - 0.6), 276, 24), 2: (400 - 200 * (time - 0.6), 324, 24)}

    player = Player(accuracy=1.5, jitter=0.3, parameters=p)
    focuses = player.play(0.7, lambda time: (squares(time)[2][0], 290), squares)
    return sum(focus.object != 2 for focus in focuses[30:])


def dwells_on_the_line_between_two_keys(p):
    player = Player(accuracy=1, rate=30, parameters=p)
    player.play(3, (400, 300), {1: (372, 300, 56), 2: (428, 300, 56)})
    return len(dwells(player))


CASES = {
    "averaging": (error_in_a_fixation, 0.3),
    "self-calibration": (offset_left, 0.5),
    "revisits": (drag_of_a_stare, 1),
    "surprise in revisits": (drag_of_a_stare, 1),
    "steadiness": (dwells_of_a_reader_who_sweeps_across_a_button, 0),
    "revisits in pursuit": (drag_of_a_pursuit_beside_an_object, 1),
    "shifts": (shift_left, 0.7),
    "the player's bias": (habit_taken_for_an_offset, 0.16),
    "the player's weights": (drag_on_a_player_who_ignores_the_objects, 0.5),
    "saliency": (offset_left_without_ids, 1),
    "the floor on objects": (dwells_on_tiny_neighbours, 0),
    "motion": (frames_on_the_object_that_is_not_followed, 0),
    "the evidence for a dwell": (dwells_on_the_line_between_two_keys, 0),
}


@pytest.mark.parametrize("part", WITHOUT)
def test_a_part_is_needed(part):
    fault, limit = CASES[part]
    assert fault(DEFAULTS) <= limit < fault(replace(DEFAULTS, **WITHOUT[part]))
