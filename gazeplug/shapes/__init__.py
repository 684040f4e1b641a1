"""`Shapes`: ids without a render pass."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from math import isfinite
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gazeplug.core.errors import InputError, pair
from gazeplug.core.grid import Floats, IdGrid, grid_stride
from gazeplug.core.lazy_ids import IdOf, LazyIds, grid_pixels, ids_of
from gazeplug.shapes import boxes, spans

MAX_SHAPES, MAX_CORNERS = 200_000, 10_000
_EDGES_AT_ONCE = 8192  # which bounds the memory
_USUAL_FRAMES = ((1920, 1080), (2560, 1440), (3840, 2160))


class _Raster(NamedTuple):
    """For some `geometry`: the topmost shape's number in each cell, and whether each touches the grid."""

    geometry: object
    topmost: np.ndarray
    drawn: np.ndarray


class Shapes(LazyIds):
    """Where the game's objects are, passed to `GazeHook.update` as `ids`. Shapes stay until `clear`.

    Positions are frame pixels from the top left. A later shape covers an earlier one, and of two boxes the
    nearer covers the farther. A key is an id, or any object or name, which comes back as `focus.target`.
    With a key of 0 or None a shape only occludes. Several shapes may share a key.

    Args:
        size: the frame's width and height. Needed only without a frame and without a window to follow.
    """

    def __init__(self, size: tuple[int, int] | None = None) -> None:
        if size is not None:
            width, height = pair("size", size, 0, 16_384)
            self.size = int(width), int(height)
        self._assumed = _USUAL_FRAMES[0]
        self._raster: _Raster | None = None
        self._grid: tuple[np.ndarray, IdGrid] | None = None
        self.clear()

    def clear(self) -> None:
        """Remove all shapes, and let go of their keys."""
        self._keys: list[Any] = []
        # Each row starts with the shape's number, from 1. Flat lists are the cheapest to add to.
        self._rects: list[float] = []
        self._circles: list[float] = []
        self._rect_arrays: list[Floats] = []
        self._polygons: list[float] = []
        self._corners: list[float] = []
        self._boxes: list[float] = []
        self._matrices: list[Floats] = []
        self._rasterised: tuple[tuple[int, int], int] | None = None  # the frame's size, and the shapes' count

    def rect(self, key: Any, x: float, y: float, width: float, height: float) -> None:
        """Add a rectangle by its top left corner and size."""
        try:
            valid = width >= 0 <= height and isfinite(x + y + width + height)
        except (TypeError, ValueError):
            valid = False
        if not valid:
            raise _refusal("rect", key, (x, y, width, height), "finite numbers, with no negative size")
        self._keys.append(key)
        self._rects += (len(self._keys), x, y, width, height)

    def circle(self, key: Any, x: float, y: float, radius: float) -> None:
        """Add a circle by its centre and radius."""
        try:
            valid = radius >= 0 and isfinite(x + y + radius)
        except (TypeError, ValueError):
            valid = False
        if not valid:
            raise _refusal("circle", key, (x, y, radius), "finite numbers, with no negative radius")
        self._keys.append(key)
        self._circles += (len(self._keys), x, y, radius)

    def polygon(self, key: Any, points: Iterable[Sequence[float]]) -> None:
        """Add a polygon by its corners as (n, 2). It may be concave, and is filled by the even-odd rule."""
        corners: list[float] = []
        try:
            for x, y in points.tolist() if isinstance(points, np.ndarray) else points:
                corners += x, y
            valid = 6 <= len(corners) <= 2 * MAX_CORNERS and isfinite(sum(corners))
        except (TypeError, ValueError):
            valid = False
        if not valid:
            raise _refusal("polygon", key, points, f"3 to {MAX_CORNERS:,} points (x, y) of finite numbers")
        self._keys.append(key)
        self._polygons += (len(self._keys), len(corners) // 2)
        self._corners += corners

    def box(self, key: Any, low: Sequence[float], high: Sequence[float], matrix: ArrayLike) -> None:
        """Add 3D bounds by two opposite corners. `matrix` takes them to clip space, in GL's order."""
        try:
            (x0, y0, z0), (x1, y1, z1) = low, high
            valid = isfinite(x0 + y0 + z0 + x1 + y1 + z1)
        except (TypeError, ValueError):
            valid = False
        if not valid:
            raise _refusal("box", key, (low, high), "two corners (x, y, z) of finite numbers")
        # NumPy would take a PyGLM matrix row by row, where its own list is in GL's order.
        values = _floats(matrix.to_list() if hasattr(matrix, "to_list") else matrix).ravel()
        if len(values) != 16:
            raise _refusal("box", key, matrix, "a 4×4 matrix")
        self._keys.append(key)
        self._boxes += (len(self._keys), x0, y0, z0, x1, y1, z1)
        self._matrices.append(values)

    def rects(self, keys: Sequence[Any] | np.ndarray, array: ArrayLike) -> None:
        """Add many rectangles: one row of x, y, width and height for each key."""
        try:
            listed = keys.tolist() if isinstance(keys, np.ndarray) else keys
            listed = list(listed)
        except TypeError:
            raise InputError(f"keys is {keys!r}; it must be a list, with a key for each rectangle.") from None
        rows = _floats(array)
        if not listed and not rows.size:
            return
        if rows.shape != (len(listed), 4) or not isfinite(rows.sum()) or rows[:, 2:].min() < 0:
            raise InputError(
                f"rects was given {len(listed)} keys and an array of shape {rows.shape}; it needs a row of "
                "x, y, width and height for each key: finite numbers, with no negative size."
            )
        numbers = np.arange(len(listed)) + len(self._keys) + 1
        self._keys += listed
        self._rect_arrays.append(np.column_stack([numbers, rows]))

    def grid(self, size: tuple[int, int], id_of: IdOf) -> IdGrid:
        if len(self._keys) > MAX_SHAPES:
            raise InputError(
                f"There are {len(self._keys):,} shapes, and the limit is {MAX_SHAPES:,}. "
                "Call clear() before adding each frame's shapes."
            )
        if self._rasterised != (size, len(self._keys)):
            self._rasterised = size, len(self._keys)
            # Many games clear and add the same shapes in every frame.
            geometry = self._geometry(size)
            if self._raster is None or self._raster.geometry != geometry:
                self._raster = _Raster(geometry, *self._rasterise(size))
                self._grid = None
        assert self._raster
        _, topmost, drawn = self._raster
        # Keys are looked up every time, since an object that was removed and is drawn again gets a new id.
        ids = np.zeros(len(self._keys) + 1, np.uint32)
        ids[1:][drawn] = ids_of(compress(self._keys, drawn.tolist()), id_of)
        if self._grid is None or not np.array_equal(ids, self._grid[0]):
            self._grid = ids, IdGrid(ids.take(topmost), grid_stride(size))
        return self._grid[1]

    def _geometry(self, size: tuple[int, int]) -> object:
        """A copy of all that decides the raster, to compare."""
        lists = self._rects, self._circles, self._polygons, self._corners, self._boxes
        arrays = self._rect_arrays, self._matrices
        return (
            size,
            [each.copy() for each in lists],
            [b"".join(map(np.ndarray.tobytes, each)) for each in arrays],
        )

    def _rasterise(self, size: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
        """The number of the topmost shape in each cell, and whether each shape touches the grid."""
        lattice = spans.Lattice(*grid_pixels(size))
        topmost, drawn = np.zeros((1, 1), np.uint8), np.zeros(len(self._keys) + 1, bool)
        for batch in self._batches(lattice):
            painted = spans.paint(lattice, batch, len(self._keys))
            topmost, drawn[batch.shape] = np.maximum(topmost, painted) if topmost.any() else painted, True
            if topmost.all():  # what is left lies under these
                break
        if self._boxes:
            matrices = np.concatenate(self._matrices).reshape(-1, 4, 4)
            nearest = boxes.paint(lattice, _table(self._boxes, 7), matrices, size)
            drawn[nearest] = True
            topmost = np.maximum(topmost, nearest)
        return topmost, drawn[1:]

    def _batches(self, lattice: spans.Lattice) -> Iterator[spans.Spans]:
        """The flat shapes, the latest first."""
        rects, circles, corners = self._all_rects(), _table(self._circles, 4), _table(self._corners, 2)
        numbers, counts = _table(self._polygons, 2).astype(np.intp).T
        edges = np.ones(len(self._keys) + 1, np.intp)
        edges[numbers] = counts
        batch_of = edges.cumsum() // _EDGES_AT_ONCE
        for batch in range(batch_of[-1], -1, -1):
            chosen = batch_of == batch
            flat = [spans.of_rects(lattice, rects.compress(chosen.take(rects[:, 0].astype(np.intp)), 0))]
            if len(circles):
                flat.append(
                    spans.of_circles(lattice, circles.compress(chosen.take(circles[:, 0].astype(np.intp)), 0))
                )
            if (kept := chosen.take(numbers)).any():
                own = corners.compress(kept.repeat(counts), 0)
                flat.append(spans.of_polygons(lattice, numbers[kept], counts[kept], own))
            yield spans.Spans(*map(np.concatenate, zip(*flat, strict=True)))

    def _all_rects(self) -> Floats:
        return np.concatenate([_table(self._rects, 5), *self._rect_arrays])

    def _assumed_size(self) -> tuple[int, int]:
        """The smallest usual frame that has held every flat shape's centre so far."""
        if self._assumed != _USUAL_FRAMES[-1] and self._rasterised is None:
            rects = self._all_rects()
            centres = [rects[:, 1:3] + rects[:, 3:] / 2, _table(self._circles, 4)[:, 1:3]]
            points = np.concatenate([*centres, _table(self._corners, 2)])
            extent = points[(points < _USUAL_FRAMES[-1]).all(1)].max(0, initial=0)
            self._assumed = max(self._assumed, next(size for size in _USUAL_FRAMES if (extent < size).all()))
        return self._assumed


def _table(values: list[float], columns: int) -> Floats:
    return np.fromiter(values, float, len(values)).reshape(-1, columns)


def _floats(values: ArrayLike) -> Floats:
    """A copy, since a game may reuse its array. What is not numbers comes back as NaN, to be refused."""
    try:
        return np.array(values, float)
    except (TypeError, ValueError):
        return np.full(1, np.nan)


def _refusal(kind: str, key: object, given: object, rule: str) -> InputError:
    return InputError(f"The {kind} for {key!r} was given {given!r:.200}; it needs {rule}.")
