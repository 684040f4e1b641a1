"""Joins trackers' exports to recordings, into new files."""

import functools
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gazeplug.core.errors import FileError, InputError, number, pair
from gazeplug.core.progress import Progress, quietly
from gazeplug.core.samples import Gaze, Point, Tracker
from gazeplug.exports import Export, Options, read_exports
from gazeplug.exports.attach.pairs import Pair, Play, Track, pair_up
from gazeplug.recording.reader import Recording

_MARGIN = 0.5  # seconds of gaze kept on either side of the play
_PAUSE = 0.25  # seconds between samples beyond which the tracker was not recording


class Attached(NamedTuple):
    """One new recording. `offset` is from its start to the export's; `valid` is the share of samples seen."""

    recording: str
    export: str
    output: str
    basis: str
    offset: float
    covered: float
    valid: float


@dataclass
class Outcome:
    """What was written, why some recordings were not, and which exports were left over."""

    attached: list[Attached] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)


def attach(
    recordings: Sequence[Path],
    exports: Sequence[Path],
    folder: Path,
    *,
    options: Options = Options(),  # noqa: B008, it is frozen
    accuracy: float | Point = 0.5,
    offset: float | None = None,
    progress: Progress = quietly,
) -> Outcome:
    """Write a copy of each recording into `folder`, with the gaze of the export that fits it.

    Args:
        accuracy: the tracker's mean error on each axis, in degrees.
        offset: seconds from a recording's start to its export's first sample, if nothing else tells.
    """
    errors = pair("accuracy (degrees)", accuracy, 0.001, 45)
    offset = None if offset is None else number("offset", offset)
    if not recordings or not exports:
        raise InputError(
            f"No {'export' if recordings else 'recording'} is given. Name files or folders of both."
        )
    outcome, plays, tracks = Outcome(), [], []
    # An export is read once to pair it and again to join it, so that a study never lies in memory whole.
    read = functools.lru_cache(maxsize=1)(lambda path: read_exports(path, options))
    for path in recordings:
        try:
            plays.append(_play(path))
        except FileError as error:
            outcome.failed.append(str(error))
    places = _places(exports)
    for path in progress(exports, "Reading exports", len(exports)):
        try:
            tracks += [_track(path, places[path], index, export) for index, export in enumerate(read(path))]
            outcome.unused += [f"{path}: {note}" for export in read(path) for note in export.notes]
        except FileError as error:
            outcome.unused.append(str(error))

    found = pair_up(plays, tracks, offset)
    outcome.failed += [f"{play.path}: {why}" for play, why in found.items() if isinstance(why, str)]
    jobs = sorted(
        (each for each in found.values() if isinstance(each, list)), key=lambda job: job[0].track.path
    )
    used = {each.track for job in jobs for each in job}
    outcome.unused += [f"{track}: no recording took it." for track in tracks if track not in used]
    places = _places(recordings)
    for job in progress(jobs, "Attaching", len(jobs)):
        target = folder / places[job[0].play.path]
        try:
            outcome.attached.append(
                _join(job, [read(it.track.path)[it.track.index] for it in job], target, errors)
            )
        except FileError as error:
            outcome.failed.append(str(error))
    return outcome


def _places(paths: Sequence[Path]) -> dict[Path, Path]:
    """Each path below the folder that all share. Participants' files may have one name, in a folder each."""
    whole = {path: Path(os.path.abspath(path)) for path in paths}
    try:
        root = os.path.commonpath([path.parent for path in whole.values()])
    except ValueError:  # they are on several drives
        return {path: each.relative_to(each.anchor) for path, each in whole.items()}
    return {path: each.relative_to(root) for path, each in whole.items()}


def _play(path: Path) -> Play:
    with Recording(path) as it:
        return Play(path, it.participant, it.start, it.end, it.epoch, it.utc_offset, it.marks + it.phases)


def _track(path: Path, place: Path, index: int, export: Export) -> Track:
    labels = tuple(filter(None, (export.participant, export.name)))
    return Track(path, place, index, labels, export.time.item(-1), export.starts, export.marks)


def _join(pairs: list[Pair], exports: list[Export], target: Path, accuracy: Point) -> Attached:
    play, parts, last = pairs[0].play, [], -np.inf
    for (_, _, sync, _), export in zip(pairs, exports, strict=True):
        time = sync.offset + sync.rate * export.time
        inside = slice(*time.searchsorted([max(play.start - _MARGIN, last), play.end + _MARGIN]))
        parts.append(np.stack([time[inside], export.x[inside], export.y[inside]]))
        last = time[-1]
    gaze = Gaze(*np.concatenate(parts, axis=1))
    names = ", ".join(str(each.track) for each in pairs)
    if np.isnan(gaze.x).all():
        raise FileError(f"{play.path}: {names} has no valid gaze while it was played. Check the offset.")
    with Recording(play.path) as recording:
        recording.copy_with(target, recording.to_frame(gaze), Tracker(exports[0].format, accuracy))
    within = gaze.time.clip(play.start, play.end)
    seconds = np.ptp(within) - np.diff(within)[np.diff(gaze.time) > _PAUSE].sum()
    return Attached(
        str(play.path),
        names,
        str(target),
        pairs[0].sync.basis,
        pairs[0].sync.offset - play.start,
        float(seconds / (play.end - play.start)),
        float(np.isfinite(gaze.x).mean()),
    )
