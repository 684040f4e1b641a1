"""Sets the tracker's own point beside the corrected one, over a run."""

import math
from typing import NamedTuple

import gazeplug as gp
from demo_game.engine.input import Point


class Row(NamedTuple):
    name: str
    tracker: str
    gazeplug: str


class Comparison:
    """Both points come from the same gaze. With `raw` there is only one, and nothing counts."""

    def __init__(self, hook: gp.GazeHook) -> None:
        self._hook = hook
        self.clear()

    def clear(self) -> None:
        self.hits = self._frames = 0
        self._on_target = [0, 0]
        self._distances = [0.0, 0.0]

    def hit(self, id: int, focus: gp.Focus) -> None:
        """The player has hit the object `id`."""
        view, points = self._hook.view, self._points(focus)
        if view and points:
            width, height = view.layout.size
            self.hits += 1
            for which, (x, y) in enumerate(points):
                self._on_target[which] += 0 <= x < width and 0 <= y < height and view.grid.at(x, y) == id

    def see(self, truth: Point, focus: gp.Focus) -> None:
        """Take in a frame in which the true gaze is known, as that of a mouse or a simulated eye is."""
        if points := self._points(focus):
            self._frames += 1
            for which, point in enumerate(points):
                self._distances[which] += math.dist(point, truth)

    def rows(self, truth: str) -> list[Row]:
        """What can be said so far. `truth` is the name of what `see` was given."""
        rows = []
        if self.hits:
            counts = (f"{count} of {self.hits}" for count in self._on_target)
            rows.append(Row("Point on the thing that was hit", *counts))
        if self._frames:
            means = (f"{total / self._frames:.0f} px" for total in self._distances)
            rows.append(Row(f"Mean distance from the {truth}", *means))
        return rows

    def _points(self, focus: gp.Focus) -> tuple[Point, Point] | None:
        if focus.raw and focus.point and self._hook.method != "raw":
            return focus.raw, focus.point
        return None
