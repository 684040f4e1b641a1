"""Where the hook's time goes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

FRAMES = 240
Timestamps = tuple[float, float, float, float, float, float]
"""The clock before and after each of a frame's four stages, and then the view's age, in seconds."""


class Stats(NamedTuple):
    """Milliseconds of the calling thread. In `hook.stats` they are means over the last 240 frames.

    Attributes:
        gl: issuing the passes and collecting read-backs. A software rasteriser also does its work here.
        source: reading the tracker's samples.
        estimate: the table of visible objects, importance and the method.
        record: handing the frame to a recording.
        total: all of `update`.
        view_age: how much older than the frame the newest view was, by time slicing and the read-back.
    """

    gl: float = 0.0
    source: float = 0.0
    estimate: float = 0.0
    record: float = 0.0
    total: float = 0.0
    view_age: float = 0.0

    def __str__(self) -> str:
        return ", ".join(f"{name} {value:.2f}" for name, value in self._asdict().items()) + " (ms)"

    @classmethod
    def mean(cls, frames: Sequence[Timestamps]) -> "Stats":
        """The mean of frames' timings. A median would hide the work that only some frames do."""
        if not frames:
            return cls()
        began, drawn, read, estimated, ended, age = np.transpose(frames)
        stages = drawn - began, read - drawn, estimated - read, ended - estimated, ended - began, age
        return cls(*(1000 * np.mean(stages, 1)).tolist())
