"""Puts what was read of frames together into `SceneView`s."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from gazeplug.core.grid import IdGrid
from gazeplug.core.screen import Layout
from gazeplug.core.table import ObjectTable
from gazeplug.core.view import SceneView, no_ids
from gazeplug.gpu.saliency import combine

_SALIENCY_LASTS = 1.0  # seconds, for a game that passes a frame only now and then


@dataclass(slots=True)
class Read:
    """What is read of one frame. The GPU fills its arrays later. It makes a view if it has `objects`."""

    time: float
    layout: Layout
    player: Mapping[str, float]
    objects: ObjectTable | None = None
    grid: IdGrid | None = None
    depth: np.ndarray | None = None
    picture: np.ndarray | None = None
    conspicuity: np.ndarray | None = None


class Views:
    """Keeps what a view takes from earlier frames: the saliency, and the grid before its own."""

    def __init__(self, saliency_size: int) -> None:
        self._flat = np.zeros((saliency_size, saliency_size), np.float32)
        self.forget()

    def forget(self) -> None:
        """Make the next view the first."""
        self._before: tuple[float, IdGrid] | None = None
        self._saliency = self._flat
        self._saliency_read: Read | None = None

    def of(self, reads: list[Read]) -> list[SceneView]:
        """The views that these reads complete, now that their arrays are filled."""
        views = []
        for read in reads:
            if read.conspicuity is not None:
                self._saliency = combine(read.conspicuity)
                self._saliency_read = read
            if read.objects is not None:
                views.append(self._view(read, read.objects))
        return views

    def _view(self, read: Read, objects: ObjectTable) -> SceneView:
        grid = read.grid or no_ids(read.layout.size)
        before = self._before
        if before and before[1].cells.shape != grid.cells.shape:
            before = None
        if before and grid.is_like(before[1]):  # a still scene keeps its table of objects
            grid = before[1]
        self._before = read.time, grid
        saliency = self._saliency_for(read)
        return SceneView(
            read.time, read.layout, saliency, grid, objects, read.player, before, read.picture, read.depth
        )

    def _saliency_for(self, read: Read) -> np.ndarray:
        source = self._saliency_read
        if source is None or source.layout.size != read.layout.size:
            return self._flat
        return self._saliency if 0 <= read.time - source.time < _SALIENCY_LASTS else self._flat
