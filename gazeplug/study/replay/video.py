"""`gazeplug replay`: a recording as a video."""

import math
import os
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np

from gazeplug.core.errors import FileError, InputError
from gazeplug.core.progress import Progress, quietly
from gazeplug.core.view import SceneView
from gazeplug.importance.map import ImportanceMap
from gazeplug.recording.reader import Recording
from gazeplug.recording.recorder import VIEW_RATE
from gazeplug.study.fixations.objects import FixationOptions, ObjectFixations, read_fixations
from gazeplug.study.fixations.pairs import STALE
from gazeplug.study.learning.learn import learn
from gazeplug.study.replay.panels import Moment, Panels, Picture
from gazeplug.study.study import Name

CODECS = {".mp4": "mp4v", ".avi": "MJPG"}
_MARK_SHOWN = 1.0
_MOST_SAMPLES = 12


def replay(
    path: Name,
    output: Name,
    *,
    importance: ImportanceMap | None = None,
    fixations: FixationOptions | None = None,
    start: float = 0.0,
    end: float = math.inf,
    progress: Progress = quietly,
) -> int:
    """Write the views from `start` to `end`, in seconds from the first frame. Gives the video's frames.

    Without `importance`, a map is learned from the tags in this one recording.
    """
    target, options = Path(output), fixations or FixationOptions()
    if target.suffix.lower() not in CODECS:
        raise InputError(
            f"The video would be written to {target}. Give a name that ends in {' or '.join(CODECS)}."
        )
    if os.path.lexists(target):  # it may be a capture of the same session, under the same name
        raise FileError(f"{target} exists, and is never overwritten. Delete it, or choose another with -o.")
    with Recording(path) as recording:
        times = recording.view_times - recording.start
        if not len(chosen := np.flatnonzero((times >= start) & (times <= end))):
            until = f"to {end:g} s" if end < math.inf else "on"
            raise InputError(
                f"{path} has no view from {start:g} s {until}; it lasts "
                f"{recording.end - recording.start:.1f} s. Choose a part within that."
            )
        found = read_fixations(path, options) if len(recording.gaze) or options.crosshair else None
        origin = "from the map" if importance else "no map"
        if found and not importance:
            with suppress(InputError):  # nothing was fixated
                importance, origin = (
                    learn(path, fixations=options, cache=False),
                    "learned from this recording",
                )
        width, height = recording.size_at(recording.view_times[chosen[:1]])[0]
        panels = Panels((width, height), importance, origin)
        # A slow game's views are held to keep the pace, and pauses are cut.
        steps = np.diff(times[chosen], append=np.inf)
        ticks = (np.where(steps > STALE, 1 / VIEW_RATE, steps).cumsum() * VIEW_RATE).round().astype(int)
        views = progress(recording.views(chosen, pictures=True), "Drawing", len(chosen))
        pictures = (panels.draw(view, _moment(recording, found, view)) for view in views)
        _write(target, panels.size, zip(pictures, np.diff(ticks, prepend=0).tolist(), strict=True), ticks[-1])
        return int(ticks[-1])


def _moment(recording: Recording, fixations: ObjectFixations | None, view: SceneView) -> Moment:
    time, gaze = view.time - recording.start, recording.gaze
    latency = recording.tracker.latency if recording.tracker else 0.0
    first, last = gaze.time.searchsorted(view.time + latency + np.array([-0.5, 0.5]) / VIEW_RATE)
    near = slice(first, last, (last - first) // _MOST_SAMPLES + 1)
    samples = np.stack([gaze.x[near], gaze.y[near]], 1) / view.layout.size
    phases, marks = (
        labels[: bisect_right(labels, view.time, key=lambda label: label.time)][-1:]
        for labels in (recording.phases, recording.marks)
    )
    names = [label.name for label in phases + [mark for mark in marks if view.time - mark.time < _MARK_SHOWN]]
    caption = "    ".join(
        [f"{time // 60:.0f}:{time % 60:04.1f}" if time > 0 else "0:00.0", recording.participant, *names]
    )
    moment = Moment(caption, samples[(np.abs(samples) < 2).all(1)])
    at = int(fixations.start.searchsorted(time + 1e-6)) - 1 if fixations else -1
    if fixations is None or at < 0 or time >= fixations.start[at] + fixations.duration[at]:
        return moment
    low, high = fixations.fixation.searchsorted([at, at + 1])
    pair = low + min(
        fixations.seconds[low:high].cumsum().searchsorted(time - fixations.start[at]), high - low - 1
    )
    id = fixations.object.item(at)
    tags = " ".join(sorted(view.objects.kinds[view.objects.kind[view.objects.row(id)]]))
    target = f"{tags} #{id}".strip() if id else "nothing"
    label = f"{'follows' if fixations.pursuit[at] else 'looks at'} {target}"
    return moment._replace(fixation=tuple(fixations.path[pair]), object=id, label=label)


def _write(target: Path, size: tuple[int, int], pictures: Iterator[tuple[Picture, int]], count: int) -> None:
    """Write each picture as often as it says, whole or not at all."""
    draft = target.parent.absolute() / f".replay-{os.getpid()}{target.suffix.lower()}"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(0o600)
        try:
            codec = cv2.VideoWriter.fourcc(*CODECS[draft.suffix])
            video = cv2.VideoWriter(str(draft), cv2.CAP_FFMPEG, codec, VIEW_RATE, size)
            try:
                for picture, repeats in pictures:
                    for _ in range(repeats):
                        video.write(picture)
            finally:
                video.release()
            # OpenCV says nothing when the disk is full.
            if cv2.VideoCapture(str(draft), cv2.CAP_FFMPEG).get(cv2.CAP_PROP_FRAME_COUNT) != count:
                raise OSError("not all of its frames reached the disk")
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(
            f"{target} cannot be written: {error}. Make room, or choose another place."
        ) from error
