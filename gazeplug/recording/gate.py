"""Keeps gaze from before `record()` out of a recording: it may be another person's."""

import math
from time import perf_counter

from gazeplug.core.focus import Focus
from gazeplug.core.samples import Sample

_SAME_CLOCK = 1.0  # seconds


class Gate:
    """Made at `record()`, with the source's cursor and the time of the latest frame."""

    def __init__(self, cursor: int, latest_frame: float) -> None:
        self._cursor, self._latest_frame, self._made = cursor, latest_frame, perf_counter()
        self._began: float | None = None
        self._heard = False

    def admit(self, focus: Focus, samples: list[Sample], cursor: int) -> tuple[Focus, list[Sample]]:
        """What may be stored of a frame whose `samples` end at `cursor`."""
        if self._began is None:
            # A tracker may deliver old samples late, so the stamps count as well as the order.
            on_real_clock = self._made <= focus.time < perf_counter() < focus.time + _SAME_CLOCK
            self._began = self._made if on_real_clock else self._latest_frame
        if focus.time < self._began:  # the caller's clock began again
            self._began = -math.inf
        fresh = samples[max(len(samples) - (cursor - self._cursor), 0) :]
        fresh = [sample for sample in fresh if not sample.time < self._began]
        self._heard = self._heard or bool(fresh) or focus.state == "predicted"
        return focus if self._heard else Focus(focus.time), fresh
