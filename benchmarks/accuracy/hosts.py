"""Two ways to show scenes and gaze to gazeplug: the real hook, and its pipeline on views that are kept."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

import gazeplug as gp
from benchmarks.accuracy.runs import RATE, Picture
from gazeplug.core.grid import IdGrid
from gazeplug.gpu.schedule import Schedule

VIEWS: dict[Hashable, gp.SceneView] = {}


@dataclass(frozen=True)
class Host:
    """`options` are those of `GazeHook`. The tracker has `RATE` samples a second, whatever the `rate`."""

    options: tuple[tuple[str, object], ...] = ()
    rate: int = RATE
    replayed: bool = False

    def open(
        self, accuracy, px_per_degree: float, draw: Callable[[Hashable], Picture], **options
    ) -> "Hooked":
        kind = Replayed if self.replayed else Hooked
        return kind(accuracy, px_per_degree, draw, self.rate // RATE, dict(self.options) | options)


class Hooked:
    def __init__(self, accuracy, px_per_degree, draw, frames: int, options: dict) -> None:
        self._draw, self._frames, screen = lru_cache(1)(draw), frames, gp.Screen(px_per_degree)
        self.hook = gp.GazeHook(gp.PushSource(accuracy), screen=screen, blocking=True, **options)
        self._time = -np.inf

    def step(self, time: float, x: float, y: float, scene: Hashable) -> gp.Focus:
        """The frames of one sample. Gives the first one's focus, with the events of all."""
        self.hook.source.push(x, y, time)
        focus = self._update(scene, time)
        for frame in range(1, self._frames):
            later = self._update(scene, time + frame / self._frames / RATE)
            focus = replace(focus, events=focus.events + later.events) if later.events else focus
        return focus

    def _update(self, scene: Hashable, time: float) -> gp.Focus:
        self._time = max(time, self._time + 1e-4)  # a real tracker's next sample can come early
        return self.hook.update(*self._draw(scene), time=self._time)

    def attention(self) -> np.ndarray:
        return self.hook.attention()

    def close(self) -> None:
        self.hook.close()


class Replayed(Hooked):
    """Several times faster, once `VIEWS` has the scenes. It has one frame to a sample."""

    def __init__(self, accuracy, px_per_degree, draw, _: int, options: dict) -> None:
        self._draw, self._px_per_degree, self._schedule = draw, px_per_degree, Schedule()
        self.hook = gp.Pipeline(gp.Tracker("data", accuracy), **options)

    def step(self, time: float, x: float, y: float, scene: Hashable) -> gp.Focus:
        views = ()
        if self._schedule.step(time).ids:
            kept = view_of(scene, self._draw, self._px_per_degree)
            views = (gp.SceneView(time, kept.layout, kept.saliency, kept.grid, kept.objects),)
            self._view = kept
        return self.hook.step(time, self._view.layout, [gp.Sample(time, x, y)], views, self._view.objects)

    def attention(self) -> np.ndarray:
        return self.hook.attention(self.hook.view)

    def close(self) -> None:
        pass


def view_of(scene: Hashable, draw: Callable[[Hashable], Picture], px_per_degree: float) -> gp.SceneView:
    if scene not in VIEWS:
        hook = _reader(px_per_degree)
        hook.reset()
        hook.update(*draw(scene), time=0)
        cells = hook.view.grid.cells
        grid = IdGrid(cells.astype(np.min_scalar_type(cells.max())), hook.view.grid.stride)  # less memory
        VIEWS[scene] = gp.SceneView(0, hook.view.layout, hook.view.saliency, grid)
    return VIEWS[scene]


@lru_cache
def _reader(px_per_degree: float) -> gp.GazeHook:
    return gp.GazeHook(gp.PushSource(), screen=gp.Screen(px_per_degree), blocking=True)
