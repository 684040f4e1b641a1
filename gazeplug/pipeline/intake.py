"""Takes in a tracker's samples, and says whether the eye is seen."""

import math
from collections import deque
from collections.abc import Sequence

from gazeplug.core.samples import Point, Sample
from gazeplug.eye.online.changepoint import Eye
from gazeplug.eye.online.parameters import EyeParameters

SILENCE = 0.3
"""A tracker that has sent nothing for this many seconds is lost."""
_STALE = 1.0  # older samples, such as those of a pause, are skipped
_AHEAD = 0.002  # a sample stamped further ahead than this waits for its frame
_FLICKER = 0.04  # an eye that is lost again this soon after it was found was not closed
_PATIENCE = 0.1  # seconds for which dwell runs on without a sample: longer than a 15 Hz tracker's gaps
_FAR = 1e7  # pixels; further out than this is a tracker's code for a lost eye


class Intake:
    """Feeds `eye`.

    Attributes:
        seen: the stamp of the latest sample in which the eye was seen.
        found: the stamp at which it was last found again.
        closed: that at which the tracker last reported it gone, unless it was silent or frozen.
    """

    def __init__(self, accuracy: Point, parameters: EyeParameters) -> None:
        self.eye = Eye(accuracy, parameters)
        self._waiting: deque[Sample] = deque(maxlen=2**20)
        self._valid = True  # the latest sample
        self.reset()

    def reset(self) -> None:
        self._latest = self.closed = self._heard = -math.inf
        self._counted: float | None = None
        self._value: Point | None = None
        self._stood = 0.0  # seconds for which that value has been repeated
        self._stood_before = math.inf  # the same for the value before it
        self.lose()

    def lose(self) -> None:
        self.eye.interrupt()
        self.seen = self.found = -math.inf
        self._point: Point | None = None

    def follow(self, time: float, samples: Sequence[Sample], px_per_degree: Point) -> Point | None:
        """Show the samples that are due to the eye model. Returns the tracker's point, unless it is lost."""
        across, down = px_per_degree
        for stamp, x, y in self._due(time, samples):
            if stamp < self._latest or stamp < time - _STALE:
                continue
            valid = abs(x) + abs(y) < _FAR
            if stamp - self._latest > SILENCE:  # a silent tracker says nothing of the eyelids
                self.closed = -math.inf
            elif self._valid and not valid:
                self.closed = -math.inf if self._was_frozen() else stamp
            if valid:
                self._see(stamp, (x, y))
                self._heard = time
                self.eye.add(stamp, x / across, y / down)
            elif stamp - self.found > _FLICKER:
                self._point = None
            self._latest = stamp
            self._valid = valid
        return self._point if time - self._latest <= SILENCE else None

    def tracked(self, time: float, seen: bool) -> float:
        """The seconds since the last call that count towards a dwell."""
        before = time if self._counted is None else self._counted
        # A tracker that is late is waited for, and the wait counts once it speaks again.
        self._counted = max(min(time, self._heard + _PATIENCE), before) if seen else time
        fixation = self.eye.fixation
        if not (seen and fixation):
            return 0.0
        # Of a hitch only the present fixation counts: no frame saw where the earlier ones fell.
        return min(self._counted - before, max(time - fixation.began, _PATIENCE))

    def _see(self, stamp: float, point: Point) -> None:
        if not self._valid:
            self.found = stamp
        if point == self._value:
            self._stood += stamp - self._latest
        else:
            self._stood_before = self._stood if self._value else math.inf
            self._stood = 0.0
        self._point = self._value = point
        self.seen = stamp

    def _was_frozen(self) -> bool:
        """A source reports a frozen value as lost soon after it has stood for longer than is usual."""
        return 1.5 * self._stood_before + _FLICKER / 2 < self._stood < SILENCE

    def _due(self, time: float, samples: Sequence[Sample]) -> Sequence[Sample]:
        waiting = self._waiting
        soon = time + _AHEAD
        # One wild stamp, or a clock that began again, must not hold up what follows.
        for sample in samples:
            while waiting and waiting[-1].time > max(sample.time, soon):
                waiting.pop()
            waiting.append(sample)
        due = []
        while waiting and waiting[0].time <= soon:
            due.append(waiting.popleft())
        return due
