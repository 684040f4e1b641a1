"""A view's objects in degrees from the frame's centre."""

import numpy as np

from gazeplug.core.grid import Indices
from gazeplug.core.view import SceneView
from gazeplug.estimate.fused.ground import Cells
from gazeplug.estimate.fused.matrices import Map
from gazeplug.estimate.fused.parameters import Parameters


class Geometry:
    """Columns are for `view.grid.ids`.

    Attributes:
        centre, size, scatter: of each object, as (2, n); the last is the variance of looks at its centre.
        area, fill: its square degrees, and their share of its bounding box.
        weight: its prior weight while it is still; 0 for one that cannot be focused.
    """

    def __init__(self, view: SceneView, cells: Cells, p: Parameters) -> None:
        self._grid = grid = view.grid
        self._foreground = view.foreground
        self._cells = cells
        top_left, bottom_right = grid.box.T.reshape(2, 2, -1)
        self.centre = grid.centre.T * cells.per_pixel - cells.half
        self.size = (bottom_right - top_left) * cells.per_pixel
        self.scatter = (p.scatter * self.size) ** 2 + p.aim**2
        self.area = grid.area * cells.pixel_area
        self.fill = self.area / (self.size[0] * self.size[1])
        self.weight = (self.area + p.fovea) ** p.size_exponent * self._foreground

    def blocks_within(self, low: Map, high: Map) -> tuple[Map, Indices]:
        """The edges and owners, as in `IdGrid.blocks`, of the blocks that meet a box. Corners are (2, 1)."""
        blocks = self._grid.blocks
        half = self._cells.half
        per_cell = self._cells.per_pixel * self._grid.stride
        starts, ends = blocks.edges
        meets_x, meets_y = (starts <= (high + half) / per_cell) & (ends >= (low + half) / per_cell)
        near = (meets_x & meets_y).nonzero()[0]
        near = near[self._foreground.take(blocks.owner.take(near))]
        degrees = blocks.edges.take(near, 2) * per_cell - half
        return degrees.astype(np.float32), blocks.owner.take(near)
