"""For each object, how long it was on screen and how long it was looked at: what an in-game advert earned."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import median
from typing import Any, NamedTuple

import numpy as np

from gazeplug.core.grid import Floats, Indices
from gazeplug.recording.reader import Recording
from gazeplug.recording.recorder import VIEW_RATE
from gazeplug.study.fixations.objects import ObjectFixations
from gazeplug.study.fixations.pairs import STALE


class Exposure(NamedTuple):
    """One object in one recording. An id that comes back with other tags is another object.

    Moments are seconds from the first frame; those of a look are `None` if it never had one.
    """

    object: int
    tags: str
    background: bool
    seen_s: float
    looked_s: float
    fixations: int
    first_seen_s: float
    first_look_s: float | None
    time_to_first_look_s: float | None
    mean_coverage: float


def label(tags: Iterable[str]) -> str:
    return " & ".join(sorted(tags))


def fixated_rows(fixations: ObjectFixations) -> Indices:
    """For each view during a fixation, the fixated object's row in `fixations.features`, or -1."""
    features = fixations.features
    frames = np.arange(len(features.starts) - 1).repeat(np.diff(features.starts))
    keys, wanted = frames << 32 | features.ids, fixations.frame << 32 | fixations.object[fixations.fixation]
    rows = keys.searchsorted(wanted)
    return np.where(np.append(keys, -1)[rows] == wanted, rows, -1)


def fixated_tags(fixations: ObjectFixations, rows: Indices) -> list[str]:
    """The tags of each fixation's object, when it was last seen in that fixation."""
    kind = np.zeros(len(fixations.start), int)
    kind[fixations.fixation[rows >= 0]] = fixations.features.kind[rows[rows >= 0]]
    labels = [label(tags) for tags in fixations.features.kinds]
    return [labels[each] for each in kind.tolist()]


def exposures(recording: Recording, fixations: ObjectFixations, tags: list[str]) -> list[Exposure]:
    """`tags` are those of each fixation's object."""
    looked: dict[tuple[int, str], list[int]] = {}
    for fixation, key in enumerate(zip(fixations.object.tolist(), tags, strict=True)):
        looked.setdefault(key, []).append(fixation)
    results = []
    for id, kind, background, first_seen, seen, coverage in _seen(recording):
        name = label(recording.kinds[kind])
        own = looked.get((id, name), [])
        # A fixation is longer than its views by up to a view's time.
        seconds = min(float(fixations.duration[own].sum()), seen)
        first = max(fixations.start.item(own[0]), first_seen) if own else None
        wait = None if first is None else first - first_seen
        results.append(
            Exposure(id, name, background, seen, seconds, len(own), first_seen, first, wait, coverage)
        )
    return results


def _seen(recording: Recording) -> Iterable[tuple[int, int, bool, float, float, float]]:
    """Each object's id, kind, background flag, first moment on screen, seconds there and mean coverage."""
    times = recording.view_times
    shown: Floats = np.diff(times, append=recording.end)
    shown[(shown > STALE) | (shown <= 0)] = 1 / VIEW_RATE
    parts = [
        (view.objects.kind[:-1], view.grid.ids.copy(), view.objects.background[:-1], view.coverage)
        for view in recording.views()
    ]
    if not parts:
        return ()
    kind, ids, background, coverage = map(np.concatenate, zip(*parts, strict=True))
    view = np.arange(len(parts)).repeat([len(part[0]) for part in parts])
    _, first, place = np.unique(ids.astype(np.uint64) << 32 | kind.astype(np.uint64), True, True)
    seen = np.bincount(place, shown[view])
    mean = np.bincount(place, shown[view] * coverage) / seen
    columns = (ids[first], kind[first], background[first], times[view[first]] - recording.start, seen, mean)
    return zip(*(column.tolist() for column in columns), strict=True)


@dataclass
class Total:
    """One object, or all with the same tags, over all recordings."""

    seen_s: float = 0.0
    looked_s: float = 0.0
    fixations: int = 0
    showings: int = 0
    waits: list[float] = field(default_factory=list)

    def add(self, exposure: Exposure) -> None:
        self.seen_s += exposure.seen_s
        self.looked_s += exposure.looked_s
        self.fixations += exposure.fixations
        self.showings += 1
        if exposure.time_to_first_look_s is not None:
            self.waits.append(exposure.time_to_first_look_s)

    def figures(self) -> dict[str, Any]:
        return {
            "seen_s": self.seen_s,
            "looked_s": self.looked_s,
            "fixations": self.fixations,
            "shown": self.showings,
            "noticed": len(self.waits),
            "time_to_first_look_s": median(self.waits) if self.waits else None,
        }
