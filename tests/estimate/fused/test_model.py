"""The model's arithmetic, against plain sums."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazeplug.estimate.fused import smoother
from gazeplug.estimate.fused.calibration import Calibration
from gazeplug.estimate.fused.parameters import DEFAULTS as P
from gazeplug.estimate.fused.posterior import posterior
from gazeplug.estimate.fused.prior import Prior
from gazeplug.estimate.fused.tracker import TrackerModel
from tests.estimate.world import DEGREE, scatter, view


def test_the_posterior_is_likelihood_times_prior_summed_over_every_pixel_and_calibration():
    scene = view(0, {1: (360, 300, 80), 2: (450, 330, 48), 3: (460, 250, 40)})
    prior, calibration = Prior(scene, P), Calibration((0.7, 0.7), P)
    reading, variance = (0.7, -0.2), (0.4, 0.3)
    found = posterior(prior, calibration, reading, variance, P)

    pixels = np.arange(2, 800, 4), np.arange(2, 600, 4)
    likelihoods = []
    for axis, at in enumerate(pixels):
        stretch, (offset, blur) = (
            calibration.tracker.stretch[axis],
            (each[axis] for each in calibration.unbiased),
        )
        scale = np.sqrt(3 * (variance[axis] * stretch**2 + blur)) / np.pi
        z = (((at - (400, 300)[axis]) / DEGREE)[:, None] - (reading[axis] * stretch - offset)) / scale
        likelihoods.append(
            1 / (4 * scale * np.cosh(z.clip(-80, 80) / 2) ** 2) @ calibration.marginals[axis, 0]
        )
    rows, columns = prior.geometry.shape
    cells = np.ix_(pixels[1] * rows // 600, pixels[0] * columns // 800)
    density = prior.mixed(calibration.player.chances)[0][cells] ** P.prior_exponent
    things = (scene.grid.cells > 0) + prior.detail[cells]
    weights = np.outer(likelihoods[1], likelihoods[0])
    weights *= density / density.max() + P.posterior_floor + P.posterior_object_floor * things
    weights /= weights.sum()
    assert found.on == pytest.approx(np.bincount(scene.grid.cells.ravel(), weights.ravel())[1:], abs=0.05)
    peak = weights**P.sharpness / (weights**P.sharpness).sum()
    point = (peak.sum(0) @ pixels[0] - 400) / DEGREE, (peak.sum(1) @ pixels[1] - 300) / DEGREE
    assert found.point == pytest.approx(point, abs=0.2)


@given(seed=st.integers(0, 99), accuracy=st.floats(0.01, 30), seconds=st.floats(0, 5))
def test_the_transition_keeps_the_mass_and_its_backward_form_is_its_transpose(seed, accuracy, seconds):
    tracker = TrackerModel((accuracy, 1.5 * accuracy), P)
    before, after = np.random.default_rng(seed).random((2, *tracker.prior().shape), np.float32) ** 8
    moved = tracker.transition(before, seconds)
    assert moved.min() >= 0 and moved.sum() == pytest.approx(before.sum(), rel=1e-4)
    assert np.vdot(moved, after) == pytest.approx(
        np.vdot(before, tracker.transition(after, seconds, True)), rel=1e-3
    )


def segments(count, offset_at):
    random = np.random.default_rng(0)
    for at in range(count):
        squares = scatter(random)
        reading = np.subtract(squares[1][:2], (400, 300)) / DEGREE + offset_at(at)
        yield smoother.Segment(
            at / 2, tuple(reading.tolist()), (0.1, 0.1), Prior(view(at / 2, squares), P), 0.5
        )


def test_smoothing_places_a_shift_where_it_happened_across_blocks(monkeypatch):
    monkeypatch.setattr(smoother, "_BLOCK", 10)
    monkeypatch.setattr(smoother, "_LAG", 12)
    found = list(smoother.smooth(segments(50, lambda at: (0, 3 * (at >= 29))), (0.7, 0.7), P))
    assert [step.time for step in found] == [at / 2 for at in range(50)]
    assert [step.moments[1][0] for step in found] == pytest.approx([0] * 29 + [3] * 21, abs=0.6)


@given(
    accuracy=st.sampled_from([0.001, 0.3, 3, 45]),
    places=st.lists(st.tuples(st.floats(-1e4, 1e4), st.floats(-20, 20)), min_size=1, max_size=4),
)
def test_any_reading_leaves_a_distribution(accuracy, places):
    calibration, prior = Calibration((accuracy, accuracy), P), Prior(view(0, {1: (400, 300, 40)}), P)
    for place in places:
        calibration.learn(place, (0.01, 0.01), prior, 0.4)
        found = posterior(prior, calibration, place, (0.01, 0.01), P)
        assert calibration.table.sum() == pytest.approx(1, abs=1e-3)
        assert np.isfinite([*found.point, *found.sigma, *itertools.chain(found.on, found.near)]).all()
