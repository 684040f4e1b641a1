"""From one recording to its fixations, the object that each was on, and the objects that it passed over."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.grid import Floats, Ids, Indices
from gazeplug.core.samples import Point
from gazeplug.eye.fixations import Filter
from gazeplug.importance.features import Features
from gazeplug.recording.reader import Recording
from gazeplug.recording.unpacking import StoredView
from gazeplug.study.fixations.drift import NO_CLUE, Drift, find_drift
from gazeplug.study.fixations.kernel import Kernel
from gazeplug.study.fixations.pairs import Pairs, crosshair_pairs, gaze_pairs


class FixationOptions(NamedTuple):
    """How fixations are found.

    Attributes:
        filter: "pursuit", or the paper's "dispersion".
        drift: whether to correct the tracker's drift.
        crosshair: a point in fractions of the frame that stands in for gaze.
    """

    filter: Filter = "pursuit"
    drift: bool = True
    crosshair: Point | None = None


@dataclass(frozen=True, eq=False)
class ObjectFixations:
    """A recording's fixations.

    Attributes:
        phases: the phases that hold a fixation; "" is the time before the first.
        start, duration: of each fixation, in seconds from the recording's first frame.
        x, y: its middle, in fractions of the frame.
        pursuit: whether the eye followed something.
        object: its id by Eq. 3. It may be background, or 0 for nothing.
        phase: its place in `phases`.
        fixation, frame, seconds: for each view during a fixation, that fixation, the view's frame in
            `features`, and its share of the fixation's duration.
        path: where the eye was in each of those views, as (n, 2) in fractions of the frame.
        drift: the tracker's drift, whether or not it was corrected.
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
    fixation: Indices
    frame: Indices
    seconds: Floats
    path: Floats
    features: Features
    drift: Drift


def read_fixations(path: str | os.PathLike[str], options: FixationOptions | None = None) -> ObjectFixations:
    """The fixations of the recording at `path`."""
    options = options or FixationOptions()
    with Recording(path) as recording:
        if options.crosshair is None:
            pairs = gaze_pairs(recording, options.filter)
            drift = find_drift(recording, pairs)
            pairs = drift.corrected(pairs) if options.drift else pairs
        else:
            pairs, drift = crosshair_pairs(recording, options.crosshair), NO_CLUE
        views, frame = np.unique(pairs.view, return_inverse=True)
        targets = np.zeros(len(pairs.start), np.uint32)
        features = Features.concatenate(map(Features.of, _assigning(recording, pairs, views, targets)))
        phases, phase = _phases(recording, recording.start + (pairs.start + pairs.duration / 2).clip(0))

        # Segments of one fixation that stayed on one object are one again.
        begins = np.diff([pairs.parent, targets, phase], prepend=-1).any(0)
        fixation = (begins.cumsum() - 1)[pairs.segment]
        duration = np.bincount(fixation, pairs.seconds).astype(float)
        times = recording.view_times[pairs.view]
        places = pairs.centre * recording.px_per_degree_at(times) / recording.size_at(times)
        x, y = (np.bincount(fixation, axis * pairs.seconds) / duration for axis in places.T)
        each = (pairs.start[begins], duration, x, y, pairs.pursuit[begins])
        by_view = (fixation, frame, pairs.seconds, places)
        return ObjectFixations(
            recording.participant, phases, *each, targets[begins], phase[begins], *by_view, features, drift
        )


def _assigning(recording: Recording, pairs: Pairs, views: Indices, targets: Ids) -> Iterator[StoredView]:
    """Stream `views`, and fill in each segment's target on the way, so that no view is read twice."""
    stream, current = zip(views.tolist(), recording.views(views), strict=True), -1
    indices, centres, seconds = pairs.view.tolist(), pairs.centre.tolist(), pairs.seconds.tolist()
    for segment, (spread, error) in enumerate(zip(pairs.spread.tolist(), pairs.error.tolist(), strict=True)):
        kernel = Kernel(spread, error)
        for pair in range(*pairs.first[segment : segment + 2]):
            if indices[pair] != current:
                current, view = next(stream)
                yield view
            kernel.add(view, centres[pair], seconds[pair])
        targets[segment] = kernel.target()


def _phases(recording: Recording, times: Floats) -> tuple[tuple[str, ...], Indices]:
    """The phases that `times` fall in, in order of their first use, and the place of each time's."""
    names = ["", *(phase.name for phase in recording.phases)]
    at = np.searchsorted([phase.time for phase in recording.phases], times, "right").tolist()
    places: dict[str, int] = {}
    phase = np.array([places.setdefault(names[each], len(places)) for each in at], np.intp)
    return tuple(places), phase
