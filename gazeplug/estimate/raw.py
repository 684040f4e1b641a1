"""The tracker's point and the id under it."""

import math

import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.core.samples import Point
from gazeplug.core.table import ObjectTable
from gazeplug.core.view import SceneView
from gazeplug.estimate.base import SIGMA_PER_ACCURACY, Estimate, chance_of, contenders


def with_likelihood(
    view: SceneView, objects: ObjectTable, raw: Point, accuracy: Point, point: Point, id: int | None
) -> Estimate:
    """An estimate whose confidence is the tracker's likelihood mass on `id`. `accuracy` is in pixels."""
    grid = view.grid
    sigma = accuracy[0] * SIGMA_PER_ACCURACY, accuracy[1] * SIGMA_PER_ACCURACY
    if not len(grid.ids):
        return Estimate(point, sigma, None, 1.0, {})
    rows, columns = grid.cells.shape
    across = _gaussian(columns, raw[0] / grid.stride, sigma[0] / grid.stride)
    down = _gaussian(rows, raw[1] / grid.stride, sigma[1] / grid.stride)
    chances = contenders(view, objects, grid.weigh(across, down))
    return Estimate(point, sigma, id, chance_of(id, chances), chances)


def _gaussian(cells: int, mean: float, sigma: float) -> Floats:
    """A normal distribution's mass on each cell. Narrower than 0.6 cells, its samples would not sum to 1."""
    sigma = max(sigma, 0.6)
    z = (np.arange(cells) + (0.5 - mean)) / sigma
    return np.exp(-0.5 * z * z) / (sigma * math.sqrt(2 * math.pi))
