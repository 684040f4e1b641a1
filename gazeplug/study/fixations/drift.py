"""Finds a tracker's drift after the fact, with the model of `fused` and a prior that knows no tags."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.core.samples import Point
from gazeplug.estimate.base import SIGMA_PER_ACCURACY
from gazeplug.estimate.fused.parameters import DEFAULTS
from gazeplug.estimate.fused.prior import Prior
from gazeplug.estimate.fused.smoother import Segment, smooth
from gazeplug.eye.online.changepoint import READING, Eye
from gazeplug.recording.reader import Recording
from gazeplug.study.fixations.pairs import Pairs, eye_in_degrees

STEP = 1.0
"""Seconds between the rows of a `Drift`."""
CONVINCING = 3.0
"""The log odds that gaze follows the scene at all, below which nothing is estimated."""
_SLOT = 1.5  # seconds; only the longest fixation segment that begins in each is used, to save time
_LEAST_SLOTS = 200  # a short recording needs all of its evidence
_NOISE_SECONDS = 8.0  # of gaze from the middle of a recording, which give the tracker's noise


@dataclass(frozen=True, eq=False)
class Drift:
    """The tracker's error over time, in degrees. The arrays are empty if the recording gave no clue.

    Attributes:
        time: seconds from the recording's first frame.
        offset: tracker minus eye at `middle`, the frame's centre, as (n, 2).
        gain: by how much that grows with each degree from there, as (n, 2).
        error: the mean absolute error on each axis that is left after taking both off, as (n, 2).
    """

    time: Floats
    offset: Floats
    gain: Floats
    middle: Floats
    error: Floats

    def corrected(self, pairs: Pairs) -> Pairs:
        """`pairs` without the drift. What is left of the tracker's error then sizes the kernel."""
        if not len(self.time):
            return pairs
        centre = pairs.centre - self.at(pairs.start[pairs.segment], pairs.centre)
        error = _interpolated(pairs.start, self.time, self.error)
        return replace(pairs, centre=centre, error=np.minimum(error, pairs.error))

    def at(self, times: Floats, readings: Floats) -> Floats:
        """The error of (n, 2) readings, which are in degrees from the top left."""
        offset, gain, middle = (
            _interpolated(times, self.time, each) for each in (self.offset, self.gain, self.middle)
        )
        return offset + gain * (readings - middle)


NO_CLUE = Drift(np.zeros(0), *np.zeros((4, 0, 2)))


def find_drift(recording: Recording, pairs: Pairs) -> Drift:
    """The drift in `pairs`, judged from segments' middle views."""
    if not len(pairs.start):
        return NO_CLUE
    accuracy: Point = pairs.error.item(0, 0), pairs.error.item(0, 1)
    steps = list(smooth(_segments(recording, pairs, accuracy), accuracy, DEFAULTS))
    if sum(step.fit for step in steps) < CONVINCING:
        return NO_CLUE
    known, variance, moments, _ = map(np.array, zip(*steps, strict=True))
    time = np.arange(STEP / 2, max(recording.end - recording.start, STEP), STEP)
    error = np.sqrt(variance + moments[..., 2]) / SIGMA_PER_ACCURACY
    offset, gain, error = (
        _interpolated(time, known, each) for each in (moments[..., 0], moments[..., 1], error)
    )
    middle = (
        recording.size_at(time + recording.start) / recording.px_per_degree_at(time + recording.start) / 2
    )
    return Drift(time, offset, gain, middle, error)


def _segments(recording: Recording, pairs: Pairs, accuracy: Point) -> Iterator[Segment]:
    gaze, eye = eye_in_degrees(recording), Eye(accuracy, DEFAULTS)
    seen = np.stack([gaze.time, gaze.x, gaze.y], 1)[np.isfinite(gaze.x)]
    interval = max(float(np.median(np.diff(seen[:, 0]))), READING)
    for sample in seen[abs(seen[:, 0] - seen[len(seen) // 2, 0]) < _NOISE_SECONDS / 2].tolist():
        eye.add(*sample)

    slot = pairs.start // min(_SLOT, (recording.end - recording.start + 1) / _LEAST_SLOTS)
    order = np.lexsort((-pairs.duration, slot))
    chosen = order[np.unique(slot[order], return_index=True)[1]]
    middle, start, duration = (
        (pairs.first[chosen] + pairs.first[chosen + 1]) // 2,
        pairs.start[chosen],
        pairs.duration[chosen],
    )
    variance = eye.noise.wander + np.outer(np.minimum(interval / duration, 1), eye.noise.jitter)
    seconds = np.diff(start, append=np.inf).clip(max=2 * _SLOT)
    columns = (
        (start + duration / 2).tolist(),
        pairs.centre[middle].tolist(),
        variance.tolist(),
        seconds.tolist(),
    )
    for view, time, (x, y), noise, lasted in zip(recording.views(pairs.view[middle]), *columns, strict=True):
        prior = Prior(view, DEFAULTS)
        half_x, half_y = prior.geometry.half.flat
        yield Segment(time, (x - half_x, y - half_y), noise, prior, lasted)


def _interpolated(times: Floats, known: Floats, values: Floats) -> Floats:
    return np.stack([np.interp(times, known, axis) for axis in values.T], 1)
