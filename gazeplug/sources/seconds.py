"""Catches times that were given in a smaller unit than seconds."""

import math
from time import perf_counter

from gazeplug.core.errors import InputError

# No game is played at a frame every 2.5 s, while in milliseconds that is 400 frames a second.
_LONG_STEP = 2.5
_IN_A_ROW = 8
# Games faster than that show it by a clock that keeps a thousand times the real pace, this long.
_SPAN = 0.5


def wrong_unit(call: str, step: float, evidence: str) -> InputError:
    """The error for times that advance by `step` in what should be 0.4 to 400 ms."""
    unit, divisor = (
        ("milliseconds", "1000")
        if step < 4e2
        else ("microseconds", "1e6")
        if step < 4e5
        else ("nanoseconds", "1e9")
    )
    return InputError(
        f"The time given to {call} seems to be in {unit}: {evidence}. Pass seconds, as in time / {divisor}."
    )


class UnitCheck:
    """Watches the times that are given to one call.

    A slow frame or a pause takes real time too, and a simulation's jumps are not all of its steps.
    """

    def __init__(self, call: str, *, paced: bool = True) -> None:
        """`paced` is false for a call that may be made in bulk, at any multiple of the real pace."""
        self._call, self._paced = call, paced
        self._time = self._real = self._span_time = math.nan
        self._span_real = -math.inf
        self._long_steps = self._fast_spans = 0
        self._shortest = math.inf

    def see(self, time: float) -> None:
        """Raise `InputError` if `time` and those before it cannot be seconds."""
        real, step = perf_counter(), time - self._time
        if step == 0:
            return
        if step >= _LONG_STEP and step > 10 * (real - self._real):
            self._long_steps += 1
            self._shortest = min(self._shortest, step)
        else:
            self._long_steps, self._shortest = 0, math.inf
        self._time, self._real = time, real
        if self._long_steps >= _IN_A_ROW:
            raise wrong_unit(self._call, self._shortest, f"it rises by {self._shortest:g} or more each time")
        if self._paced and real - self._span_real > _SPAN:
            pace = (time - self._span_time) / (real - self._span_real)
            self._fast_spans = self._fast_spans + 1 if 990 < pace < 1010 else 0
            self._span_time, self._span_real = time, real
            if self._fast_spans > 1:
                raise wrong_unit(self._call, 1, "it rises by 1000 in a second")
