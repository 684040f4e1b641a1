"""A frame boiled down to what attention needs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.grid import Floats, IdGrid, Indices, find, value_at
from gazeplug.core.screen import Layout
from gazeplug.core.table import ObjectTable

PAUSE = 1.0
"""A longer gap between frames is a pause, and counts as a `reset`."""


@dataclass(frozen=True, eq=False)
class SceneView:
    """One frame, free of GL. Its arrays have the top row first and are never written to.

    Attributes:
        time: when the frame was drawn, in seconds.
        saliency: the bottom-up map from 0 to 1. It is stretched over the whole frame, whatever its shape.
            It may be of an earlier frame than the ids: the one before, or up to 0.4 s before.
        grid: the ids and the table of visible objects. A frame with no item buffer has one empty cell.
        objects: the game's objects as they were in this frame.
        player: the player's properties in this frame; flags are 0 or 1.
        before: the time and grid of an earlier view, which give `screen_velocity`.
        picture: a small RGB copy of the frame, only while a recording asks for frames.
        depth: the depth buffer at the pixels that an id grid samples, if `update` was given one.
    """

    time: float
    layout: Layout
    saliency: NDArray[np.float32]
    grid: IdGrid
    objects: ObjectTable = field(default_factory=ObjectTable)
    player: Mapping[str, float] = field(default_factory=dict)
    before: tuple[float, IdGrid] | None = None
    picture: NDArray[np.uint8] | None = None
    depth: NDArray[np.number] | None = None

    def depth_at(self, x: float, y: float) -> float | None:
        """The depth at a point within the frame, read at the same pixel as `grid.at`."""
        if self.depth is None:
            return None
        stride = round(self.layout.size[0] / self.depth.shape[1])
        return float(value_at(self.depth, stride, x, y))

    @cached_property
    def outline(self) -> "SceneView":
        """This view without its large arrays, for a `Focus`, which a game may keep."""
        before = self.before and (self.before[0], self.before[1].outline)
        return SceneView(
            self.time, self.layout, self.saliency, self.grid.outline, self.objects, self.player, before
        )

    @cached_property
    def rows(self) -> Indices:
        """The row in `objects` of each of `grid.ids`."""
        return self.objects.rows(self.grid.ids)

    @cached_property
    def foreground(self) -> NDArray[np.bool_]:
        """Which of `grid.ids` are neither background nor removed."""
        return self.objects.focusable(self.grid.ids, self.rows)

    @cached_property
    def coverage(self) -> Floats:
        """The fraction of the frame that each of `grid.ids` covers."""
        return self.grid.area / (self.layout.size[0] * self.layout.size[1])

    @cached_property
    def object_saliency(self) -> Floats:
        """The mean saliency of each of `grid.ids`."""
        return self.grid.mean(self.saliency)

    @cached_property
    def screen_velocity(self) -> Floats:
        """How each centre moves, as (n, 2) in pixels a second; zero for an object that has just appeared."""
        velocity = np.zeros((len(self.grid.ids), 2))
        if self.before is not None and 0 < self.time - self.before[0] <= PAUSE:
            time, grid = self.before
            places = find(grid.ids, self.grid.ids)
            seen = places >= 0
            velocity[seen] = (self.grid.centre[seen] - grid.centre[places[seen]]) / (self.time - time)
        return velocity


@lru_cache(8)
def no_ids(size: tuple[int, int]) -> IdGrid:
    """The grid of a frame that has no item buffer."""
    return IdGrid(np.zeros((1, 1), np.uint32), max(size))
