"""What every method is given, and what it gives back."""

from typing import NamedTuple

import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.core.samples import Point
from gazeplug.core.screen import Layout
from gazeplug.core.table import ObjectTable
from gazeplug.core.view import SceneView

SIGMA_PER_ACCURACY = float(np.sqrt(np.pi / 2))
"""A Gaussian's standard deviation over its mean absolute value, which is what a tracker's accuracy states."""


class Estimate(NamedTuple):
    """A method's answer, in frame pixels.

    Attributes:
        chances: the probability of each object that is in the running.
        velocity: of the gaze, per second, if it follows something.
    """

    point: Point
    uncertainty: Point
    object: int | None
    confidence: float
    chances: dict[int, float]
    velocity: Point = (0.0, 0.0)

    def with_object_of(self, other: "Estimate") -> "Estimate":
        return self._replace(object=other.object, confidence=other.confidence, chances=other.chances)


def scaled(point: Point, old: Layout, new: Layout) -> Point:
    """The same degrees in the pixels of another size of frame."""
    if old.size == new.size:
        return point
    x, y = point
    old_x, old_y = old.px_per_degree
    new_x, new_y = new.px_per_degree
    return x * new_x / old_x, y * new_y / old_y


def object_at(view: SceneView, objects: ObjectTable, point: Point) -> int | None:
    """The object under a point, if it is one that can be focused."""
    x, y = point
    width, height = view.layout.size
    id = view.grid.at(x, y) if 0 <= x < width and 0 <= y < height else 0
    return id if objects.can_focus(id) else None


def contenders(
    view: SceneView, objects: ObjectTable, chances: Floats, least: float = 1e-3
) -> dict[int, float]:
    """Of the view's objects, those that can be focused and have a chance worth naming."""
    ids = view.grid.ids
    allowed = view.foreground if objects is view.objects else objects.focusable(ids)
    near = ((chances > least) & allowed).nonzero()[0]
    return dict(zip(ids.take(near).tolist(), chances.take(near).tolist(), strict=True))


def chance_of(id: int | None, each: dict[int, float]) -> float:
    """The probability of one of the contenders, or of none of them."""
    return min(max(1 - sum(each.values()) if id is None else each.get(id, 0.0), 0.0), 1.0)
