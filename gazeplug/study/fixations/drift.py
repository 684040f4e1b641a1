"""Finds a tracker's drift after the fact, with the model of `fused` and a prior that knows no tags."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from gazeplug.core.grid import Floats, Indices
from gazeplug.core.samples import Point
from gazeplug.estimate.base import SIGMA_PER_ACCURACY
from gazeplug.estimate.fused.calibration import CalibrationFilter
from gazeplug.estimate.fused.likelihood import Segment
from gazeplug.estimate.fused.parameters import DEFAULTS
from gazeplug.estimate.fused.prior import Prior
from gazeplug.eye.online.changepoint import SHORTEST_STEP, Eye
from gazeplug.recording.reader import Recording
from gazeplug.study.fixations.pairs import Pairs, eye_in_degrees
from gazeplug.study.fixations.shifts import Shifts

STEP = 1.0
"""Seconds between the rows of a `Drift`."""
_FOLLOWS = 0.25  # `CalibrationFilter.object_odds` below which the gaze does not follow the objects
_EXPLAINS = 0.5  # and that below which it follows them too little to show a shift, or a misstated accuracy
_CLEAR = 1.5  # standard deviations from none, below which an offset or a gain cannot be told from a habit
# Nothing need fade in hindsight. An export's accuracy is seldom measured, so at first it is trusted little.
_FREE = replace(DEFAULTS, memory=math.inf, misstated=0.3, shift_share=1)
_CAUTIOUS = replace(DEFAULTS, memory=math.inf, shift_rate=0)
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
    known = _chosen(recording, pairs, accuracy)
    shifts = Shifts()
    for segment in _segments(recording, known, saliency=False):
        shifts.add(segment)
    moved = shifts.found()
    known = known._replace(centre=known.centre - moved)

    filtered, object_odds = _filtered(recording, known, CalibrationFilter(accuracy, _FREE))
    if object_odds < _EXPLAINS:  # among many objects, some stretches of gaze fit some offset by chance
        filtered, object_odds = _filtered(recording, known, CalibrationFilter(accuracy, _CAUTIOUS))
    offset, sigma, gain = np.array([each[2:] for each in _traced_back(filtered)]).swapaxes(0, 1)

    clear = np.hypot(*(offset / sigma).T)[:, None] > _CLEAR
    if not clear.any() and object_odds < _FOLLOWS:
        return NO_CLUE
    error = np.sqrt(known.variance + sigma**2 + ~clear * offset**2) / SIGMA_PER_ACCURACY
    time = np.arange(STEP / 2, max(recording.end - recording.start, STEP), STEP)
    offset = offset * clear + moved * (1 - gain)
    offset, gain, error = (_interpolated(time, known.time, each) for each in (offset, gain, error))
    middle = (
        recording.size_at(time + recording.start) / recording.px_per_degree_at(time + recording.start) / 2
    )
    return Drift(time, offset, gain, middle, error)


class _Filtered(NamedTuple):
    """The likeliest hypothesis at `time` on the filter's clock: when the tracker last moved, and to where."""

    time: float
    began: float
    offset: Floats
    sigma: Floats
    gain: Floats


def _filtered(
    recording: Recording, chosen: "_Chosen", calibration: CalibrationFilter
) -> tuple[list[_Filtered], float]:
    """After each segment; and the median of the player's odds of looking at objects."""
    filtered, odds = [], []
    for segment in _segments(recording, chosen, saliency=True):
        calibration.learn(segment, calibration.error(segment.reading))
        filtered.append(_likeliest(calibration))
        odds.append(calibration.object_odds)
    return filtered, float(np.median(odds))


def _likeliest(calibration: CalibrationFilter) -> _Filtered:
    epoch, grid = calibration.hypotheses[0].epoch, calibration.grid
    centre = grid.error(epoch.table, (0, 0))
    gain, gain_sigma = grid.moments(epoch.table)[2:]
    clear_gain = gain * (abs(gain) > _CLEAR * gain_sigma)
    return _Filtered(
        calibration.time, epoch.began, np.array(centre.median), np.sqrt(centre.variance), clear_gain
    )


def _traced_back(filtered: list[_Filtered]) -> list[_Filtered]:
    """What is known at the end of each stretch between two moves holds for all of it."""
    smoothed = [filtered[-1]]
    for each in filtered[-2::-1]:
        smoothed.append(smoothed[-1] if each.time > smoothed[-1].began else each)
    return smoothed[::-1]


class _Chosen(NamedTuple):
    """The segments that are used: each one's middle view, and where the eye was in it."""

    time: Floats
    view: Indices
    centre: Floats
    variance: Floats
    seconds: Floats


def _chosen(recording: Recording, pairs: Pairs, accuracy: Point) -> _Chosen:
    gaze, eye = eye_in_degrees(recording), Eye(accuracy, DEFAULTS)
    seen = np.stack([gaze.time, gaze.x, gaze.y], 1)[np.isfinite(gaze.x)]
    interval = max(float(np.median(np.diff(seen[:, 0]))), SHORTEST_STEP)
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
    return _Chosen(start + duration / 2, pairs.view[middle], pairs.centre[middle], variance, seconds)


def _segments(recording: Recording, chosen: _Chosen, saliency: bool) -> Iterator[Segment]:
    columns = chosen.centre.tolist(), chosen.variance.tolist(), chosen.seconds.tolist()
    for view, (x, y), noise, lasted in zip(
        recording.views(chosen.view, saliency=saliency), *columns, strict=True
    ):
        prior = Prior(view, DEFAULTS)
        (half_x, half_y), velocity = prior.cells.middle, view.screen_velocity.T * prior.cells.per_pixel
        yield Segment((x - half_x, y - half_y), noise, prior, *prior.in_motion(velocity), lasted)


def _interpolated(times: Floats, known: Floats, values: Floats) -> Floats:
    return np.stack([np.interp(times, known, axis) for axis in values.T], 1)
