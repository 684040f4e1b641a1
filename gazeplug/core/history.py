"""The latest views, so that a sample can be paired with what was on screen when the eye was there."""

from collections import deque

from gazeplug.core.view import SceneView

SPAN = 0.3
"""Seconds of views that are kept."""
_CLOSEST = 1 / 100


class History:
    def __init__(self) -> None:
        self._views: deque[SceneView] = deque()

    @property
    def newest(self) -> SceneView | None:
        return self._views[-1] if self._views else None

    def add(self, view: SceneView) -> None:
        views = self._views
        if views and views[-1] is view:
            return
        if views and views[-1].layout.size != view.layout.size:
            views.clear()
        # At thousands of frames a second, keeping every view would take gigabytes.
        if len(views) > 1 and views[-1].time - views[-2].time < _CLOSEST:
            views.pop()
        views.append(view)
        while views[0].time < view.time - SPAN:
            views.popleft()

    def at(self, time: float) -> SceneView:
        """The view nearest to `time`; of two as near, the newer."""
        best = self._views[-1]
        for view in reversed(self._views):
            if abs(view.time - time) < abs(best.time - time):
                best = view
            if view.time <= time:
                break
        return best

    def clear(self) -> None:
        self._views.clear()
