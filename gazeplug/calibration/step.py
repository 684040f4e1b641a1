"""What goes into one frame of calibration, and what comes out."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.errors import SourceError
from gazeplug.core.samples import Point, Sample
from gazeplug.core.screen import Layout
from gazeplug.sources.base import Source

# A frame that took longer, in seconds, was a stall, in which the player saw nothing move.
_LONGEST_FRAME = 0.25


@dataclass(frozen=True, eq=False)
class CalibrationStep:
    """What to draw in this frame. Positions are frame pixels from the top left.

    Attributes:
        phase: "place", then for a webcam "follow" and "fit", then "check", and last "done" or "failed".
        message: what to tell the player; empty while they must watch the dot.
        target: where to draw the dot, if anywhere.
        closing: rises from 0 to 1 as the eye should settle; a ring that shrinks with it holds the eye.
        progress: from 0 to 1 through this phase.
        preview: the mirrored camera as (height, width, 3) RGB, while a webcam's player is being placed.
        accuracy: when done, the mean absolute error on each axis in degrees.
        points: when done, each dot and the median gaze at it.
        saved: when done, the profile's file, if it was written.
    """

    phase: Literal["place", "follow", "fit", "check", "done", "failed"]
    message: str = ""
    target: Point | None = None
    closing: float = 0.0
    progress: float = 0.0
    preview: NDArray[np.uint8] | None = None
    accuracy: Point | None = None
    points: tuple[tuple[Point, Point], ...] = ()
    saved: Path | None = None

    @property
    def finished(self) -> bool:
        return self.phase in ("done", "failed")


class Tick:
    """The present frame, as calibration's script sees it.

    Attributes:
        time: on the source's clock.
        elapsed: seconds since the first frame, leaving out stalls.
        gaze: the valid samples since the frame before, in frame pixels.
    """

    layout: Layout

    def __init__(self, source: Source) -> None:
        self._source, self._cursor = source, source.read()[1]
        self.time, self.elapsed = math.inf, 0.0
        self.gaze: list[Point] = []

    def advance(self, time: float, layout: Layout) -> None:
        source = self._source
        if source.status.state == "closed":
            raise SourceError(f"{source.name} was closed during calibration.")
        self.elapsed += min(max(time - self.time, 0), _LONGEST_FRAME)
        self.time, self.layout = time, layout
        source.poll(time, layout)
        samples, self._cursor = source.read(self._cursor)
        in_frame = layout.to_frame(samples, source.space, source.monitor)
        self.gaze = [(x, y) for _, x, y in in_frame if not math.isnan(x)]

    def during(self, seconds: float) -> Iterator[float]:
        """How much of `seconds` has passed, from 0 to 1, for each frame until they are over."""
        began = self.elapsed
        while self.elapsed - began < seconds:
            yield (self.elapsed - began) / seconds

    def in_frame(self, fractions: Point) -> Point:
        return fractions[0] * self.layout.size[0], fractions[1] * self.layout.size[1]

    def in_source(self, point: Point) -> Point:
        """A point of the frame, as the source counts positions."""
        corners = [Sample(0, 0, 0), Sample(0, 1, 1)]
        zero, one = self.layout.to_frame(corners, self._source.space, self._source.monitor)
        return (point[0] - zero.x) / (one.x - zero.x), (point[1] - zero.y) / (one.y - zero.y)
