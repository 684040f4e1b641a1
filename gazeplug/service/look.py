"""The player's look, which outlasts any one client. One look gives one press across pages and games."""

import math

from gazeplug.core.screen import Screen
from gazeplug.estimate.fused.parameters import DEFAULTS
from gazeplug.pipeline.intake import Intake
from gazeplug.pipeline.looks import Looks, Press
from gazeplug.sources.base import Source

_AFTERMATH = 0.5  # seconds after a press in which the gaze still moves by it: after a marker, or a recentring
_USED = Press(None, (0, 0), (0, 0))


class SharedLook:
    """Nobody knows what the first look has pressed before the service began, so that counts as spent."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._layout = Screen(monitor=source.calibrated_for).layout((1920, 1080))
        self._intake = Intake(source.accuracy, DEFAULTS)
        self._looks = Looks()
        self._cursor = 0
        self._spent_until = math.inf

    @property
    def spent(self) -> bool:
        return self._spent_until == math.inf or self._looks.present.press is not None

    def spend(self, time: float) -> None:
        self._spent_until = time + _AFTERMATH
        self._looks.present.use_up(_USED)

    def follow(self, time: float) -> None:
        """Take in the source's new samples."""
        samples, self._cursor = self._source.read(self._cursor)
        samples = self._layout.to_frame(samples, self._source.space)
        seen = self._intake.follow(time, samples, self._layout.px_per_degree) is not None
        seconds = self._intake.tracked(time, seen)
        if not seen:
            return
        self._looks.see(self._intake.eye, seconds, {})
        if self._spent_until == math.inf:
            self.spend(time)
        elif time < self._spent_until:
            self._looks.present.use_up(_USED)
