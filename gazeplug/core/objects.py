"""The game's register of objects: `hook.objects`."""

import itertools
import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import Enum
from numbers import Integral, Real
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gazeplug.core.errors import InputError, number
from gazeplug.core.grid import MAX_ID, Ids, Indices, find
from gazeplug.core.table import ObjectTable
from gazeplug.core.things import Things

REMEMBERED_REMOVALS = 16_384
"""An id stays barred from focus until it is added again, or this many others have been removed."""
_COLUMNS = "serial", "reused", "background", "dwell", "repeat", "certainty", "wakes"  # set as they are given


class _Edit(NamedTuple):
    """Changes to one object; `None` leaves a column as it is. With a `serial`, the object is new."""

    serial: int | None
    reused: bool | None
    tags: frozenset[str] | None
    background: bool | None
    dwell: float | None
    repeat: float | None
    certainty: float | None
    wakes: bool | None
    properties: dict[str, float]


class Objects:
    """Tags and properties by id. An id that was never added is an object with no tags.

    Calls on single objects are only noted, and `table` applies them together, so each costs the same
    however many objects there are.
    """

    def __init__(self) -> None:
        self._things = Things()
        self._table = ObjectTable(target=self._things.target, known=self._things.known)
        self._edits: dict[int, _Edit | None] = {}  # None is a removal
        self._found: tuple[object, Ids, Indices] | None = None
        self._serials = itertools.count(1)
        self._removals = np.zeros(0, np.uint32)  # oldest first

    def add(
        self,
        id: object,
        tags: Iterable[str] = (),
        background: bool = False,
        properties: Mapping[str, float] | None = None,
        *,
        dwell: float | None = None,
        repeat: float | None = None,
        certainty: float | None = None,
        wakes: bool = False,
    ) -> None:
        """Describe a new object. If the id is in use, this is another object, and its dwell starts anew.

        Args:
            id: its value in the item buffer, from 1 to 2³² - 1; or a thing or a name, as in every method.
            tags: names that rule scripts test, such as "enemy".
            background: walls, floors and sky, which occlude but are never `focus.object`.
            properties: numbers or flags that rule scripts test, such as `velocity`.
            dwell: seconds until its dwell event, if not the hook's default.
            repeat: seconds between further dwell events while the visit lasts; none by default.
            certainty: the evidence that its dwell event needs, if not the hook's default.
            wakes: whether it takes presses while `hook.resting`.
        """
        edit = _edit(tags, background, properties, dwell, repeat, certainty, wakes)
        id = self._given(id)
        reused = self._edits[id] is None if id in self._edits else self._table.is_removed(id)
        self._edits[id] = edit._replace(serial=next(self._serials), reused=reused or None)

    def update(
        self,
        id: object,
        tags: Iterable[str] | None = None,
        background: bool | None = None,
        properties: Mapping[str, float] | None = None,
        *,
        dwell: float | None = None,
        repeat: float | None = None,
        certainty: float | None = None,
        wakes: bool | None = None,
    ) -> None:
        """Change what is given and keep the rest. `tags` replaces the tags; `properties` are merged."""
        edit = _edit(tags, background, properties, dwell, repeat, certainty, wakes)
        id = self._given(id)
        if earlier := self._edits.get(id):
            kept = (old if new is None else new for old, new in zip(earlier[:-1], edit[:-1], strict=True))
            edit = _Edit._make((*kept, earlier.properties | edit.properties))
        elif id in self._edits:
            return  # removed, and only `add` brings it back
        self._edits[id] = edit

    def update_many(
        self,
        ids: ArrayLike | Iterable[object],
        properties: Mapping[str, ArrayLike] | None = None,
        **more: ArrayLike,
    ) -> None:
        """Set properties of many objects at once: one array for each name, as long as `ids`, or one value."""
        if isinstance(ids, list | tuple) and not all(isinstance(each, Real | list) for each in ids):
            ids = list(map(self.id_of, ids))
        array, table = _array(cast(ArrayLike, ids)), self.table()
        key = array.dtype, array.shape, array.tobytes()
        # A game passes the same ids in every frame, and finding their rows is half of the work.
        known = self._found if self._found and self._found[0] == key and self._found[1] is table.ids else None
        chosen = array if known else checked_ids(array)
        if not isinstance(properties, Mapping | None):
            raise InputError(f'properties is {properties!r}; it must be a dict, such as {{"health": [3]}}.')
        if misplaced := more.keys() & {"tags", "background", "dwell", "repeat", "certainty", "wakes"}:
            raise InputError(f"update_many sets only properties. Set {min(misplaced)} with add or update.")
        columns = {
            _name(name): checked_column(name, values, len(chosen))
            for name, values in {**(properties or {}), **more}.items()
        }
        if known:
            rows = known[2]
        elif ((rows := table.rows(chosen)) >= 0).all():
            self._found = key, table.ids, rows
        else:
            unknown = np.setdiff1d(chosen[rows < 0], table.removed)
            table = _rearranged(table, np.ones(len(table.ids), bool), unknown) if len(unknown) else table
            rows = table.rows(chosen)
        changed = dict(table.properties)
        for name, values in columns.items():
            changed[name] = column = _own_column(table, name)
            column[rows] = values
            column[-1] = np.nan  # removed ids wrote here
        self._table = replace(table, properties=changed)

    def remove(self, id: object) -> None:
        """Forget an object. It is never focused again, even in frames that were drawn before.

        A name that is used again stands for a new object.
        """
        self._edits[id := self._given(id)] = None
        self._things.release(id)

    def id_of(self, thing: object) -> int:
        """A lasting id for any object or name, which `target` gives back. An integer is its own id.

        Names, which are all things that are hashable and compare by value, go by value. Another object is
        not kept alive: once the game drops it, its id is removed.
        """
        if thing is None or is_id(thing):
            return checked_id(thing)
        return self._things.id_of(thing, self._is_taken)

    def target(self, id: int | None) -> Any:
        """The thing that `id_of` gave `id` for, or else `id` itself."""
        return self._things.target(id)

    def _given(self, id: object) -> int:
        """A float is far likelier a slip than a name."""
        return checked_id(id) if isinstance(id, float) else self.id_of(id)

    def _is_taken(self, id: int) -> bool:
        return id in self._edits or self._table.row(id) >= 0 or self._table.is_removed(id)

    def _is_described(self, id: int) -> bool:
        return self._edits[id] is not None if id in self._edits else self._table.row(id) >= 0

    def __contains__(self, id: object) -> bool:
        id = id if is_id(id) else self._things.known(id)
        return isinstance(id, Integral) and 0 < int(id) <= MAX_ID and self.table().row(int(id)) >= 0

    def __len__(self) -> int:
        return len(self.table().ids)

    def table(self) -> ObjectTable:
        """The objects as they are now. Later calls do not change a table that was handed out."""
        for id in self._things.dead(self._is_described):
            self._edits[id] = None
        if self._edits:
            edits, self._edits = self._edits, {}
            table = self._with_members(edits)
            self._table = _with_edits(table, {id: edit for id, edit in edits.items() if edit})
        return self._table

    def _with_members(self, edits: dict[int, _Edit | None]) -> ObjectTable:
        """The table without removed objects, and with a blank row for each new one."""
        table = self._table
        ids = np.fromiter(edits, np.uint32, len(edits))
        gone = np.array([edit is None for edit in edits.values()])
        added = np.array([edit is not None and edit.serial is not None for edit in edits.values()])
        rows, barred = table.rows(ids), find(table.removed, ids) >= 0
        new = added | (~gone & (rows < 0) & ~barred)
        if not (gone.any() or new.any()):
            return table
        if (added & barred).any():
            self._removals = self._removals[find(np.sort(ids[added]), self._removals) < 0]
        if (gone & ~barred).any() or (added & barred).any():
            fresh = ids[gone & ~barred]
            self._removals = np.concatenate([self._removals[-REMEMBERED_REMOVALS:], fresh])
            table = replace(table, removed=np.sort(self._removals))
        kept = np.ones(len(table.ids) + 1, bool)
        kept[rows[gone | added]] = False
        return _rearranged(table, kept[:-1], ids[new])


