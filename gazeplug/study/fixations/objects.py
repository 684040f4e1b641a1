"""From one recording to its fixations, the object that each was on, and the objects that it passed over."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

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


class FixationOptions(NamedTuple):
    """How fixations are found.

    Attributes:
        filter: "pursuit", the paper's "dispersion", or "ivt".
        drift: whether to correct the tracker's drift.
        crosshair: a point in fractions of the frame that stands in for gaze.
        cut: which parts of a recording count. Drift is found from all of it.
    """

    filter: Filter = "pursuit"
    drift: bool = True
    crosshair: Point | None = None
    cut: Cut | None = None


@dataclass(frozen=True, eq=False)
class ObjectFixations:
    """A recording's fixations. Each lies within the time for which its object was on screen.

    Attributes:
        phases: the phases that hold a fixation; "" is the time before the first.
        start, duration: of each fixation, in seconds from the recording's first frame.
        x, y: its middle, in fractions of the frame.
        pursuit: whether the eye followed something.
        object: its id by Eq. 3. It may be background, or 0 for nothing.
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
        drift = find_drift(recording, pairs)
        pairs = drift.corrected(pairs) if options.drift else pairs
    else:
        pairs, drift = crosshair_pairs(recording, options.crosshair), NO_CLUE
    # The view before a pair's own tells whether its object had just appeared.
    views, target = np.union1d(pairs.view, (pairs.view - 1).clip(0)), np.zeros(len(pairs.view), np.uint32)
    features = Features.concatenate(map(Features.of, _assigning(recording, pairs, views, target)))
    frame = views.searchsorted(pairs.view)
    row = features.find(frame, target)
    kind = np.append(features.kind, -1)
    stayed = (kind[features.find((frame - 1).clip(0), target)] == kind[row]) & (pairs.view > 0)

    segment, spans, times = (
        pairs.segment,
        find_spans(recording, options.cut),
        recording.view_times[pairs.view],
    )
    passed = pairs.seconds.cumsum() - pairs.seconds
    begin = pairs.start[segment] + passed - passed[pairs.first[segment]]
    end = np.minimum(begin + pairs.seconds, shown_until(recording)[pairs.view])
    begin = np.where(stayed, begin, np.maximum(begin, times - recording.start))
    span = spans.index((begin + end) / 2 if options.cut else (pairs.start + pairs.duration / 2)[segment])
    if options.cut:
        begin = np.maximum(begin, np.append(spans.start, np.inf)[span])
        end = np.minimum(end, np.append(spans.end, np.inf)[span])

    # Segments of one fixation that stayed on one object are one again.
    identity = np.array([pairs.parent[segment], target, kind[row], span])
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
    return ObjectFixations(
        recording.participant,
        tuple(phases),
        *(begin[first], duration, x, y, pairs.pursuit[segment[first]], target[first], phase, span[first]),
        *(fixation, frame[kept], row[kept], seconds, places),
        *(views, features, spans, drift, pairs.events),
    )


def _counted(identity: Indices, seconds: Floats) -> Indices:
    """The pairs that last, without the slivers of a fixation that was split. Its longest part stays."""
    kept = np.flatnonzero(seconds > 1e-9)
    begins = np.diff(identity[:, kept], prepend=-2).any(0)
    part, parent = begins.cumsum() - 1, identity[0, kept[begins]]
    duration, longest = np.bincount(part, seconds[kept]), np.zeros(parent.max(initial=0) + 1)
    np.maximum.at(longest, parent, duration)
    return kept[(duration >= np.minimum(_SHORTEST_PART, longest[parent]))[part]]


def _assigning(recording: Recording, pairs: Pairs, views: Indices, target: Ids) -> Iterator[StoredView]:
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
        target[first:stop] = _targets(shown, spread, error)


def _targets(
    shown: Sequence[tuple[StoredView, Point, float]], spread: tuple[float, float, float], error: Point
) -> list[int]:
    """A segment's object in each view.

    If the winner, or else the best object in front of a winning background, comes or goes during the segment,
    the views with it and those without it are judged apart.
    """
    kernel = Kernel(spread, error)
    for each in shown:
        kernel.add(*each)
    winner = kernel.target()
    for id in filter(None, dict.fromkeys((winner, kernel.foremost()))):
        if not all(present := [view.objects.row(id) >= 0 for view, _, _ in shown]):
            groups = (
                [it for it, has in zip(shown, present, strict=True) if has == side] for side in (False, True)
            )
            targets = [iter(_targets(group, spread, error)) for group in groups]
            return [next(targets[has]) for has in present]
    return [winner] * len(shown)
