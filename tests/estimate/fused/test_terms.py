"""Ablations: each function measures a fault that one term of the model is there to prevent."""

from dataclasses import replace

import numpy as np
import pytest

from gazeplug.estimate.fused.parameters import DEFAULTS
from tests.estimate.world import DEGREE, Player, browse, dwells, miss, shifted, view

PAIR = {1: (372, 300, 56), 2: (428, 300, 56)}


def error_after_a_head_shift(p):
    player = Player(accuracy=2, rate=30, jitter=0.5, parameters=p)
    browse(player, 15, shifted(2.5, -2))
    browse(player, 4, shifted(-1, 1))
    return miss(player, (400, 300), shifted(-1, 1))


def error_after_a_habit(p, size, habit):
    player = Player(accuracy=1, rate=30, jitter=0.2, parameters=p)
    for _ in range(30):
        place = player.random.uniform((150, 150), (650, 450))
        player.play(0.4, place + np.multiply(habit, DEGREE), {1: (*place, size)})
    return miss(player, (400, 300), shifted(0, 0))


def error_after_looks_at_heads(p):
    return error_after_a_habit(p, (60, 200), (0, -2.5))


def error_after_looks_at_captions(p):
    return error_after_a_habit(p, 48, (0, 2.5))


def after_a_stare(p, gap):
    player = Player(accuracy=1, rate=30, jitter=0.2, parameters=p)
    player.play(15, (400, 300), {1: (400 + gap, 300, 24)})
    return player


def error_after_a_stare(p):
    return miss(after_a_stare(p, 60), (400, 300), shifted(0, 0))


def odds_against_objects_after_a_stare(p):
    return 1 / after_a_stare(p, 140).pipeline._fused.calibration.object_odds


def chance_of_an_object_close_by_in_clutter(p):
    clutter = (np.random.default_rng(0).random((50, 50)) > 0.8).astype("f4")
    focus = Player(accuracy=0.3, parameters=p).play(0.2, (420, 300), {1: (400, 300, 20)}, clutter)[-1]
    return dict(focus.candidates).get(1, 0)


def chance_of_a_button_above_the_text_that_is_read(p):
    button = {1: (400, 250, 48)}
    saliency = view(0, button | {2: (400, 310, (200, 14))}).saliency
    focus = Player(accuracy=1.2, parameters=p).play(0.2, (400, 305), button, saliency)[-1]
    return dict(focus.candidates).get(1, 0)


def chance_of_a_still_object_as_near_as_a_moving_one(p):
    def squares(time):
        return {1: (400, 270, 24), 2: (400 + 50 * (time - 0.5), 330, 24)}

    focus = Player(accuracy=1.5, parameters=p).play(0.5, (400, 300), squares)[-1]
    return dict(focus.candidates)[1]


def presses_between_two_buttons(p):
    player = Player(accuracy=1, rate=30, parameters=p)
    player.play(1, (397, 300), PAIR)
    return len(dwells(player))


def presses_where_the_hook_could_ask(p):
    player = Player(accuracy=1, rate=30, parameters=p, markers=True)
    player.play(1, (389, 300), PAIR)
    return len(dwells(player))


@pytest.mark.parametrize(
    ("term", "neutral", "fault", "factor", "limit"),
    [
        ("shift_rate", 0, error_after_a_head_shift, 4, 0.5),
        ("habit_inside", 0, error_after_looks_at_heads, 2, 0.2),
        ("habit_beside", 1e-9, error_after_looks_at_captions, 4, 0.3),
        ("coincidence", 1e-9, error_after_a_stare, 2, 0.03),
        ("revisits", 1e9, odds_against_objects_after_a_stare, 4, 8),
        ("centred_by_clutter", 0, chance_of_an_object_close_by_in_clutter, 4, 0.05),
        ("salient", 0, chance_of_a_button_above_the_text_that_is_read, 1.4, 0.055),
        ("moving_gain", 0, chance_of_a_still_object_as_near_as_a_moving_one, 1.1, 0.19),
        ("rival_cost", 1, presses_between_two_buttons, 2, 0),
        ("asking_price", 1, presses_where_the_hook_could_ask, 2, 0),
    ],
)
def test_a_fault_grows_without_its_term(term, neutral, fault, factor, limit):
    with_it, without = fault(DEFAULTS), fault(replace(DEFAULTS, **{term: neutral}))
    assert with_it <= limit < without and without > factor * with_it + 0.02
