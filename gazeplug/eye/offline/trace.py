"""Gaze without its lost samples, and the few array steps that the offline filters share."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.errors import InputError
from gazeplug.core.grid import Floats, Indices
from gazeplug.core.samples import Gaze, is_lost

Flags = NDArray[np.bool_]

LONGEST_DROP_OUT = 0.075  # seconds; a blink is longer
_HELD_STEP = 0.2  # a step under this share of both its neighbours is a reading given twice
_HELD_SHARE = 0.1  # of all steps; independent noise has 1.5% of such steps, and a Gazepoint about 20%
# Seconds between samples. A faster tracker's velocity is smoothed over several steps anyway, and a slower
# one has whole fixations that look like a held reading.
_HOLDING_PERIODS = (0.004, 0.025)
_WIDEST = 180.0  # degrees that a screen can span
_CAMERA_PERIODS = (0.008, 0.11)  # seconds between a camera's readings
_MAD_TO_SIGMA = 1.4826


@dataclass(frozen=True, eq=False)
class Trace:
    """The `n` samples in which the eye was seen. Edge `i` lies between samples `i` and `i + 1`.

    Attributes:
        index: each sample's place in the gaze that it came from.
        time: seconds.
        point: degrees as (2, n).
        period: the usual seconds between samples.
        gap: for each edge, whether the eye was lost there for too long to bridge.
    """

    index: Indices
    time: Floats
    point: Floats
    period: float
    gap: Flags

    @classmethod
    def of(cls, gaze: Gaze, period: float, part: slice = slice(None)) -> "Trace":
        x, y = gaze.x[part], gaze.y[part]
        index = np.flatnonzero(~np.isnan(x))
        time = gaze.time[part][index]
        return cls(index, time, np.stack([x[index], y[index]]), period, gaps(time, period))

    def __len__(self) -> int:
        return len(self.index)

    def samples(self, seconds: float, least: int = 1) -> int:
        """How many samples span `seconds`."""
        return max(round(seconds / self.period), least)

    @cached_property
    def holds(self) -> bool:
        """Whether the tracker often gives a reading twice with hardly a change, as Gazepoint's do.

        The steps between neighbours then hide its noise, which must be measured across two steps as well.
        """
        if len(self) < 5 or not _HOLDING_PERIODS[0] < self.period < _HOLDING_PERIODS[1]:
            return False
        steps = np.hypot(*np.diff(self.point))
        held = steps[1:-1] < _HELD_STEP * np.minimum(steps[:-2], steps[2:])
        return bool(held.mean() > _HELD_SHARE)

    @cached_property
    def noise(self) -> Floats:
        """The tracker's jitter in degrees as (2, 1). Second differences are blind to steady pursuit."""
        if len(self) < 3:
            return np.zeros((2, 1))
        noise = _jitter(self.point)
        if self.holds:
            noise = np.maximum(noise, _jitter(self.point[:, ::2]))
        return noise


def _jitter(point: Floats) -> Floats:
    every = point.shape[1] // 4096 + 1
    return spread(np.diff(point, 2)[:, ::every])[:, None] / np.sqrt(6)


def checked(gaze: Gaze) -> Gaze:
    """`gaze` with arrays of floats and NaN on both axes where lost, if it is in degrees and in order."""
    if gaze.unit != "degrees":
        owner = "gaze" if gaze.unit == "fractions" else "recording"
        raise InputError(f"The gaze is in {gaze.unit}, and it must be in degrees. Pass {owner}.in_degrees().")
    time, x, y = (np.asarray(each, float) for each in (gaze.time, gaze.x, gaze.y))
    if not (time.ndim == 1 and time.shape == x.shape == y.shape):
        raise InputError(
            f"time, x and y have shapes {time.shape}, {x.shape} and {y.shape}; all must be (n,)."
        )
    if not (np.isfinite(time).all() and (time[1:] >= time[:-1]).all()):
        raise InputError("Gaze times must be finite and in rising order. Sort the samples by time.")
    lost = is_lost(x / _WIDEST, y / _WIDEST)
    if (lost & ~(np.isnan(x) & np.isnan(y))).any():
        x, y = np.where(lost, np.nan, x), np.where(lost, np.nan, y)
    return Gaze(time, x, y)


