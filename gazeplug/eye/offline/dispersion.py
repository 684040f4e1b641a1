"""The fixation filter of Bernhard et al., section 4.2.1: samples that stay within a circle for 0.2 to 1 s."""

import math

import numpy as np

from gazeplug.core.errors import require
from gazeplug.core.grid import Indices
from gazeplug.eye.offline.trace import Trace, pieces, sums

SHORTEST, LONGEST = 0.2, 1.0
"""Seconds."""
_RADIUS = 1.0  # degrees
_RADIUS_SIGMAS = 3.5


def find_clusters(trace: Trace, radius: float | None) -> tuple[Indices, Indices]:
    """First and stop of each cluster. Its circle is centred on the mean of its first `SHORTEST` seconds.

    The paper names no radius. Ours is 1°, or wide enough to hold the tracker's jitter.
    """
    radius = radius or max(_RADIUS, _RADIUS_SIGMAS * float(trace.noise.max()))
    least = max(math.ceil(SHORTEST / trace.period - 1e-6), 2)
    point, spans = trace.point[0] + 1j * trace.point[1], []
    candidates = _candidates(trace, least, radius)
    gaps = pieces(trace.gap)[1]
    at = 0
    while at < len(candidates):
        first = candidates.item(at)
        by_time = trace.time.searchsorted(trace.time[first] + LONGEST - trace.period / 2)
        window = point[first : min(by_time, gaps[gaps.searchsorted(first, "right")])]
        outside = np.abs(window - window[:least].sum() / least) > radius
        length = int(outside.argmax()) if outside.any() else len(window)
        if length >= least:
            spans.append((first, first + length))
        at = int(candidates.searchsorted(first + length)) if length >= least else at + 1
    firsts, stops = np.array(spans, np.intp).reshape(-1, 2).T
    return firsts, stops


def _candidates(trace: Trace, least: int, radius: float) -> Indices:
    """Samples at which a cluster may begin. It spares the loop nearly all that would fail."""
    count = len(trace) - least + 1
    if count < 1:
        return np.zeros(0, np.intp)
    ndimage = require("scipy.ndimage", "study")
    possible, first, last = np.ones(count, bool), np.zeros(count), np.zeros(count)
    for axis in trace.point:
        total = sums(axis)
        centre = (total[least:] - total[:count]) / least
        for extreme in (ndimage.maximum_filter1d, ndimage.minimum_filter1d):
            possible &= np.abs(extreme(axis, least)[least // 2 :][:count] - centre) <= radius + 1e-6
        first += np.square(axis[:count] - centre)
        last += np.square(axis[least - 1 :] - centre)
    return np.flatnonzero(possible & (np.maximum(first, last) <= radius**2 + 1e-6))
