"""Measures a tracker's noise over the length of a fixation, where it may be more than between samples."""

import numpy as np

from gazeplug.core.grid import Floats, Indices
from gazeplug.eye.offline.trace import Trace, counting, spread

_WINDOW = 0.2  # seconds over which noise is measured: a short fixation


def long_run_noise(trace: Trace, first: Indices, stop: Indices) -> Floats:
    """The white noise, as (2, 1), that would move a mean or tilt a line as much as the tracker's does.

    Smoothing hides noise from neighbouring samples, but not from a line. This is an orthonormal series
    estimate of the long-run variance: slow noise bends a window about as much as it tilts it, whereas
    steady pursuit only tilts it. The windows lie within the stretches `first:stop`.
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
