"""Turns the blobs of `packing` into a `SceneView` again. Damage raises a `ValueError` or the like."""

import io
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gazeplug.core.grid import Blocks, Floats, IdGrid, Ids, Indices
from gazeplug.core.screen import Layout
from gazeplug.core.table import ObjectTable
from gazeplug.core.view import SceneView
from gazeplug.recording.format import LARGEST_BLOB, SETTINGS, inflate
from gazeplug.recording.packing import BACKGROUND, REALS, REMOVED, WHOLES, run_type

Guard = Callable[[], AbstractContextManager[Any]]
"""Names the file in an error that comes to light after the view was handed out."""
_FLAT = np.zeros((1, 1), np.float32)


class Terms(NamedTuple):
    """What a view's row refers to by number."""

    layout: Layout
    properties: Sequence[str]
    player: Sequence[str]
    kinds: tuple[frozenset[str], ...]
    settings: Sequence[str]


class _Table(NamedTuple):
    stride: int
    shape: tuple[int, int]
    player: dict[str, float]
    properties: Floats
    wholes: NDArray[np.uint32]
    reals: Floats


class StoredGrid(IdGrid):
    """An `IdGrid` whose table was measured in play, and whose cells are unpacked only if they are read."""

    def __init__(self, table: _Table, runs: bytes, guard: Guard) -> None:
        self.table, self.stride, self.shape = table, table.stride, table.shape
        self.ids, self.centre = table.wholes[0], table.reals[:2].T
        self.area = table.wholes[4].astype(np.float64) * self.stride**2
        self.box = table.wholes[5:].T.astype(np.float64) * self.stride
        self._blob, self._guard = runs, guard

    @cached_property
    def cells(self) -> Ids:  # type: ignore[override]
        rows, columns = map(np.arange, self.shape)
        return np.append(np.uint32(0), self.ids).take(self.places(columns, rows))

    @cached_property
    def blocks(self) -> Blocks:
        """A grid that was thinned for storage may lack some of `ids`."""
        found = IdGrid(self.cells, self.stride).blocks
        return found._replace(ids=self.ids, owner=self.ids.searchsorted(found.ids).take(found.owner))

    def sampled(self, xs: Floats, ys: Floats) -> Ids:
        columns, rows = (
            (each / self.stride).astype(np.intp).clip(0, n - 1)
            for each, n in zip((xs, ys), self.shape[::-1], strict=True)
        )
        return np.append(np.uint32(0), self.ids).take(self.places(columns, rows))

    def places(self, columns: Indices, rows: Indices) -> Indices:
        """The cells where rising `columns` and `rows` cross, each as its id's place in `ids` from 1.

        Nothing is 0, and a cell off the frame is -1.
        """
        places = np.full((len(rows), len(columns)), -1)
        down, across = (
            slice(*rows.searchsorted((0, self.shape[0]))),
            slice(*columns.searchsorted((0, self.shape[1]))),
        )
        if not places[down, across].size:
            return places
        with self._guard():
            data = inflate(self._blob)
            step = int.from_bytes(data[:4], "little")
            lengths, runs = _words(memoryview(data)[4:], (2, -1), run_type(self.ids))
            height, width = (-(-count // step) for count in self.shape)
            ends = lengths.cumsum(dtype=np.int64)
            if ends[-1] != height * width or runs.max() > len(self.ids):
                raise ValueError("the runs of ids do not fit their grid")
            rows, columns = rows[down] // step, columns[across] // step
            first, last = ends.searchsorted((rows[0] * width, (rows[-1] + 1) * width), "right")
            band = runs[first:last].repeat(lengths[first:last]).reshape(-1, width)
            places[down, across] = band.take(columns, 1).take(rows - rows[0], 0)
        return places


@dataclass(frozen=True, eq=False)
class StoredView(SceneView):
    """A view read from a recording. Its objects are the visible ones, in the order of `grid.ids`.

    Saliency and velocity of each object are those measured in play, on more than is stored, because a map
    must learn from the values that it will meet there.
    """

    grid: StoredGrid

    @cached_property
    def outline(self) -> SceneView:
        return self

    @cached_property
    def rows(self) -> Indices:
        return np.arange(len(self.grid.ids))

    @cached_property
    def foreground(self) -> NDArray[np.bool_]:
        return self.grid.table.wholes[2] == 0

    @cached_property
    def object_saliency(self) -> Floats:
        return self.grid.table.reals[4]

    @cached_property
    def screen_velocity(self) -> Floats:
        return self.grid.table.reals[2:4].T


def unpack_view(time: float, terms: Terms, blobs: Sequence[Any], guard: Guard) -> StoredView:
    """`blobs` are the objects, the ids, the saliency and the picture. The last two may be `None`."""
    table = _table(blobs[0], terms)
    return StoredView(
        time,
        terms.layout,
        _FLAT if blobs[2] is None else _saliency(blobs[2]),
        StoredGrid(table, blobs[1], guard),
        _objects(table, terms),
        table.player,
        picture=None if blobs[3] is None else _picture(blobs[3]),
    )


def _table(blob: bytes, terms: Terms) -> _Table:
    data = inflate(blob)
    count, stride, rows, columns = np.frombuffer(data, "<u4", 4).tolist()
    if not (stride and 0 < rows * columns <= LARGEST_BLOB // 4):
        raise ValueError(f"an id grid has {columns}×{rows} cells of {stride} pixels")
    player = dict(zip(terms.player, np.frombuffer(data, "<f8", len(terms.player), 16).tolist(), strict=True))
    numbers = len(terms.properties) + len(terms.settings)
    rest, split = memoryview(data)[16 + 8 * len(terms.player) :], 8 * numbers * count
    properties = _words(rest[:split], (numbers, count), "<f8")
    words = _words(rest[split:], (WHOLES + REALS, count), "<u4")
    return _Table(
        stride, (rows, columns), player, properties, words[:WHOLES], words[WHOLES:].view("<f4").astype(float)
    )


def _objects(table: _Table, terms: Terms) -> ObjectTable:
    ids = table.wholes[0]
    kind, flags, serial = described = np.zeros((3, len(ids) + 1), np.int64)
    described[:, :-1] = table.wholes[1:4]
    if kind.max() >= len(terms.kinds):
        raise ValueError("an object's tags are missing")
    columns = np.full((len(terms.properties) + len(SETTINGS), len(ids) + 1), np.nan)
    columns[: len(table.properties), :-1] = table.properties
    dwell, repeat, certainty = columns[len(terms.properties) :]
    background = (flags & BACKGROUND) > 0
    return ObjectTable(
        ids,
        kind.astype(np.int32),
        terms.kinds,
        background,
        dict(zip(terms.properties, columns, strict=False)),
        dwell=dwell,
        repeat=repeat,
        certainty=certainty,
        wakes=np.zeros_like(background),  # not stored, since a replay never rests
        serial=serial,
        reused=np.zeros_like(background),  # not stored
        removed=ids[flags[:-1] >= REMOVED],
    )


def _saliency(blob: bytes) -> NDArray[np.float32]:
    data = inflate(blob)
    levels = np.frombuffer(data, np.uint8, offset=8).cumsum(dtype=np.uint8)
    return levels.reshape(np.frombuffer(data, "<u4", 2)) * np.float32(1 / 255)


def _picture(blob: bytes) -> NDArray[np.uint8]:
    try:
        return np.asarray(Image.open(io.BytesIO(blob), formats=["JPEG"]).convert("RGB"))
    except (OSError, Image.DecompressionBombError) as error:
        raise ValueError("a picture cannot be decoded") from error


def _words(data: memoryview, shape: tuple[int, int], dtype: str) -> NDArray[Any]:
    """Undo `packing._planes`."""
    size = np.dtype(dtype).itemsize
    planes = np.frombuffer(data, np.uint8).reshape(shape[0], size, shape[1])
    words = np.empty((shape[0], planes.shape[2], size), np.uint8)
    for byte in range(size):  # several times faster than copying the transpose
        words[..., byte] = planes[:, byte]
    return words.view(dtype)[..., 0]
