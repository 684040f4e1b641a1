"""The id grid, and the table of visible objects that follows from it."""

import math
from functools import cached_property, lru_cache
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.errors import InputError
from gazeplug.core.samples import Point

MAX_ID = 2**32 - 1
MAX_COLOUR_ID = 2**24 - 1

Ids = NDArray[np.uint32]
Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


_MOST_ROWS, _MOST_COLUMNS = 300, 1024
_FEWEST_ROWS = 180  # a coarser grid would save too little


@lru_cache(8)
def grid_stride(size: tuple[int, int], spacing: float = 0.0) -> int:
    """Frame pixels between the id grid's samples. An object that is at least so large is always hit.

    It is `spacing` pixels where the frame's size allows. The finest is 4 at 1080p.
    """
    finest = max(math.ceil(min(size) / _MOST_ROWS), math.ceil(max(size) / _MOST_COLUMNS), 1)
    return max(min(int(spacing), min(size) // _FEWEST_ROWS), finest)


@lru_cache(8)
def grid_shape(size: tuple[int, int], stride: int) -> tuple[int, int]:
    """Rows and columns of a frame's id grid."""
    rows, columns = (max(len(range(stride // 2, length, stride)), 1) for length in size[::-1])
    return rows, columns


def at_cells(image: NDArray[Any], stride: int) -> NDArray[Any]:
    """The pixels of a whole frame's image that its id grid samples, without a copy."""
    height, width = image.shape[:2]
    return image[min(stride // 2, height - 1) :: stride, min(stride // 2, width - 1) :: stride]


def value_at(cells: NDArray[Any], stride: int, x: float, y: float) -> Any:
    """The cell whose sample is nearest to a point within the frame."""
    rows, columns = cells.shape
    shift = 0 if stride % 2 else 0.5  # an even square has no middle pixel, so its sample lies off centre
    return cells.item(min(int((y - shift) / stride), rows - 1), min(int((x - shift) / stride), columns - 1))


def id_colour(id: int) -> tuple[int, int, int, int]:
    """The RGBA bytes that stand for `id` in a colour item buffer: its low byte in red, and opaque.

    The hook ignores alpha. Draw without blending, multisampling, filtering, lighting or sRGB conversion:
    each turns the colour into another id.
    """
    if not isinstance(id, Integral) or not 0 <= int(id) <= MAX_COLOUR_ID:
        raise InputError(
            f"id is {id!r}; a colour holds a whole number from 0, for nothing, to {MAX_COLOUR_ID}."
        )
    red, green, blue = int(id).to_bytes(3, "little")
    return red, green, blue, 255


def find(sorted_ids: Ids, ids: Ids) -> Indices:
    """The place of each of `ids` in `sorted_ids`, or -1."""
    places = sorted_ids.searchsorted(ids)
    if not len(sorted_ids):
        return places - 1
    places[sorted_ids.take(places, mode="clip") != ids] = -1
    return places


def run_edges(cells: Ids) -> Indices:
    """The flat index at which each horizontal run of one id begins, and then the number of cells."""
    flat = cells.ravel()
    begins = np.empty(flat.size + 1, bool)
    np.not_equal(flat[1:], flat[:-1], out=begins[1:-1])
    begins[:: cells.shape[1]] = True
    return begins.nonzero()[0]


class Blocks(NamedTuple):
    """Rectangles of cells of one id, in order of id and without those of id 0.

    Attributes:
        first, owner: each of `ids`' first block, and each block's place in `ids`.
        edges: in cells, as (low and high, x and y, blocks).
    """

    ids: Ids
    first: Indices
    owner: Indices
    edges: Indices


class IdGrid:
    """An item buffer sampled at the centre of each square of `stride` pixels, top row first.

    The table's columns are computed when first read. All have one row for each of `ids`, and are in
    frame pixels. They come from rectangles of one id, which are far fewer than its cells.
    """

    def __init__(self, cells: Ids, stride: int) -> None:
        self.cells = cells
        self.stride = stride

    @classmethod
    def sample(cls, item_buffer: NDArray[np.integer], stride: int | None = None) -> "IdGrid":
        """The grid of a whole item buffer: integers as (height, width), or `id_colour`s with a third axis."""
        height, width = item_buffer.shape[:2]
        stride = stride or grid_stride((width, height))
        cells = at_cells(item_buffer, stride)
        if cells.ndim == 3:
            colours = np.zeros((*cells.shape[:2], 4), np.uint8)
            for channel in range(3):
                colours[..., channel] = cells[..., channel]
            return cls(colours.view("<u4")[..., 0].astype(np.uint32, copy=False), stride)
        cells = cells.copy()
        if not np.can_cast(cells.dtype, np.uint32):
            for id in (cells.min(), cells.max()):
                if not 0 <= id <= MAX_ID:
                    raise InputError(f"ids hold {id}; they must be from 0, for nothing, to {MAX_ID}.")
        return cls(cells.astype(np.uint32, copy=False), stride)

    @cached_property
    def outline(self) -> "IdGrid":
        """The same table and blocks without the cells, which are most of the memory."""
        outline = IdGrid(_no_cells(self.cells.shape), self.stride)
        vars(outline).update(vars(self) | {"cells": outline.cells, "blocks": self.blocks})
        return outline

    def is_like(self, other: "IdGrid") -> bool:
        """Whether it has the same cells. Some rows are compared first, which tells most changes."""
        if self.cells is other.cells:
            return True
        return (
            self.stride == other.stride
            and self.cells[::16].tobytes() == other.cells[::16].tobytes()
            and np.array_equal(self.cells, other.cells)
        )

    def at(self, x: float, y: float) -> int:
        """The id at a point within the frame."""
        return value_at(self.cells, self.stride, x, y)

    def sampled(self, xs: Floats, ys: Floats) -> Ids:
        """The ids at every pairing of `xs` and `ys`, as (len(ys), len(xs))."""
        rows = self.cells.take((ys / self.stride).astype(np.intp), 0, mode="clip")
        return rows.take((xs / self.stride).astype(np.intp), 1, mode="clip")

    def nearest(self, id: int, point: Point, sigma: Point = (1.0, 1.0)) -> Point | None:
        """The sampled pixel of `id` that is the fewest standard deviations from `point`, if it is visible."""
        blocks = self.blocks
        inset = self.stride // 2 + 0.5
        low, high = blocks.edges.compress(blocks.ids.take(blocks.owner) == id, 2)
        if not low.size:
            return None
        wanted = (np.array(point)[:, None] - inset) / self.stride
        cells = np.minimum(np.maximum(wanted.round(), low), high - 1)
        x, y = cells - wanted
        column, row = cells[:, ((x * sigma[1]) ** 2 + (y * sigma[0]) ** 2).argmin()].tolist()
        return column * self.stride + inset, row * self.stride + inset

    @cached_property
    def ids(self) -> Ids:
        """The visible ids in rising order, without 0."""
        return self.blocks.ids

    @cached_property
    def area(self) -> Floats:
        """Visible pixels of each object."""
        return np.add.reduceat(self._cells, self.blocks.first) * float(self.stride**2)

    @cached_property
    def box(self) -> Floats:
        """Bounding windows as (n, 4): left, top, right, bottom."""
        _, first, _, (low, high) = self.blocks
        box = np.concatenate([np.minimum.reduceat(low, first, 1), np.maximum.reduceat(high, first, 1)])
        return box.T * float(self.stride)

    @cached_property
    def centre(self) -> Floats:
        """Centres of the visible pixels as (n, 2)."""
        _, first, _, (low, high) = self.blocks
        return (np.add.reduceat((low + high) * self._cells, first, 1) * (self.stride**3 / 2 / self.area)).T

    def mean(self, values: NDArray[np.floating]) -> Floats:
        """Each object's mean of a coarse map that covers the frame, read down the middle of its blocks."""
        _, _, owner, ((left, top), (right, bottom)) = self.blocks
        rows, columns = self.cells.shape
        height, width = values.shape
        sums = np.zeros((rows + 1, width))
        values.take(np.arange(rows) * height // rows, 0).cumsum(0, out=sums[1:])
        middle = (left + right) // 2 * width // columns
        under = (sums[bottom, middle] - sums[top, middle]) * (right - left)
        return np.bincount(owner, under, len(self.ids)) * self.stride**2 / self.area

    def weigh(self, across: Floats, down: Floats) -> Floats:
        """Each object's sum of the weight `across[column] * down[row]` over its cells."""
        _, _, owner, (low, high) = self.blocks
        xs, ys = np.append(0, across).cumsum(), np.append(0, down).cumsum()
        each = (xs[high[0]] - xs[low[0]]) * (ys[high[1]] - ys[low[1]])
        return np.bincount(owner, each, len(self.ids)).astype(float, copy=False)

    @cached_property
    def _cells(self) -> Indices:
        sides = self.blocks.edges[1] - self.blocks.edges[0]
        return sides[0] * sides[1]

    @cached_property
    def blocks(self) -> Blocks:
        cells = np.ascontiguousarray(self.cells)
        columns = cells.shape[1]

        # The horizontal runs of objects, by id and then from the top left.
        bounds = run_edges(cells)
        ids = cells.ravel().take(bounds[:-1])
        runs = _by_id(ids)
        ids = ids.take(runs)
        starts = bounds.take(runs)
        lengths = bounds[1:].take(runs) - starts

        # A run that lies exactly under the one before it goes on with that one's block.
        begins_object = np.ones(len(ids) + 1, bool)
        begins_object[1:-1] = ids[1:] != ids[:-1]
        begins_block = begins_object.copy()
        begins_block[1:-1] |= (starts[1:] - starts[:-1] != columns) | (lengths[1:] != lengths[:-1])
        block_bounds = begins_block.nonzero()[0]
        tops = block_bounds[:-1]  # each block's first run

        top, left = np.divmod(starts.take(tops), columns)
        edges = np.array([[left, top], [left + lengths.take(tops), top + block_bounds[1:] - tops]])
        is_first = begins_object.take(tops)
        first = is_first.nonzero()[0]
        return Blocks(ids.take(tops.take(first)), first, is_first.cumsum() - 1, edges)


def _by_id(ids: Ids) -> Indices:
    """The places of those that are not 0, sorted stably by id.

    It is a radix sort, low half first: NumPy's stable sort is linear for 16 bits, and slow for 32.
    """
    places = ids.nonzero()[0]
    places = places.take(ids.take(places).astype(np.uint16).argsort(kind="stable"))
    high = ids.take(places) >> 16
    if len(high) and high.min() != high.max():
        places = places.take(high.astype(np.uint16).argsort(kind="stable"))
    return places


@lru_cache(8)
def _no_cells(shape: tuple[int, ...]) -> Ids:
    """Zeros that take no memory."""
    return np.broadcast_to(np.uint32(0), shape)
