"""Turns a `SceneView` into blobs.

The table of visible objects is stored beside the ids that it follows from, because analysis reads
it for every view and the ids only around the gaze.
"""

import io
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gazeplug.core.grid import IdGrid, Ids, find, run_edges
from gazeplug.core.view import SceneView
from gazeplug.recording.format import SETTINGS, deflate

SALIENCY_CELLS = 64 * 64
# Foliage or dithering would burst the file's budget, so a grid with more runs than this is thinned.
_MOST_RUNS, _RUNS_AN_OBJECT = 8000, 60

WHOLES = 9  # id, tags, flags, serial, cells, box
REALS = 5  # centre, screen velocity, saliency
BACKGROUND, REMOVED = 1, 2


def pack_objects(view: SceneView, kinds: NDArray[np.int32]) -> bytes:
    """The player's and the visible objects' properties. `kinds` numbers each of `view.objects.kinds`."""
    grid, table, rows = view.grid, view.objects, view.rows
    flags = table.background[rows] * BACKGROUND + (find(table.removed, grid.ids) >= 0) * REMOVED
    measures = (grid.area / grid.stride**2, *grid.box.T / grid.stride)
    wholes = np.array(
        [grid.ids, kinds[table.kind[rows]], flags, table.serial[rows] % 2**32, *measures], "<u4"
    )
    reals = np.array([*grid.centre.T, *view.screen_velocity.T, view.object_saliency], "<f4")
    header = np.array([len(rows), grid.stride, *grid.cells.shape], "<u4")
    player = np.array(list(view.player.values()), "<f8")
    columns = [*table.properties.values(), *(getattr(table, name) for name in SETTINGS)]
    properties = np.array([column[rows] for column in columns], "<f8")
    return deflate(header, player, _planes(properties), _planes(wholes), _planes(reals))


def pack_ids(grid: IdGrid, step: int = 1) -> bytes:
    """The runs of every `step`th row and column: their lengths, then their places in `grid.ids` from 1."""
    cells = grid.cells[::step, ::step]
    edges = run_edges(cells)
    if len(edges) > max(_MOST_RUNS, _RUNS_AN_OBJECT * len(grid.ids)):
        return pack_ids(grid, step + 1)
    places = grid.ids.searchsorted(cells.ravel().take(edges[:-1]), "right")
    return deflate(np.array([step], "<u4"), _planes(np.array([np.diff(edges), places], run_type(grid.ids))))


def pack_saliency(saliency: NDArray[np.float32]) -> bytes:
    """A byte for each cell, as its difference from the one before."""
    if saliency.size > SALIENCY_CELLS:
        scale = math.sqrt(SALIENCY_CELLS / saliency.size)
        height, width = (max(int(length * scale + 1e-6), 1) for length in saliency.shape)
        saliency = np.asarray(Image.fromarray(saliency).resize((width, height), Image.Resampling.BOX))
    levels = (np.nan_to_num(saliency).clip(0, 1) * 255 + 0.5).astype(np.uint8).ravel()
    return deflate(np.array(saliency.shape, "<u4"), np.diff(levels, prepend=np.uint8(0)))


def pack_picture(picture: NDArray[np.uint8]) -> bytes:
    file = io.BytesIO()
    Image.fromarray(picture[..., :3]).save(file, "JPEG", quality=80)
    return file.getvalue()


def run_type(ids: Ids) -> str:
    return "<u2" if len(ids) < 2**16 else "<u4"


def _planes(rows: NDArray[Any]) -> NDArray[np.uint8]:
    """Each row with its first bytes together, then its second and so on, which zlib packs far better."""
    return rows.view(np.uint8).reshape(*rows.shape, rows.itemsize).swapaxes(1, 2)
