"""Plays the gaze of an export or a recording as if it were live."""

import inspect
import math
from pathlib import Path
from typing import Any

import numpy as np

from gazeplug.core.errors import FileError, InputError
from gazeplug.core.samples import Gaze, Tracker
from gazeplug.core.screen import Layout
from gazeplug.exports import read_gaze
from gazeplug.recording.format import is_recording
from gazeplug.recording.reader import Recording
from gazeplug.sources.base import CAPACITY, Source, Status

_SHORTEST_LAP = 0.01
_OPTIONS = list(inspect.signature(read_gaze).parameters)[1:]


class ReplaySource(Source):
    """`replay:FILE`. It begins at the first frame and keeps the hook's time, which may be the caller's own.

    An export's gaze lies on the monitor. A recording's is stretched over the frame, and states the accuracy
    and latency of the tracker that made it.

    Args:
        loop: begin again at the end.
        recording, reading: the options of `read_gaze`.
    """

    name = "replay"
    realtime = False

    def __init__(
        self, address: str, *, loop: bool = False, recording: str | None = None, **reading: Any
    ) -> None:
        for unknown in sorted(reading.keys() - set(_OPTIONS)):
            raise InputError(f"replay has no option {unknown!r}. Its own are loop, {', '.join(_OPTIONS)}.")
        if not address:
            raise InputError("replay needs a file, as in replay:session.gaze.")
        if not isinstance(loop, bool):
            raise InputError(f"loop is {loop!r}; it must be yes or no.")
        path = Path(address).expanduser()
        if is_recording(path):
            gaze, tracker = _read_recording(path)
        else:
            gaze, tracker = read_gaze(path, recording=recording, **reading), None
            self.space = "monitor"
        super().__init__(*(tracker[1:] if tracker else (1.0,)))
        if tracker:
            self.name = f"replay of {tracker.name}"  # so that simulated gaze is still called that
        self._path, self._loop = path, loop
        self._rows = np.column_stack((gaze.time - gaze.time[0], gaze.x, gaze.y))
        self._times = self._rows[:, 0].copy()
        self._lap = max(self._times.item(-1) * len(gaze) / max(len(gaze) - 1, 1), _SHORTEST_LAP)
        self._began, self._polled, self._played = 0.0, math.inf, 0
        self.status = Status("tracking")

    def poll(self, now: float, layout: Layout) -> None:
        if self.status.state == "closed":
            return
        if now < self._polled - _SHORTEST_LAP:  # the first frame, or the caller's clock began again
            self._began, self._played, self.status = now, 0, Status("tracking")
        self._polled, count = now, len(self._times)
        laps, within = divmod(now - self._began, self._lap) if self._loop else (0, now - self._began)
        due = int(laps) * count + int(self._times.searchsorted(within + 1e-9, "right"))
        width, height = layout.size if self.space == "frame" else (1, 1)
        for place in range(max(self._played, due - CAPACITY), due):
            lap, row = divmod(place, count)
            time, x, y = self._rows[row].tolist()
            self.emit(self._began + lap * self._lap + time, x * width, y * height)
        self._played = max(due, self._played)
        if within > self._lap:
            self.status = Status("ended", f"The replay of {self._path.name} has ended. loop=yes repeats it.")


def _read_recording(path: Path) -> tuple[Gaze, Tracker | None]:
    """A recording's gaze in fractions of its frame."""
    with Recording(path) as recording:
        gaze = recording.gaze
        if not len(gaze) or not recording.layouts:
            raise FileError(f"{path} holds no gaze. Replay one that was recorded with a tracker.")
        width, height = recording.size_at(gaze.time).T
        return Gaze(gaze.time, gaze.x / width, gaze.y / height), recording.tracker
