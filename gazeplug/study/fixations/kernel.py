"""Which object a fixation was on: the Gaussian kernel of Bernhard et al., Eq. 1-3."""

import math
from collections import defaultdict

import numpy as np

from gazeplug.core.grid import Floats, Indices
from gazeplug.core.samples import Point
from gazeplug.recording.unpacking import StoredView

FILTER_RADIUS = 1.0
"""Degrees. As in the paper, pixels further off than this plus the tracker's error are ignored."""
_MOST_CELLS = 96  # on each axis; a wider kernel is sampled more thinly


class Kernel:
    """One fixation's kernel, and what it has gathered on each object.

    Args:
        spread: the variances of its samples in x and y and their covariance, in square degrees.
        error: the tracker's error on each axis, in degrees.
        tolerance: degrees from its middle within which an object may be the one fixated.
    """

    def __init__(self, spread: tuple[float, float, float], error: Point, tolerance: float = 0.0) -> None:
        self._variance = (spread[0] + error[0] ** 2, spread[1] + error[1] ** 2)
        self._covariance = spread[2]
        self._reach = max(FILTER_RADIUS + error[0], tolerance), max(FILTER_RADIUS + error[1], tolerance)
        self.scores: dict[int, float] = defaultdict(float)
        """Eq. 1 for each id, with the kernel scaled to a mass of 1."""
        self._tolerance, self._near, self._background = tolerance, set[int](), {0}

    def add(self, view: StoredView, centre: Point, seconds: float) -> None:
        """Integrate over a stored view for `seconds`, with the eye at `centre`, in degrees."""
        grid = view.grid
        cell = [grid.stride / density for density in view.layout.px_per_degree]
        if not len(grid.ids):
            return
        (columns, dx), (rows, dy) = map(_span, centre, self._reach, cell)
        weights, places = self._weights(dx, dy[:, None], cell), grid.places(columns, rows) + 1
        mass = np.bincount(places.ravel(), weights.ravel())[1:] / weights.sum()
        within = dx * dx + (dy * dy)[:, None] <= max(self._tolerance, *cell) ** 2
        near = np.bincount(places[within], minlength=len(mass) + 1)[1:]
        for place in mass.nonzero()[0].tolist():
            id = grid.ids.item(place - 1) if place else 0
            self.scores[id] += mass.item(place) * seconds
            if place and not view.foreground[place - 1]:
                self._background.add(id)
            elif place and near[place]:
                self._near.add(id)

    def target(self) -> int:
        """Eq. 3, the highest score: of the objects within the tolerance, or else of backgrounds and 0."""
        return max(sorted(self._near or self._background), key=lambda id: self.scores.get(id, 0))

    def _weights(self, dx: Floats, dy: Floats, cell: list[float]) -> Floats:
        """Eq. 2, at least a cell wide so that the grid cannot miss it."""
        xx, yy = (max(variance, size**2 / 4) for variance, size in zip(self._variance, cell, strict=True))
        xy = self._covariance
        scale = -0.5 / max(xx * yy - xy**2, 1e-3 * xx * yy)
        weights = np.exp(dx * dx * (yy * scale) + dy * dy * (xx * scale) - dy * (dx * (2 * xy * scale)))
        reach_x, reach_y = map(max, self._reach, cell)
        return weights * ((dx / reach_x) ** 2 <= 1 - (dy / reach_y) ** 2)


def _span(centre: float, reach: float, cell: float) -> tuple[Indices, Floats]:
    """The cells within `reach` of `centre` on one axis, and their middles' distances from it."""
    first, last = math.floor((centre - reach) / cell), math.floor((centre + reach) / cell)
    step = (last - first) // _MOST_CELLS + 1
    cells = np.arange(first, last + 1, step)
    return cells, (cells + 0.5) * cell - centre
