"""A tracker's noise, learned from the steps between its readings. Everything here is in degrees."""

import math
from collections.abc import Sequence
from typing import Any

from gazeplug.core.samples import Point
from gazeplug.eye.online.parameters import EyeParameters

_LEAST_JITTER = 0.04**2
_SACCADE = 10.0  # a squared step, in variances, above which it is probably no noise
_FIRST_STEPS, _STEPS = 4, 120  # the pseudo-count of the first value, and how many steps are remembered
_TYPICAL = -0.3  # `autocorrelation` is near -0.35 for white noise, and above -0.15 for a smoothed error
_FIRST_PAIRS, _PAIRS = 40, 300  # the same for it
_FIRST_RESTS, _RESTS = 10, 100  # and for long fixations
_LEAST_SHARE = 0.15

Reading = tuple[float, float, float]
"""Time, x and y."""


def mean(readings: Sequence[Reading]) -> Reading:
    if len(readings) == 1:
        return readings[0]
    times, xs, ys = zip(*readings, strict=True)
    return sum(times) / len(times), sum(xs) / len(xs), sum(ys) / len(ys)


class Noise:
    """`accuracy` gives the first values.

    Attributes:
        jitter: the variance of the error that is new in each reading.
        autocorrelation: a robust lag-1 autocorrelation of the steps.
        wander: the variance of the slow error, which no averaging within one fixation removes.
    """

    def __init__(self, accuracy: Point, parameters: EyeParameters) -> None:
        self._p = parameters
        self._accuracy = math.sqrt(accuracy[0] * accuracy[1])
        self._last: Point | None = None
        # The share of the expected wander that long fixations have shown, and the same within its limits.
        self._seen_share = self._confirmed = 1.0
        self._rests = _FIRST_RESTS
        x, y = (min(0.6 * value, 0.6) ** 2 + _LEAST_JITTER for value in accuracy)
        self.assume((x, y), _TYPICAL)

    def assume(self, jitter: Point, autocorrelation: float) -> None:
        """Start from these values."""
        self._steps = _FIRST_STEPS
        self._pairs = _FIRST_PAIRS
        self._set(*jitter, autocorrelation)

    def learn(self, step_x: float, step_y: float) -> None:
        """Take in the step from one reading to the next, less the eye's own motion."""
        jitter_x, jitter_y = self.jitter
        x, y = step_x / math.sqrt(2 * jitter_x), step_y / math.sqrt(2 * jitter_y)  # in standard deviations
        square_x, square_y = x * x, y * y
        autocorrelation = self.autocorrelation
        if square_x + square_y > _SACCADE:
            # If the jitter is set too low there are many of these, and they raise it.
            square_x, square_y = min(square_x, 2), min(square_y, 2)
            self._last = None
        else:
            if self._last and square_x + square_y:
                last_x, last_y = self._last
                product = 2 * (x * last_x + y * last_y) / (square_x + square_y + last_x**2 + last_y**2)
                self._pairs = min(self._pairs + 1, _PAIRS)
                autocorrelation += (product - autocorrelation) / self._pairs
            self._last = x, y

        jitter_x *= 1 + (square_x - 1) / self._steps
        jitter_y *= 1 + (square_y - 1) / self._steps
        self._steps = min(self._steps + 1, _STEPS)
        self._set(jitter_x, jitter_y, autocorrelation)

    def learn_rest(self, earlier: Sequence[Reading], later: Sequence[Reading]) -> None:
        """Take in a long fixation's two halves. If only jitter tells them apart, there is little wander."""
        _, from_x, from_y = mean(earlier)
        _, to_x, to_y = mean(later)
        from_jitter = sum(self.jitter) * (1 / len(earlier) + 1 / len(later))
        excess = (to_x - from_x) ** 2 + (to_y - from_y) ** 2 - from_jitter
        expected = self._p.wander_at_rest * sum(self.wander) / self._confirmed
        self._rests = min(self._rests + 1, _RESTS)
        self._seen_share += (min(excess / expected, _SACCADE) - self._seen_share) / self._rests
        self._confirmed = min(max(self._seen_share, _LEAST_SHARE), 1)
        self._set(*self.jitter, self.autocorrelation)

    def _set(self, jitter_x: float, jitter_y: float, autocorrelation: float) -> None:
        p = self._p
        self.jitter = x, y = max(jitter_x, _LEAST_JITTER), max(jitter_y, _LEAST_JITTER)
        self.autocorrelation = autocorrelation
        self.wander: Point = (
            self._confirmed * wander(x, self._accuracy, autocorrelation, p),
            self._confirmed * wander(y, self._accuracy, autocorrelation, p) * p.wander_vertical,
        )


def wander(jitter: Any, accuracy: Any, autocorrelation: Any, p: EyeParameters) -> Any:
    """Wander cannot be told from small eye movements, so it is a regression on what can.

    Its ceiling is the whole of the stated error, or the jitter of a tracker that is worse than it states.
    """
    smoothness = 1 / (1 + math.e ** (p.smoothness_slope * (p.smoothness_midpoint - autocorrelation)))
    expected = p.wander * jitter**p.wander_by_jitter * accuracy**p.wander_by_accuracy * smoothness
    whole = math.pi / 2 * accuracy**2 + jitter
    return expected / (1 + (expected / whole) ** 4) ** 0.25
