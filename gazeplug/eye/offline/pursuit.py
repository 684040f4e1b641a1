"""Tells pursuit from fixation, between saccades, by how far a straight line through the samples travels."""

import numpy as np

from gazeplug.core.grid import Floats, Indices
from gazeplug.eye.offline.trace import Flags, Trace, counting, line_sums, spread

DRIFT = 0.6
"""Degrees that the eye drifts in a fixation."""
_PIECE = 1.0  # seconds; a path that curves is nearly straight for this long
_SETTLING = 0.04  # seconds after a saccade in which the eye still creeps
_WANDER, _SIGMAS = 2.0, 3.5  # a tracker adds this many times its jitter, and standard errors of the line
_WINDOW = 0.2  # seconds over which noise is measured: a short fixation


def find_pursuit(trace: Trace, first: Indices, stop: Indices, drift: float) -> Flags:
    """For each sample of the stretches `first:stop`, in order, whether the eye is following something."""
    count = np.ceil((stop - first) / trace.samples(_PIECE, least=4)).astype(int)
    stretch, nth = np.repeat(np.arange(len(first)), count), counting(count)
    first, stop = (first[stretch] + (stop - first)[stretch] * (nth + end) // count[stretch] for end in (0, 1))
    lengths = stop - first
    first = first + np.minimum(int(_SETTLING / trace.period), lengths // 3) * (nth == 0)

    moment, leverage = line_sums(trace.point, first, stop)
    steps = stop - first - 1
    standard_error = _long_run_noise(trace, first, stop) * steps / np.sqrt(leverage)
    by_noise = _WANDER * trace.noise + _SIGMAS * standard_error
    travel = moment / leverage * steps
    return np.repeat(np.square(travel / np.hypot(drift, by_noise)).sum(0) > 1, lengths)


def _long_run_noise(trace: Trace, first: Indices, stop: Indices) -> Floats:
    """The white noise, as (2, 1), that would tilt a line as much as the tracker's noise does.

    Smoothing hides noise from neighbouring samples, but not from a line. This is an orthonormal series
    estimate of the long-run variance: slow noise bends a window about as much as it tilts it, whereas
    steady pursuit only tilts it.
    """
    size = trace.samples(_WINDOW, least=6)
    hop = size // 4
    count = ((stop - first - size) // hop + 1).clip(0)
    if not count.any():
        return trace.noise
    parabola = np.linspace(-1, 1, size) ** 2
    parabola -= parabola.mean()
    windows = np.lib.stride_tricks.sliding_window_view(trace.point, size, axis=1)
    bends = windows[:, first.repeat(count) + counting(count) * hop] @ (parabola / np.linalg.norm(parabola))
    return np.maximum(spread(bends)[:, None], trace.noise)
