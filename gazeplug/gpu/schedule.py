"""Time slicing: which frames the hook reads. It depends on their times, never on the gaze or the GPU."""

import math
from typing import NamedTuple

from gazeplug.core.errors import number

VIEW_RATE = 10.0
"""Views a second by default, and the least: the ids are then at most 0.1 s old."""
_SPARSE = 4  # views that share one saliency map, where `fused` alone uses it
_ROUNDING = 1e-6


class Work(NamedTuple):
    """What is read of one frame. Reading the ids completes a view, which takes the latest saliency."""

    saliency: bool
    ids: bool


NOTHING, IDS, BOTH = Work(False, False), Work(False, True), Work(True, True)


class Schedule:
    """Reads the ids `rate` times a second, and the saliency one frame before, so that no frame pays for both.

    The first frame, a frame after a long gap and a frame of another kind are read whole.

    Attributes:
        sparse: whether only every fourth view needs a new saliency map.
        ids_next: whether the next frame's ids will probably be read.
    """

    def __init__(self, rate: float = VIEW_RATE) -> None:
        self._period = 0.0 if rate == math.inf else 1 / number("view_rate", rate, VIEW_RATE)
        self.sparse = False
        self.ids_next = True
        self._kind: object = None
        self._time = self._ids_time = self._map_time = -math.inf
        self._view_is_due = False
        self._map_is_due = False

    def restart(self) -> None:
        """Have the next frame read whole."""
        self._time = -math.inf

    def step(self, time: float, kind: object = None, always: Work = NOTHING, pictured: bool = True) -> Work:
        """The work of the frame at `time`.

        Args:
            kind: the same for frames of one size and type.
            always: what is wanted of every frame.
            pictured: whether this one has a picture. If not, the saliency waits for one that does.
        """
        interval = time - self._time
        can_slice = kind == self._kind and 0 < 2 * interval <= self._period + _ROUNDING
        self._time = time
        self._kind = kind

        ids = self._view_is_due or always.ids or not can_slice
        if ids:
            self._ids_time = time
        # The next frame makes a view if the ids would be too old by the one after it.
        self._view_is_due = time + 2 * interval - self._ids_time > self._period + _ROUNDING and not ids
        self.ids_next = self._view_is_due or always.ids or not can_slice

        wanted = self._map_is_due or not can_slice or self._wants_map(time - self._map_time, interval, always)
        if wanted:
            self._map_time = time
        self._map_is_due = wanted and not pictured
        return Work(wanted and pictured, ids)

    def _wants_map(self, age: float, interval: float, always: Work) -> bool:
        """Whether a saliency map of this `age` needs renewing now."""
        period = _SPARSE * self._period if self.sparse else self._period
        if always.saliency:
            return True
        if always.ids:
            return age + interval > period + _ROUNDING
        return self._view_is_due and (not self.sparse or age >= period - self._period / 2)
