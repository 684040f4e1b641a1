"""Which object a fixation was on: the Gaussian kernel of Bernhard et al., Eq. 1-3."""

import math
from collections import defaultdict

import numpy as np

from gazeplug.core.grid import Floats, Indices
from gazeplug.core.samples import Point
from gazeplug.recording.unpacking import StoredView

FILTER_RADIUS = 1.0
"""Degrees. As in the paper, pixels further off than this plus the tracker's error are ignored."""
_OVER_BACKGROUND, _OVER_NOTHING = 0.5, 0.2
_MOST_CELLS = 96  # on each axis; a wider kernel is sampled more thinly


class Kernel:
    """One fixation's kernel, and what it has gathered on each object.

    Args:
        spread: the variances of its samples in x and y and their covariance, in square degrees.
        error: the tracker's error on each axis, in degrees.
    """

    def __init__(self, spread: tuple[float, float, float], error: Point) -> None:
        self._variance = (spread[0] + error[0] ** 2, spread[1] + error[1] ** 2)
        self._covariance = spread[2]
        self._reach = (FILTER_RADIUS + error[0], FILTER_RADIUS + error[1])
        self.scores: dict[int, float] = defaultdict(float)
        """Eq. 1 for each id, with the kernel scaled to a mass of 1."""
        self._most: dict[int, float] = {}
        self._seconds = 0.0

    def add(self, view: StoredView, centre: Point, seconds: float) -> None:
        """Integrate over a stored view for `seconds`, with the eye at `centre`, in degrees."""
        grid = view.grid
        cell = [grid.stride / density for density in view.layout.px_per_degree]
        self._seconds += seconds
        if not len(grid.ids):
            return
        (columns, dx, wide), (rows, dy, high) = map(_span, centre, self._reach, cell)
        weights = self._weights(dx, dy[:, None], cell)
        total = weights.sum()
        mass = np.bincount(grid.places(columns, rows).ravel() + 1, weights.ravel())[1:] / total
        peak = weights.max() / total / (wide * high * grid.stride**2)
        for place in mass.nonzero()[0].tolist():
            id = grid.ids.item(place - 1) if place else 0
            self.scores[id] += mass.item(place) * seconds
            if place and view.foreground[place - 1]:
                # What a disc of the object's area would gather in the very middle of the kernel.
                most = -math.expm1(-grid.area.item(place - 1) * peak)
                self._most[id] = max(most, self._most.get(id, 0))

    def foremost(self) -> int:
        """The object with the highest score that is not background, or 0."""
        return max(self._most, key=self.scores.__getitem__, default=0)

    def target(self) -> int:
        """Eq. 3: the id with the highest score, and 0 for nothing.

        By that alone, an object smaller than the kernel would lose to the wall behind it however squarely it
        was looked at. So background yields to an object with half the score that its size allows, and empty
        space, which is no object, to one with a fifth.
        """
        scores = self.scores
        best = max(scores, key=scores.__getitem__, default=0)
        if best in self._most:
            return best
        needed = (_OVER_BACKGROUND if best else _OVER_NOTHING) * self._seconds
        placed = [id for id, most in self._most.items() if scores[id] >= needed * most]
        return max(placed, key=scores.__getitem__, default=best)

    def _weights(self, dx: Floats, dy: Floats, cell: list[float]) -> Floats:
        """Eq. 2, at least a cell wide so that the grid cannot miss it."""
        xx, yy = (max(variance, size**2 / 4) for variance, size in zip(self._variance, cell, strict=True))
        xy = self._covariance
        scale = -0.5 / max(xx * yy - xy**2, 1e-3 * xx * yy)
        weights = np.exp(dx * dx * (yy * scale) + dy * dy * (xx * scale) - dy * (dx * (2 * xy * scale)))
        reach_x, reach_y = map(max, self._reach, cell)
        return weights * ((dx / reach_x) ** 2 <= 1 - (dy / reach_y) ** 2)


def _span(centre: float, reach: float, cell: float) -> tuple[Indices, Floats, int]:
    """The cells within `reach` of `centre` on one axis, their middles' distances from it, and their step."""
    first, last = math.floor((centre - reach) / cell), math.floor((centre + reach) / cell)
    step = (last - first) // _MOST_CELLS + 1
    cells = np.arange(first, last + 1, step)
    return cells, (cells + 0.5) * cell - centre, step
