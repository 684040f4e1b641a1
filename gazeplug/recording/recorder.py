"""What `hook.record` returns. The game's thread only appends to lists; another packs and writes them."""

import atexit
import errno
import logging
import math
import os
import threading
from collections.abc import Sequence
from contextlib import closing
from datetime import datetime
from pathlib import Path
from time import perf_counter
from time import time as unix_time
from typing import Self

from gazeplug.core.errors import ClosedError, FileError, InputError
from gazeplug.core.focus import Focus
from gazeplug.core.samples import Sample, Tracker
from gazeplug.core.screen import Layout
from gazeplug.core.view import SceneView
from gazeplug.recording.format import create, is_locked
from gazeplug.recording.writer import Batch, Writer

VIEW_RATE = 10
COMMIT_EVERY = 0.25
PATIENCE = 10.0
"""Seconds of play that may wait for the disk before the recording is given up."""
_BACKLOG = int(PATIENCE * VIEW_RATE) + 20
_LONGEST_WAIT = 120.0
_TOO_SLOW = "the disk is too slow"


class Recorder:
    """Stores what a hook sees in one new SQLite file.

    Attributes:
        closed: whether the recording has ended.
        error: why it ended early, such as a full disk. That is also logged, and never raised.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        participant: str | None = None,
        tracker: Tracker | None = None,
        frames: bool = False,
    ) -> None:
        if not isinstance(path, str | os.PathLike):
            raise InputError(f"path is {path!r}; it must be the name of a new file, such as 'p01.gaze'.")
        self.path = Path(path).absolute()
        self.closed = False
        self.error: str | None = None
        self._frames = frames
        self._time: float | None = None
        self._layout: Layout | None = None
        self._early: list[tuple[str, str]] = []
        self._view_slot = self._picture_slot = math.nan
        self._changed = threading.Condition()
        self._batches = [Batch()]
        self._backlog: list[float] = []  # when each view came that is not yet written
        self._thread = threading.Thread(target=self._write, name="gazeplug recorder", daemon=True)
        name = self.path.stem if participant is None else _text("participant", participant)
        try:
            create(self.path, {"participant": name, "tracker": tracker})
        except FileError as error:
            if getattr(error.__cause__, "errno", None) not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise
            self._fail(error.__cause__)
        else:
            self._thread.start()
            atexit.register(self.close)

    def phase(self, name: str) -> None:
        """Begin a part of the session, such as "boss". It lasts until the next, and is evaluated apart."""
        self._label("phase", _text("The phase's name", name))

    def mark(self, name: str) -> None:
        """Note that something happened in the latest frame."""
        self._label("mark", _text("The mark's name", name))

    def name(self, id: int, name: str) -> None:
        """Give an object the name that reports show."""
        with self._changed:
            self._batches[-1].meta[f"name {id}"] = _text("The object's name", name)

    def wants_picture(self, time: float) -> bool:
        """Whether the view of the frame at `time` should carry a picture. Ask once a frame."""
        earlier, self._picture_slot = self._picture_slot, _slot(time)
        return self._frames and self._picture_slot != earlier

    def add(
        self, focus: Focus, layout: Layout, samples: Sequence[Sample], views: Sequence[SceneView]
    ) -> None:
        """Take one frame's focus, its new samples in frame pixels, and the views that have become ready."""
        time = focus.time
        with self._changed:
            if self.closed:
                return
            if self._time is None:
                self._begin(time)
            elif time < self._time:  # the caller's clock began again; the recording's goes on
                self._batches.append(Batch(self._batches[-1].shift + self._time - time + 1 / VIEW_RATE))
                self._view_slot = math.nan
            self._time, batch = time, self._batches[-1]
            batch.focus.append(focus)
            batch.samples += samples
            if layout is not self._layout and layout != self._layout:
                self._layout = layout
                batch.layouts.append((time, layout))
            for view in views:
                if view.time <= time and not _slot(view.time) <= self._view_slot:
                    self._view_slot = _slot(view.time)
                    batch.views.append(view)
                    self._backlog.append(perf_counter())
            if views and self._is_due():
                self._changed.notify_all()
            if len(self._backlog) > _BACKLOG:
                self._catch_up()

    def close(self) -> None:
        """Write what is left. Closing twice is harmless."""
        with self._changed:
            self.closed = True
            self._changed.notify_all()
        if self._thread.is_alive() and self.error is None:
            self._thread.join(PATIENCE)
            if self._thread.is_alive():
                self._fail(_TOO_SLOW)
        atexit.unregister(self.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _is_due(self) -> bool:
        """In real time the writer wakes by its own timer, since waking it can cost the game its core."""
        return self.closed or len(self._backlog) > 2 * COMMIT_EVERY * VIEW_RATE

    def _catch_up(self) -> None:
        """A game in real time never waits. A caller that outruns the clock does, and so loses nothing."""
        outruns = perf_counter() - self._backlog[0] < PATIENCE
        if not (outruns and self._changed.wait_for(lambda: self.closed or not self._backlog, _LONGEST_WAIT)):
            self._fail(_TOO_SLOW)

    def _begin(self, time: float) -> None:
        now = perf_counter()
        batch = self._batches[-1]
        # On the real clock, the frame's time lies a little in the past.
        epoch = unix_time() - (now if 0 <= now - time < 5 else time)
        zone = datetime.now().astimezone().utcoffset()
        batch.meta |= {"epoch": epoch, "utc_offset": zone.total_seconds() if zone else 0.0}
        batch.labels += [(time, kind, name) for kind, name in self._early]

    def _label(self, kind: str, name: str) -> None:
        with self._changed:
            if self.closed and self.error is None:
                raise ClosedError(f"The recording {self.path} is closed, so it takes no {kind} {name!r}.")
            if self._time is None:
                self._early.append((kind, name))
            elif not self.closed:
                self._batches[-1].labels.append((self._time, kind, name))

    def _write(self) -> None:
        try:
            with closing(Writer(self.path)) as writer:
                last = False
                while not last:
                    with self._changed:
                        self._changed.wait_for(self._is_due, COMMIT_EVERY)
                        batches, self._batches = self._batches, [Batch(self._batches[-1].shift)]
                        last = self.closed
                    writer.write(batches)
                    with self._changed:
                        del self._backlog[: sum(len(batch.views) for batch in batches)]
                        self._changed.notify_all()
        except Exception as error:  # whatever it is, the game goes on
            self._fail(error)
            self._batches = []

    def _fail(self, cause: object) -> None:
        with self._changed:
            if self.error is None:
                self.error = f"The recording {self.path} has ended early: {_explained(cause)}"
                logging.getLogger("gazeplug").error("%s", self.error)
            self.closed = True
            self._changed.notify_all()


def _explained(cause: object) -> str:
    name = getattr(cause, "sqlite_errorname", "")
    if name == "SQLITE_READONLY_DBMOVED" or isinstance(cause, FileNotFoundError):
        return "its file was moved or deleted. Leave it in place until the recording is closed."
    if isinstance(cause, BaseException) and is_locked(cause):
        cause, advice = "another program has locked its file", "Close that program, or give it a copy."
    elif name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")):
        cause, advice = "its file or folder can no longer be written to", "Record to another folder."
    elif name.startswith(("SQLITE_FULL", "SQLITE_IOERR")) or isinstance(cause, OSError):
        advice = "Make room on the disk, or record to another."
    else:
        advice = "Record to a faster disk." if cause == _TOO_SLOW else ""
    return f"{cause}. What was written is kept. {advice}".strip()


def _slot(time: float) -> float:
    """The first view of each slot is stored."""
    return (time * VIEW_RATE + 1e-6) // 1


def _text(what: str, value: object) -> str:
    if not isinstance(value, str) or not value:
        raise InputError(f"{what} is {value!r}; it must be a string that is not empty.")
    return value.encode(errors="replace").decode()
