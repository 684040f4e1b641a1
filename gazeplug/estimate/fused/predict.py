"""The likeliest object and point when there is no tracker."""

import numpy as np

from gazeplug.core.table import ObjectTable
from gazeplug.estimate.base import Estimate, chance_of, contenders
from gazeplug.estimate.fused.prior import Prior

_CHALLENGE = 1.25  # how much likelier another object must be to take over, so that the guess does not flicker


def predict(prior: Prior, objects: ObjectTable, before: int | None) -> Estimate:
    """The object with the most of the prior on it, and its centre; with no object, the prior's peak."""
    view, density = prior.view, prior.density
    grid = view.grid
    masses = (grid.mean(prior.smooth) + prior.body) * view.coverage
    ids, chances = contenders(view, objects, masses / max(masses.sum(), 1), least=0)
    id = None
    if len(ids):
        id = ids.item((chances * np.where(ids == before, _CHALLENGE, 1)).argmax())
        x, y = grid.centre[grid.ids.searchsorted(id)].tolist()
    else:
        row, column = divmod(int(density.argmax()), density.shape[1])
        x, y = (column + 0.5) * prior.cell[0], (row + 0.5) * prior.cell[1]
    across, down = (
        float(np.sqrt(share @ ((np.arange(len(share)) + 0.5) * cell - at) ** 2 / density.size))
        for share, cell, at in zip((density.sum(0), density.sum(1)), prior.cell, (x, y), strict=True)
    )
    return Estimate((x, y), (across, down), id, chance_of(id, ids, chances), ids, chances)
