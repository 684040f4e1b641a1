"""A tracker's noise, learned from the steps between its readings. Everything here is in degrees."""

import math

from gazeplug.core.samples import Point

_LEAST_JITTER = 0.04
_SACCADE = 10.0  # a squared step, in variances, above which it is probably no noise
_STEPS = 120  # how many are remembered
# The mean likeness of one step to the next is near -0.35 for pure jitter, and -0.15 for a smooth error.
_JITTERY, _SMOOTH = -0.28, -0.18


class Noise:
    """`accuracy` gives the first guess, and bounds on the wander.

    Attributes:
        jitter: the variance of the error that is new in each reading.
        wander: the variance of the slow error, which no averaging within one look removes.
    """

    def __init__(self, accuracy: Point) -> None:
        x, y = (min(0.6 * value, 0.6) ** 2 + _LEAST_JITTER**2 for value in accuracy)
        self.jitter = x, y
        self._claimed = [min(value, 1.5) ** 2 for value in accuracy]
        # A tracker that claims to be far off also has errors that no offset and gain describe.
        self._least = [max(0.15 * value, 0.12 * min(value, 3) ** 2) ** 2 for value in accuracy]
        self._steps = 4
        self._likeness = -0.3
        self._last: Point | None = None
        self.wander = self._wander()

    def learn(self, step_x: float, step_y: float) -> None:
        """Take in the step from one reading to the next, less the eye's own motion."""
        (jitter_x, jitter_y), last, rate = self.jitter, self._last, 1 / self._steps
        self._steps = min(self._steps + 1, _STEPS)
        self._last = x, y = step_x / math.sqrt(2 * jitter_x), step_y / math.sqrt(2 * jitter_y)
        xx, yy = x * x, y * y
        if xx + yy > _SACCADE:
            # If the jitter is set too low there are many of these, and they raise it.
            xx, yy, self._last = min(xx, 2), min(yy, 2), None
        elif last:
            likeness = 2 * (x * last[0] + y * last[1]) / (xx + yy + last[0] ** 2 + last[1] ** 2 + 1e-9)
            self._likeness += min(rate, 0.015) * (likeness - self._likeness)
        least = _LEAST_JITTER**2
        self.jitter = (
            max(jitter_x * (1 + rate * (xx - 1)), least),
            max(jitter_y * (1 + rate * (yy - 1)), least),
        )
        self.wander = self._wander()

    def _wander(self) -> Point:
        """Wander cannot be told from small eye movements, so it is judged from the jitter.

        Camera trackers with half a degree of jitter wander about as much, and more so vertically. Those
        with a smooth error wander three times their jitter. A tracker with little and pure jitter is given
        almost none, since it is better to correct a good tracker too little than too much.
        """
        (x, y), (claimed_x, claimed_y) = self.jitter, self._claimed
        coarse = min(1.5 * (x + y), 1.3) ** 2
        smooth = (3.3 * min(max((self._likeness - _JITTERY) / (_SMOOTH - _JITTERY), 0), 1)) ** 2
        return (
            max(coarse * x, min(smooth * x, claimed_x), self._least[0]),
            max(1.5 * coarse * y, min(1.5 * smooth * y, claimed_y), self._least[1]),
        )
