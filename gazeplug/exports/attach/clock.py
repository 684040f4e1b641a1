"""Finds where an export's time lies on a recording's clock."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.exports.table.header import folded

Marks = Iterable[tuple[float, str]]

_TOLERANCE = 0.1  # seconds by which two logs of one mark may differ: a few frames, and the network
_MOST_DRIFT = 1e-3  # quartz clocks differ by a tenth of this at most
_DRIFT_SPAN = 120.0  # seconds of marks below which their jitter outweighs any drift
_MOST_PAIRS = 1_000_000


class Sync(NamedTuple):
    """Recording time is `offset + rate * export time`. `basis` says how that was found."""

    offset: float
    basis: str
    rate: float = 1.0
    marks: int = 0


def by_wall_clock(starts: Iterable[datetime], epoch: float, utc_offset: float) -> list[Sync]:
    """One for each reading of the export's date. A time with no zone is in that of the game's computer."""
    unix = (
        start.timestamp() if start.tzinfo else start.replace(tzinfo=UTC).timestamp() - utc_offset
        for start in starts
    )
    return [Sync(time - epoch, "wall clock") for time in unix]


def by_marks(recorded: Marks, exported: Marks, near: float | None = None) -> Sync | None:
    """The offset on which most marks of the same name agree, and the drift if they span long enough.

    Where several offsets do as well, it is the one `near` the wall clock's; with none given, there is none.
    """
    ours, theirs = _same_names(recorded, exported)
    if not len(ours):
        return None
    offsets = np.sort(ours - theirs)
    votes = offsets.searchsorted(offsets + _TOLERANCE, "right") - np.arange(len(offsets))
    best = np.flatnonzero(votes == votes.max())
    chosen = best[0] if near is None else best[np.abs(offsets[best] - near).argmin()]
    offset, rate = float(np.median(offsets[chosen : chosen + votes[chosen]])), 1.0
    # Drift carries far marks out of the tolerance, and each fit brings more of them in.
    reach = _TOLERANCE + _MOST_DRIFT * np.ptp(theirs) / 5
    if near is None and np.ptp(offsets[best]) > reach:
        return None
    fit = np.abs(ours - offset - theirs) <= _TOLERANCE
    for tolerance in (reach, _TOLERANCE):
        close = np.abs(ours - offset - rate * theirs) <= tolerance
        if close.any() and np.ptp(theirs[close]) > _DRIFT_SPAN:
            slope, intercept = np.polyfit(theirs[close], ours[close], 1)
            agreeing = np.abs(ours - intercept - slope * theirs) <= _TOLERANCE
            if abs(slope - 1) < _MOST_DRIFT and agreeing.sum() >= fit.sum():
                rate, offset, fit = float(slope), float(intercept), agreeing
    count = len(np.unique(ours[fit].round(1)))  # marks set in one frame are one piece of evidence
    return Sync(offset, f"{count} mark{'s' * (count > 1)}", rate, count)


def _same_names(recorded: Marks, exported: Marks) -> tuple[Floats, Floats]:
    """The two times of every pair of marks that have one name."""
    ours, theirs = _by_name(recorded), _by_name(exported)
    pairs, room = [np.zeros((2, 0))], _MOST_PAIRS
    for name in sorted(ours.keys() & theirs.keys(), key=lambda name: (len(ours[name]), name)):
        room -= len(ours[name]) * len(theirs[name])
        if room < 0:
            break
        pairs.append(np.reshape(np.meshgrid(ours[name], theirs[name]), (2, -1)))
    first, second = np.concatenate(pairs, axis=1)
    return first, second


def _by_name(marks: Marks) -> dict[str, Sequence[float]]:
    times = defaultdict(list)
    for time, name in marks:
        times[folded(name)].append(time)
    return dict(times)
