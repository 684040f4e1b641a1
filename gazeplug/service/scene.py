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
_HEADER = struct.Struct("<4sII")


class Scene(LazyIds):
    """Shapes over an id buffer of any size. Each stays until it is replaced.

    Attributes:
        thumbnail: the latest picture.
        hidden: whether it counts as empty for now.
    """

    stretches_frame, hidden = True, False

    def __init__(self) -> None:
        self.thumbnail: np.ndarray | None = None
        self._shapes, self._ids = Shapes(), np.zeros((0, 0), np.uint32)

    def set_shapes(self, rows: object, rects: object) -> None:
        """Nothing changes unless all are valid."""
        rows, rects, shapes = _rows("shapes", rows), _rows("rects", rects), Shapes()
        polygons = (row[1] for row in rows if len(row) == 2 and isinstance(row[1], list))
        boxes = sum(len(row) == 4 and isinstance(row[1], list) for row in rows)
        if 4 * (len(rows) + len(rects)) + 8 * boxes + 2 * sum(map(len, polygons)) > MAX_EDGES:
            raise InputError(
                f"There are too many shapes. The limit is that of {MAX_EDGES // 4:,} rectangles."
            )
        for key, *values in rows:
            match values:
                case [list(points)] if len(points) % 2 == 0:
                    shapes.polygon(checked_key(key), zip(points[::2], points[1::2], strict=True))
                case [list(low), list(high), matrix]:
                    shapes.box(checked_key(key), low, high, matrix)
                case [x, y, radius]:
                    shapes.circle(checked_key(key), x, y, radius)
                case [x, y, width, height]:
                    shapes.rect(checked_key(key), x, y, width, height)
                case _:
                    raise InputError(f"The shape for {key!r:.80} is no rectangle, circle, polygon or box.")
        shapes.rects([checked_key(row[0]) for row in rects], [row[1:] for row in rects])
        self._shapes = shapes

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
        grid = (Shapes() if self.hidden else self._shapes).grid(size, id_of)
        if self.hidden or not self._ids.size:
            return grid
        columns, rows = (
            (2 * np.array(pixels) + 1) * count // (2 * length)
            for pixels, count, length in zip(grid_pixels(size), self._ids.shape[::-1], size, strict=True)
        )
        under = self._ids.take(rows, 0).take(columns, 1)
        return IdGrid(np.where(grid.cells > 0, grid.cells, under), grid_stride(size))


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
