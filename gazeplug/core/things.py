"""Ids for a game's own objects and names, and the way back."""

import sys
import weakref
from collections.abc import Callable, Hashable
from types import MethodType
from typing import cast

from gazeplug.core.errors import InputError

FIRST, LAST = 2**23, 2**24 - 1
"""The ids that are handed out. They lie above a game's own, and fit in a 24-bit colour."""


class Things:
    """Objects are told apart by identity and held weakly; names, such as strings and tuples, by value."""

    def __init__(self) -> None:
        self._next = FIRST
        self._wrapped = False
        self._by_identity: dict[Hashable, int] = {}
        self._by_value: dict[Hashable, int] = {}
        self._weak: dict[int, Callable[[], object]] = {}
        self._names: dict[int, object] = {}
        self._counted: dict[int, object] = {}  # dicts, lists and the like, which take no weak reference
        self._unswept: list[int] = []
        self._dead: list[int] = []

    def id_of(self, thing: object, taken: Callable[[int], bool]) -> int:
        """The id of `thing`. A new one is never an id for which `taken` is true."""
        if found := self._by_identity.get(id(thing)):
            return found
        if (kind := type(thing)) is MethodType:
            return self._method_id(cast(MethodType, thing), taken)
        by_value = kind.__hash__ is not None and kind.__eq__ is not object.__eq__
        if isinstance(thing, str | frozenset) or (by_value and not kind.__weakrefoffset__):
            try:
                found = self._by_value.get(thing)
            except TypeError:
                raise InputError(f"The name {thing!r} holds something that can change.") from None
            if not found:
                self._by_value[thing] = found = self._free_id(taken)
                self._names[found] = thing
            return found
        address, new = id(thing), self._free_id(taken)
        self._by_identity[address] = new
        if kind.__weakrefoffset__:
            self._weak[new] = weakref.ref(thing, lambda _: self._forget(address))
        else:
            self._counted[new] = thing
        return new

    def _method_id(self, method: MethodType, taken: Callable[[int], bool]) -> int:
        """A bound method is made anew each time that it is named, and lasts as long as its object."""
        address = id(method.__self__), id(method.__func__)
        if address not in self._by_identity:
            try:
                reference = weakref.WeakMethod(method, lambda _: self._forget(address))
            except TypeError:
                raise InputError(f"The object of {method!r} takes no weak reference. Use a name.") from None
            self._by_identity[address] = new = self._free_id(taken)
            self._weak[new] = reference
        return self._by_identity[address]

    def target(self, id: int | None) -> object:
        """The thing that has this id; None if it is gone; the id itself if it is one of the game's own."""
        if id in self._weak:
            return self._weak[id]()
        if id is None or not FIRST <= id <= (LAST if self._wrapped else self._next - 1):
            return id
        return self._names.get(id, self._counted.get(id))

    def dead(self) -> list[int]:
        """The ids of the things that the game has dropped since the last call."""
        if self._counted:
            self._sweep()
        return [self._dead.pop() for _ in range(len(self._dead))]

    def _sweep(self) -> None:
        """Let go of things that nothing else refers to, looking at a few in each call."""
        self._unswept = self._unswept or list(self._counted)
        for each in self._unswept[-16:]:
            self._counted[0] = object()  # the reference count of a thing that is held only here
            alone = sys.getrefcount(self._counted[each]) <= sys.getrefcount(self._counted[0])
            del self._counted[0]
            if alone:
                self._forget(id(self._counted.pop(each)))
        del self._unswept[-16:]

    def _forget(self, address: Hashable) -> None:
        gone = self._by_identity.pop(address)
        self._weak.pop(gone, None)
        self._dead.append(gone)

    def _free_id(self, taken: Callable[[int], bool]) -> int:
        if len(self._by_identity) + len(self._names) > (LAST - FIRST) // 2:
            raise InputError("More than four million things and names have ids. Use fewer distinct names.")
        while True:
            id, self._next = self._next, self._next + 1
            if id == LAST:
                self._next, self._wrapped = FIRST, True
            if not (id in self._weak or id in self._names or id in self._counted or taken(id)):
                return id
