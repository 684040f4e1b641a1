"""The accuracy benchmark's own arithmetic, the fit's, and the hook on real gaze."""

import subprocess
import sys
from collections import Counter
from dataclasses import fields, replace

import numpy as np
import pytest

from benchmarks.accuracy import ratchet, real, tables
from benchmarks.accuracy.hosts import Host
from benchmarks.accuracy.runs import Run, topmost
from benchmarks.accuracy.scoring import Answers, Score, figures, score, score_words
from benchmarks.accuracy.sets import Recorded, baseline, sets
from benchmarks.accuracy.targets import Target
from benchmarks.fit import start, surface
from benchmarks.fit.__main__ import write
from benchmarks.fit.search import descend
from benchmarks.fit.start import START

REPLAYED = Host(replayed=True)


def made(true, boxes, time, **more):
    return Run(time, true, true + 5, (1, 1), 10, (99, 99), topmost(true, boxes), [], None, boxes, **more)


def test_scoring_by_hand():
    # At 10 px to the degree: on box 1, 0.8° from it, 2° from it, and on box 2 at 0.8° from box 1.
    true = np.array([(0, 0), (18, 0), (30, 0), (0, 18)], float)
    run = made(true, np.tile([(0, 0, 20, 20), (0, 20, 20, 10)], (4, 1, 1)), np.arange(4.0))
    points = true + np.outer([0, 1, 2, 9], (6, 8))
    found = figures(
        [score(run, Answers(points, np.array([1, 1, 0, 1]), np.full(4, 0.9), np.array([0, 1, 0, 1])))]
    )
    expected = {"error": 1.5, "right": 0.75, "wrong": 0.25, "good": 1, "false": 1, "recall": 1, "ECE": 0.15}
    assert {name: found[name] for name in expected} == pytest.approx(expected)


def test_words_by_hand():
    run = made(np.zeros((9, 2)), np.ones((9, 1, 4)), np.arange(9.0), trials=[(0, 7, [1, 2, 3])])
    found = figures([score_words(run, Answers(None, None, None, np.array([1, 1, 0, 4, 3, 0, 2, 0, 2])))])
    assert (found["recall"], found["precision"]) == pytest.approx((2 / 3, 2 / 4))


def test_the_descent_finds_a_minimum():
    def loss(p):
        return np.log(p.aim / 0.8) ** 2 + (p.smoothness_midpoint + 0.5) ** 2

    found = descend(START, loss, ["aim", "smoothness_midpoint"])
    assert (found.aim, found.smoothness_midpoint) == pytest.approx((0.8, -0.5), abs=0.01)


def made_up_job(host):
    return Score(Counter(frames=1, right=np.log(dict(host.options)["parameters"].memory / START.memory)))


def test_the_response_surface_moves_the_parameter_that_matters(monkeypatch):
    monkeypatch.setattr(surface, "TARGETS", [Target("made up", "right", 0.5, 0.1)])
    found = surface.fit_surface({"made up": [made_up_job] * 3}, START, ["memory", "slip"], [0.4], 200)
    assert found.memory > np.exp(0.5) * START.memory and found.slip == pytest.approx(START.slip, rel=0.2)


def test_the_fit_starts_afresh_on_just_those_parameters_that_are_marked_as_fitted():
    marked = {each.name for each in fields(START) if each.metadata["fitted"]}
    assert marked == {*start.WANDER, *start.FOLLOWING, *start.END_TO_END}


def test_the_fit_writes_only_what_is_marked_as_fitted(tmp_path):
    source = tmp_path / "parameters.py"
    source.write_text("memory: float = fitted(1.0)\naim: float = by_hand(2.0)\n")
    write(replace(START, memory=7, aim=9), [source])
    assert source.read_text() == "memory: float = fitted(7.0)\naim: float = by_hand(2.0)\n"
    assert list(tmp_path.iterdir()) == [source]


@pytest.mark.parametrize(
    ("figure", "now", "fails"),
    [
        ("right", [0.86, 0.8, 0.9], False),
        ("right", [0.84, 0.8, 0.9], True),
        ("wrong", [0.84, 0.8, 0.9], False),
        ("wrong", [0.96, 0.9, 1], True),
        ("raw error", [9, 8, 10], False),
        ("error / raw", [1.02, 0.98, 1.1], False),
        ("error / raw", [1.04, 1.01, 1.1], True),
    ],
)
def test_the_ratchet_fails_past_the_kept_interval_or_when_the_tracker_alone_is_better(figure, now, fails):
    kept = {"maze": {name: [0.9, 0.85, 0.95] for name in ("right", "wrong", "raw error")}}
    assert bool(ratchet.faults({"maze": {figure: now}}, kept)) == fails


def test_the_kept_figures_are_of_every_set_and_no_worse_than_the_tracker_and_the_manual_has_them(tmp_path):
    kept = ratchet.load()
    assert list(kept) == list(sets(tmp_path, 1)) and not ratchet.faults(kept, kept)
    for page in tables.PAGES:
        assert tables.filled(page.read_text("utf-8"), kept) == page.read_text("utf-8")


def test_the_command_prints_a_set_s_figures(tmp_path):
    command = [sys.executable, "-m", "benchmarks.accuracy", "--replayed", "--data", tmp_path]
    done = subprocess.run([*command, "interface: caption"], capture_output=True, encoding="utf-8", check=True)
    assert "interface: caption" in done.stdout and "figures.json" in done.stdout


@pytest.fixture(scope="module")
def reported(shared):
    return sets(shared("data/errors.npz").parent, 1)


@pytest.mark.parametrize(("tracker", "share"), [("calibrated", 0.95), ("uncalibrated", 0.6)])
def test_the_hook_on_real_gaze_in_a_game(ctx, shared, tracker, share):
    data = shared("data/fortress.npz").parent
    jobs = list(map(Recorded, real.with_errors(real.game(data, "fortress", 1), data, tracker, 1)[:4]))
    found, nearest = figures([job(REPLAYED) for job in jobs]), baseline(jobs)
    assert found["error / raw"] < share
    assert found["good"] >= 0.7 * nearest["good"] and found["false"] <= max(nearest["false"] / 2, 4)


@pytest.mark.parametrize(
    ("tracker", "right", "wrong"), [("calibrated", 0.97, 0.01), ("uncalibrated", 0.93, 0.02)]
)
def test_with_markers_and_real_errors_a_simulated_player_gets_the_button(reported, tracker, right, wrong):
    found = figures([job(REPLAYED) for job in reported[f"markers, {tracker}, 0.07 s late"]()[:10]])
    assert found["right"] >= right and found["wrong"] <= wrong


def test_attention_predicts_fixations_on_photographs_that_it_was_not_fitted_on(ctx, reported):
    assert figures([job(REPLAYED) for job in reported["attention"]()])["NSS"] > 2.3