def _rearranged(table: ObjectTable, kept: NDArray[np.bool_], new: Ids) -> ObjectTable:
    ids = np.concatenate([table.ids[kept], new])
    order = ids.argsort(kind="stable")
    rows = np.append(np.append(kept.nonzero()[0], np.full(len(new), -1))[order], -1)
    columns = {name: getattr(table, name)[rows] for name in ("kind", *_COLUMNS)}
    properties = {name: column[rows] for name, column in table.properties.items()}
    return replace(table, ids=ids[order], properties=properties, **columns)


def _with_edits(table: ObjectTable, edits: dict[int, _Edit]) -> ObjectTable:
    rows = table.rows(np.fromiter(edits, np.uint32, len(edits))).tolist()
    live = [(row, edit) for row, edit in zip(rows, edits.values(), strict=True) if row >= 0]
    changes: dict[str, Any] = {}
    for name in _COLUMNS:
        if values := {row: value for row, edit in live if (value := getattr(edit, name)) is not None}:
            changes[name] = getattr(table, name).copy()
            changes[name][list(values)] = list(values.values())
    if tagged := {row: edit.tags for row, edit in live if edit.tags is not None}:
        changes["kind"], changes["kinds"] = _with_tags(table, tagged)
    properties: dict[str, Any] = {}
    for row, edit in live:
        for name, value in edit.properties.items():
            if name not in properties:
                properties[name] = _own_column(table, name)
            properties[name][row] = value
    return replace(table, properties={**table.properties, **properties}, **changes)


