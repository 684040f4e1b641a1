"""The prior over the whole frame, and the likeliest object and point when there is no tracker."""

import numpy as np

from gazeplug.core.table import ObjectTable
from gazeplug.estimate.base import Estimate, chance_of, contenders
from gazeplug.estimate.fused.matrices import Filter, Map, blur, gaussians, product
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.estimate.fused.prior import Prior

_CHALLENGE = 1.25  # how much likelier another object must be to take over, so that the answer is steady
_OWN_KERNELS = 128  # of more objects than this, only the largest get a kernel of their own size


def attention(prior: Prior, p: Parameters) -> Map:
    """Each cell's chance of being looked at: the prior, times blurred saliency and a centre bias."""
    cells, (rows, columns), view = prior.cells, prior.cells.shape, prior.view
    weights = prior.in_motion(view.screen_velocity.T * cells.per_pixel)[0].astype(np.float32)
    own = (prior.area * (weights > 0)).argsort()[-_OWN_KERNELS:]
    # One Gaussian stands for the looks at an object's centre and those anywhere on it.
    variance = p.centred * prior.scatter + (1 - p.centred) * prior.size**2 / 12 + p.aim**2
    centres, sigmas = (prior.centre[:, own] + cells.half) / cells.size, np.sqrt(variance[:, own]) / cells.size
    across, down = gaussians(max(rows, columns), centres, np.hypot(sigmas, 0.5))
    density = product(down[:, :rows].T * weights[own], across[:, :columns])
    weights[own], (column, row) = 0, cells.at(prior.centre)
    rest = (
        np.bincount(row * columns + column, weights, density.size).astype(np.float32).reshape(rows, columns)
    )

    def blurred(image: Map, sigma: float) -> Map:
        (height, width), (x, y) = image.shape, (sigma / cells.size).flat
        return Filter(blur(columns, width, x), blur(rows, height, y))(image)

    density += blurred(rest, 2 * p.aim)
    density += p.anywhere / density.size
    xs, ys = (2 * each / side - 1 for each, side in zip(cells.pixels, view.layout.size, strict=True))
    density *= np.exp(-p.centre_bias * (xs**2 + ys[:, None] ** 2))
    density *= blurred(view.saliency, p.beside_spread / 2) + 0.1 * view.saliency.mean() + 1e-6
    return density / density.sum()


def predict(prior: Prior, p: Parameters, objects: ObjectTable, before: int | None) -> Estimate:
    """The object with the most of the prior on it, and its centre; with no object, the prior's peak."""
    view, density = prior.view, attention(prior, p)
    grid, (rows, columns) = view.grid, density.shape
    cell = view.layout.size[0] / columns, view.layout.size[1] / rows
    # A small object is credited with the fovea's worth of the prior round it.
    masses = grid.mean(density) * (prior.area + np.pi) / prior.cells.area * view.foreground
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
