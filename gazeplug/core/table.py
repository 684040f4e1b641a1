"""What the game has said of its objects, at one moment."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.grid import Floats, Ids, Indices, find


def own_id(id: int | None) -> int | None:
    return id


@dataclass(frozen=True, eq=False)
class ObjectTable:
    """Immutable columns with a row for each of `ids`, which are in rising order.

    Every column has one more row at its end, for ids that were never added. `rows` gives -1 for
    those, so `table.background[table.rows(ids)]` needs no special case. A column that has not changed
    is the same array in the next table.

    Attributes:
        kind: each object's place in `kinds`, the distinct sets of tags. Kind 0 has none.
        properties: a column for each name, NaN where an object has no value.
        dwell: seconds until the dwell event; NaN for the hook's default.
        repeat: seconds between further dwell events; NaN or infinite for none.
        certainty: the evidence that a dwell event needs; NaN for the hook's default.
        wakes: whether it takes presses while the player rests.
        serial: differs between two objects that had the same id.
        reused: whether the object took over the id of a removed one.
        removed: ids that were removed and not added again, in rising order.
        target, known: give the thing that an id stands for, and the id of a thing that has one.
    """

    ids: Ids = field(default_factory=lambda: np.zeros(0, np.uint32))
    kind: NDArray[np.int32] = field(default_factory=lambda: np.zeros(1, np.int32))
    kinds: tuple[frozenset[str], ...] = (frozenset(),)
    background: NDArray[np.bool_] = field(default_factory=lambda: np.zeros(1, bool))
    properties: Mapping[str, Floats] = field(default_factory=dict)
    dwell: Floats = field(default_factory=lambda: np.full(1, np.nan))
    serial: NDArray[np.int64] = field(default_factory=lambda: np.zeros(1, np.int64))
    reused: NDArray[np.bool_] = field(default_factory=lambda: np.zeros(1, bool))
    removed: Ids = field(default_factory=lambda: np.zeros(0, np.uint32))
    repeat: Floats = field(default_factory=lambda: np.full(1, np.nan))
    certainty: Floats = field(default_factory=lambda: np.full(1, np.nan))
    wakes: NDArray[np.bool_] = field(default_factory=lambda: np.zeros(1, bool))
    target: Callable[[int | None], object] = own_id
    known: Callable[[object], int | None] = lambda _: None

    def rows(self, ids: Ids) -> Indices:
        """The row of each id."""
        return find(self.ids, ids)

    def row(self, id: int) -> int:
        """The row of one id."""
        return _place(self.ids, id)

    def for_frame(self, then: "ObjectTable") -> "ObjectTable":
        """This table for a frame drawn with `then`, in which an id reused since shows the removed object."""
        if self.serial is then.serial or not len(rows := self.reused.nonzero()[0]):
            return self
        ids = self.ids[rows]
        since = ids[self.serial[rows] != then.serial[then.rows(ids)]]
        return replace(self, removed=np.sort(np.append(self.removed, since))) if len(since) else self

    def focusable(self, ids: Ids, rows: Indices | None = None) -> NDArray[np.bool_]:
        """Which of `ids` can be `focus.object`: not 0, not background, not removed. Pass `rows` if known."""
        allowed = (ids != 0) > self.background.take(self.rows(ids) if rows is None else rows)
        return allowed & (find(self.removed, ids) < 0) if len(self.removed) else allowed

    def can_focus(self, id: int) -> bool:
        """`focusable` for one id, at a tenth of the cost."""
        return id != 0 and not self.background[self.row(id)] and not self.is_removed(id)

    def serial_of(self, id: int) -> int:
        return self.serial.item(self.row(id))

    def is_still(self, id: int, serial: int) -> bool:
        """Whether `id` can be focused, and is the object that had `serial`."""
        return self.can_focus(id) and self.serial_of(id) == serial

    def is_removed(self, id: int) -> bool:
        return _place(self.removed, id) >= 0


def _place(sorted_ids: Ids, id: int) -> int:
    place = int(sorted_ids.searchsorted(np.uint32(id)))
    return place if place < len(sorted_ids) and sorted_ids.item(place) == id else -1
