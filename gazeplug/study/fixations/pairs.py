"""Pairs a recording's fixations with the views that were on screen during them."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.errors import FileError, pair
from gazeplug.core.grid import Floats, Indices
from gazeplug.core.samples import Gaze, Point, Tracker
from gazeplug.eye.fixations import Events, Filter, find_events
from gazeplug.eye.offline.trace import counting
from gazeplug.recording.reader import Recording
from gazeplug.recording.recorder import VIEW_RATE

LONGEST = 1.0
"""The paper's longest fixation, in seconds. In more, the game may slide another object under the eye."""
STALE = 2.0
"""A view older than this many seconds says nothing of the screen: the hook was not being called."""
_CROSSHAIR_FIXATION = 0.3  # seconds
_CROSSHAIR_ERROR = 0.7  # degrees: the paper's tracker's, since players look at their crosshair about as well
_PURSUIT_SMOOTHING = 0.05
_ROUNDING = 1e-6  # seconds


@dataclass(frozen=True, eq=False)
class Pairs:
    """Fixation segments, and fixation-view pairs. Positions are degrees from the top left.

    Attributes:
        start, duration, pursuit: of each segment. It starts in seconds from the recording's first frame,
            with the tracker's latency taken off.
        parent: the fixation that each segment was cut from.
        spread: each segment's variances in x and y and their covariance, as (segments, 3).
        error: the tracker's error on each axis, as (segments, 2).
        first: each segment's first pair, and then the number of pairs.
        view, seconds: each pair's place in `Recording.view_times`, and its share of the duration.
        centre: where the eye was in each pair, as (pairs, 2).
        events: what the filter found in the gaze; `None` for a crosshair.
    """

    start: Floats
    duration: Floats
    pursuit: NDArray[np.bool_]
    parent: Indices
    spread: Floats
    error: Floats
    first: Indices
    view: Indices
    seconds: Floats
    centre: Floats
    events: Events | None = None

    @property
    def segment(self) -> Indices:
        """The segment of each pair."""
        return np.arange(len(self.start)).repeat(np.diff(self.first))


def recorded_gaze(recording: Recording) -> tuple[Gaze, Tracker]:
    if recording.tracker is None or not len(recording.gaze):
        raise FileError(
            f"{recording.path} holds no gaze. Join a tracker's export to it with gazeplug attach, "
            "or learn from the crosshair with --crosshair."
        )
    return recording.gaze, recording.tracker


def eye_in_degrees(recording: Recording) -> Gaze:
    """The samples at the moments when the eye was there, in seconds from the first frame."""
    gaze, latency = recording.in_degrees(), recorded_gaze(recording)[1].latency
    return replace(gaze, time=gaze.time - latency - recording.start)


def shown_until(recording: Recording) -> Floats:
    """When each view left the screen, in seconds from the first frame. A pause does not count."""
    times = recording.view_times
    shown = np.diff(times, append=recording.end)
    shown[(shown > STALE) | (shown <= 0)] = 1 / VIEW_RATE
    return times + shown - recording.start


