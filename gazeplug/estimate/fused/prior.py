"""Where the eye goes in one view, before any tracker is asked.

The prior is a mixture of looks at each object, beside each object, at salient detail without an id, and
anywhere. Its weights are only relative to each other, so nothing but `detail` has to cover the whole frame.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.core.samples import Point
from gazeplug.core.view import SceneView
from gazeplug.estimate.fused.geometry import Geometry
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
        centre, size, scatter, area, fill, weight: as in `geometry`.
        centred: the share of each object's weight that is on its centre.
        detail: the density of looks at salient detail in each of `cells`; None if there is no picture.
        anywhere: the density of looks at nothing in particular.
        ground: that with the mean of `detail`, which cannot be seen close to an object.
    """

    def __init__(
        self, view: SceneView, p: Parameters, semantic: Floats | None = None, earlier: "Prior | None" = None
    ) -> None:
        self.view = view
        self._p = p
        self.cells = cells = cells_of(view.layout.size, view.layout.px_per_degree, view.saliency.shape)
        if earlier and earlier.cells is not cells:
            earlier = None

        # The objects. A still scene keeps its grid.
        is_still = earlier and earlier.view.grid is view.grid and earlier.view.objects is view.objects
        geometry = earlier.geometry if earlier and is_still else Geometry(view, cells, p)
        self.geometry: Geometry = geometry
        self.centre = geometry.centre
        self.size = geometry.size
        self.scatter = geometry.scatter
        self.area = geometry.area
        self.fill = geometry.fill
        self.weight = geometry.weight if semantic is None else geometry.weight * semantic

        # The ground.
        self._detail: _Detail = (
            earlier._detail if earlier and earlier._lasts_to(view) else self._find_detail()
        )
        self.detail = self._detail.density
        self.anywhere = p.anywhere / cells.frame_area
        self.ground = self.anywhere + self._detail.mean
        # In a picture that is full of detail, a look close to an object is seldom meant for it. And an
        # object that does not fill its box, such as a wire, may have nothing at its centre.
        self.centred = self.fill * (p.centred * math.exp(-p.centred_by_clutter * self._detail.clutter))

    def in_motion(self, velocity: Floats) -> tuple[Floats, Floats]:
        """The weights at (2, n) degrees a second, and how far each object is moving, from 0 to 1."""
        squared = velocity[0] ** 2 + velocity[1] ** 2
        moving = squared / (squared + self._p.moving_speed**2)
        return self.weight * (1 + self._p.moving_gain * moving), moving

    def beside(self, place: Point, variance: Point) -> Floats:
        """The density of looks beside each object, over its weight, at a place known to `variance`."""
        spread = self._p.beside_spread**2
        variance_x, variance_y = variance
        places, spreads = np.array([place, (variance_x + spread, variance_y + spread)])[..., None]
        total = self.scatter + spreads
        squared_x, squared_y = (self.centre - places) ** 2 / total
        # Student's t with six degrees of freedom, so that a far object keeps a chance that motion can raise.
        tail = np.square(np.square(1 + (squared_x + squared_y) / 6))
        return self._p.beside / (2 * math.pi) / (tail * np.sqrt(total[0] * total[1]))

    def detail_at(self, sites: Map) -> Any:
        """`detail` at each pairing of (2, n) `sites`, as (y, x)."""
        if self.detail is None:
            return 0.0
        column, row = self.cells.at(sites)
        return self.detail[row[:, None], column]

    def _lasts_to(self, view: SceneView) -> bool:
        """Whether this detail serves a later view. Only a saliency map that is new fits that view's ids."""
        return view.saliency is self.view.saliency or 0 <= view.time - self._detail.time < DETAIL_INTERVAL

    def _find_detail(self) -> _Detail:
        p = self._p
        view = self.view
        if not view.saliency.any():
            return _Detail(view.time, None, 0.0, 0.0)
        found, clutter = self.cells.detail(view, self.centre, p.salient_contrast)
        # All of it together draws the eye as an object of its area would.
        density = p.salient * (float(found.sum()) * self.cells.area + p.fovea) ** (p.size_exponent - 1)
        return _Detail(view.time, found * density, clutter, clutter * density)
