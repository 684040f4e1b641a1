"""The likeliest object and point when there is no tracker."""

import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.core.table import ObjectTable
from gazeplug.estimate.base import Estimate, chance_of, contenders
from gazeplug.estimate.fused.prior import Prior

_CHALLENGE = (
    1.25  # how much likelier another object must be to take over, so that the answer does not flicker
)


def predict(prior: Prior, player: Floats, objects: ObjectTable, before: int | None) -> Estimate:
    """The object with the most of the prior on it, and its centre; with no object, the prior's peak."""
    view, density = prior.view, prior.mixed(player)[0]
    density, grid, (rows, columns) = density / density.sum(), view.grid, density.shape
    cell = view.layout.size[0] / columns, view.layout.size[1] / rows
    # A small object is credited with the fovea's worth of the prior round it.
    masses = grid.mean(density) * (prior.area + np.pi) / prior.geometry.cell_area * view.foreground
    chances = contenders(view, objects, masses / max(masses.sum(), 1), least=0)
    id = max(chances, key=lambda id: chances[id] * (_CHALLENGE if id == before else 1), default=None)
    if id is None:
        row, column = divmod(int(density.argmax()), columns)
        x, y = (column + 0.5) * cell[0], (row + 0.5) * cell[1]
    else:
        x, y = grid.centre[grid.ids.searchsorted(id)].tolist()
    across, down = (
        float(np.sqrt(share @ ((np.arange(len(share)) + 0.5) * width - at) ** 2))
        for share, width, at in zip((density.sum(0), density.sum(1)), cell, (x, y), strict=True)
    )
    return Estimate((x, y), (across, down), id, chance_of(id, chances), chances)
