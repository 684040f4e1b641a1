"""Simulated players of menus and dialogs, through the real hook, on layouts that the fit has not seen."""

import pytest

from benchmarks.accuracy.interfaces import NO_OFFSET, TRACKER_OFF
from benchmarks.accuracy.runs import with_views
from benchmarks.accuracy.scoring import Answers, figures, nearest, play
from gazeplug.estimate.fused.parameters import DEFAULTS

pytestmark = pytest.mark.usefixtures("ctx")


def scored(runs):
    return figures(runs, [Answers.of(play(run, DEFAULTS)) for run in runs])


@pytest.mark.parametrize("script", NO_OFFSET)
def test_with_no_offset_no_dwell_is_false_and_few_are_missed(script):
    runs = [NO_OFFSET[script](seed, seconds=20) for seed in (240, 243, 244)]  # perfect, webcam, lab
    found, baseline = scored(runs), figures(runs, [nearest(with_views(run, {})) for run in runs])
    assert found["false"] == 0 and found["good"] >= 0.9 * baseline["good"] and found["error"] < 1


@pytest.mark.parametrize("script", ["typing", "turns"])
def test_with_a_tracker_that_is_off_dwells_are_missed_rather_than_false(script):
    found = scored([TRACKER_OFF[script](seed, seconds=60) for seed in (240, 241)])
    assert found["good"] > 60 and found["false"] <= 0.1 * (found["good"] + found["false"])


def test_a_caption_does_not_press_the_button_above_it():
    assert scored([TRACKER_OFF["caption"](seed, seconds=10) for seed in range(240, 244)])["false"] == 0
