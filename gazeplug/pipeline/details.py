"""The parts of a `Focus` that are worked out only if someone reads them."""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from gazeplug.core.samples import Point
from gazeplug.core.screen import Layout
from gazeplug.core.view import SceneView
from gazeplug.estimate.base import Estimate, scaled

if TYPE_CHECKING:
    from gazeplug.importance.map import ImportanceMap

_LARGE = 7.0  # degrees from the gaze; the ring of a larger object is drawn at the gaze, and not at its centre


class Scores(Mapping[int, float]):
    """The importance of a view's objects, by id. It also finds them by their targets."""

    def __init__(self, importance: "ImportanceMap", view: SceneView) -> None:
        self._importance = importance
        self.view = view

    @cached_property
    def _scores(self) -> dict[object, float]:
        return dict(zip(self, self._importance.scores(self.view).tolist(), strict=True))

    def __getitem__(self, key: object) -> float:
        return self._scores[self.view.objects.known(key) or key]

    def __iter__(self) -> Iterator[int]:
        return iter(self.view.grid.ids.tolist())

    def __len__(self) -> int:
        return len(self.view.grid.ids)


class Details:
    """Only the outline of `view` is kept, so the depth is looked up at once."""

    def __init__(
        self, view: SceneView, layout: Layout, estimate: Estimate | None, scores: Scores | None
    ) -> None:
        self._view = view.outline
        self._layout = layout
        self.estimate = estimate
        self.scores = scores
        self._surface = None if view.depth is None else self._find_surface(view)

    def candidates(self) -> Iterable[tuple[int, float]]:
        return self.estimate.chances.items() if self.estimate else ()

    def importance(self) -> Mapping[int, float]:
        return {} if self.scores is None else self.scores

    def surface(self) -> tuple[Point | None, float | None]:
        """The object's pixel that is the fewest standard deviations from the point, and the depth there."""
        self._surface = self._surface or self._find_surface(self._view)
        return self._surface

    def _find_surface(self, view: SceneView) -> tuple[Point | None, float | None]:
        estimate = self.estimate
        if estimate is None:
            return None, None
        x, y = point = scaled(estimate.point, self._layout, view.layout)
        if estimate.object and (anchor := view.grid.nearest(estimate.object, point, estimate.uncertainty)):
            return scaled(anchor, view.layout, self._layout), view.depth_at(*anchor)
        width, height = view.layout.size
        return None, view.depth_at(x, y) if 0 <= x < width and 0 <= y < height else None

    def centre(self) -> Point | None:
        """The middle of the object, which holds still where the gaze does not."""
        view = self._view
        estimate = self.estimate
        if not (estimate and estimate.object and estimate.object in view.grid.ids):
            return None
        x, y = view.grid.centre[view.grid.ids.searchsorted(np.uint32(estimate.object))].tolist()
        centre = scaled(view.grid.nearest(estimate.object, (x, y)) or (x, y), view.layout, self._layout)
        near = math.dist(centre, estimate.point) < _LARGE * self._layout.px_per_degree[0]
        return centre if near else self.surface()[0]