def gaps(time: Floats, period: float) -> Flags:
    """For each step of `time`, whether it is too long to bridge."""
    return np.diff(time) > period + max(LONGEST_DROP_OUT, 1.5 * period)


def sample_period(time: Floats) -> float:
    """The usual seconds between samples, also where stamps are rounded or come in bursts."""
    lag = min(max(len(time) // 8, 1), 12)
    spans = np.diff(time[::lag])
    return max(float(np.median(spans[spans > 0])) / lag, 1e-4) if (spans > 0).any() else 1.0


def without_repeats(gaze: Gaze) -> tuple[Gaze, Indices]:
    """`gaze` without the rows that repeat a camera's last reading; and each reading's row, then the end.

    A game that logs a 30 Hz tracker in every frame makes such rows. They would hide the tracker's noise.
    """
    changed = np.flatnonzero(np.r_[True, (gaze.x[1:] != gaze.x[:-1]) | (gaze.y[1:] != gaze.y[:-1])])
    if 10 < len(changed) < 0.8 * len(gaze):
        fresh = Gaze(gaze.time[changed], gaze.x[changed], gaze.y[changed])
        held = np.diff(fresh.time)
        # A pointer at rest repeats for longer than any camera, and a fast tracker's rounding for less.
        if np.median(held) > _CAMERA_PERIODS[0] and held[held < _CAMERA_PERIODS[1]].sum() > 0.8 * held.sum():
            return fresh, np.r_[changed, len(gaze)]
    return gaze, np.arange(len(gaze) + 1)


def spread(values: Floats) -> Floats:
    """The standard deviation about zero along the last axis, though half of `values` be saccades."""
    sizes = np.sort(np.abs(values))
    middle = sizes[..., [sizes.shape[-1] // 4]] * 2
    for _ in range(3):
        inside = np.count_nonzero(sizes <= 3 * _MAD_TO_SIGMA * middle, axis=-1, keepdims=True)
        middle = np.take_along_axis(sizes, inside // 2, -1)
    return middle[..., 0] * _MAD_TO_SIGMA


def runs(flags: Flags) -> tuple[Indices, Indices]:
    """First and stop of each run of true flags."""
    changes = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return changes[::2], changes[1::2]


def pieces(cut: Flags) -> tuple[Indices, Indices]:
    """First and stop of the stretches of samples between the edges that are `cut`."""
    inner = np.flatnonzero(cut) + 1
    return np.r_[0, inner], np.r_[inner, len(cut) + 1]


def covered(first: Indices, stop: Indices, count: int) -> Flags:
    """Which of `count` places lie in any of the ranges."""
    opened, closed = (np.bincount(ends.clip(0, count), minlength=count + 1) for ends in (first, stop))
    return (opened - closed).cumsum()[:-1] > 0


def counting(counts: Indices) -> Indices:
    """0 to count - 1 for each of `counts`, end to end."""
    return np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)


def sums(values: Floats | Flags) -> Floats:
    """Running sums along the last axis, such that `[stop] - [first]` is the sum over a range."""
    total = np.zeros((*values.shape[:-1], values.shape[-1] + 1))
    np.cumsum(values, axis=-1, out=total[..., 1:])
    return total


def line_sums(values: Floats, first: Indices, stop: Indices) -> tuple[Floats, Floats]:
    """For each range, the two sums whose ratio is the least-squares slope of `values` (2, n) per sample."""
    total, moment = sums(values), sums(values * np.arange(values.shape[1]))
    inside = total.take(stop, 1) - total.take(first, 1)
    count = stop - first
    about_middle = moment.take(stop, 1) - moment.take(first, 1) - inside * (first + stop - 1) / 2
    return about_middle, count * (count**2 - 1.0) / 12
