"""What a client has said is on its screen."""

import struct
from typing import Any

import numpy as np

from gazeplug.core.errors import InputError
from gazeplug.core.grid import MAX_ID, IdGrid, grid_stride
from gazeplug.core.lazy_ids import IdOf, LazyIds, grid_pixels
from gazeplug.shapes import Shapes

MAX_EDGES = 20_000
"""In a frame. A rectangle or a circle counts as 4, a box as 12, and a polygon as four for each corner."""
MAX_KEY = 256
_COVER = object()  # the key of shapes that only hide
_HEADER = struct.Struct("<4sII")


class Scene(LazyIds):
    """Shapes over an id buffer of any size. Each stays until it is replaced.

    Attributes:
        thumbnail: the latest picture.
        hidden: whether it counts as empty for now.
    """

    stretches_frame = True
    hidden = False

    def __init__(self) -> None:
        self.thumbnail: np.ndarray | None = None
        self._shapes = Shapes()
        self._has_shapes = False
        self._ids = np.zeros((0, 0), np.uint32)

    def set_shapes(self, rows: object, rects: object) -> None:
        """A bad row is left out, and raises once the others stand. If all are bad, nothing changes."""
        rows, rects = _rows("shapes", rows), _rows("rects", rects)
        polygons = (row[1] for row in rows if len(row) == 2 and isinstance(row[1], list))
        boxes = sum(len(row) == 4 and isinstance(row[1], list) for row in rows)
        if 4 * (len(rows) + len(rects)) + 8 * boxes + 2 * sum(map(len, polygons)) > MAX_EDGES:
            raise InputError(
                f"There are too many shapes. The limit is that of {MAX_EDGES // 4:,} rectangles."
            )
        shapes = Shapes()
        faults = [(row[0], fault) for row in rows if (fault := _add(shapes, row))]
        try:
            shapes.rects([_or_cover(row[0]) for row in rects], [row[1:] for row in rects])
        except InputError:
            faults += [(row[0], fault) for row in rects if (fault := _add(shapes, row, only_rects=True))]
        if not faults or len(faults) < len(rows) + len(rects):
            self._shapes = shapes
            self._has_shapes = bool(rows or rects)
        if faults:
            raise BadObjects(faults)

    @property
    def is_empty(self) -> bool:
        return not (self._has_shapes or self._ids.size)

    def set_buffer(self, message: bytes) -> None:
        """Take in a binary message."""
        kind, width, height = _HEADER.unpack(message[: _HEADER.size].ljust(_HEADER.size))
        if kind not in (b"RGBA", b"IDS4") or len(message) != _HEADER.size + 4 * width * height:
            raise InputError(
                'A binary message is "RGBA" or "IDS4", the width, the height, and 4 bytes a pixel.'
            )
        pixels = np.frombuffer(message, np.uint8, offset=_HEADER.size).reshape(height, width, 4)
        if kind == b"IDS4":
            self._ids = pixels.view("<u4")[..., 0]
        else:
            self.thumbnail = pixels if pixels.size else None

    def grid(self, size: tuple[int, int], id_of: IdOf) -> IdGrid:
        if self.hidden:
            return Shapes().grid(size, id_of)
        if not self._ids.size:
            return self._shapes.grid(size, lambda key: 0 if key is _COVER else id_of(key))
        over = self._shapes.grid(size, lambda key: MAX_ID if key is _COVER else id_of(key)).cells
        columns, rows = (
            (2 * np.array(pixels) + 1) * count // (2 * length)
            for pixels, count, length in zip(grid_pixels(size), self._ids.shape[::-1], size, strict=True)
        )
        cells = np.where(over > 0, over, self._ids.take(rows, 0).take(columns, 1))
        cells[over == MAX_ID] = 0
        return IdGrid(cells, grid_stride(size))


class BadObjects(InputError):
    """Some objects of a message could not be taken. `faults` has each one's key and why."""

    def __init__(self, faults: list[tuple[Any, str]]) -> None:
        key, why = faults[0]
        more = f" {len(faults) - 1} more were refused too." if len(faults) > 1 else ""
        super().__init__(f"{key!r:.80}: {why}{more}")
        self.keys = [key for key, _ in faults[:100] if type(key) in (str, int)]


def _add(shapes: Shapes, row: list[Any], only_rects: bool = False) -> str | None:
    """Gives the reason if the row is not valid."""
    try:
        key = _or_cover(row[0])
        match row[1:]:
            case [x, y, width, height]:
                shapes.rect(key, x, y, width, height)
            case _ if only_rects:
                return "A rectangle is [key, x, y, width, height]."
            case [list(points)] if len(points) % 2 == 0:
                shapes.polygon(key, zip(points[::2], points[1::2], strict=True))
            case [list(low), list(high), matrix]:
                shapes.box(key, low, high, matrix)
            case [x, y, radius]:
                shapes.circle(key, x, y, radius)
            case _:
                return "The shape is no rectangle, circle, polygon or box."
    except (InputError, OverflowError) as error:
        return str(error)
    return None


def _or_cover(key: Any) -> object:
    return checked_key(key) or _COVER


def checked_key(key: Any) -> str | int | None:
    if key is None or (type(key) is str and len(key) <= MAX_KEY):
        return key
    if type(key) in (int, float) and 0 <= key <= MAX_ID and key == int(key):  # some JSON has only floats
        return int(key)
    raise InputError(f"A key is {key!r:.80}; it must be a name of up to {MAX_KEY} letters, an id, or null.")


def _rows(name: str, rows: object) -> list[list[Any]]:
    if not (isinstance(rows, list) and all(type(row) is list and row for row in rows)):
        raise InputError(f"{name} must be a list of lists, each of which starts with a key.")
    return rows
