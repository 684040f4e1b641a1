"""The weight of each combination of properties, seen in learning or not."""

import math
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.grid import Floats, Indices
from gazeplug.importance.combinations import Combination, Grouping
from gazeplug.importance.content import Entry
from gazeplug.importance.features import Features
from gazeplug.importance.measures import PLAYER

if TYPE_CHECKING:
    from gazeplug.importance.rules import Rules

_REMEMBERED = 1 << 16
_LOG_LIMIT = 20.0


class WeightTable:
    """Looks objects up. A combination with no entry gets the product of the `effects` that it contains."""

    def __init__(
        self,
        rules: "Rules | None",
        entries: Iterable[Entry],
        effects: Mapping[Combination, float],
        typical: float,
    ) -> None:
        self._rules, self._effects, self._typical = rules, effects, typical
        self._entries = {frozenset(entry.properties): entry.importance for entry in entries}
        self.names: Combination = frozenset().union(*self._entries, *effects)
        self._player = sorted(name for name in self.names if name.startswith(PLAYER))
        self._memory: _Memory | None = None

    def log_weight(self, combination: Combination) -> float:
        known = combination & self.names
        if known in self._entries:
            return math.log(self._entries[known])
        return sum(math.log(factor) for names, factor in self._effects.items() if names <= known)

    def plain(self, combination: Combination) -> Combination:
        """The combination as if no rule about size, place or saliency held."""
        return combination - self._rules.geometric if self._rules else combination

    def semantic(self, combination: Combination) -> float:
        odds = self.log_weight(self.plain(combination)) - math.log(self._typical)
        return math.exp(min(max(odds, -_LOG_LIMIT), _LOG_LIMIT))

    def look_up(self, features: Features) -> tuple[NDArray[np.bool_], Floats, Floats]:
        """For each row: whether it takes part, its `log_weight` and its `semantic` weight."""
        grouping = Grouping(features, self._rules, self._player)
        keys, scope, memory = grouping.keys, None if self._rules else features.kinds, self._memory
        if memory is None or memory.scope is not scope or len(memory.keys) > _REMEMBERED:
            memory = _Memory(scope, keys[:0], np.zeros(0), np.zeros(0))
        places, new = memory.find(keys)
        if np.count_nonzero(new):
            combinations, which = grouping.distinct(new.nonzero()[0])
            fresh = np.empty(len(combinations), keys.dtype)
            fresh[which] = keys[new]
            memory = self._memory = _Memory(
                scope,
                np.append(memory.keys, fresh),
                np.append(memory.logs, [*map(self.log_weight, combinations)]),
                np.append(memory.semantic, [*map(self.semantic, combinations)]),
            )
            places, _ = memory.find(keys)
        return grouping.counted, memory.logs.take(places), memory.semantic.take(places)


class _Memory:
    """The weights of the keys met so far. It never changes, so hooks on several threads can share a map."""

    def __init__(self, scope: object, keys: NDArray[Any], logs: Floats, semantic: Floats) -> None:
        order = keys.argsort()
        self.scope, self.keys, self.logs, self.semantic = scope, keys[order], logs[order], semantic[order]
        self._places = None
        if len(keys) and keys.dtype.kind == "i" and self.keys[-1] < _REMEMBERED:
            self._places = np.zeros(self.keys[-1] + 1, np.intp)  # a twentieth of the time of a search
            self._places[self.keys] = np.arange(len(keys))

    def find(self, keys: NDArray[Any]) -> tuple[Indices, NDArray[np.bool_]]:
        """The place of each key, and which have none."""
        if not len(self.keys):
            return np.zeros(len(keys), np.intp), np.ones(len(keys), bool)
        places = (
            self.keys.searchsorted(keys) if self._places is None else self._places.take(keys, mode="clip")
        )
        return places, self.keys.take(places, mode="clip") != keys
