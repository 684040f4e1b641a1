from collections import Counter

import numpy as np
import pytest
from scipy.signal import lfilter

from gazeplug.estimate.fused.parameters import DEFAULTS
from gazeplug.eye.online.changepoint import Eye


@pytest.mark.parametrize("rate", [15, 30, 60, 250, 2000])
def test_fixation_saccade_and_pursuit_at_any_rate(rate):
    """Two seconds still, a 10° saccade of 40 ms, a second still, then pursuit at 10° a second."""
    times, eye, states = np.arange(0, 5, 1 / rate), Eye((0.5, 0.5), DEFAULTS), []
    xs = np.interp(times, [2, 2.04, 3, 5], [0, 10, 10, 30])
    noise = np.random.default_rng(rate).normal(0, 0.15, (len(times), 2))
    for time, x, (dx, dy) in zip(times.tolist(), xs.tolist(), noise.tolist(), strict=True):
        eye.add(time, x + dx, dy)
        states.append(eye.state)

    def share(state, start, end):
        found = Counter(np.array(states)[(times >= start) & (times < end)])
        return found[state] / found.total()

    assert share("fixation", 0.5, 2) > 0.95 and share("fixation", 2.2, 3) > 0.9
    assert share("saccade", 2, 2.08) > 0 and share("pursuit", 3.5, 5) > 0.9
    assert eye.fixation.velocity == pytest.approx((10, 0), abs=3)


@pytest.mark.parametrize(("claimed", "jitter"), [(0.1, 0.8), (3, 0.2)])
def test_it_learns_the_jitter_whatever_the_tracker_claims(claimed, jitter):
    eye, random = Eye((claimed, claimed), DEFAULTS), np.random.default_rng(0)
    for sample in range(600):
        if sample % 9 == 0:
            place = random.normal(0, 6, 2)
        eye.add(sample / 30, *(place + random.normal(0, jitter, 2)).tolist())
    assert np.sqrt(eye.noise.jitter) == pytest.approx(jitter, rel=0.25)


def test_a_smooth_error_is_taken_to_wander_and_pure_jitter_is_not():
    white = np.random.default_rng(0).normal(0, 0.15, (400, 2))
    wanders = []
    for errors in (white, lfilter([1], [1, -0.8], white, axis=0)):
        eye = Eye((0.7, 0.7), DEFAULTS)
        for sample, error in enumerate(errors.tolist()):
            eye.add(sample / 30, *error)
        wanders.append(np.sqrt(eye.noise.wander[0]))
    assert wanders[0] < 0.1 and wanders[1] > 2 * wanders[0]
