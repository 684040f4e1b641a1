"""The accuracy benchmark's own arithmetic, and the hook on real gaze."""

import json
from dataclasses import asdict, replace

import numpy as np
import pytest

from benchmarks.accuracy import real
from benchmarks.accuracy.measure import parameters_for
from benchmarks.accuracy.runs import Run, topmost, with_views
from benchmarks.accuracy.scoring import Answers, figures, nearest, play, replay
from benchmarks.fit import decision
from benchmarks.fit.logs import log
from benchmarks.fit.search import LEFT_OUT, climb, descend
from gazeplug import Pipeline
from gazeplug.estimate.fused.parameters import DEFAULTS


def test_scoring_by_hand():
    # At 10 px to the degree: on box 1, 0.8° from it, 2° from it, and on box 2 at 0.8° from box 1.
    true = np.array([(0, 0), (18, 0), (30, 0), (0, 18)], float)
    boxes = np.tile([(0, 0, 20, 20), (0, 20, 20, 10)], (4, 1, 1))
    run = Run(0, np.arange(4.0), true, true, (1, 1), 10, (99, 99), topmost(true, boxes), boxes=boxes)
    points = true + np.outer([0, 1, 2, 9], (6, 8))
    found = figures(
        [run], [Answers(points, np.array([1, 1, 0, 1]), np.full(4, 0.9), np.array([0, 1, 0, 1]) > 0)]
    )
    assert found == pytest.approx(
        {
            "error": 1.5,
            "right": 75,
            "wrong": 25,
            "good": 1,
            "false": 1,
            "changes": 1 / 3,
            "calibration_error": 0.15,
        }
    )


def test_both_searches_find_a_minimum():
    def loss(p):
        return np.log(p.aim / 0.8) ** 2 + (p.claim - 1) ** 2

    for found in (
        descend(DEFAULTS, loss, "aim", "claim"),
        climb(DEFAULTS, loss, {"aim": (0.2, 0.5, 0.8, 2), "claim": range(9)}),
    ):
        assert (found.aim, found.claim) == pytest.approx((0.8, 1), abs=0.01)


def test_the_fits_that_leave_people_out_name_every_parameter():
    assert [fold.keys() for fold in json.loads(LEFT_OUT.read_text())] == [asdict(DEFAULTS).keys()] * 2


def test_the_fits_replay_of_the_decision_is_the_pipelines(ctx, shared):
    run = with_views(real.game(shared("data/fortress.npz").parent, "fortress", "calibrated")[0].first(30), {})
    logged, other = log(run, DEFAULTS), replace(DEFAULTS, certainty=decision.CERTAINTIES[12], naming_odds=2)
    again, visits = decision.answers(logged, decision.chances_of(logged, other), other)
    answers = Answers.of(replay(run, Pipeline(run.tracker, parameters=other)))
    assert np.mean(again.object == answers.object) > 0.99
    assert decision.dwells(logged, again, visits)[:, 12].sum() == answers.fired.sum() > 0


@pytest.mark.parametrize(("tracker", "share"), [("calibrated", 0.95), ("uncalibrated", 0.6)])
def test_the_hook_on_real_gaze_in_a_game(ctx, shared, tracker, share):
    run = real.game(shared("data/fortress.npz").parent, "fortress", tracker)[0]
    found = figures([run], [Answers.of(play(run, parameters_for("fortress", run)))])
    baseline = figures([run], [nearest(with_views(run, {}))])
    assert found["error"] < share * np.nanmedian(np.hypot(*(run.raw - run.true).T)) / run.px_per_degree
    assert found["good"] >= 0.7 * baseline["good"] and found["false"] <= max(baseline["false"] / 2, 1)
