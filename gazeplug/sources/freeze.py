"""Finds the samples in which a tracker has lost the eye and does not say so."""

import math

# A tracker reverses on an axis in a third or more of its steps, and a hand in few. Each step adds its
# log-likelihood ratio to a bounded sum (CUSUM; Page 1954): seven reversals in a row make a source noisy.
_REVERSAL, _NO_REVERSAL = math.log(0.45 / 0.07), math.log(0.55 / 0.93)
_NOISY, _MOST_EVIDENCE = 12.0, 100.0
# Seconds for which one value may stand. A slow tracker that is read in each frame repeats for up to 0.2 s;
# one that has never repeated in its last `_RECENT` values has no reason to.
_LONGEST_HOLD, _LONGEST_FIRST_HOLD, _RECENT = 0.22, 0.06, 20


class FreezeDetector:
    """Tells a noisy tracker that repeats its last value, or sends (0, 0), from a pointer at rest.

    Attributes:
        tremor: the mean step up to which noise may be a hand's.
    """

    def __init__(self) -> None:
        self.tremor = self._step = 0.0
        self._x = self._y = self._since = math.nan
        self._dx = self._dy = self._evidence = 0.0
        self._repeats = self._fresh = self._reversals = 0
        self._rested = False

    def lost(self, time: float, x: float, y: float) -> bool:
        """Whether this finite position, the next in order, is not a measurement."""
        if x == self._x and y == self._y:
            self._repeats += 1
            held = time - self._since
            if held < 0:  # the caller's clock began again
                self._since = time
            self._rested = self._rested or held > _LONGEST_HOLD
            unlike_it = self._fresh >= _RECENT and self._repeats > 2 and held > _LONGEST_FIRST_HOLD
            noisy = self._evidence > _NOISY and self._step > self.tremor
            return not (x or y) or (noisy and (self._rested or unlike_it))
        if not (x or y) and self._evidence > _NOISY:  # only a pointer passes exactly through the origin
            return True
        dx, dy = x - self._x, y - self._y
        if self._rested:  # a pointer that was shaken must not stay suspect
            self._evidence, self._rested, dx, dy = self._evidence / 2, False, 0.0, 0.0
        elif dx * self._dx < 0 or dy * self._dy < 0:
            self._evidence = min(self._evidence + _REVERSAL, _MOST_EVIDENCE)
            # At reversals only, and bounded, so that the jumps between places count little.
            self._reversals += 1
            self._step += max(0.05, 1 / self._reversals) * (
                min(math.hypot(dx, dy), 3 * self.tremor or math.inf) - self._step
            )
        else:
            self._evidence = max(self._evidence + _NO_REVERSAL, 0.0)
        self._fresh = 0 if self._repeats else self._fresh + 1
        self._x, self._y, self._dx, self._dy, self._since, self._repeats = x, y, dx, dy, time, 0
        return False
