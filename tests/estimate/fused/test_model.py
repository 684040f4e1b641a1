"""The model's arithmetic, against plain sums."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import logistic, multivariate_t, norm

from gazeplug.estimate.fused.calibration import CalibrationFilter
from gazeplug.estimate.fused.candidates import posterior
from gazeplug.estimate.fused.decision import evidence, favoured, name, stricter
from gazeplug.estimate.fused.grid import ErrorGrid
from gazeplug.estimate.fused.habits import Evidence, Kind, Looked
from gazeplug.estimate.fused.likelihood import Segment
from gazeplug.estimate.fused.parameters import DEFAULTS as P
from gazeplug.estimate.fused.paths import log_odds
from gazeplug.estimate.fused.prior import Prior
from tests.estimate.world import DEGREE, view


def test_each_chance_is_bayes_rule_on_every_pixel_averaged_over_the_calibrations():
    scene = view(
        0, {1: (360, 300, 80), 2: (450, 330, 48), 3: (460, 250, 24)}, saliency=np.zeros((8, 8), "f4")
    )
    prior, reading, variance = Prior(scene, P), (0.9, -0.2), (0.4, 0.3)
    error = CalibrationFilter((1.2, 1.2), P).error(reading)
    found = posterior(reading, variance, error, prior, prior.weight, 0.7, P)

    xs, ys = (np.arange(2, 800, 4) - 400) / DEGREE, (np.arange(2, 600, 4) - 300) / DEGREE
    beside = prior.weight * prior.beside(error.corrected(reading), np.add(variance, error.variance))
    ground, expected = prior.ground + beside.sum(), np.zeros(3)
    for (row, column), chance in np.ndenumerate(error.chances):
        at = (0, 1), (column, row)
        site, noise = reading - error.values[at], variance + error.discretisation[at]
        across, down = (
            logistic.pdf(z, m, np.sqrt(3 * v) / np.pi) for z, m, v in zip((xs, ys), site, noise, strict=True)
        )
        masses = np.bincount(scene.grid.cells.ravel(), np.outer(down, across).ravel() / 36)[1:]
        weight, bell = (
            0.7 * prior.weight,
            norm.pdf(site[:, None], prior.centre, np.sqrt(prior.scatter + noise[:, None])),
        )
        each = masses * (weight * (1 - P.centred) / prior.area + ground) + weight * P.centred * bell.prod(0)
        expected += chance * each / (each.sum() + (1 - masses.sum()) * ground)
    assert found.on == pytest.approx(expected, abs=0.01) and expected.min() > 0.02


@pytest.mark.parametrize("reading", [(0.5, 0.4), (0.9, -0.6), (-1.2, 0.2), (6, 5)])
def test_the_point_is_the_posterior_mean_over_every_pixel(reading):
    scene = view(0, {1: (400, 300, 24), 2: (560, 250, 36)}, saliency=np.zeros((8, 8), "f4"))
    prior, variance = Prior(scene, P), (0.3, 0.2)
    error = CalibrationFilter((0.3, 0.3), P).error(reading)
    found = posterior(reading, variance, error, prior, prior.weight, 1, P)

    xs, ys = (np.arange(2, 800, 4) - 400) / DEGREE, (np.arange(2, 600, 4) - 300) / DEGREE
    place, spread = error.corrected(reading), np.add(variance, error.variance)
    density = np.full((len(ys), len(xs)), prior.ground + (prior.weight * prior.beside(place, spread)).sum())
    for at, weight in enumerate(prior.weight):
        across, down = map(norm.pdf, (xs, ys), prior.centre[:, at], np.sqrt(prior.scatter[:, at]))
        density += weight * P.centred * np.outer(down, across)
        density += weight * (1 - P.centred) / prior.area[at] * (scene.grid.cells == at + 1)
    density *= np.outer(norm.pdf(ys, place[1], spread[1] ** 0.5), norm.pdf(xs, place[0], spread[0] ** 0.5))
    mean = np.array([density.sum(0) @ xs, density.sum(1) @ ys]) / density.sum()
    assert found.point == pytest.approx(mean, abs=0.08)
    assert (np.hypot(*(mean - place)) > 0.3) == (reading != (6, 5))


@pytest.mark.parametrize("size", [(0.5, 0.5), (2, 6)])
def test_any_number_of_looks_at_one_kind_is_one_observation_as_sharp_as_the_kind_is_small(size):
    at = ErrorGrid((1.5, 1.5), P)
    evidence, logs = Evidence.none(Kind(at, P, size, 0.25), 0, at.wide), []
    likelihood = 1 + 10 * np.outer(*(norm.pdf(at.offset[axis], (0, 2)[axis], 0.3) for axis in (1, 0)))
    for _ in range(200):
        evidence = evidence.after(Looked(np.log(likelihood, dtype="f4"), None, 1, 1), 0, at.wide)
        logs.append(evidence.log_offset)
    assert np.abs(logs[-1] - logs[50]).max() < 0.1 and np.ptp(logs[-1]) < 12
    down = np.exp(logs[-1][:, abs(at.offset[0]).argmin()])
    none, looked = down[abs(at.offset[1]).argmin()], down[abs(at.offset[1] - 2).argmin()]
    assert looked / none > 20 if size[1] < 1 else 1 < looked / none < 12


def test_the_log_odds_of_following_are_those_of_two_student_densities():
    steps, paths, noise = (
        np.array([[0.7], [-0.2]]),
        np.array([[1.0, -0.5], [0, 0.3]]),
        np.array([[0.05], [0.08]]),
    )
    still = noise[:, 0] * P.path_noise + 0.01
    for path, found in zip(paths.T, log_odds(steps, paths, noise, P), strict=True):
        moving = multivariate_t(path, np.diag(still + P.slip**2 * path @ path), 4)
        resting, jump = (
            multivariate_t(None, each, 4).pdf(steps[:, 0]) for each in (np.diag(still), np.eye(2) * 2.5**2)
        )
        assert found == pytest.approx(np.log((moving.pdf(steps[:, 0]) + jump / 4) / (resting + jump / 4)))


def test_the_decision_by_hand():
    p = replace(P, rival_cost=4, hysteresis=1.6, asking_price=0.1)
    assert [name({1: 0.5, 2: 0.4}, before, p) for before in (None, 1, 2)] == [1, 1, 2]
    assert name({1: 0.7, 2: 0.3}, 2, p) == 1 and name({1: 0.2}, 1, p) is None
    assert evidence(0.8, 0, 0.6, p) == 0.8 and evidence(0.8, 0.2, 2, p) == pytest.approx(0.5)
    assert evidence(0.8, 0.2, 0.3, p) == pytest.approx(0.8)
    assert [stricter(each, 1, p) for each in (0, 0.5, 1)] == pytest.approx([0, 0.8, 1])
    assert [stricter(0.5, follows, p) for follows in (0, 0.3, 0.5)] == pytest.approx([0.5, 0.5, 0.6])
    assert favoured({1: 0.2, 2: 0.6}, 1, 6) == pytest.approx({1: 0.6, 2: 0.3})


@given(
    accuracy=st.sampled_from([0.001, 0.3, 3, 45]),
    places=st.lists(st.tuples(st.floats(-1e4, 1e4), st.floats(-20, 20)), min_size=1, max_size=4),
)
def test_any_reading_leaves_a_distribution(accuracy, places):
    calibration, prior = CalibrationFilter((accuracy, accuracy), P), Prior(view(0, {1: (400, 300, 40)}), P)
    for place in places:
        calibration.learn(
            Segment(place, (0.01, 0.01), prior, prior.weight, np.zeros(1), 0.4), calibration.error(place)
        )
        calibration.observe(place, (0.01, 0.01), (0, 0), 10)
        found = posterior(place, (0.01, 0.01), calibration.error(place), prior, prior.weight, 1, P)
        assert calibration.table.sum() == pytest.approx(1, abs=1e-3)
        assert np.isfinite([*found.point, *found.sigma]).all() and 0 <= found.on[0] + found.beside[0] <= 1.001
