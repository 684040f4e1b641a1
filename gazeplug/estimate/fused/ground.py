"""Salient detail that has no id, such as text, on a coarse grid over the frame."""

import functools
import math

import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.core.samples import Point
from gazeplug.core.view import SceneView
from gazeplug.estimate.fused.matrices import Filter, Map, blur

_CELLS = 2800  # about 0.7° each on a desktop monitor
# In 64ths of the frame, which are the default saliency map's texels.
_CENTRE, _SURROUND, _NEIGHBOURHOOD = 0.4, 1.5, 1.5


class Cells:
    """The grid for one layout. Degrees are from the frame's centre, and pairs have shape (2, 1).

    Attributes:
        size, half: of a cell and of half the frame, in degrees; `middle` is the second as a tuple.
        per_pixel: degrees in a frame pixel.
        pixels: the middles of the columns and of the rows.
        edges: their edges in degrees, as (2, n); the shorter axis repeats its last.
    """

    def __init__(self, size: tuple[int, int], px_per_degree: Point, texels: tuple[int, ...]) -> None:
        columns = min(max(round(math.sqrt(_CELLS * size[0] / size[1])), 1), _CELLS // 8)
        rows = min(max(round(_CELLS / columns), 1), _CELLS // 8)
        self.shape = rows, columns
        counts = np.array([[columns], [rows]])
        self.per_pixel = 1 / np.array(px_per_degree)[:, None]
        self.half = np.array(size)[:, None] * self.per_pixel / 2
        self.size = 2 * self.half / counts
        self.middle = self.half.item(0), self.half.item(1)
        self.frame_area = 4 * float(self.half.prod())
        self.area = float(self.size.prod())
        self.pixel_area = float(self.per_pixel.prod())
        self.pixels = (np.arange(columns) + 0.5) * size[0] / columns, (np.arange(rows) + 0.5) * size[1] / rows
        edges = np.minimum(np.arange(counts.max() + 1), counts) * self.size - self.half
        self.edges = edges.astype(np.float32)
        self._last = counts - 1
        self._neighbours = Filter(_neighbours(columns), _neighbours(rows))
        self._contrast = Filter(_two_scales(columns, texels[1]), _two_scales(rows, texels[0]))

    def at(self, places: Floats | Map) -> np.ndarray:
        """The column and the row of (2, n) places."""
        return np.minimum(np.maximum((places + self.half) / self.size, 0), self._last).astype(np.intp)

    def detail(self, view: SceneView, centres: Floats, contrast: float) -> tuple[Map, float]:
        """For each cell, up to 1 if something salient is there and no object is; and its mean off them."""
        rows, columns = self.shape
        grid = view.grid

        # The cells that have an object, however small.
        ids = grid.sampled(*self.pixels)
        covered = ids > 0
        if not view.foreground.all():
            covered = np.append(False, view.foreground).take(grid.ids.searchsorted(ids, "right"))
        column, row = self.at(centres.compress(view.foreground, 1))
        covered[row, column] = True

        # A difference of Gaussians.
        blurred = self._contrast(view.saliency)
        centre, surround = blurred[:rows, :columns], blurred[rows:, columns:]
        detail = np.maximum(centre - surround, 1e-6)

        # Saliency is coarse, so what it shows just outside an object is the object's own edge.
        ground = self._neighbours(covered.astype(np.float32)) == 0
        detail *= detail * ground
        detail /= detail + contrast**2
        return detail, float(detail.sum()) / (np.count_nonzero(ground) + 0.1 * detail.size)


cells_of = functools.lru_cache(maxsize=8)(Cells)


def _two_scales(cells: int, texels: int) -> Map:
    return np.vstack([blur(cells, texels, sigma * cells / 64) for sigma in (_CENTRE, _SURROUND)])


def _neighbours(cells: int) -> Map:
    apart = abs(np.arange(cells) - np.arange(cells)[:, None])
    return (apart <= max(round(_NEIGHBOURHOOD * cells / 64), 1)).astype(np.float32)
