"""The parts of a `Focus` that are computed only if someone reads them."""

import weakref
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from gazeplug.core.grid import Floats, Ids

_RECENT = 128  # more than a recording holds back, so that its own thread does the work
Value = TypeVar("Value")


def pairs(ids: Ids, values: Floats) -> Iterable[tuple[int, float]]:
    return zip(ids.tolist(), values.tolist(), strict=True)


class Lazy(Generic[Value]):
    """A call that is made once, and then lets go of its arguments."""

    __slots__ = ("__weakref__", "_call", "_value")

    def __init__(self, function: Callable[..., Value], arguments: tuple[Any, ...]) -> None:
        self._call: tuple[Callable[..., Value], tuple[Any, ...]] | None = function, arguments

    def __call__(self) -> Value:
        if call := self._call:
            self._value, self._call = call[0](*call[1]), None
        return self._value


class Deferred:
    """Makes `Lazy` values, and evaluates older ones that are still kept, so that they hold no views."""

    def __init__(self) -> None:
        self._recent: deque[weakref.ref[Lazy[Any]]] = deque()

    def __call__(self, function: Callable[..., Value], *arguments: Any) -> Lazy[Value]:
        lazy = Lazy(function, arguments)
        self._recent.append(weakref.ref(lazy))
        if len(self._recent) > _RECENT and (kept := self._recent.popleft()()):
            kept()
        return lazy
