"""Finds saccades by their speed, against the pursuit and the noise around them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gazeplug.core.grid import Floats, Indices
from gazeplug.eye.offline.trace import Flags, Trace, covered, runs, spread, sums

_SMOOTHING = 0.006  # seconds averaged on each side of an edge
_PURSUIT_BLOCK = 0.15  # seconds; a saccade fills under half of that, so a median ignores it
_NOISE_BLOCK = 1.0  # seconds
_PEAK_SPEED, _PEAK_SIGMAS = 30.0, 6.0  # degrees a second, and times the noise: a saccade reaches both
_EDGE_SPEED, _EDGE_SIGMAS = 12.0, 4.0  # the eye is still moving while it is above both
_MAIN_SPEED = 10.0  # degrees a second along the saccade; below it, post-saccadic oscillation has begun
_PAUSE = 0.012  # seconds for which an oscillation is slow as it turns
_EYELID = 0.06  # seconds beside a blink in which a fast move is the eyelid's doing


class Bursts(NamedTuple):
    """For each edge: whether the eye moves fast there, and whether that is a saccade proper.

    The rest of a burst is post-saccadic oscillation, or the eyelid closing or opening.
    """

    fast: Flags
    saccade: Flags


def find_bursts(trace: Trace) -> Bursts:
    """The fast movements of a trace of two or more samples."""
    velocity = _velocity(trace)
    velocity -= _blockwise(velocity, trace.samples(_PURSUIT_BLOCK, least=7), _middle)
    noise = _noise(trace, velocity)
    speed = np.sqrt(np.square(velocity).sum(0))
    sigmas = np.sqrt(np.square(velocity / np.maximum(noise, 1e-3)).sum(0))
    peak = (speed > _PEAK_SPEED) & (sigmas > _PEAK_SIGMAS)
    moving = (speed > _EDGE_SPEED) & (sigmas > _EDGE_SIGMAS)

    first, stop = runs(moving)
    count, peaks = len(speed), sums(peak)
    # Slow runs count only as the tail of a fast one, so that noise before a saccade does not join it.
    has_peak = peaks[stop] > peaks[first]
    chained = np.r_[False, first[1:] - stop[:-1] <= trace.samples(_PAUSE, least=0)][: len(first)]
    place = np.arange(len(first))
    chain_begins = np.maximum.accumulate(np.where(chained, 0, place))
    kept = np.maximum.accumulate(np.where(has_peak, place, -1)) >= chain_begins
    joined = kept & chained & np.roll(kept, 1)
    fast = covered(np.where(joined, np.roll(stop, 1), first)[kept], stop[kept], count)

    first, stop = runs(fast)
    lost, reach = sums(trace.gap), trace.samples(_EYELID, least=0)
    eyelid = lost[np.minimum(stop + reach, count)] > lost[np.maximum(first - reach, 0)]
    fast |= covered(first[eyelid] - reach, stop[eyelid] + reach, count)
    return Bursts(fast, _main_parts(velocity, speed, first[~eyelid], stop[~eyelid]))


def _velocity(trace: Trace) -> Floats:
    """Degrees a second at each edge, as (2, n - 1)."""
    width = trace.samples(_SMOOTHING)
    # Stamps jitter more than the tracker's true rate does, so only a missed sample makes a step longer.
    steps = np.diff(trace.point) / np.maximum(np.diff(trace.time) - 0.5 * trace.period, trace.period)
    steps[:, trace.gap] = 0
    kernel = np.convolve(np.ones(width), np.ones(width)) / width**2
    return np.stack([np.convolve(axis, kernel)[width - 1 : width - 1 + len(axis)] for axis in steps])


def _noise(trace: Trace, velocity: Floats) -> Floats:
    """The deviation of `velocity` round each edge. White noise adds as much to two steps as to one."""
    block = trace.samples(_NOISE_BLOCK, least=120)
    noise = _blockwise(velocity, block, spread)
    if trace.holds:
        two_steps = velocity + np.roll(velocity, 1, axis=1)
        noise = np.maximum(noise, _blockwise(two_steps, block, spread))
    return noise


def _middle(values: Floats) -> Floats:
    return np.sort(values)[..., values.shape[-1] // 2]


def _blockwise(values: Floats, size: int, measure: Callable[[Floats], Floats]) -> Floats:
    """`measure` of half-overlapping blocks of `size` edges, drawn as a line through their centres."""
    count = values.shape[1]
    size = min(size, count)
    first = np.unique(np.r_[np.arange(0, count - size, max(size // 2, 1)), count - size])
    measured = measure(np.lib.stride_tricks.sliding_window_view(values, size, axis=1)[:, first])
    return np.stack([np.interp(np.arange(count), first + (size - 1) / 2, axis) for axis in measured])


def _main_parts(velocity: Floats, speed: Floats, first: Indices, stop: Indices) -> Flags:
    """In each burst, the edges round its fastest that go on in the same direction."""
    count = len(speed)
    edges = np.flatnonzero(covered(first, stop, count))
    burst = np.repeat(np.arange(len(first)), stop - first)
    top = edges[np.lexsort((speed[edges], burst))[np.cumsum(stop - first) - 1]]
    onward = np.zeros(count, bool)
    onward[edges] = (velocity[:, edges] * (velocity[:, top] / speed[top])[:, burst]).sum(0) > _MAIN_SPEED
    onward[top] = True
    begins, ends = runs(onward)
    main = begins.searchsorted(top, "right") - 1
    return covered(begins[main], ends[main], count)
