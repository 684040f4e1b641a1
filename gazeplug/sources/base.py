"""What every source of gaze has in common."""

import itertools
import math
import os
import threading
from collections import deque
from typing import Literal, NamedTuple, Self
from weakref import WeakValueDictionary

from gazeplug.core.errors import InputError, number, pair
from gazeplug.core.monitor import Monitor
from gazeplug.core.samples import Point, Sample
from gazeplug.core.screen import Layout, Rect, Space
from gazeplug.sources.freeze import FreezeDetector
from gazeplug.sources.seconds import UnitCheck

CAPACITY = 16_384
"""Samples kept for readers: eight seconds at 2000 Hz."""


class Status(NamedTuple):
    """How a source is doing, with a sentence for the player when it is not tracking."""

    state: Literal["connecting", "tracking", "failed", "ended", "closed"]
    message: str = ""


class HeadPose(NamedTuple):
    """Where the player's eyes are, in millimetres from the camera, and how the head is turned, in degrees.

    Attributes:
        x, y, z: to the player's right, up, and away from the camera.
        yaw, pitch, roll: turned to the player's right, tipped up, and leaning to the right shoulder.
    """

    x: float
    y: float
    z: float
    yaw: float
    pitch: float
    roll: float


class Source:
    """A bounded stream of samples. Reading consumes nothing, so hooks can share one source.

    A subclass calls `emit` from any thread, or from `poll`. Whoever opens a source closes it.

    Attributes:
        name: what recordings and messages call it.
        accuracy: the mean absolute error on each axis, in degrees.
        latency: seconds from the eye being somewhere to the time stamped on that sample.
        space: what positions count; see `Space`.
        monitor: the tracked monitor on the desktop, if the tracker knows it; else the window's is taken.
        calibrated_for: the size and distance in its profile, if it has one.
        offset: added to every position, in the source's own space. Recentring sets it.
        realtime: whether samples come on `time.perf_counter`'s clock, whatever the caller does.
        recording_ban: why this source's gaze must not be stored, if it must not.
        revision: goes up whenever `accuracy`, `latency` or `offset` is set anew, as in calibration.
        recentred: whether the latest revision was a recentring.
        head: the latest pose of the head, while the source sees one. Only the webcam does.
        is_tracker: whether a frozen value or (0, 0) can mean a lost eye; see `FreezeDetector`.
    """

    name = "source"
    space: Space = "frame"
    monitor: Rect | None = None
    calibrated_for: Monitor | None = None
    realtime = True
    recording_ban: str | None = None
    revision = 0
    recentred = False
    head: HeadPose | None = None
    is_tracker = True
    _accuracy: Point = (0.0, 0.0)
    _latency = 0.0
    _offset: Point = (0.0, 0.0)

    def __init__(self, accuracy: float | Point, latency: float = 0.0) -> None:
        self.accuracy = accuracy
        self.latency = latency
        self.status = Status("connecting")
        self._samples: deque[Sample] = deque(maxlen=CAPACITY)
        self._emitted = 0
        self._lock = threading.Lock()
        self._freeze = FreezeDetector()
        self._update_times = UnitCheck("update")
        _sources[id(self)] = self

    @property
    def accuracy(self) -> Point:
        return self._accuracy

    @accuracy.setter
    def accuracy(self, degrees: float | Point) -> None:
        self._revise("_accuracy", pair("accuracy (degrees)", degrees, 0.001, 45))

    @property
    def latency(self) -> float:
        return self._latency

    @latency.setter
    def latency(self, seconds: float) -> None:
        self._revise("_latency", number("latency (seconds)", seconds, 0, 1))

    @property
    def offset(self) -> Point:
        return self._offset

    @offset.setter
    def offset(self, shift: Point) -> None:
        self._revise("_offset", pair("offset", shift))

    @property
    def recordable(self) -> bool:
        """Whether this source's gaze may be stored."""
        return self.recording_ban is None

    def emit(self, time: float, x: float, y: float) -> None:
        """Add a sample. A position that is not finite means that the eye is lost."""
        with self._lock:
            if not math.isfinite(x + y) or (self.is_tracker and self._freeze.lost(time, x, y)):
                x = y = math.nan
            self._samples.append(Sample(time, x + self._offset[0], y + self._offset[1]))
            self._emitted += 1

    def read(self, cursor: int = 0) -> tuple[list[Sample], int]:
        """The samples since `cursor`, oldest first, and the cursor for the next call."""
        with self._lock:
            newest_first = list(itertools.islice(reversed(self._samples), self._emitted - cursor))
            return newest_first[::-1], self._emitted

    def poll(self, now: float, layout: Layout) -> None:
        """Called on the game's thread before each `read`, for sources that have no thread. Must not block."""

    def check_time(self, time: float | None) -> None:
        """Raise unless the `time` given to `update` can be seconds on this source's clock."""
        if time is None:
            return
        if self.realtime:
            raise InputError(
                f"update was given time={time!r}, but {self.name} stamps its samples in real time. "
                "Leave time out, or use a PushSource and pass your time to both push and update."
            )
        self._update_times.see(number("time", time))

    def close(self) -> None:
        """Stop the source. Closing twice is harmless."""
        self.status = Status("closed")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _revise(self, name: str, value: object) -> None:
        if getattr(self, name) != value:
            setattr(self, name, value)
            self.revision, self.recentred = self.revision + 1, False

    def _forked(self) -> None:
        """Called in a forked child, where a thread that no longer exists may hold a lock."""
        self._lock = threading.Lock()


def _after_fork() -> None:
    for source in list(_sources.values()):
        source._forked()


_sources: WeakValueDictionary[int, Source] = WeakValueDictionary()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
