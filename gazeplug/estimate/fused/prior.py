"""Where the eye goes in one view, before any tracker is asked.

The prior is a mixture of looks at each object, beside each object, at salient detail without an id, and
anywhere. Its weights are only relative to each other, so nothing but `detail` has to cover the whole frame.
"""

import math
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from gazeplug.core.grid import Floats, Indices
from gazeplug.core.samples import Point
from gazeplug.core.view import SceneView
from gazeplug.estimate.fused.ground import cells_of
from gazeplug.estimate.fused.matrices import Map
from gazeplug.estimate.fused.parameters import Parameters

DETAIL_INTERVAL = 0.35
"""Seconds for which the detail that was found in one view serves later ones."""


class _Detail(NamedTuple):
    time: float
    density: Map | None
    clutter: float
    mean: float


class Prior:
    """Positions are degrees from the frame's centre, and columns are for `view.grid.ids`.

    Args:
        semantic: an importance map's factor on each object.
        earlier: the prior of an earlier view, if there is one.

    Attributes:
        centre, size, scatter: of each object, as (2, n); the last is the variance of looks at its centre.
        area, weight: its square degrees, and its prior weight while it is still.
        centred: the share of that weight which is on its centre.
        detail: the density of looks at salient detail in each of `cells`; None if there is no picture.
        anywhere: the density of looks at nothing in particular.
        ground: that with the mean of `detail`, which cannot be seen close to an object.
    """

    def __init__(
        self, view: SceneView, p: Parameters, semantic: Floats | None = None, earlier: "Prior | None" = None
    ) -> None:
        self.view, self._p, grid, layout = view, p, view.grid, view.layout
        self.cells = cells = cells_of(layout.size, layout.px_per_degree, view.saliency.shape)
        box, own = grid.box.T, view.foreground
        self.centre = grid.centre.T * cells.per_pixel - cells.half
        self.size = (box[2:] - box[:2]) * cells.per_pixel
        self.scatter = (p.scatter * self.size) ** 2 + p.aim**2
        self.area = grid.area * cells.pixel_area
        self.weight = (self.area + p.fovea) ** p.size_exponent * (own if semantic is None else own * semantic)

        found = earlier._detail if earlier and earlier.cells is cells else None
        fresh = not earlier or view.saliency is not earlier.view.saliency  # and so it fits these ids
        if found is None or (fresh and not 0 <= view.time - found.time < DETAIL_INTERVAL):
            found = self._find_detail()
        self._detail: _Detail = found
        self.detail, self.anywhere = found.density, p.anywhere / cells.frame_area
        self.ground = self.anywhere + found.mean
        # In a picture that is full of detail, a look close to an object is seldom meant for it. And an
        # object that does not fill its box, such as a wire, may have nothing at its centre.
        self.fill = self.area / (self.size[0] * self.size[1])
        self.centred = self.fill * (p.centred * math.exp(-p.centred_by_clutter * found.clutter))

    @cached_property
    def blocks(self) -> tuple[Map, Indices]:
        """The edges of the rectangles that make up the objects, and their owners, as in `IdGrid.blocks`."""
        grid, own, cells = self.view.grid, self.view.foreground, self.cells
        _, _, owner, edges = grid.blocks
        if not own.all():
            kept = own.take(owner)
            edges, owner = edges.compress(kept, 2), owner[kept]
        return (edges * (cells.per_pixel * grid.stride) - cells.half).astype(np.float32), owner

    def in_motion(self, velocity: Floats) -> tuple[Floats, Floats]:
        """The weights at (2, n) degrees a second, and how far each object is moving, from 0 to 1."""
        squared = velocity[0] ** 2 + velocity[1] ** 2
        moving = squared / (squared + self._p.moving_speed**2)
        return self.weight * (1 + self._p.moving_gain * moving), moving

    def beside(self, place: Point, variance: Point) -> Floats:
        """The density of looks beside each object, over its weight, at a place known to `variance`."""
        spread = self._p.beside_spread**2
        given = np.array([place, (variance[0] + spread, variance[1] + spread)])[..., None]
        total = self.scatter + given[1]
        squared = (self.centre - given[0]) ** 2 / total
        # A Student distribution, so that even a far object keeps a chance that motion can raise.
        tail = 1 + (squared[0] + squared[1]) / 6
        tail *= tail
        return self._p.beside / (2 * math.pi) / (tail * tail * np.sqrt(total[0] * total[1]))

    def detail_at(self, sites: Map) -> Any:
        """`detail` at each pairing of (2, n) `sites`, as (y, x)."""
        if self.detail is None:
            return 0.0
        column, row = self.cells.at(sites)
        return self.detail[row[:, None], column]

    def _find_detail(self) -> _Detail:
        p, view = self._p, self.view
        if not view.saliency.any():
            return _Detail(view.time, None, 0.0, 0.0)
        found, clutter = self.cells.detail(view, self.centre, p.salient_contrast)
        # All of it together draws the eye as an object of its area would.
        density = p.salient * (float(found.sum()) * self.cells.area + p.fovea) ** (p.size_exponent - 1)
        return _Detail(view.time, found * density, clutter, clutter * density)
