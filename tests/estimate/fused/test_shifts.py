"""A tracker that moves, on simulated gaze."""

import math
from dataclasses import replace

import numpy as np
import pytest

import gazeplug as gp
from gazeplug.estimate.fused import changepoint
from gazeplug.estimate.fused.changepoint import Epoch, Fixated, Hypothesis
from gazeplug.estimate.fused.grid import ErrorGrid
from gazeplug.estimate.fused.habits import Kind, Looked
from gazeplug.estimate.fused.parameters import DEFAULTS as P
from gazeplug.sources.base import HeadPose
from tests.estimate.world import DEGREE, Player, dwells
from tests.pipeline.test_markers import MENU, order, select

ROW = 67


def test_a_hypothesis_s_weight_is_its_prior_times_how_well_it_predicted_each_look():
    grid = ErrorGrid((1, 1), P)
    kind, start = (
        Kind(grid, replace(P, memory=math.inf), (1, 1), 0.2),
        Epoch(0, 0, np.log(grid.prior), math.inf),
    )
    misses = [0, 0, 0, 2, 2]
    densities = [
        np.outer(np.exp(-((grid.offset[1] - y) ** 2)), np.exp(-(grid.offset[0] ** 2))) for y in misses
    ]
    hypotheses = before = (Hypothesis(1.0, start),)
    for at, density in enumerate(densities):
        if at == 3:
            hypotheses = changepoint.predict(hypotheses, 0.01, Epoch(at, at, np.log(grid.wide), math.inf))
        looked = Looked(np.log(density + 0.1), None, 1, 1)
        hypotheses = changepoint.update(
            hypotheses, Fixated({kind: looked}, {kind: density}, 0.1, 1), at, grid.wide, pooling=0
        )

    def marginal(looks):
        return (grid.wide * np.prod([each + 0.1 for each in looks], 0)).sum()

    odds = 0.01 / 0.99 * marginal(densities[:3]) * marginal(densities[3:]) / marginal(densities)
    weights = {epoch.began: weight for weight, epoch in hypotheses}
    assert weights[3] / weights[0] == pytest.approx(odds, rel=0.01)
    assert not before[0].epoch.kinds and before[0].weight == 1  # nothing was changed in place


def test_a_first_look_at_a_kind_is_predicted_from_what_the_tracker_is_known_to_do():
    grid = ErrorGrid((0.5, 0.5), P)
    kind = Kind(grid, P, (1, 1), 0.2)
    stayed, moved = Epoch(0, 0, np.log(grid.prior), math.inf), Epoch(1, 1, np.log(grid.wide), math.inf)
    density = np.outer(np.exp(-((grid.offset[1] - 3) ** 2)), np.exp(-(grid.offset[0] ** 2)))
    even = Hypothesis(0.5, stayed), Hypothesis(0.5, moved)

    first, second = changepoint.update(even, Fixated({}, {kind: density}, 0.001, 1), 2, grid.wide, 0.8)

    if_moved = 0.001 + (grid.wide * density).sum()
    if_stayed = 0.001 + ((0.8 * grid.prior + 0.2 * grid.wide) * density).sum()
    assert first.epoch.began == 1
    assert first.weight / second.weight == pytest.approx(if_moved / if_stayed, rel=0.01)


def infrared(**options):
    return Player(**{"accuracy": 0.5, "rate": 30, "jitter": 0.1, "markers": True} | options)


@pytest.mark.parametrize("way", [-1, 1])
def test_after_a_shift_of_one_row_the_first_look_off_the_menu_brings_recovery(way):
    player, edge = infrared(), 6 if way > 0 else 1
    for id in order(0, 12):
        select(player, id, MENU)
    for id in (3, 4, edge):
        select(player, id, MENU, (0, way * ROW))
    player.events.clear()
    meant = [3, 5, 2, 4, 1, 6, 3, 2]
    for id in meant:
        select(player, id, MENU, (0, way * ROW))
    assert dwells(player) == meant


def test_thinking_above_the_menu_between_presses_brings_no_dots():
    player, meant = infrared(), order(0, 12)
    for at, id in enumerate(meant):
        select(player, id, MENU)
        if at % 3 == 2:
            assert not any(
                focus.markers for focus in player.play(3, (420, 102 - 2.5 * DEGREE - 6 * at), MENU)
            )
    assert dwells(player) == meant


@pytest.mark.parametrize("seed", range(3))
def test_a_tracker_that_was_a_row_off_and_comes_back_exact_presses_no_wrong_row(seed):
    player, meant = Player(accuracy=1, rate=30, jitter=0.3, markers=True, seed=seed), [5, 3, 2, 4, 1, 6]
    for id in [6, *order(seed, 14), 6, 1]:
        select(player, id, MENU, (0, ROW))
    assert dwells(player)[-1] == 1
    player.play(30, None, MENU)
    player.events.clear()
    for id in meant:
        select(player, id, MENU)
    assert dwells(player) == meant


def test_an_absence_costs_a_good_tracker_no_press_even_without_markers():
    player, meant = infrared(markers=False), order(1, 12)
    for at, id in enumerate(meant):
        select(player, id, MENU)
        player.play(40 * (at == 5), None, MENU)
    assert dwells(player) == meant


@pytest.mark.parametrize("change", ["none", "accuracy", "head"])
def test_the_estimator_hears_of_a_wider_accuracy_and_of_a_head_that_moves(change):
    source, shapes = gp.PushSource(0.5), gp.Shapes((800, 600))
    shapes.rects(list(MENU), [(x - 132, y - 30, 264, 60) for x, y, _ in MENU.values()])
    source.head, noise = HeadPose(0, 0, 600, 0, 0, 0), np.random.default_rng(0).normal(0, 2, (30, 2))
    with gp.GazeHook(source, screen=gp.Screen(DEGREE)) as hook:
        for frame in range(30):
            if frame == 25 and change == "accuracy":
                source._accuracy = 3.0, 3.0  # as a webcam's widens, with no new revision
            if frame == 25 and change == "head":
                source.head = HeadPose(150, 0, 600, 0, 0, 0)
            source.push(*(MENU[3][:2] + noise[frame]), frame / 30)
            focus = hook.update(ids=shapes, time=frame / 30)
    assert (dict(focus.candidates)[3] > 0.9) == (change == "none")
