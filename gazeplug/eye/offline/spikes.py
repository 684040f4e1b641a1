"""Takes out spikes, such as a tracker makes when it loses one eye for a sample and gives the other alone."""

from dataclasses import replace

import numpy as np

from gazeplug.core.errors import require
from gazeplug.eye.offline.trace import Trace

_LONGEST = 0.04  # seconds; no eye goes somewhere and back within this
_MOST_SAMPLES, _SIGMAS = 3, 3.0
_SMALLEST = 0.2  # degrees; a smaller spike cannot reach the speed of a saccade


def without_spikes(trace: Trace) -> Trace:
    """A Hampel filter: a sample far from the running median becomes it."""
    reach = min(int(_LONGEST / trace.period), _MOST_SAMPLES)
    if not reach or len(trace) < 3:
        return trace
    ndimage = require("scipy.ndimage", "study")
    median = np.array([ndimage.median_filter(axis, 2 * reach + 1, mode="nearest") for axis in trace.point])
    deviation = abs(trace.point - median)
    axis, at = (deviation > np.maximum(_SIGMAS * trace.noise, _SMALLEST)).nonzero()
    before, after = (median[axis, (at + side * (reach + 1)).clip(0, len(trace) - 1)] for side in (-1, 1))
    spike = abs(after - before) < deviation[axis, at]  # the overshoot of a saccade does not come back
    point = trace.point.copy()
    point[axis[spike], at[spike]] = median[axis[spike], at[spike]]
    return replace(trace, point=point)
