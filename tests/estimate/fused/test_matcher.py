"""The markers' paths, and the filters that match the gaze to them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import multivariate_normal

from gazeplug.estimate.fused.filter_bank import FilterBank
from gazeplug.estimate.fused.follower import LAGS, Follower
from gazeplug.estimate.fused.markers import LEG, SPEED, Paths
from gazeplug.estimate.fused.matcher import Matcher
from gazeplug.estimate.fused.parameters import DEFAULTS as P
from gazeplug.eye.online.noise import Noise

STILL = np.zeros((2, 1))
COLUMN = np.array([[0.0] * 6, [0, 2.8, -2.8, 5.6, -5.6, 8.4]])


def complex_at(paths, seconds):
    x, y = paths.at(seconds, STILL)
    return x + 1j * y


def test_without_jumps_a_filter_s_likelihood_is_that_of_one_gaussian_over_all_readings():
    random, jitter, drift, gain, spread = np.random.default_rng(0), 0.2, 0.05, 0.85, 0.1
    path = np.cumsum(random.normal(0, 0.6, (12, 2)), 0)
    path -= path[0]
    readings = 7 + 0.8 * path + random.normal(0, 0.4, path.shape)
    bank = FilterBank(np.full((2, 1), jitter), np.full(2, gain), spread, np.ones(1))
    bank.start(*readings[0])
    for step, reading in zip(np.diff(path, axis=0), readings[1:], strict=True):
        bank.predict(step[:, None], np.full(1, drift))
        bank.update(*reading, np.zeros(1))

    expected, count = 0.0, np.arange(1, 12)
    for moved, seen in zip(path[1:].T, (readings[1:] - readings[0]).T, strict=True):
        covariance = jitter * (1 + np.eye(11)) + drift * np.minimum.outer(count, count)
        expected += multivariate_normal(gain * moved, covariance + spread**2 * np.outer(moved, moved)).logpdf(
            seen
        )
    assert bank.log_likelihood[0] - 11 * np.log(2 * np.pi) == pytest.approx(expected)


def test_markers_leave_from_rest_in_straight_lines_off_the_axes_and_then_turn_both_ways():
    paths = Paths(COLUMN, (25, 25))
    start, half_way, corner, after = (complex_at(paths, LEG * share) for share in (0, 0.5, 1, 1.5))
    assert start == pytest.approx(COLUMN[0] + 1j * COLUMN[1]) and half_way == pytest.approx(
        (start + corner) / 2
    )
    assert abs(corner - start) == pytest.approx(SPEED * LEG)
    assert (abs(np.sin(2 * np.angle(corner - start))) > 0.49).all()
    turns = np.angle((after - corner) / (corner - start), deg=True)
    assert abs(turns) == pytest.approx(90) and len(set(np.sign(turns))) == 2


@given(st.lists(st.tuples(st.floats(-20, 20), st.floats(-11, 11)), min_size=2, max_size=6))
def test_any_markers_stay_on_screen_and_part(origins):
    paths = Paths(np.transpose(origins), (21, 12))
    shown = np.array([complex_at(paths, seconds) for seconds in np.arange(0, 1.5, 0.1)])
    assert abs(shown.real).max() <= 21 and abs(shown.imag).max() <= 12
    moves = (shown - shown[0])[:10].T
    assert min(abs(a - b).max() for at, a in enumerate(moves) for b in moves[:at]) > 1.5


def matched(gaze):
    paths = Paths(COLUMN, (25, 14))
    matcher = Matcher(paths, Noise((0.7, 0.7), P), Follower(P), P)
    for time in np.arange(-6, 30) / 30:
        place = 5 - 3j + gaze(paths, time)
        matcher.read(time, place.real, place.imag)
    return matcher


@pytest.mark.parametrize("marker", range(6))
@pytest.mark.parametrize("lag", [0.04, 0.2])
def test_an_eye_that_waits_and_then_jumps_onto_a_marker_gives_it_the_lag_and_the_offset(marker, lag):
    matcher = matched(lambda paths, time: complex_at(paths, (time - lag) * (time - lag > 0.3))[marker])
    match, sighting = matcher.match(), matcher.sighting(marker, np.ones(2))
    assert match.followed[marker] > 100 * (
        np.delete(match.followed, marker).sum() + match.stayed + match.left
    )
    assert LAGS[sighting.lags.argmax()] == pytest.approx(lag, abs=0.05)
    assert np.subtract(sighting.reading, sighting.target) == pytest.approx((5, -3), abs=0.4)


def test_a_resting_eye_stayed_and_one_saccade_to_a_marker_left():
    resting = matched(lambda paths, time: 0j).match()
    assert resting.stayed > resting.left > 100 * resting.followed.max()
    glancing = matched(lambda paths, time: complex_at(paths, 0.4 * (time > 0.4))[0]).match()
    assert glancing.left > 10 * glancing.followed.max()


def test_lone_spikes_from_glare_leave_the_evidence_for_a_marker_as_it_was():
    def odds(spike):
        def gaze(paths, time):
            return complex_at(paths, time * (time > 0.3))[0] + spike * (round(30 * time) % 6 == 3)

        match = matched(gaze).match()
        return np.log(match.followed[0] / match.left)

    assert odds(5j) > 0.7 * odds(0) > 0
