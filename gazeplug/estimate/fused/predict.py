"""The prior over the whole frame, and the likeliest object and point when there is no tracker."""

import math

import numpy as np

from gazeplug.core.table import ObjectTable
from gazeplug.estimate.base import Estimate, chance_of, contenders
from gazeplug.estimate.fused.ground import Cells
from gazeplug.estimate.fused.matrices import Filter, Map, blur, gaussians, product
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.estimate.fused.prior import Prior

_CHALLENGE = 1.25  # how much likelier another object must be to take over, so that the answer is steady
_OWN_KERNELS = 128  # of more objects than this, only the largest get a kernel of their own size


def attention(prior: Prior, p: Parameters) -> Map:
    """Each cell's chance of being looked at: the prior, times blurred saliency and a centre bias."""
    cells = prior.cells
    view = prior.view
    density = _on_objects(prior, p)
    density += p.anywhere / density.size

    # From -1 at one side of the frame to 1 at the other.
    xs, ys = (2 * each / side - 1 for each, side in zip(cells.pixels, view.layout.size, strict=True))
    density *= np.exp(-p.centre_bias * (xs**2 + ys[:, None] ** 2))
    density *= _blurred(view.saliency, p.beside_spread / 2, cells) + 0.1 * view.saliency.mean() + 1e-6
    return density / density.sum()


def _on_objects(prior: Prior, p: Parameters) -> Map:
    """The weight of looks at objects in each cell."""
    cells = prior.cells
    rows, columns = cells.shape
    weights, _ = prior.in_motion(prior.view.screen_velocity.T * cells.per_pixel)
    weights = weights.astype(np.float32)

    # One Gaussian stands for the looks at a large object's centre and those anywhere on it.
    large = (prior.area * (weights > 0)).argsort()[-_OWN_KERNELS:]
    variance = p.centred * prior.scatter + (1 - p.centred) * prior.size**2 / 12 + p.aim**2
    centres = (prior.centre[:, large] + cells.half) / cells.size
    sigmas = np.sqrt(variance[:, large]) / cells.size
    across, down = gaussians(max(rows, columns), centres, np.hypot(sigmas, 0.5))
    density = product(down[:, :rows].T * weights[large], across[:, :columns])

    # The others are points, and share one kernel.
    weights[large] = 0
    column, row = cells.at(prior.centre)
    points = np.bincount(row * columns + column, weights, density.size).astype(np.float32)
    return density + _blurred(points.reshape(rows, columns), 2 * p.aim, cells)


def _blurred(image: Map, degrees: float, cells: Cells) -> Map:
    """A picture of the frame, blurred and resampled to `cells`."""
    rows, columns = cells.shape
    height, width = image.shape
    sigma_x, sigma_y = (degrees / cells.size).flat
    return Filter(blur(columns, width, sigma_x), blur(rows, height, sigma_y))(image)


def predict(prior: Prior, p: Parameters, objects: ObjectTable, before: int | None) -> Estimate:
    """The object with the most of the prior on it, and its centre; with no object, the prior's peak."""
    view = prior.view
    grid = view.grid
    density = attention(prior, p)
    xs, ys = prior.cells.pixels

    # A small object is credited with the fovea's worth of the prior round it.
    masses = grid.mean(density) * (prior.area + np.pi) / prior.cells.area * view.foreground
    chances = contenders(view, objects, masses / max(masses.sum(), 1), least=0)
    id = max(chances, key=lambda id: chances[id] * (_CHALLENGE if id == before else 1), default=None)

    if id is None:
        row, column = divmod(int(density.argmax()), len(xs))
        x, y = xs.item(column), ys.item(row)
    else:
        x, y = grid.centre[grid.ids.searchsorted(id)].tolist()
    sigma_x = math.sqrt(density.sum(0) @ (xs - x) ** 2)
    sigma_y = math.sqrt(density.sum(1) @ (ys - y) ** 2)
    return Estimate((x, y), (sigma_x, sigma_y), id, chance_of(id, chances), chances)
