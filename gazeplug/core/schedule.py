"""Time slicing: which frames the hook reads. Nothing here depends on the GPU's progress."""

import math
from typing import NamedTuple

import numpy as np

from gazeplug.core.errors import number

VIEW_RATE = 10.0
"""Views a second by default, and the least: no part of a view is then more than 0.1 s old."""
_ROUNDING = 1e-6
_PROBES = 8  # to a side


class Work(NamedTuple):
    """What is read of one frame. Reading the ids completes a view, which takes the latest saliency."""

    saliency: bool
    ids: bool


NOTHING, IDS, BOTH = Work(False, False), Work(False, True), Work(True, True)


class Schedule:
    """Reads the saliency `rate` times a second and the ids one frame later, so that no frame pays for both.

    The first frame, a frame after a long gap and a frame of another kind are read whole.

    Attributes:
        unbroken_since: since when every frame's ids have been read; infinite if the latest's were not.
    """

    def __init__(self, rate: float = VIEW_RATE) -> None:
        self._period = 0.0 if rate == math.inf else 1 / number("view_rate", rate, VIEW_RATE)
        self._time = self._saliency_time = self._ids_time = -math.inf
        self._kind: object = None
        self._ids_next = False
        self.unbroken_since = math.inf

    def restart(self) -> None:
        """Have the next frame read whole."""
        self._time = -math.inf

    def step(self, time: float, kind: object = None, demand: Work = NOTHING) -> Work:
        """The work of the frame at `time`, `demand` included. Frames of one size and type share a `kind`."""
        interval, self._time = time - self._time, time
        if kind != self._kind or not 0 < 2 * interval <= self._period + _ROUNDING:
            self._kind, demand = kind, BOTH
        # The saliency is due if it would be too old by the next frame, or the ids by the one after that.
        oldest = self._saliency_time
        if not self._ids_next:
            oldest = min(oldest, self._ids_time - interval)
        saliency = demand.saliency or time + interval - oldest > self._period + _ROUNDING
        ids = demand.ids or self._ids_next
        self._ids_next = saliency and not ids
        if saliency:
            self._saliency_time = time
        if ids:
            self._ids_time = time
        self.unbroken_since = min(self.unbroken_since, time) if ids else math.inf
        return Work(saliency, ids)


class CutDetector:
    """Notices a cut in ids that are already in memory, from a few pixels. A texture's are out of reach."""

    def __init__(self) -> None:
        self._probes = np.zeros(0)

    def see(self, ids: object) -> bool:
        """Whether most probes that are on an object have changed since the frame before, and several have."""
        if not isinstance(ids, np.ndarray) or ids.ndim < 2 or ids.dtype.kind not in "iub":
            return False
        down, across = len(ids) // _PROBES or 1, ids.shape[1] // _PROBES or 1
        probes = ids[down // 2 :: down, across // 2 :: across]
        before, self._probes = self._probes, (probes[..., :3] if ids.ndim == 3 else probes).copy()
        if before.shape != self._probes.shape:
            return False
        changed = np.count_nonzero(before != self._probes)
        occupied = np.count_nonzero(np.logical_or(before, self._probes))
        return bool(changed >= _PROBES and 2 * changed > occupied)
