"""The table of raw properties that rules and maps read, for one frame or for many."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gazeplug.core.errors import InputError, pair
from gazeplug.core.grid import Ids, Indices
from gazeplug.core.objects import Objects, checked_column, checked_ids, numbers
from gazeplug.core.view import SceneView
from gazeplug.importance.measures import MEASURED, Column, Measures, ViewMeasures

_GIVEN = ("pixelCoverage", "saliency", "screen_velocity")

Names = tuple[frozenset[str], frozenset[str]]


@dataclass(frozen=True, eq=False)
class Features:
    """A row for each visible object of each frame. Every array but `starts` has shape (rows,).

    Attributes:
        starts: the first row of each frame, and then the number of rows. A frame may have none.
        kind: each object's place in `kinds`, the distinct sets of tags.
        foreground: false for background and removed objects.
        columns: numbers by the names that rules use: those in `MEASURED`, the game's properties, and
            the player's as `Player.name`. NaN where an object has no value.
    """

    starts: Indices
    ids: Ids
    kind: NDArray[np.int32]
    kinds: tuple[frozenset[str], ...]
    foreground: NDArray[np.bool_]
    columns: Mapping[str, Column]

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def names(self) -> Names:
        """The tags, and the names of the numbers."""
        return frozenset().union(*self.kinds), frozenset(self.columns)

    @classmethod
    def of(cls, view: SceneView) -> "Features":
        """One frame, with a row for each of `view.grid.ids`."""
        ids, objects = view.grid.ids, view.objects
        kind = objects.kind.take(view.rows)
        return cls(np.array([0, len(ids)]), ids, kind, objects.kinds, view.foreground, ViewMeasures(view))

    @classmethod
    def of_boxes(
        cls,
        objects: Objects,
        ids: ArrayLike,
        boxes: ArrayLike,
        size: tuple[int, int],
        player: Mapping[str, float] | None = None,
        **measured: ArrayLike,
    ) -> "Features":
        """One frame from an engine's own list of visible objects; see `ImportanceMap.score_visible`."""
        if not isinstance(objects, Objects):
            raise InputError(f"objects is {objects!r}; pass hook.objects, or a gazeplug.Objects of your own.")
        visible, frame, table = checked_ids(ids), pair("size", size, 1), objects.table()
        rows, edges = table.rows(visible), _boxes(boxes, len(visible), frame)
        columns = Measures(frame, lambda: edges, table, rows, numbers("player", player))
        for name, values in measured.items():
            if name not in _GIVEN:
                raise InputError(f"{name!r} cannot be given beside the boxes; only {', '.join(_GIVEN)} can.")
            column = np.full(len(visible), checked_column(name, values, len(visible)), float)
            if not (fine := (column >= 0) & (column < 1e6)).all():
                raise InputError(f"{name} holds {column[fine.argmin()]}; it must be a number, 0 or more.")
            columns.known[name] = column.astype(np.float32)
        on_screen = (edges[:, 2] > edges[:, 0]) & (edges[:, 3] > edges[:, 1])
        foreground = table.focusable(visible) & on_screen
        return cls(np.array([0, len(visible)]), visible, table.kind[rows], table.kinds, foreground, columns)

    @classmethod
    def concatenate(cls, parts: Iterable["Features"]) -> "Features":
        """All frames of `parts`, in order. Given a generator, it keeps no part's view alive."""
        starts, ids, kind, foreground = [np.zeros(1, np.intp)], [], [], []
        places: dict[frozenset[str], int] = {frozenset(): 0}
        pieces: dict[str, list[tuple[int, Column]]] = {name: [] for name in MEASURED}
        kinds, renumbered, rows = None, np.zeros(0, np.int32), 0
        for part in parts:
            if part.kinds is not kinds:
                kinds = part.kinds
                renumbered = np.array([places.setdefault(tags, len(places)) for tags in kinds], np.int32)
            starts.append(part.starts[1:] + rows)
            ids.append(part.ids)
            kind.append(renumbered.take(part.kind))
            foreground.append(part.foreground)
            for name, column in part.columns.items():
                pieces.setdefault(name, []).append((rows, column))
            rows += len(part)
        columns: dict[str, Column] = {}
        for name in list(pieces):
            columns[name] = np.full(rows, np.nan, "f4" if name in MEASURED else "f8")
            for start, column in pieces.pop(name):
                columns[name][start : start + len(column)] = column
        return cls(
            np.concatenate(starts),
            np.concatenate([np.zeros(0, np.uint32), *ids]),
            np.concatenate([np.zeros(0, np.int32), *kind]),
            tuple(places),
            np.concatenate([np.zeros(0, bool), *foreground]),
            columns,
        )

    def frames(self) -> Indices:
        """The frame of each row."""
        return np.arange(len(self.starts) - 1).repeat(np.diff(self.starts))

    def find(self, frames: Indices, ids: Ids) -> Indices:
        """The row of each id in its frame, or -1. A frame's ids must be in rising order, as a view's are."""
        keys = np.append(self.frames() << 32 | self.ids, np.iinfo(np.int64).max)
        wanted = frames << 32 | ids
        rows = keys.searchsorted(wanted)
        return np.where(keys[rows] == wanted, rows, -1)

    def rows(self, frames: Indices) -> tuple[Indices, Indices]:
        """The rows of `frames`, one frame after another, and where each frame starts among them."""
        counts = np.diff(self.starts)[frames]
        starts = np.concatenate([[0], counts.cumsum()])
        return np.arange(starts[-1]) + (self.starts[frames] - starts[:-1]).repeat(counts), starts


def _boxes(boxes: ArrayLike, count: int, size: tuple[float, float]) -> NDArray[np.float64]:
    try:
        edges = np.asarray(boxes, np.float64)
    except (TypeError, ValueError):
        edges = np.full(1, np.nan)
    if (edges.shape != (count, 4) and (count or edges.size)) or np.isnan(edges).any():
        raise InputError(f"boxes must be {count} rows of four numbers: left, top, right, bottom in pixels.")
    return np.minimum(np.maximum(edges.reshape(count, 4), 0), size * 2)
