"""Decides whose gaze belongs to which recording. A wrong pair would pass unnoticed, so ties are refused."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from gazeplug.exports.attach.clock import Sync, by_marks, by_wall_clock

_TELLING_MARKS = 3  # everyone has a mark "start"; this many at the same distances are one session's
_SLACK = 1.0  # seconds by which neighbours may overlap


@dataclass(frozen=True, eq=False)
class Play:
    """What pairing needs of a recording."""

    path: Path
    participant: str
    start: float
    end: float
    epoch: float
    utc_offset: float
    marks: Sequence[tuple[float, str]]


@dataclass(frozen=True, eq=False)
class Track:
    """What pairing needs of the `index`th recording in an export. `place` is its path in the study."""

    path: Path
    place: Path
    index: int
    labels: tuple[str, ...]
    seconds: float
    starts: tuple[datetime, ...]
    marks: Sequence[tuple[float, str]]

    def __str__(self) -> str:
        return f"{self.path} ({'/'.join(self.labels)})" if self.labels else str(self.path)

    def names(self, name: str) -> bool:
        """Whether `name` is a whole word of the labels or the place: P1 is not in P10."""
        word = re.compile(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", re.IGNORECASE)
        return bool(name) and any(map(word.search, (*self.labels, *self.place.parts)))


class Pair(NamedTuple):
    """A track that may belong to a play. The more `evidence`, in order of weight, the better."""

    play: Play
    track: Track
    sync: Sync
    evidence: tuple[int, bool, bool]

    @property
    def span(self) -> tuple[float, float]:
        """The part of the track that lies in the play, on the play's clock."""
        end = self.sync.offset + self.sync.rate * self.track.seconds
        return max(self.sync.offset, self.play.start), min(end, self.play.end)

    @property
    def seconds(self) -> float:
        return self.span[1] - self.span[0]


def pair_up(plays: list[Play], tracks: list[Track], offset: float | None) -> dict[Play, list[Pair] | str]:
    """For each play its tracks, several if the tracker was restarted; or why it has none."""
    found: dict[Play, list[Pair]] = {play: [] for play in plays}
    alone = len(plays) == len(tracks) == 1
    for track in tracks:
        naming = {play: 2 * track.names(play.path.stem) + track.names(play.participant) for play in plays}
        for play in plays:
            if naming[play] or not any(naming.values()):  # else it is named for someone else
                pair = _pair(play, track, naming[play], offset, alone)
                if pair and pair.seconds > 0 and (alone or any(pair.evidence)):
                    found[play].append(pair)
    for pairs in found.values():
        pairs[:] = [pair for pair in pairs if not any(_beats(other, pair) for other in pairs)]
    everyone = list(itertools.chain(*found.values()))
    return {play: _settled(play, pairs, everyone, tracks) for play, pairs in found.items()}


def _pair(play: Play, track: Track, naming: int, offset: float | None, alone: bool) -> Pair | None:
    clocks = by_wall_clock(track.starts, play.epoch, play.utc_offset)
    clock = next((sync for sync in clocks if play.start - track.seconds < sync.offset < play.end), None)
    marks = by_marks(play.marks, track.marks, clock.offset if clock else None)
    telling = marks is not None and marks.marks >= _TELLING_MARKS
    if clocks and not (clock or telling or alone):
        marks = None  # likelier this participant's other session than a clock that is wrong
    sync = Sync(play.start + offset, "--offset") if offset is not None else marks or clock
    return sync and Pair(play, track, sync, (naming, clock is not None, telling))


def _beats(one: Pair, other: Pair) -> bool:
    """Whether `one` is the better of two tracks for the same part of a play."""
    return one.evidence > other.evidence and _overlap(one.span, other.span)


def _settled(play: Play, pairs: list[Pair], everyone: list[Pair], tracks: list[Track]) -> list[Pair] | str:
    for one, other in itertools.combinations(pairs, 2):
        if _overlap(one.span, other.span):
            return (
                f"{one.track} and {other.track} fit it equally well. Put the recording's name, "
                f"{play.path.stem!r}, in the right one's file name, or attach the two by themselves."
            )
    for pair, rival in itertools.product(pairs, everyone):
        spans = [tuple(end - each.sync.offset for end in each.span) for each in (pair, rival)]
        contested = rival.track is pair.track and rival.play is not play and _overlap(*spans)
        if contested and rival.evidence >= pair.evidence:
            return (
                f"{pair.track} fits {rival.play.path} at least as well. Put the right recording's name in "
                "the export's file name, or attach the two by themselves."
            )
    return sorted(pairs, key=lambda pair: pair.span) or _nothing_fits(play, tracks)


def _overlap(one: Sequence[float], other: Sequence[float]) -> bool:
    shared = min(one[1], other[1]) - max(one[0], other[0])
    return shared > min(_SLACK, (one[1] - one[0]) / 2, (other[1] - other[0]) / 2)


def _nothing_fits(play: Play, tracks: list[Track]) -> str:
    if not tracks:
        return "no export could be read."
    misses = [
        (sync.offset - play.start, track)
        for track in tracks
        for sync in by_wall_clock(track.starts, play.epoch, play.utc_offset)
    ]
    nearest = ""
    if misses:
        late, track = min(misses, key=lambda miss: abs(miss[0]))
        when = f"{abs(late):,.1f} s {'after' if late > 0 else 'before'}"
        nearest = f" By the wall clock the nearest, {track}, starts {when} it."
    if named := [track for track in tracks if track.names(play.path.stem) or track.names(play.participant)]:
        return (
            f"{named[0]} has its name, but no mark or clock puts the two at the same time.{nearest} "
            "If they are of one session, give the right --offset SECONDS."
        )
    return (
        f"no export fits it, by name, wall clock or marks.{nearest} Put {play.participant!r} in its "
        "export's file name; if the two share no mark or clock, also give --offset SECONDS."
    )
