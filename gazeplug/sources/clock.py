"""Puts a tracker's time stamps on `time.perf_counter`'s clock."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from time import perf_counter

Stamped = tuple[float, float, float]
"""Seconds on the tracker's own clock, then x and y."""

# All in seconds. Clocks drift and stand still, so the least delay of long ago says little.
_MEMORY = 3.0
# Gaze this much later than usual is of no use to a game. More likely, the tracker's clock has changed.
_LONGEST_DELAY = 0.5
_TICK = 1e-6
_LARGEST_STAMP = 1e19


class Clock:
    """Keeps the spacing of a tracker's stamps, however its messages are delayed or bunched.

    The offset between the clocks is the measured one while arrivals agree with it. Otherwise it is the
    least recent difference between arrival and stamp, since a message can be late but never early.
    Stamps come out rising and not after their arrival, also when the tracker's clock is reset.
    """

    def __init__(self) -> None:
        self._given = -math.inf
        self.restart()

    def restart(self) -> None:
        """Forget the tracker's clock."""
        self._measured = self._stamp = math.nan
        self._behind = False
        self._lags: deque[tuple[float, float]] = deque()  # (lag, arrival), the least lag first

    def measure(self, ask: Callable[[], float]) -> None:
        """Measure the offset by the quickest of three calls that read the tracker's clock."""
        trips = []
        for _ in range(3):
            sent, theirs, back = perf_counter(), ask(), perf_counter()
            trips.append((back - sent, (sent + back) / 2 - theirs))
        self._measured = min(trips)[1]

    def convert(self, readings: Sequence[Stamped], now: float) -> list[Stamped]:
        """Restamp readings that arrived by `now`, leaving out any that is overtaken or has no real stamp."""
        readings = [reading for reading in readings if abs(reading[0]) < _LARGEST_STAMP]
        longest_step = _LONGEST_DELAY + (now - self._lags[-1][1] if self._lags else _MEMORY)
        converted: list[Stamped] = []
        run: list[Stamped] = []
        for reading in readings:
            step = reading[0] - self._stamp
            # One stamp a little behind is a message out of order. A second is a clock that was set back.
            self._behind = -_LONGEST_DELAY < step < 0 and not self._behind
            if self._behind:
                continue
            stands_still = step == 0 and not run
            if step < 0 or step > longest_step or stands_still:
                rest_of_batch = min(max(readings[-1][0] - reading[0], 0), _LONGEST_DELAY)
                converted += self._restamp(run, now - rest_of_batch)
                run = []
                self.restart()
            run.append(reading)
            self._stamp = reading[0]
        return converted + self._restamp(run, now)

    def _restamp(self, run: list[Stamped], now: float) -> list[Stamped]:
        if not run:
            return []
        newest = run[-1][0]
        stamped = now - self._delay(now - newest, now)
        restamped = []
        for stamp, x, y in run:
            self._given = max(stamped - (newest - stamp), self._given + _TICK)
            restamped.append((self._given, x, y))
        return restamped

    def _delay(self, lag: float, now: float) -> float:
        lags = self._lags
        while lags and lags[-1][0] >= lag:
            lags.pop()
        lags.append((lag, now))
        while lags[0][1] < now - _MEMORY or lag - lags[0][0] > _LONGEST_DELAY:
            lags.popleft()
        measured = lag - self._measured
        return measured if 0 <= measured <= _LONGEST_DELAY else lag - lags[0][0]
