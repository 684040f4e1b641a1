"""Importance maps: how much each visible object draws the eye (Bernhard et al. 2010, section 5)."""

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gazeplug.core.errors import InputError, number
from gazeplug.core.grid import Floats
from gazeplug.core.objects import Objects, numbers
from gazeplug.core.storage import write_text
from gazeplug.core.view import SceneView
from gazeplug.importance import stored
from gazeplug.importance.content import MapContent
from gazeplug.importance.features import Features
from gazeplug.importance.terms import TERMS, terms
from gazeplug.importance.weights import WeightTable

if TYPE_CHECKING:
    from gazeplug.importance.rules import Rules

LookedUp = tuple[NDArray[np.bool_], Floats, Floats]

# A tracker's latency makes the hook ask `semantic` of an older view than `scores`, so each view's look-up
# is kept while that view lives. It lies outside the map, which has to be sent to worker processes.
_looked_up: WeakKeyDictionary[SceneView, tuple[WeightTable, LookedUp]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False, repr=False)
class ImportanceMap(MapContent):
    """Make one with `gazeplug learn` and `load`, or by hand with `from_tags`."""

    @classmethod
    def from_tags(cls, weights: Mapping[str, float], rules: "Rules | None" = None) -> "ImportanceMap":
        """A map made by hand. An object weighs the product of its tags' weights, and 1 with none.

        With `rules`, the names are the properties that they select.
        """
        effects = {}
        for name, weight in numbers("weights", weights).items():
            if rules is not None and name not in rules.selection:
                raise InputError(
                    f"{name!r} is not among what the rules select: {', '.join(rules.selection)}."
                )
            effects[frozenset([name])] = number(f"The weight of {name!r}", weight, *stored.WEIGHTS)
        return cls("hand", rules, effects=effects)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "ImportanceMap":
        return cls(**stored.read(path))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the map, with its rules, as JSON."""
        write_text(path, stored.text(self))

    def scores(self, view: SceneView) -> Floats:
        """Eq. 8 for each of `view.grid.ids`: 1 for the foremost; 0 if background, removed or excluded."""
        features = Features.of(view)
        return self._scores(features, self._look_up(view, features))

    def semantic(self, view: SceneView) -> Floats:
        """What the map knows of each of `view.grid.ids` beyond size, saliency and place; 1 is average."""
        counted, _, semantic = self._look_up(view, Features.of(view))
        return np.where(counted, semantic, 1.0)

    def rate(self, features: Features) -> Floats:
        """Eq. 8 for each row, within its frame. It is above 0 exactly for the objects that take part."""
        return self._scores(features, self.weights.look_up(features))

    def score_visible(
        self,
        objects: Objects,
        ids: ArrayLike,
        boxes: ArrayLike,
        size: tuple[int, int],
        player: Mapping[str, float] | None = None,
        **measured: ArrayLike,
    ) -> Floats:
        """Eq. 8 for an engine's own list of visible objects, with no item buffer or GL (section 5.4).

        Args:
            objects: their tags and properties: `hook.objects`, or a `gazeplug.Objects`.
            boxes: shape (len(ids), 4): left, top, right, bottom, in pixels of a frame of `size`.
            measured: any of `pixelCoverage` (by default the box's), `saliency` and `screen_velocity`
                (by default 0), with a value for each id.
        """
        return self.rate(Features.of_boxes(objects, ids, boxes, size, player, **measured))

    def missing(self, tags: Collection[str], numbers: Collection[str]) -> list[str]:
        """Sentences on the names that the map reads and that are not among those of some recordings."""
        if self.rules:
            return self.rules.missing(tags, numbers)
        absent = sorted(self.weights.names.difference(tags, numbers))
        listed = ", ".join(absent[:10]) + (f" and {len(absent) - 10} more" if len(absent) > 10 else "")
        return [f"It weighs names that occur in no recording: {listed}."] if absent else []

    def __repr__(self) -> str:
        return f"<ImportanceMap: {self.model}, {len(self.entries)} entries>"

    @cached_property
    def weights(self) -> WeightTable:
        return WeightTable(self.rules, self.entries, self.effects, self.typical)

    @cached_property
    def _coefficients(self) -> NDArray[np.float32]:
        return np.array([self.terms.get(name, 0.0) for name in TERMS], np.float32)

    def _look_up(self, view: SceneView, features: Features) -> LookedUp:
        kept = _looked_up.get(view)
        if kept is None or kept[0] is not self.weights:
            kept = _looked_up[view] = self.weights, self.weights.look_up(features)
        return kept[1]

    def _scores(self, features: Features, looked_up: LookedUp) -> Floats:
        counted, logs, _ = looked_up
        if self.terms:
            logs = logs + self._coefficients.dot(terms(features.columns))
        logs = np.where(counted, logs, -1e300)
        if len(features.starts) == 2:
            logs -= logs.max(initial=-1e300)
        else:
            counts = np.diff(features.starts)
            logs -= np.maximum.reduceat(logs, features.starts[:-1][counts > 0]).repeat(counts[counts > 0])
        scores = np.exp(np.maximum(logs, -80.0, out=logs), out=logs)
        scores *= counted
        return scores
