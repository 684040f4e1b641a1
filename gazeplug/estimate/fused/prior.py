"""Where the eye is likely to be in a view, before any tracker is asked.

The prior is a sum of three parts: a floor, a Gaussian halo round each object's centre, and an even share
on each object's own pixels. All are scaled by blurred saliency and a bias towards the centre.
"""

import functools
import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.grid import Floats, Ids
from gazeplug.core.samples import Point
from gazeplug.core.view import SceneView
from gazeplug.estimate.fused.matrices import Map, bells, product

_CELLS = 3400  # about half a degree each on a desktop monitor
_DULLEST = 0.1  # of the mean saliency is added everywhere, so that a dull place can still be looked at
_LOOSE = 2.5  # degrees by which a player misses things who looks ahead of them or between them
_OWN_HALOS = 100  # only the largest objects get a halo of their own size; the rest share one blur

# In photographs a look beside a small object is seldom at it. In a game it is, if the object moves or
# stands out on an empty ground, so the part of its halo that spills past it is then counted as its own.
_HALO_AREA = 3.0  # square degrees
_STANDING_OUT = 5.0
_BUSY = 0.3  # in a frame of more mean saliency than this, nothing stands out
_CLEAR = 0.3  # a view has clear targets if this share of its prior lies on objects' own pixels


@dataclass(frozen=True)
class Weights:
    """The defaults are the maximum-likelihood fit of `python -m benchmarks.fit_prior`.

    Attributes:
        size: an object's pull is its area in square degrees to this power.
        floor: the pull of everything that is not an object.
        body: the pull on an object's own pixels, over that of its halo.
        halo, least_halo: a halo's deviation is the hypotenuse of `halo` times the object's half-width,
            and `least_halo` degrees.
        blur: the saliency's, in degrees.
        centre: the scale falls by a factor of exp(`centre`) from the frame's centre to an edge.
    """

    size: float = 0.232
    floor: float = 5.599
    body: float = 0.068
    halo: float = 0.373
    least_halo: float = 0.708
    blur: float = 1.476
    centre: float = 1.541


