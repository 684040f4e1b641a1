"""One person's gaze at a sequence of frames, with the truth."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

import gazeplug as gp

RATE = 30
GROUND = (16, 18, 24)
Picture = tuple[np.ndarray | None, np.ndarray | gp.Shapes]
"""A frame, if there is one, and its ids."""


@dataclass(frozen=True)
class Run:
    """A row for each of the tracker's samples. Positions are (n, 2) pixels, NaN when lost.

    Attributes:
        under: the id under the true gaze.
        scenes: each row's argument to `draw`. Equal ones give equal pictures, whatever the run.
        boxes: (n, ids, 4) centres and sizes, for runs whose objects count when they are *close*.
        trials: for runs with a task, the first row, the row after the last, and the ids that were meant.
    """

    time: np.ndarray
    true: np.ndarray
    raw: np.ndarray
    accuracy: tuple[float, float]
    px_per_degree: float
    size: tuple[int, int]
    under: np.ndarray
    scenes: list[Hashable]
    draw: Callable[[Hashable], Picture]
    boxes: np.ndarray | None = None
    dwell: float = 0.6
    trials: list[tuple[int, int, list[int]]] = field(default_factory=list)

    def first(self, seconds: float) -> "Run":
        count = self.time.searchsorted(self.time[0] + seconds)
        by_row = ("time", "true", "raw", "under", "scenes", "boxes")
        rows = {name: each[:count] for name in by_row if (each := getattr(self, name)) is not None}
        return replace(self, **rows, trials=[trial for trial in self.trials if trial[1] <= count])

    @cached_property
    def close(self) -> np.ndarray:
        """For each row, whether naming each id is right; column 0 is for naming nothing.

        An object is close within 1° of its box, or 0.5° while the gaze is on some box.
        """
        distance = box_distances(self.true, self.boxes) / self.px_per_degree
        close = distance <= np.where(self.under > 0, 0.5, 1.0)[:, None]
        return np.column_stack([~close.any(1), close])


def box_distances(points: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """From each row's point to each of its boxes; infinite where either is missing."""
    gaps = np.maximum(abs(points[:, None] - boxes[..., :2]) - boxes[..., 2:] / 2, 0)
    return np.nan_to_num(np.hypot(gaps[..., 0], gaps[..., 1]), nan=np.inf)


def topmost(points: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """The id under each point. Box k has id k + 1, and lies over the earlier ones."""
    return ((box_distances(points, boxes) == 0) * np.arange(1, boxes.shape[1] + 1)).max(1)


def draw_boxes(size: tuple[int, int], boxes: np.ndarray, colours: np.ndarray | None = None) -> Picture:
    """Filled rectangles on a dark ground."""
    frame, ids = np.empty((size[1], size[0], 3), np.uint8), np.zeros(size[::-1], np.uint8)
    frame[0], frame[1:] = GROUND, frame[0]
    if colours is None:
        colours = np.random.default_rng(0).integers(110, 240, (len(boxes), 3))
    for id, (box, colour) in enumerate(zip(boxes, colours, strict=True), 1):
        if np.isfinite(box).all():
            (left, top), (right, bottom) = np.rint([box[:2] - box[2:] / 2, box[:2] + box[2:] / 2]).clip(0)
            where = np.s_[int(top) : int(bottom), int(left) : int(right)]
            frame[where], ids[where] = colour, id
    return frame, ids


def shapes_of(size: tuple[int, int], boxes: np.ndarray) -> Picture:
    """The same ids with no frame."""
    shapes, there = gp.Shapes(size), np.isfinite(boxes[:, 0])
    corners = np.hstack([boxes[:, :2] - boxes[:, 2:] / 2, boxes[:, 2:]])
    shapes.rects(there.nonzero()[0] + 1, corners[there])
    return None, shapes
