"""Ids for a game's own objects and names, and the way back."""

import weakref
from collections.abc import Callable, Hashable
from types import MethodType
from typing import Any, NamedTuple

from gazeplug.core.errors import InputError

FIRST, LAST = 2**23, 2**24 - 1
"""The ids that are handed out. They lie above a game's own, and fit in a 24-bit colour."""
GENERATION = 8192
"""A name that was never added loses its id once one or two times this many others have come since its use."""


class Part(NamedTuple):
    """A key for one part of a thing, such as `Part(enemy, "head")`. It comes back as `target`."""

    thing: Any
    name: Hashable


class Things:
    """Strings, tuples, enums and other hashable values are names: two that are equal get the same id.

    Other objects go by identity, and are held weakly. Those that take no weak reference, such as dicts, are
    held for as long as names are.
    """

    def __init__(self) -> None:
        self._next = FIRST
        self._wrapped = False
        self._fresh = 0  # names in this generation
        self._weak: dict[Hashable, int] = {}
        self._recent: dict[Hashable, int] = {}
        self._older: dict[Hashable, int] = {}
        self._things: dict[int, object] = {}
        self._references: dict[int, Callable[[], object]] = {}
        self._dead: list[int] = []

    def id_of(self, thing: object, taken: Callable[[int], bool]) -> int:
        """The id of `thing`. A new one is never an id for which `taken` is true."""
        key, weak = _key(thing)
        try:
            found = (self._weak if weak else self._recent).get(key)
        except TypeError:
            raise InputError(f"The name {thing!r} holds something that can change.") from None
        if found:
            return found
        if not weak and (found := self._older.pop(key, 0)):
            return self._recent.setdefault(key, found)
        new = self._free_id(taken)
        if not weak:
            self._recent[key] = new
            self._things[new] = thing
            self._fresh += 1
            return new
        try:
            self._references[new] = _reference(thing, lambda _: self._dead.append(self._forget(key)))
        except TypeError:
            raise InputError(f"The object of {thing!r} takes no weak reference. Use a name.") from None
        return self._weak.setdefault(key, new)

    def known(self, thing: object) -> int | None:
        """The id of `thing`, if it has one."""
        key, weak = _key(thing)
        try:
            return self._weak.get(key) if weak else self._recent.get(key) or self._older.get(key)
        except TypeError:
            return None

    def target(self, id: int | None) -> object:
        """The thing that has this id; None if it is gone; the id itself if it is one of the game's own."""
        if id in self._references:
            return self._references[id]()
        if id is None or not FIRST <= id <= (LAST if self._wrapped else self._next - 1):
            return id
        return self._things.get(id)

    def release(self, id: int) -> None:
        """If `id` is a name's, that gets another when it is next used."""
        if id in self._things:
            key = _key(self._things[id])[0]
            if self._recent.get(key) == id:
                del self._recent[key]
            elif self._older.get(key) == id:
                del self._older[key]
            self._older[_Address(-id)] = id  # its events still have a target

    def dead(self, is_described: Callable[[int], bool]) -> list[int]:
        """The ids of the things that the game has dropped since the last call. Unused names go too."""
        if self._fresh >= GENERATION:
            for key, id in self._older.items():
                if is_described(id):
                    self._recent[key] = id
                else:
                    del self._things[id]
            self._older = self._recent
            self._recent = {}
            self._fresh = 0
        return [self._dead.pop() for _ in range(len(self._dead))] if self._dead else []

    def _forget(self, key: Hashable) -> int:
        del self._references[id := self._weak.pop(key)]
        return id

    def _free_id(self, taken: Callable[[int], bool]) -> int:
        if len(self._things) + len(self._references) > (LAST - FIRST) // 2:
            raise InputError("More than four million things and names have ids. Use fewer distinct names.")
        while True:
            id = self._next
            self._next += 1
            if id == LAST:
                self._next = FIRST
                self._wrapped = True
            if not (id in self._things or id in self._references or taken(id)):
                return id


class _Address(tuple[object, int]):
    """A key that equals no name."""

    def __new__(cls, address: int) -> "_Address":
        return super().__new__(cls, (cls, address))


def _reference(thing: Any, dropped: Callable[[Any], None]) -> Callable[[], object]:
    """A weak one. A part lives as long as its thing does."""
    if isinstance(thing, Part):
        whole = _reference(thing.thing, dropped)
        name = thing.name  # the lambda must not hold the part, and with it the thing
        return lambda: None if (alive := whole()) is None else Part(alive, name)
    return (weakref.WeakMethod if isinstance(thing, MethodType) else weakref.ref)(thing, dropped)


def _key(thing: object) -> tuple[Hashable, bool]:
    """What a thing is known by, and whether it is held weakly."""
    kind = type(thing)
    if kind is str:
        return thing, False
    if isinstance(thing, Part):
        key, weak = _key(thing.thing)
        return (Part, key, thing.name), weak
    if isinstance(thing, MethodType):  # made anew each time that it is named
        return (id(thing.__self__), id(thing.__func__)), True
    if kind.__hash__ is not None and kind.__eq__ is not object.__eq__:
        return (kind, thing) if isinstance(thing, int) else thing, False  # type: ignore[return-value]
    return (id(thing), True) if kind.__weakrefoffset__ else (_Address(id(thing)), False)