class Prior:
    """The prior of one view. Densities are relative to a flat prior's, so they average 1 over the frame.

    Attributes:
        cell: the width and height of the maps' cells in pixels.
        plain: the bias towards the centre alone, for a player whom the scene does not explain.
        smooth: floor and halos.
        body: the density added on the pixels of each of `view.grid.ids`.
        spill: the density that each would gain if its whole halo were on it.
        centre_cell: the flat index in the maps of each one's centre.
        clutter: from 0 for a view with clear targets, to 1 for one like a photograph.
    """

    def __init__(self, view: SceneView, weights: Weights, semantic: Floats | None = None) -> None:
        self.view = view
        (width, height), (across, down), grid = view.layout.size, view.layout.px_per_degree, view.grid
        self._maps = maps = _maps(view.layout.size, view.layout.px_per_degree, view.saliency.shape, weights)
        self.cell, self.plain = maps.cell, maps.plain
        scale = product(maps.blur[1], view.saliency, maps.blur[0])
        busy = float(maps.ones.dot(scale.ravel())) / scale.size
        scale += _DULLEST * busy + 1e-6
        scale *= maps.plain

        centre = (grid.centre.T * maps.per_pixel).astype(np.float32)  # in cells, as (2, n)
        column, row = np.minimum(centre, maps.last).astype(np.intp)
        self.centre_cell = row * scale.shape[1] + column
        area = grid.area * (1 / (across * down))
        pull = area**weights.size * (view.foreground if semantic is None else view.foreground * semantic)
        smooth = self._halos(pull.astype(np.float32), centre, weights)
        smooth += weights.floor / scale.size
        smooth *= scale

        halo = pull * scale.take(self.centre_cell)
        off_body = halo * _HALO_AREA / (area + _HALO_AREA)
        on_body = weights.body * halo
        if busy < _BUSY:
            salient = view.saliency.take(maps.texel.take(self.centre_cell))
            on_body += _STANDING_OUT / (1 + (busy / (0.16 * salient + 0.06)) ** 8) * off_body
        on_bodies = float(np.add.reduce(on_body))
        total = float(maps.ones.dot(smooth.ravel())) + on_bodies
        self.clutter = 1 - min(on_bodies / total / _CLEAR, 1) ** 2
        smooth *= scale.size / total
        per_pixel = width * height / total / grid.area
        self.smooth, self.body, self.spill = smooth, on_body * per_pixel, off_body * per_pixel

    def places(self, ids: Ids) -> NDArray[np.intp]:
        """For ids of this view, one more than their place in `view.grid.ids`; 0 for id 0."""
        return self.view.grid.ids.searchsorted(ids, "right")

    @functools.cached_property
    def density(self) -> Map:
        """The whole prior on the coarse grid."""
        if not self.body.any():
            return self.smooth
        grid, (rows, columns), (width, height) = self.view.grid, self.smooth.shape, self.cell
        cells = grid.area / (width * height)
        small = cells < 4  # sampling could miss these, so each is put whole into the cell of its centre
        ids = grid.sampled((np.arange(columns) + 0.5) * width, (np.arange(rows) + 0.5) * height)
        body = np.append(0, self.body * ~small).take(self.places(ids))
        body += np.bincount(self.centre_cell, self.body * cells * small, rows * columns).reshape(
            rows, columns
        )
        density = self.smooth + body.astype(np.float32)
        return density * (density.size / float(density.sum()))

    def explanations(self) -> Map:
        """The whole prior, the same a few degrees looser, and the plain one, as (3, rows, columns)."""
        across, down = self._maps.loose_blur
        return np.array([self.density, product(down, self.density, across), self.plain])

    def _halos(self, pull: Map, centre: Map, weights: Weights) -> Map:
        maps, edges = self._maps, self.view.grid.box.T
        rows, columns = maps.plain.shape
        spread = (edges[2:] - edges[:2]) * (0.5 * weights.halo * maps.per_pixel)
        shared: Map | None = None
        if len(pull) > _OWN_HALOS:
            own = ((spread[0] + spread[1]) * (pull > 0)).argpartition(-_OWN_HALOS // 4)[-_OWN_HALOS // 4 :]
            rest = pull.copy()
            rest[own] = 0
            heaps = np.bincount(self.centre_cell, rest, rows * columns).astype(np.float32)
            shared = product(maps.least_blur[1], heaps.reshape(rows, columns), maps.least_blur[0])
            pull, centre, spread = pull.take(own), centre.take(own, 1), spread.take(own, 1)
        across, down = bells(max(rows, columns), centre, np.hypot(spread, maps.least_halo))
        halos = product(down[:, :rows].T * pull, across[:, :columns])
        return halos if shared is None else halos + shared


class _Maps(NamedTuple):
    """What all priors of one layout share. Pairs are for x and y; as arrays they have shape (2, 1)."""

    cell: Point
    per_pixel: Floats
    last: Map
    least_halo: Floats
    blur: tuple[Map, Map]
    least_blur: tuple[Map, Map]
    loose_blur: tuple[Map, Map]
    plain: Map
    ones: Map
    texel: NDArray[np.intp]


@functools.lru_cache(maxsize=8)
def _maps(size: tuple[int, int], px_per_degree: Point, saliency: tuple[int, ...], weights: Weights) -> _Maps:
    columns = min(max(round(math.sqrt(_CELLS * size[0] / size[1])), 1), _CELLS // 8)
    rows = min(max(round(_CELLS / columns), 1), _CELLS // 8)
    per_pixel = np.divide((columns, rows), size)
    degree = per_pixel * px_per_degree
    least = np.maximum(weights.least_halo * degree, 0.6)
    xs, ys = ((np.arange(count) + 0.5) / count for count in (columns, rows))
    plain = np.exp(-weights.centre * ((2 * xs - 1) ** 2 + (2 * ys[:, None] - 1) ** 2))
    return _Maps(
        (size[0] / columns, size[1] / rows),
        per_pixel[:, None],
        np.array([[columns - 1], [rows - 1]], np.float32),
        least[:, None],
        (
            _blur(columns, saliency[1], weights.blur * degree[0]).T.copy(),
            _blur(rows, saliency[0], weights.blur * degree[1]),
        ),
        (_blur(columns, columns, least[0]).T.copy(), _blur(rows, rows, least[1])),
        (_blur(columns, columns, _LOOSE * degree[0]).T.copy(), _blur(rows, rows, _LOOSE * degree[1])),
        (plain / plain.mean()).astype(np.float32),
        np.ones(rows * columns, np.float32),
        (ys[:, None] * saliency[0]).astype(np.intp) * saliency[1] + (xs * saliency[1]).astype(np.intp),
    )


def _blur(cells: int, texels: int, sigma: float) -> Map:
    """The matrix that blurs a row of `texels` by `sigma` cells and resamples it to `cells`."""
    ratio = texels / cells
    kernel = bells(texels, (np.arange(cells) + 0.5) * ratio, max(sigma * ratio, 0.6))
    return kernel / kernel.sum(1, keepdims=True)
