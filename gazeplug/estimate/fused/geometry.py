"""The coarse grid on which priors lie, and the filters that all views of one layout share."""

import functools
import math

import numpy as np

from gazeplug.core.samples import Point
from gazeplug.estimate.fused.matrices import Filter, Map, gaussians
from gazeplug.estimate.fused.parameters import Parameters

_CELLS = 2800  # about 0.7° each on a desktop monitor
# In 64ths of the frame, which are the default saliency map's texels.
_CENTRE, _SURROUND, _NEIGHBOURHOOD = 0.4, 1.5, 1.5


class Geometry:
    """Degrees are from the frame's centre. Arrays of shape (2, 1) are for x and y.

    Attributes:
        cell, half: the size of a cell and of half the frame, in degrees.
        per_pixel, cells_per_pixel: degrees and cells in a frame pixel.
        pixels: the middles of the columns and of the rows.
        edges: their edges in degrees, as (2, n); the shorter axis repeats its last.
        contrast: resamples a saliency map to the grid, beside its surround.
        eccentricity: the squared distance of each cell from the centre, 1 at the middle of a side.
    """

    def __init__(
        self, size: tuple[int, int], px_per_degree: Point, texels: tuple[int, ...], p: Parameters
    ) -> None:
        columns = min(max(round(math.sqrt(_CELLS * size[0] / size[1])), 1), _CELLS // 8)
        rows = min(max(round(_CELLS / columns), 1), _CELLS // 8)
        self.shape, counts = (rows, columns), np.array([[columns], [rows]])
        self.per_pixel = 1 / np.array(px_per_degree)[:, None]
        self.half = np.array(size)[:, None] * self.per_pixel / 2
        self.cell = 2 * self.half / counts
        self.cell_area, self.pixel_area = float(self.cell.prod()), float(self.per_pixel.prod())
        self.cells_per_pixel, self.last = self.per_pixel / self.cell, (counts - 1).astype(np.float32)
        xs, ys = ((np.arange(count) + 0.5) / count for count in (columns, rows))
        self.pixels = xs * size[0], ys * size[1]
        self.edges = (np.minimum(np.arange(counts.max() + 1), counts) * self.cell - self.half).astype(
            np.float32
        )
        self.eccentricity = ((2 * xs - 1) ** 2 + (2 * ys[:, None] - 1) ** 2).astype(np.float32)
        central = np.exp(-np.minimum(p.centre_bias * self.eccentricity, 30))
        self.anywhere: Map = central * np.float32(p.central / central.sum()) + np.float32(
            p.anywhere / central.size
        )
        self.ones = np.ones(rows * columns, np.float32)
        self.aim_cells = np.maximum(p.aim / self.cell, 0.5)
        self.aim, self.beside, self.salient, self.surround = (
            Filter(
                _blur(columns, columns, sigma / self.cell.item(0)),
                _blur(rows, rows, sigma / self.cell.item(1)),
            )
            for sigma in (p.aim, p.beside_spread, p.salient_spread, p.surround_spread)
        )
        self.neighbours = Filter(_neighbours(columns), _neighbours(rows))
        self.contrast = Filter(
            _centre_and_surround(columns, texels[1]), _centre_and_surround(rows, texels[0])
        )


geometry = functools.lru_cache(maxsize=8)(Geometry)


def _centre_and_surround(cells: int, texels: int) -> Map:
    return np.vstack([_blur(cells, texels, sigma * cells / 64) for sigma in (_CENTRE, _SURROUND)])


def _neighbours(cells: int) -> Map:
    apart = abs(np.arange(cells) - np.arange(cells)[:, None])
    return (apart <= max(round(_NEIGHBOURHOOD * cells / 64), 1)).astype(np.float32)


def _blur(cells: int, texels: int, sigma: float) -> Map:
    """The matrix that blurs a row of `texels` by `sigma` cells and resamples it to `cells`."""
    ratio = texels / cells
    kernel = gaussians(texels, (np.arange(cells) + 0.5) * ratio, max(sigma * ratio, 0.4))
    return kernel / kernel.sum(1, keepdims=True)
