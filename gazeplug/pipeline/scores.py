"""`focus.importance`, worked out only if someone reads it."""

import weakref
from collections import deque
from collections.abc import Callable, Iterable

from gazeplug.core.grid import Floats, Ids
from gazeplug.core.view import SceneView

_UNREAD = 16


def pairs(ids: Ids, values: Floats) -> Iterable[tuple[int, float]]:
    return zip(ids.tolist(), values.tolist(), strict=True)


class Scores:
    """A view's scores, as `Focus` wants them. Once worked out, they no longer hold the view."""

    def __init__(self, score: Callable[[SceneView], Floats], view: SceneView) -> None:
        self._inputs: tuple[Callable[[SceneView], Floats], SceneView] | None = score, view

    def __call__(self) -> Iterable[tuple[int, float]]:
        if inputs := self._inputs:
            score, view = inputs
            self._result = view.grid.ids, score(view)
            self._inputs = None
        return pairs(*self._result)


class Unread:
    """Works out the scores of an older `Focus` that is still kept, so that a list of them holds no views."""

    def __init__(self) -> None:
        self._scores: deque[weakref.ref[Scores]] = deque()

    def watch(self, scores: Scores) -> Scores:
        self._scores.append(weakref.ref(scores))
        if len(self._scores) > _UNREAD and (kept := self._scores.popleft()()):
            kept()
        return scores
