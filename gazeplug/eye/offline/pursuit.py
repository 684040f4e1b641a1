"""Tells pursuit from fixation, between saccades, by how far a straight line through the samples travels."""

import numpy as np

from gazeplug.core.grid import Indices
from gazeplug.eye.offline.long_run import long_run_noise
from gazeplug.eye.offline.trace import Flags, Trace, counting, line_sums

DRIFT = 0.6
"""Degrees that the eye drifts in a fixation."""
_PIECE = 1.0  # seconds; a path that curves is nearly straight for this long
_SETTLING = 0.04  # seconds after a saccade in which the eye still creeps
_WANDER, _SIGMAS = 2.0, 3.5  # a tracker adds this many times its jitter, and standard errors of the line


def find_pursuit(trace: Trace, first: Indices, stop: Indices, drift: float) -> Flags:
    """For each sample of the stretches `first:stop`, in order, whether the eye is following something."""
    count = np.ceil((stop - first) / trace.samples(_PIECE, least=4)).astype(int)
    stretch, nth = np.repeat(np.arange(len(first)), count), counting(count)
    first, stop = (first[stretch] + (stop - first)[stretch] * (nth + end) // count[stretch] for end in (0, 1))
    lengths = stop - first
    first = first + np.minimum(int(_SETTLING / trace.period), lengths // 3) * (nth == 0)

    moment, leverage = line_sums(trace.point, first, stop)
    steps = stop - first - 1
    standard_error = long_run_noise(trace, first, stop) * steps / np.sqrt(leverage)
    by_noise = _WANDER * trace.noise + _SIGMAS * standard_error
    travel = moment / leverage * steps
    return np.repeat(np.square(travel / np.hypot(drift, by_noise)).sum(0) > 1, lengths)
