"""How long work tells its caller how far it has come."""

from collections.abc import Callable, Iterable
from typing import Any

Progress = Callable[[Iterable[Any], str, int], Iterable[Any]]
"""Called as `progress(items, description, total)`; it yields the items."""


def quietly(items: Iterable[Any], description: str, total: int) -> Iterable[Any]:
    return items
