"""The benchmarks' own arithmetic, and the hook on real gaze."""

import numpy as np
import pytest
from benchmarks.scoring import Answers

import gazeplug as gp
from benchmarks import endurance, fit_prior, gaze_data, peers, scenes


def test_scoring_by_hand():
    answers = Answers()
    for row, (said, true, look) in enumerate([(0, 0, 1), (1, 0, 1), (0, 2, 2), (2, 2, 2), (2, 2, 2)]):
        answers.add(
            gp.Focus(row / 10, (3 * row, 4 * row), object=said or None, confidence=0.8), (0, 0), true, look, 5
        )
    assert answers.figures() == pytest.approx(
        {
            "error": 2, "right": 60, "wrong": 20, "calibration_error": 0.2, "changes": 2 / 0.3,
            "reach_ms": 100,
            "brier_gain": 100 * (1 - (3 * 0.04 + 2 * 0.64) / 5 / 0.24),
        }
    )  # fmt: skip


def test_the_hook_on_real_gaze(ctx, shared):
    run = gaze_data.scene_runs(shared("data/scenes").parent, "uncalibrated")[0]
    figures = {name: each.figures() for name, each in scenes.play([run], scenes.RAW).items()}
    assert figures["raw"]["error"] == pytest.approx(np.median(np.hypot(*(run.raw - run.true).T)) / 24)
    assert figures["fused"]["error"] < 0.8 * figures["raw"]["error"]
    assert figures["fused"]["right"] > figures["raw"]["right"] + 5


def test_attention_predicts_real_fixations(ctx, shared):
    assert (
        fit_prior.nss(fit_prior.load(shared("data/scenes").parent, "test", 64), gp.Pipeline(None).attention)
        > 2.3
    )


def test_the_hook_is_compared_with_the_fastest_peer_that_works_in_every_frame():
    means = {peers.DEFAULT: 1, peers.SNAP: 2, peers.SAME_JOB: 5, "another peer": 4, peers.SLICED: 0.5}
    rows = peers.against_peers({"1080p": {name: {"mean": ms, "p99": 3 * ms} for name, ms in means.items()}})
    assert [row[1:] for row in rows] == [(1, 4, 0.5), (3, 4, 1.5), (2, 4, 1), (1, 0.5, None)]


def test_a_long_game_keeps_nothing(own_ctx):
    first, *_, last = endurance.play(own_ctx, 1500, checks=3)
    # The source's bounded queue is still filling, at four blocks a sample.
    assert last["gl_objects"] == first["gl_objects"] and last["python_blocks"] - first["python_blocks"] < 6000