def _with_tags(
    table: ObjectTable, tagged: dict[int, frozenset[str]]
) -> tuple[NDArray[np.int32], tuple[frozenset[str], ...]]:
    places = {tags: place for place, tags in enumerate(table.kinds)}
    kind = table.kind.copy()
    kind[list(tagged)] = [places.setdefault(tags, len(places)) for tags in tagged.values()]
    if len(places) == len(table.kinds):
        return kind, table.kinds
    kinds = tuple(places)
    if len(kinds) > 2 * len(kind) + 256:  # a game that gives each object a tag of its own must not leak
        used, renumbered = np.unique(kind, return_inverse=True)
        return renumbered.astype(np.int32), tuple(kinds[place] for place in used)
    return kind, kinds


def _own_column(table: ObjectTable, name: str) -> NDArray[np.float64]:
    return table.properties[name].copy() if name in table.properties else np.full(len(table.ids) + 1, np.nan)


def _edit(
    tags: Iterable[str] | None,
    background: bool | None,
    properties: Mapping[str, float] | None,
    dwell: float | None,
    repeat: float | None,
    certainty: float | None,
    wakes: bool | None,
) -> _Edit:
    if isinstance(tags, str):
        tags = [tags]
    if tags is not None and not isinstance(tags, Iterable):
        raise InputError(f'tags is {tags!r}; it must be a list of names, such as ["enemy"].')
    return _Edit(
        None,
        None,
        None if tags is None else frozenset(map(_name, tags)),
        None if background is None else bool(background),
        None if dwell is None else checked_dwell(dwell),
        None if repeat is None else checked_dwell(repeat, "repeat", 0.01),
        None if certainty is None else number("certainty", certainty, 0, 1),
        None if wakes is None else bool(wakes),
        numbers("properties", properties),
    )


# The usual classes come first, since abstract ones are ten times slower to check.
_MAPPING = dict, Mapping
_NUMBER = float, int, Real, np.bool_


def numbers(what: str, values: Mapping[str, float] | None) -> dict[str, float]:
    """A copy of named numbers or flags, as floats."""
    if values is None:
        return {}
    if not isinstance(values, _MAPPING):
        raise InputError(f'{what} is {values!r}; it must be a dict, such as {{"health": 3}}.')
    for name, value in values.items():
        if not isinstance(value, _NUMBER):
            raise InputError(f"{what}[{name!r}] is {value!r}; it must be a number, True or False.")
    return {_name(name): float(value) for name, value in values.items()}


def _name(name: object) -> str:
    if not isinstance(name, str):
        raise InputError(f"The name {name!r} must be a string.")
    return name


def checked_dwell(dwell: object, name: str = "dwell", least: float = 0) -> float:
    """A dwell threshold in seconds. Infinity means never."""
    return math.inf if isinstance(dwell, Real) and dwell == math.inf else number(name, dwell, least)


def is_id(key: object) -> bool:
    """Whether a key is a number. The member 0 of an `IntEnum` is a name, since id 0 means nothing."""
    return isinstance(key, int | np.integer) and not (isinstance(key, Enum) and key == 0)


def checked_id(id: object) -> int:
    if not isinstance(id, int | Integral) or not 0 < int(id) <= MAX_ID:
        raise InputError(f"id is {id!r}; it must be a whole number from 1 to {MAX_ID}. Id 0 means nothing.")
    return int(id)


def _array(values: ArrayLike) -> NDArray[Any]:
    try:
        return np.asarray(values)
    except ValueError:  # ragged; as objects, the caller refuses them by name
        return np.asarray(values, object)


def checked_ids(ids: ArrayLike) -> Ids:
    array = _array(ids)
    if array.ndim != 1 or (array.size and array.dtype.kind not in "iu"):
        raise InputError(
            f"ids has shape {array.shape} and type {array.dtype}; it must be a list of integers."
        )
    if array.size:
        checked_id(array.min().item())
        checked_id(array.max().item())
    return array.astype(np.uint32)


def checked_column(name: str, values: ArrayLike, length: int) -> NDArray[Any]:
    array = _array(values)
    if array.dtype.kind not in "biuf" or array.shape not in ((), (length,)):
        raise InputError(
            f"Property {name!r} has shape {array.shape} and type {array.dtype}; "
            f"it must be {length} numbers, one for each id."
        )
    return array
