"""The id grid, and the table of visible objects that follows from it."""

from functools import cached_property, lru_cache
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.errors import InputError

MAX_ID = 2**32 - 1
MAX_COLOUR_ID = 2**24 - 1

Ids = NDArray[np.uint32]
Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


@lru_cache(8)
def grid_stride(size: tuple[int, int]) -> int:
    """Frame pixels between the id grid's samples: 4 at 1080p, so that a 4 px target is always hit."""
    return max(-(-min(size) // 300), -(-max(size) // 1024), 1)


@lru_cache(8)
def grid_shape(size: tuple[int, int]) -> tuple[int, int]:
    """Rows and columns of a frame's id grid."""
    stride = grid_stride(size)
    rows, columns = (max(len(range(stride // 2, length, stride)), 1) for length in size[::-1])
    return rows, columns


def at_cells(image: NDArray[Any]) -> NDArray[Any]:
    """The pixels of a whole frame's image that its id grid samples, without a copy."""
    height, width = image.shape[:2]
    stride = grid_stride((width, height))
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


class _Runs(NamedTuple):
    """Horizontal runs in order of id, without those of id 0. `first` is each of `ids`' first run."""

    ids: Ids
    first: Indices
    row: Indices
    column: Indices
    length: Indices


class IdGrid:
    """An item buffer sampled at the centre of each square of `stride` pixels, top row first.

    The table's columns are computed when first read. All have one row for each of `ids`, and are in
    frame pixels. They come from the grid's horizontal runs, which are far fewer than its cells.
    """

    def __init__(self, cells: Ids, stride: int) -> None:
        self.cells = cells
        self.stride = stride

    @classmethod
    def sample(cls, item_buffer: NDArray[np.integer]) -> "IdGrid":
        """The grid of a whole item buffer: integers as (height, width), or `id_colour`s with a third axis."""
        height, width = item_buffer.shape[:2]
        stride, cells = grid_stride((width, height)), at_cells(item_buffer)
        if cells.ndim == 3:
            colours, cells = cells, np.zeros((*cells.shape[:2], 4), np.uint8)
            for channel in range(3):
                cells[..., channel] = colours[..., channel]
            return cls(cells.view("<u4")[..., 0].astype(np.uint32, copy=False), stride)
        cells = cells.copy()
        if not np.can_cast(cells.dtype, np.uint32):
            for id in (cells.min(), cells.max()):
                if not 0 <= id <= MAX_ID:
                    raise InputError(f"ids hold {id}; they must be from 0, for nothing, to {MAX_ID}.")
        return cls(cells.astype(np.uint32, copy=False), stride)

    def at(self, x: float, y: float) -> int:
        """The id at a point within the frame."""
        return value_at(self.cells, self.stride, x, y)

    def sampled(self, xs: Floats, ys: Floats) -> Ids:
        """The ids at every pairing of `xs` and `ys`, as (len(ys), len(xs))."""
        rows = self.cells.take((ys / self.stride).astype(np.intp), 0, mode="clip")
        return rows.take((xs / self.stride).astype(np.intp), 1, mode="clip")

    @cached_property
    def ids(self) -> Ids:
        """The visible ids in rising order, without 0."""
        return self._runs.ids

    @cached_property
    def area(self) -> Floats:
        """Visible pixels of each object."""
        return np.add.reduceat(self._runs.length, self._runs.first) * float(self.stride**2)

    @cached_property
    def box(self) -> Floats:
        """Bounding windows as (n, 4): left, top, right, bottom."""
        _, first, row, column, length = self._runs
        box = np.empty((4, len(first)))
        box[0] = np.minimum.reduceat(column, first)
        box[1] = row[first]
        box[2] = np.maximum.reduceat(column + length, first)
        box[3] = np.maximum.reduceat(row, first) + 1
        return box.T * self.stride

    @cached_property
    def centre(self) -> Floats:
        """Centres of the visible pixels as (n, 2)."""
        _, first, row, column, length = self._runs
        twice = np.empty((2, len(first)))
        twice[0] = np.add.reduceat((column + column + length) * length, first)
        twice[1] = np.add.reduceat((row + row + 1) * length, first)
        twice *= self.stride**3 / 2 / self.area
        return twice.T

    def mean(self, values: NDArray[np.floating]) -> Floats:
        """Each object's mean of a coarse map that covers the frame, read at the middle of its runs."""
        _, first, row, column, length = self._runs
        (rows, columns), (height, width) = self.cells.shape, values.shape
        under = values.ravel().take(row * height // rows * width + (column + length // 2) * width // columns)
        return np.add.reduceat(under * length, first) * self.stride**2 / self.area

    def weigh(self, across: Floats, down: Floats) -> Floats:
        """Each object's sum of the weight `across[column] * down[row]` over its cells."""
        _, first, row, column, length = self._runs
        total = np.zeros(len(across) + 1)
        across.cumsum(out=total[1:])
        return np.add.reduceat((total.take(column + length) - total.take(column)) * down.take(row), first)

    @cached_property
    def _runs(self) -> _Runs:
        edges = run_edges(self.cells)
        ids = self.cells.ravel().take(edges[:-1])
        order = (ids != 0).nonzero()[0]
        ids = ids.take(order)
        # A radix sort, low half first: NumPy's stable sort is linear for 16 bits, and slow for 32.
        for shift in (0, 16) if len(ids) and ids.min() >> 16 != ids.max() >> 16 else (0,):
            by_half = (ids >> shift).astype(np.uint16).argsort(kind="stable")
            ids, order = ids.take(by_half), order.take(by_half)
        new = np.empty(len(ids), bool)
        new[:1] = True
        np.not_equal(ids[1:], ids[:-1], out=new[1:])
        first, start, columns = new.nonzero()[0], edges.take(order), self.cells.shape[1]
        row = start // columns
        return _Runs(ids.take(first), first, row, start - row * columns, edges[1:].take(order) - start)
