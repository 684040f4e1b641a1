"""Keeps gaze out of a recording if it is from before `record()`, or from while the game was out of sight."""

import math
from time import perf_counter

from gazeplug.core.focus import Focus
from gazeplug.core.samples import Sample
from gazeplug.core.screen import Screen

_SAME_CLOCK = 1.0  # seconds
_JUST_NOW = 0.02  # seconds


class Gate:
    """Made at `record()`, with the source's cursor, the latest frame's time and the hook's screen."""

    def __init__(self, cursor: int, latest_frame: float, screen: Screen) -> None:
        self._cursor = cursor
        self._latest_frame = latest_frame
        self._interruptions = screen.interruptions
        self._was_active = True
        self._made = perf_counter()
        self._began: float | None = None
        self._heard = False

    def admit(
        self, focus: Focus, samples: list[Sample], cursor: int, screen: Screen
    ) -> tuple[Focus, list[Sample]]:
        """What may be stored of a frame whose `samples` end at `cursor`."""
        if self._began is None:
            # A tracker may deliver old samples late, so the stamps count as well as the order.
            on_real_clock = self._made <= focus.time < perf_counter() < focus.time + _SAME_CLOCK
            self._began = self._made if on_real_clock else self._latest_frame
        if focus.time < self._began:  # the caller's clock began again
            self._began = -math.inf
        if not self._was_active or screen.interruptions != self._interruptions:
            self._began = max(self._began, focus.time - _JUST_NOW)
        self._was_active = screen.active
        self._interruptions = screen.interruptions
        fresh = samples[max(len(samples) - (cursor - self._cursor), 0) :]
        fresh = [sample for sample in fresh if not sample.time < self._began]
        self._heard = self._heard or bool(fresh) or focus.state == "predicted"
        return focus if self._heard else Focus(focus.time), fresh
