"""Eq. 9 to 19, worked by hand."""

import math

import numpy as np
import pytest
from scipy import stats

from gazeplug.study.conditions.statistics import t_test
from gazeplug.study.evaluation.metrics import Score, kl_distance, score
from gazeplug.study.evaluation.results import Evaluation
from tests.importance.made import choices, frame

FRAMES = [
    frame("", "", "", "wall", pixelCoverage=[0.1, 0.1, 0.2, 0.6]),
    frame("", "", pixelCoverage=[0.3, 0.1]),
    frame("", ""),
    frame(""),
]
# Frame 0: mean 0.6, deviation 0.4. Frame 1: mean 0.75, deviation 0.5/√2. Frame 2 is flat; 3 has no rival.
IMPORTANCE = np.array([1, 0.6, 0.2, 0, 0.5, 1, 1, 1, 1])


def scored(*fixations):
    return score(choices(FRAMES, fixations), IMPORTANCE)[""]


def test_eq_10_and_11_use_the_visible_objects_and_n_minus_1():
    assert [scored([(0, place, 1.0)]).nif for place in range(3)] == pytest.approx([1, 0, -1])
    assert scored([(1, 1, 1.0)]).nif == pytest.approx(1 / math.sqrt(2))


def test_eq_9_integrates_over_a_fixations_frames():
    result = scored([(0, 0, 0.3), (1, 0, 0.1)])
    assert (result.nif, result.fixations) == (pytest.approx((0.3 - 0.1 / math.sqrt(2)) / 0.4), 1)


def test_eq_9_scores_a_flat_frame_0_and_skips_a_lone_or_excluded_object():
    assert scored([(0, 0, 1.0)], [(2, 0, 1.0)]).nif == pytest.approx(0.5)
    result = scored([(0, 0, 1.0)], [(3, 0, 1.0)], [(0, 3, 1.0)])
    assert (result.nif, result.fixations) == (pytest.approx(1), 1)
    assert math.isnan(scored([(3, 0, 1.0)]).nif)


def test_eq_12_and_13_weigh_by_duration():
    fixations = [(0, 0, 0.6)], [(0, 1, 0.2)], [(0, 2, 0.2)]
    for result in (scored(*fixations), scored(*fixations[:1]) + scored(*fixations[1:])):
        assert result.nif == pytest.approx(0.4)
        assert result.spread == pytest.approx(math.sqrt(3 / 2 * (0.6 * 0.36 + 0.2 * 0.16 + 0.2 * 1.96)))


def test_eq_15_to_19():
    fixated, objects, pixels = scored([(0, 0, 3.0)], [(1, 0, 1.0)]).histograms

    def bins(shares):
        return pytest.approx([shares.get(place, 0) / 4 for place in range(10)])

    # A value on an edge falls in the lower bin, since bins are a hair wider than a tenth.
    assert fixated == bins({9: 3, 4: 1})
    assert objects == bins({9: 1 + 0.5, 5: 1, 1: 1, 4: 0.5})
    assert pixels == bins({9: 0.75 + 0.25, 5: 0.75, 1: 1.5, 4: 0.75})


def test_eq_14():
    random, fixated = np.array([0.5, 0.5, 0]), np.array([0.25, 0.75, 0])
    assert kl_distance(random, fixated, 100) == pytest.approx(math.log(3) / 8)
    assert kl_distance(random, random, 100) == 0


def test_eq_14_counts_an_empty_bin_as_half_a_fixation():
    random, filled = np.array([0.5, 0.5]), np.array([0.5, 10]) / 10.5
    expected = (stats.entropy(random, filled) + stats.entropy(filled, random)) / 2
    assert kl_distance(random, np.array([0.0, 1.0]), 10) == pytest.approx(expected)


def test_the_tests_give_the_papers_own_figures():
    semantic = [0.94, 0.81, 0.68, 0.81, 0.75, 0.80, 0.79, 0.97, 0.72, 0.91]  # Table I, searching
    eccentricity = [1.24, 1.14, 1.65, 1.03, 1.00, 1.29, 1.12, 1.54, 1.61, 1.18]
    both = [1.30, 1.19, 1.68, 1.16, 1.06, 1.35, 1.16, 1.57, 1.60, 1.27]
    scores = {
        name: {
            (f"p{n}", ""): Score(np.array([1, 1, nif, nif**2]), np.ones((3, 10)), 1)
            for n, nif in enumerate(nifs)
        }
        for name, nifs in {"both": both, "eccentricity": eccentricity, "semantic": semantic}.items()
    }
    figures = Evaluation(scores).figures()
    chance, paired = figures["maps"][2]["overall"]["chance"], figures["comparisons"][0]
    assert (chance["t"], chance["df"]) == (pytest.approx(27.3, abs=0.1), 9)
    assert (paired["t"], paired["p"]) == (pytest.approx(4.56, abs=0.01), pytest.approx(0.001, abs=0.0005))
    assert paired["p"] == pytest.approx(stats.ttest_rel(both, eccentricity).pvalue)
    assert math.isnan(t_test([1.0]).p)


def test_histograms_weigh_participants_alike_and_give_ratios():
    scores = {("a", ""): scored([(1, 1, 9.0)]), ("b", ""): scored([(1, 1, 0.5)], [(1, 0, 0.5)])}
    overall = Evaluation({"map": scores}).figures()["maps"][0]["overall"]
    assert overall["histograms"]["fixated"][9] == pytest.approx(0.75)
    assert (overall["ratios"]["objects"][9], overall["ratios"]["pixels"][9]) == pytest.approx((1.5, 3))
    assert overall["kl"]["objects"] == pytest.approx(math.log(3) / 8)
    assert math.isnan(overall["ratios"]["objects"][0])


@pytest.mark.parametrize(("count", "tested", "note"), [(2, False, "need at least 3"), (4, True, "only 4")])
def test_few_participants_get_no_test_or_a_caution(count, tested, note):
    scores = {
        name: {
            (f"p{n}", ""): Score(np.array([1, 1, lead + n * lead / 100, 9]), np.ones((3, 10)), 1)
            for n in range(count)
        }
        for name, lead in (("first", 2), ("second", 1))
    }
    figures = Evaluation(scores).figures()
    tests = figures["maps"][0]["overall"]["chance"], figures["comparisons"][0]
    assert [it["p"] < 0.05 for it in tests] == [tested] * 2
    assert note in figures["cautions"][0]


def test_maps_that_predict_nothing_seldom_beat_chance_though_they_share_participants():
    """Each participant has tastes of their own, and is scored on the mean of the others' tastes."""
    tastes = np.random.default_rng(0).normal(size=(1000, 8, 20))
    scores = (tastes * (tastes.sum(1, keepdims=True) - tastes)).sum(2)
    plain, corrected = (
        np.mean([t_test(it, left_out=flag).p < 0.05 for it in scores]) for flag in (False, True)
    )
    assert plain > 0.12 and corrected < 0.08
