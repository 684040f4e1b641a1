"""Time slicing: which frames the hook reads. It depends on their times, never on the gaze or the GPU."""

import math
from typing import NamedTuple

from gazeplug.core.errors import number

VIEW_RATE = 10.0
"""Views a second by default, and the least: the ids are then at most 0.1 s old."""
_SPARSE = 3.5  # periods that must pass between saliency maps, where `fused` alone uses them
_ROUNDING = 1e-6


class Work(NamedTuple):
    """What is read of one frame. Reading the ids completes a view, which takes the latest saliency."""

    saliency: bool
    ids: bool


NOTHING, IDS, BOTH = Work(False, False), Work(False, True), Work(True, True)


class Schedule:
    """Reads the saliency `rate` times a second and the ids one frame later, so that no frame pays for both.

    The first frame, a frame after a long gap and a frame of another kind are read whole.

    Attributes:
        sparse: whether only every fourth view needs a new saliency map.
        ids_next: whether the next frame's ids will probably be read.
    """

    def __init__(self, rate: float = VIEW_RATE) -> None:
        self._period = 0.0 if rate == math.inf else 1 / number("view_rate", rate, VIEW_RATE)
        self._time = self._saliency_time = self._ids_time = self._map_time = -math.inf
        self._kind: object = None
        self._ids_next = self._owed = self.sparse = False
        self.ids_next = True

    def restart(self) -> None:
        """Have the next frame read whole."""
        self._time = -math.inf

    def step(self, time: float, kind: object = None, always: Work = NOTHING, pictured: bool = True) -> Work:
        """The work of the frame at `time`.

        Args:
            kind: the same for frames of one size and type.
            always: what is read of every frame.
            pictured: whether this one has a picture. If not, the saliency waits for one that does.
        """
        interval, self._time = time - self._time, time
        if kind != self._kind or not 0 < 2 * interval <= self._period + _ROUNDING:
            self._kind, always = kind, BOTH
        # The saliency is due if it would be too old by the next frame, or the ids by the one after that.
        oldest = self._saliency_time
        if not self._ids_next:
            oldest = min(oldest, self._ids_time - interval)
        saliency = always.saliency or time + interval - oldest > self._period + _ROUNDING
        ids = always.ids or self._ids_next
        self._ids_next = saliency and not ids
        self.ids_next = self._ids_next or always.ids
        if saliency:
            self._saliency_time = time
        if ids:
            self._ids_time = time
        if self.sparse and not always.saliency and time - self._map_time < _SPARSE * self._period:
            saliency = False
        saliency |= self._owed
        self._owed, self._map_time = saliency and not pictured, time if saliency else self._map_time
        return Work(saliency and pictured, ids)
