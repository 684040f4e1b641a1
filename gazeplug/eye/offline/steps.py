"""Finds the saccades that a noisy tracker hides: no one sample is fast, but the mean position jumps."""

import numpy as np

from gazeplug.core.errors import require
from gazeplug.eye.offline.long_run import long_run_noise
from gazeplug.eye.offline.trace import Flags, Trace, line_sums, pieces, sums

_WINDOW = 0.17  # seconds on each side of an edge: a short fixation
_SMALLEST = 0.8  # degrees
_EVIDENCE = 16.0  # chi-square with two degrees of freedom
_OVER_LINE = 2.0  # by how much a jump must fit better than steady pursuit, in the same units
_QUIET = 0.05  # degrees of jitter below which every saccade shows in the speed


def find_steps(trace: Trace, cut: Flags) -> Flags:
    """More edges to cut, within the stretches that `cut` leaves."""
    if trace.noise.max() < _QUIET:
        return np.zeros_like(cut)
    first, stop = pieces(cut)
    # Held readings are not independent, so their mean is less sure than their jitter suggests.
    noise = long_run_noise(trace, first, stop) if trace.holds else trace.noise
    noise = np.maximum(noise, _QUIET)
    width, place = trace.samples(_WINDOW, least=3), np.arange(len(trace))
    scaled = trace.point / noise
    total = sums(scaled)
    edge = place[1:]
    left = np.maximum(edge - width, np.repeat(first, stop - first)[:-1])
    right = np.minimum(edge + width, np.repeat(stop, stop - first)[1:])
    before, after, both = edge - left, right - edge, right - left
    at_left, at_edge, at_right = total.take(left, 1), total[:, 1:-1], total.take(right, 1)
    jump = (at_right - at_edge) / after - (at_edge - at_left) / before
    moment, leverage = line_sums(scaled, left, right)
    # Each is the sum of squares that its model explains, beyond one mean for the whole window.
    as_jump = np.square(jump).sum(0) * before * after / both
    as_line = np.square(moment).sum(0) / leverage
    as_jump[cut] = 0
    return (
        (as_jump > np.maximum(_EVIDENCE, as_line + _OVER_LINE))
        & (as_jump == require("scipy.ndimage", "study").maximum_filter1d(as_jump, 2 * width - 1))
        & (np.square(jump * noise).sum(0) > _SMALLEST**2)
    )
