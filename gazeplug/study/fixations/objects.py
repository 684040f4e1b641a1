"""From one recording to its fixations, the object that each was on, and the objects that it passed over."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.errors import number
from gazeplug.core.grid import Floats, Ids, Indices
from gazeplug.core.samples import Point
from gazeplug.eye.fixations import Events, Filter
from gazeplug.importance.features import Features
from gazeplug.recording.reader import Recording
from gazeplug.recording.unpacking import StoredView
from gazeplug.study.fixations.drift import NO_CLUE, Drift, find_drift
from gazeplug.study.fixations.kernel import Kernel
from gazeplug.study.fixations.pairs import Pairs, crosshair_pairs, gaze_pairs, shown_until
from gazeplug.study.fixations.spans import Cut, Spans, find_spans

_SHORTEST_PART = 0.1  # seconds between views; a shorter part of a split fixation may be an artefact of that
_LEAST_TOLERANCE = 0.5  # degrees: no eye rests closer than that to what it looks at
_REACTION, _RESTING = (
    0.15,
    0.5,
)  # seconds that an eye takes to answer, and of its rest that are looked back on


class FixationOptions(NamedTuple):
    """How fixations are found.

    Attributes:
        filter: "pursuit", the paper's "dispersion", or "ivt".
        drift: whether to correct the tracker's drift.
        crosshair: a point in fractions of the frame that stands in for gaze.
        cut: which parts of a recording count. Drift is found from all of it.
        tolerance: degrees within which a fixation is on an object; by default the tracker's accuracy,
            or what is left of it once an offset has been corrected.
    """

    filter: Filter = "pursuit"
    drift: bool = True
    crosshair: Point | None = None
    cut: Cut | None = None
    tolerance: float | None = None


@dataclass(frozen=True, eq=False)
class ObjectFixations:
    """A recording's fixations, split wherever the object or the span changes.

    Attributes:
        phases: the phases that hold a fixation; "" is the time before the first.
        start, duration: of each fixation, in seconds from the recording's first frame.
        x, y: its middle, in fractions of the frame.
        pursuit: whether the eye followed something.
        object: its id by Eq. 3. It may be background, or 0 for nothing.
        parent: the eye's fixation that it is a part of, as a place in `events.fixations`.
        drawn: false while the eye stays on an object that appeared under it.
        tolerance: that which was used, in degrees.
        phase, span: its place in `phases`, and in `spans`.
        fixation, frame, row, seconds: for each fixation-view pair: the fixation, the view's frame in
            `features`, the object's row there or -1, and the pair's share of the duration.
        path: where the eye was in each pair, as (n, 2) in fractions of the frame.
        views: each frame's place in `Recording.view_times`.
        drift: the tracker's drift, whether or not it was corrected.
        events: what the filter found in the gaze; `None` for a crosshair.
    """

    participant: str
    phases: tuple[str, ...]
    start: Floats
    duration: Floats
    x: Floats
    y: Floats
    pursuit: NDArray[np.bool_]
    object: Ids
    phase: Indices
    span: Indices
    fixation: Indices
    frame: Indices
    row: Indices
    seconds: Floats
    path: Floats
    views: Indices
    features: Features
    spans: Spans
    drift: Drift
    events: Events | None
    parent: Indices
    drawn: NDArray[np.bool_]
    tolerance: float

    @property
    def middle(self) -> Indices:
        """The middle pair of each fixation."""
        edges = self.fixation.searchsorted(np.arange(len(self.start) + 1))
        return (edges[:-1] + edges[1:]) // 2


def read_fixations(path: str | os.PathLike[str], options: FixationOptions | None = None) -> ObjectFixations:
    """The fixations of the recording at `path`."""
    with Recording(path) as recording:
        return fixations_of(recording, options or FixationOptions())


def fixations_of(recording: Recording, options: FixationOptions) -> ObjectFixations:
    if options.crosshair is None:
        pairs = gaze_pairs(recording, options.filter)
    else:
        pairs = crosshair_pairs(recording, options.crosshair)
    error = float(pairs.error.max(initial=0))
    drift = find_drift(recording, pairs) if pairs.events else NO_CLUE
    pairs = drift.corrected(pairs) if options.drift else pairs
    if options.drift and drift.offset.any():  # the stated error held the offset that has been taken off
        error = float(np.median(pairs.error, 0).max())
    tolerance = max(error, _LEAST_TOLERANCE) if options.tolerance is None else options.tolerance
    segment, spans, times = (
        pairs.segment,
        find_spans(recording, options.cut),
        recording.view_times[pairs.view],
    )
    # Earlier views tell whether a pair's object had just appeared, and whether the eye could have gone to it.
    parent, rested = pairs.parent[segment], pairs.start[pairs.parent.searchsorted(pairs.parent)][segment]
    chosen_at = np.maximum(rested + recording.start, times - _RESTING) - _REACTION
    earlier = [
        (each - 1).clip(0) for each in (pairs.view, recording.view_times.searchsorted(chosen_at, "right"))
    ]
    views, target = np.union1d(pairs.view, earlier), np.zeros(len(pairs.view), np.uint32)
    assigned = _assigning(recording, pairs, views, target, number("tolerance", tolerance, 0))
    features = Features.concatenate(map(Features.of, assigned))
    frame = views.searchsorted(pairs.view)
    row = features.find(frame, target)
    kind = np.append(features.kind, -1)
    stayed, was_there = (
        kind[features.find(views.searchsorted(each), target)] == kind[row] for each in earlier
    )

    passed = pairs.seconds.cumsum() - pairs.seconds
    begin = pairs.start[segment] + passed - passed[pairs.first[segment]]
    end = begin + pairs.seconds
    begin = np.where(stayed & (pairs.view > 0), begin, np.maximum(begin, times - recording.start))
    end[:-1] = np.where(parent[1:] == parent[:-1], begin[1:], end[:-1])
    end = np.minimum(end, shown_until(recording)[pairs.view])
    span = spans.index((begin + end) / 2 if options.cut else (pairs.start + pairs.duration / 2)[segment])
    if options.cut:
        begin = np.maximum(begin, np.append(spans.start, np.inf)[span])
        end = np.minimum(end, np.append(spans.end, np.inf)[span])

    # Segments of one fixation that stayed on one object are one again.
    identity = np.array([parent, target, kind[row], span])
    kept = _counted(identity, end - begin)
    first = kept[np.diff(identity[:, kept], prepend=-2).any(0)]
    fixation, seconds = first.searchsorted(kept, "right") - 1, (end - begin)[kept]
    duration = np.bincount(fixation, seconds).astype(float)
    places = (pairs.centre * recording.px_per_degree_at(times) / recording.size_at(times))[kept]
    x, y = (np.bincount(fixation, axis * seconds) / duration for axis in places.T)
    phases: dict[str, int] = {}
    phase = np.array(
        [phases.setdefault(spans.phase[at], len(phases)) for at in span[first].tolist()], np.intp
    )
    arrives = np.diff(identity[1:3, first], prepend=-2).any(0)  # a visit is as its first part was
    drawn = (was_there & stayed)[first[arrives]][arrives.cumsum() - 1]
    return ObjectFixations(
        recording.participant,
        tuple(phases),
        *(begin[first], duration, x, y, pairs.pursuit[segment[first]], target[first], phase, span[first]),
        *(fixation, frame[kept], row[kept], seconds, places),
        *(views, features, spans, drift, pairs.events),
        parent=parent[first],
        drawn=drawn,
        tolerance=tolerance,
    )


def _counted(identity: Indices, seconds: Floats) -> Indices:
    """The pairs that last, without the slivers of a fixation that was split. Its longest part stays."""
    kept = np.flatnonzero(seconds > 1e-9)
    begins = np.diff(identity[:, kept], prepend=-2).any(0)
    part, parent = begins.cumsum() - 1, identity[0, kept[begins]]
    duration, longest = np.bincount(part, seconds[kept]), np.zeros(parent.max(initial=0) + 1)
    np.maximum.at(longest, parent, duration)
    return kept[(duration >= np.minimum(_SHORTEST_PART, longest[parent]))[part]]


def _assigning(
    recording: Recording, pairs: Pairs, views: Indices, target: Ids, tolerance: float
) -> Iterator[StoredView]:
    """Stream `views`, and fill in each pair's `target` on the way, so that no view is read twice."""
    stream, current = zip(views.tolist(), recording.views(views, saliency=False), strict=True), -1
    indices, centres, seconds = pairs.view.tolist(), pairs.centre.tolist(), pairs.seconds.tolist()
    for at, (spread, error) in enumerate(zip(pairs.spread.tolist(), pairs.error.tolist(), strict=True)):
        (first, stop), shown = pairs.first[at : at + 2].tolist(), []
        for pair in range(first, stop):
            while current < indices[pair]:
                current, view = next(stream)
                yield view
            shown.append((view, centres[pair], seconds[pair]))
        target[first:stop] = _targets(shown, partial(Kernel, spread, error, tolerance))


def _targets(shown: Sequence[tuple[StoredView, Point, float]], new: Callable[[], Kernel]) -> list[int]:
    """A segment's object in each view. If the winner comes or goes, the views without it are judged apart."""
    kernel = new()
    for each in shown:
        kernel.add(*each)
    winner = kernel.target()
    present = [not winner or view.objects.row(winner) >= 0 for view, _, _ in shown]
    rest = iter(
        [] if all(present) else _targets([it for it, has in zip(shown, present, strict=True) if not has], new)
    )
    return [winner if has else next(rest) for has in present]
