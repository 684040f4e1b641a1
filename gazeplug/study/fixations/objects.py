"""From one recording to its fixations, the object that each was on, and the objects that it passed over."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.grid import Floats, Ids, Indices
from gazeplug.core.samples import Point
from gazeplug.core.view import SceneView
from gazeplug.eye.fixations import Filter
from gazeplug.importance.features import Features
from gazeplug.recording.reader import Recording
from gazeplug.study.fixations.drift import NO_CLUE, Drift, find_drift
from gazeplug.study.fixations.kernel import Kernel
from gazeplug.study.fixations.pairs import Glimpses, crosshair_glimpses, gaze_glimpses


class LookOptions(NamedTuple):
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
class Looks:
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


def read_looks(path: str | os.PathLike[str], options: LookOptions | None = None) -> Looks:
    """The looks of the recording at `path`."""
    options = options or LookOptions()
    with Recording(path) as recording:
        if options.crosshair is None:
            glimpses = gaze_glimpses(recording, options.filter)
            drift = find_drift(recording, glimpses)
            glimpses = drift.corrected(glimpses) if options.drift else glimpses
        else:
            glimpses, drift = crosshair_glimpses(recording, options.crosshair), NO_CLUE
        views, frame = np.unique(glimpses.view, return_inverse=True)
        targets = np.zeros(len(glimpses.start), np.uint32)
        features = Features.concatenate(map(Features.of, _judged(recording, glimpses, views, targets)))
        phases, phase = _phases(recording, recording.start + (glimpses.start + glimpses.duration / 2).clip(0))

        # Pieces of one fixation that stayed on one object are one again.
        begins = np.diff([glimpses.parent, targets, phase], prepend=-1).any(0)
        fixation = (begins.cumsum() - 1)[glimpses.piece]
        duration = np.bincount(fixation, glimpses.seconds).astype(float)
        times = recording.view_times[glimpses.view]
        places = glimpses.centre * recording.px_per_degree_at(times) / recording.size_at(times)
        x, y = (np.bincount(fixation, axis * glimpses.seconds) / duration for axis in places.T)
        each = (glimpses.start[begins], duration, x, y, glimpses.pursuit[begins])
        pairs = (fixation, frame, glimpses.seconds, places)
        return Looks(
            recording.participant, phases, *each, targets[begins], phase[begins], *pairs, features, drift
        )


def _judged(recording: Recording, glimpses: Glimpses, views: Indices, targets: Ids) -> Iterator[SceneView]:
    """Stream `views`, and fill in each piece's target on the way, so that no view is read twice."""
    stream, current = zip(views.tolist(), recording.views(views), strict=True), -1
    indices, centres, seconds = glimpses.view.tolist(), glimpses.centre.tolist(), glimpses.seconds.tolist()
    for piece, (spread, error) in enumerate(
        zip(glimpses.spread.tolist(), glimpses.error.tolist(), strict=True)
    ):
        kernel = Kernel(spread, error)
        for glimpse in range(*glimpses.first[piece : piece + 2]):
            if indices[glimpse] != current:
                current, view = next(stream)
                yield view
            kernel.add(view, centres[glimpse], seconds[glimpse])
        targets[piece] = kernel.target()


def _phases(recording: Recording, times: Floats) -> tuple[tuple[str, ...], Indices]:
    """The phases that `times` fall in, in order of their first use, and the place of each time's."""
    names = ["", *(phase.name for phase in recording.phases)]
    at = np.searchsorted([phase.time for phase in recording.phases], times, "right").tolist()
    places: dict[str, int] = {}
    phase = np.array([places.setdefault(names[each], len(places)) for each in at], np.intp)
    return tuple(places), phase
