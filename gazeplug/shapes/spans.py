"""Scanline rasterisation of flat shapes, all at once. A cell is covered if its pixel's centre is."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gazeplug.core.grid import Floats, Indices

_CELLS_AT_ONCE = 1 << 14  # small enough for the processor's cache


class Lattice(NamedTuple):
    """The frame's pixel columns and rows that are sampled."""

    xs: range
    ys: range

    def columns(self, x: Floats) -> Indices:
        """The first column at or right of each `x`."""
        return _first(self.xs, x)

    def first_rows(self, y: Floats) -> Indices:
        """The first row at or below each `y`."""
        return _first(self.ys, y)

    def rows(self, top: Floats, bottom: Floats) -> tuple[Indices, Indices]:
        """Every row from each `top` to its `bottom`: which interval it belongs to, and the row."""
        first = self.first_rows(top)
        return expand(first, self.first_rows(bottom) - first)

    def y(self, rows: Indices) -> Floats:
        return rows * float(self.ys.step) + (self.ys.start + 0.5)


class Spans(NamedTuple):
    """Horizontal runs of cells, from column `left` up to `right`, each with its shape's number."""

    shape: Indices
    row: Indices
    left: Indices
    right: Indices


def expand(first: Indices, counts: Indices) -> tuple[Indices, Indices]:
    """For ranges of `counts` integers from `first`: each integer's range, and the integer."""
    owner = np.arange(len(counts)).repeat(counts)
    return owner, np.arange(len(owner)) + (first + counts - counts.cumsum()).take(owner)


def each_cell(left: Indices, length: Indices) -> Iterator[tuple[Indices, Indices]]:
    """Every cell of some spans, in batches: which span it is in, and its column."""
    ends = length.cumsum().searchsorted(np.arange(_CELLS_AT_ONCE, length.sum(), _CELLS_AT_ONCE))
    for begin, end in zip([0, *ends], [*ends, len(length)], strict=True):
        span, column = expand(left[begin:end], length[begin:end])
        yield span + begin, column


def of_rects(lattice: Lattice, rects: Floats) -> Spans:
    """`rects` has rows of number, x, y, width and height."""
    number, x, y, width, height = rects.T
    left, right = lattice.columns(x), lattice.columns(x + width)
    owner, row = lattice.rows(y, y + height * (left < right))
    return Spans(number.astype(np.intp).take(owner), row, left.take(owner), right.take(owner))


def of_circles(lattice: Lattice, circles: Floats) -> Spans:
    """`circles` has rows of number, x, y and radius."""
    number, x, y, radius = circles.T
    inside = lattice.columns(x - radius) < lattice.columns(x + radius)
    owner, row = lattice.rows(y - radius, np.where(inside, y + radius, y - radius))
    half = np.sqrt(np.maximum(radius.take(owner) ** 2 - (lattice.y(row) - y.take(owner)) ** 2, 0))
    x = x.take(owner)
    left, right = lattice.columns(x - half), lattice.columns(x + half)
    return Spans(number.astype(np.intp).take(owner), row, left, right)


def of_polygons(lattice: Lattice, numbers: Indices, counts: Indices, corners: Floats) -> Spans:
    """Each polygon has `counts` rows of `corners`. A row's crossings with its edges pair up into spans."""
    x0, y0 = corners.T
    following = np.arange(1, len(x0) + 1)
    following[counts.cumsum() - 1] -= counts
    x1, y1 = x0.take(following), y0.take(following)
    edge, row = lattice.rows(np.minimum(y0, y1), np.maximum(y0, y1))
    along = (lattice.y(row) - y0.take(edge)) / (y1 - y0).take(edge)
    column = lattice.columns(x0.take(edge) + along * (x1 - x0).take(edge))
    shape = np.repeat(numbers, counts).take(edge)
    crossings = np.sort(shape << 32 | row << 16 | column)
    left, right = crossings[::2], crossings[1::2]
    return Spans(left >> 32, left >> 16 & 0xFFFF, left & 0xFFFF, right & 0xFFFF)


def paint(lattice: Lattice, spans: Spans, highest: int) -> np.ndarray:
    """The highest shape number in each cell, as (rows, columns). `highest` bounds the numbers.

    This is a sparse table run backwards, so overlap costs nothing. A span is the union of two blocks whose
    length is a power of two. Each block is noted at its first cell and then split in halves, longest first.
    """
    rows, columns = len(lattice.ys), len(lattice.xs)
    cells = np.zeros(rows * columns, np.min_scalar_type(highest))
    length = spans.right - spans.left
    start, shape = spans.row * columns + spans.left, spans.shape.astype(cells.dtype)
    for level in reversed(range(int(length.max(initial=0)).bit_length())):
        block = 1 << level
        chosen = (length >> level == 1).nonzero()[0]
        first, value = start.take(chosen), shape.take(chosen)
        np.maximum.at(cells, first, value)
        np.maximum.at(cells, first + length.take(chosen) - block, value)
        if half := block // 2:
            cells[half:] = np.maximum(cells[half:], cells[:-half])
    return cells.reshape(rows, columns)


def _first(pixels: range, place: Floats) -> Indices:
    steps = np.ceil((place - (pixels.start + 0.5)) / pixels.step)
    return np.minimum(np.maximum(steps, 0), len(pixels)).astype(np.intp)