def gaze_pairs(recording: Recording, method: Filter) -> Pairs:
    """From the tracker's own samples, never from the focus, which an importance map may have pulled."""
    gaze, tracker = eye_in_degrees(recording), recorded_gaze(recording)[1]
    time, degrees, events = gaze.time, np.stack([gaze.x, gaze.y], 1), find_events(gaze, method)
    found = events.fixations
    parent, start, duration = _cut(time[found.first], found.duration, LONGEST)

    # From here on, only the valid samples that lie in a segment.
    segment = start.searchsorted(time + _ROUNDING, "right") - 1
    inside = np.arange(len(time)) < np.append(found.stop[parent], 0)[segment]
    inside &= np.isfinite(degrees).all(1)
    time, degrees = time[inside], degrees[inside]
    kept, first, segment, count = np.unique(segment[inside], True, True, True)
    pursuit, last = found.pursuit[parent[kept]], first + count - 1
    # The eye's path is the segment's mean or, in pursuit, a running mean that narrows at the segment's ends.
    reach = np.minimum(
        np.minimum(time - time[first][segment], time[last][segment] - time), _PURSUIT_SMOOTHING
    )
    low = np.where(pursuit[segment], time.searchsorted(time - reach - _ROUNDING), first[segment])
    high = np.where(pursuit[segment], time.searchsorted(time + reach + _ROUNDING), last[segment] + 1)
    sums = np.concatenate([np.zeros((1, 2)), degrees.cumsum(0)])
    path = (sums[high] - sums[low]) / (high - low)[:, None]
    dx, dy = (degrees - path).T
    spread = np.stack([np.bincount(segment, term) / count for term in (dx * dx, dy * dy, dx * dy)], 1)

    segments = (start[kept], duration[kept], pursuit, parent[kept], spread)
    seen, pairs = _paired(recording, segments, time[last], tracker.accuracy)
    pairs = replace(pairs, events=events)
    if not seen.any():
        return pairs
    ends = (time[end][seen][pairs.segment] for end in (first, last))
    at = (recording.view_times[pairs.view] - recording.start).clip(*ends)
    return replace(pairs, centre=np.stack([np.interp(at, time, axis) for axis in path.T], 1))


def crosshair_pairs(recording: Recording, crosshair: Point) -> Pairs:
    """As if the eye never left a point, given in fractions of the frame (Bernhard et al., section 8.1)."""
    place, times = np.array(pair("crosshair", crosshair, 0, 1)), recording.view_times - recording.start
    begins, ends = np.diff(times, prepend=-np.inf) > STALE, np.diff(times, append=np.inf) > STALE
    parent, start, duration = _cut(times[begins], times[ends] - times[begins], _CROSSHAIR_FIXATION)
    segments = (start, duration, np.zeros(len(start), bool), parent, np.zeros((len(start), 3)))
    _, pairs = _paired(
        recording, segments, start + duration - 2 * _ROUNDING, (_CROSSHAIR_ERROR, _CROSSHAIR_ERROR)
    )
    at = recording.view_times[pairs.view]
    return replace(pairs, centre=place * recording.size_at(at) / recording.px_per_degree_at(at))


def _cut(start: Floats, duration: Floats, longest: float) -> tuple[Indices, Floats, Floats]:
    """Cut spans into equal segments of at most `longest`; gives each segment's span, start and duration."""
    counts = np.ceil(duration / longest - 1e-6).astype(np.intp)
    parent = np.arange(len(start)).repeat(counts)
    length = duration[parent] / counts[parent]
    return parent, start[parent] + counting(counts) * length, length


def _paired(
    recording: Recording, segments: tuple[NDArray, ...], last: Floats, error: Point
) -> tuple[NDArray[np.bool_], Pairs]:
    """Give each segment the views drawn from its start to `last`, or else the one still on screen."""
    times = recording.view_times - recording.start
    low, high = times.searchsorted(segments[0] - _ROUNDING), times.searchsorted(last + _ROUNDING)
    low = np.minimum(low, high - 1)
    seen = segments[0] - np.append(times, -np.inf)[low] < STALE
    start, duration, pursuit, parent, spread = (column[seen] for column in segments)
    counts = (high - low)[seen]
    first, view = np.append(0, counts.cumsum()), low[seen].repeat(counts) + counting(counts)
    # Each view stands for the moments that are nearer to it than to the segment's other views.
    begins, ends = ((times[view] + times.take(view + step, mode="clip")) / 2 for step in (-1, 1))
    begins[first[:-1]], ends[first[1:] - 1] = start, start + duration
    errors, centre = np.tile(error, (len(start), 1)), np.zeros((len(view), 2))
    return seen, Pairs(start, duration, pursuit, parent, spread, errors, first, view, ends - begins, centre)
