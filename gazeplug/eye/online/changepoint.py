"""Eye movements as they happen, at any rate from 15 to 2000 Hz. Everything here is in degrees.

Each reading may begin a new look. A few guesses at when the present look began are kept, each with a
Kalman filter of position and velocity, and weighed by how well they foresaw the readings since.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

from gazeplug.core.focus import State
from gazeplug.core.samples import Point
from gazeplug.eye.online.noise import Noise

STILL = 0.9
"""The share of the time that an eye is not in pursuit, before any evidence."""
PURSUIT_SPEED = 8.0
"""The standard deviation of a pursuing eye's velocity on each axis, in degrees a second."""

_READING = 0.012  # seconds; faster samples are averaged, so cost and behaviour do not depend on the rate
_GUESSES = 4
_SACCADES, _AMPLITUDE = 5.0, 2.5  # how many a second, and a short one's degrees
_SWITCHES = 1.5  # changes between fixation and pursuit in a second, with no saccade between
_ACCELERATION = 12.0  # degrees a second by which a pursuit's velocity strays in a second
_SLOWEST_PURSUIT = 1.5
_MEMORY = 0.2  # seconds over which a look's position is averaged
_WANDER_TIME = 1.0  # seconds in which a tracker's slow error forgets itself


class Look(NamedTuple):
    """The present fixation or pursuit, as the tracker sees it.

    Attributes:
        began, time: its first and its latest reading.
        mean, mean_time: where the eye was on average, and when. Recent readings count most.
        variance: of `mean`, from the tracker's jitter and from doubt about when the look began.
        velocity, velocity_variance: the eye's, if it is moving.
        moving: the probability that it is.
    """

    began: float
    time: float
    mean: Point
    mean_time: float
    variance: Point
    velocity: Point
    velocity_variance: Point
    moving: float


Axis = tuple[float, float, float, float, float]
"""A Kalman filter: position, velocity, and their covariance's three entries."""


@dataclass(slots=True)
class _Guess:
    weight: float
    began: float
    x: Axis
    y: Axis
    still: float
    count: float
    mean_x: float
    mean_y: float
    mean_time: float


class Eye:
    """Follows one eye, and learns its tracker's noise. `accuracy` gives the first guess at that.

    Attributes:
        in_flight: whether a saccade has gone on for more than one reading, so that no look has begun yet.
    """

    def __init__(self, accuracy: Point) -> None:
        self.noise = Noise(accuracy)
        self.interrupt()

    def interrupt(self) -> None:
        """Forget the path, but not the jitter."""
        self.state: State = "fixation"
        self.in_flight = False
        self.look: Look | None = None
        self._guesses: list[_Guess] = []
        self._latest = (-math.inf, 0.0, 0.0)
        self._closed = -math.inf
        self._bin = (0, 0.0, 0.0, 0.0)

    def add(self, time: float, x: float, y: float) -> None:
        """Take in a sample in which the eye was seen."""
        count, sum_time, sum_x, sum_y = self._bin
        if count and time - sum_time / count > 2 * _READING:
            count, sum_time, sum_x, sum_y = 0, 0.0, 0.0, 0.0  # left over from before a blink
        self._bin = count, sum_time, sum_x, sum_y = count + 1, sum_time + time, sum_x + x, sum_y + y
        if time - self._closed >= _READING:
            self._closed, self._bin = time, (0, 0.0, 0.0, 0.0)
            self._read(sum_time / count, sum_x / count, sum_y / count)

    def _read(self, time: float, x: float, y: float) -> None:
        then, last_x, last_y = self._latest
        self._latest = time, x, y
        step, guesses, before = time - then, self._guesses, self.look
        jumped = 1.0
        if before:
            moved = x - last_x, y - last_y
            if step < 0.1:
                gone = before.moving * step
                self.noise.learn(moved[0] - gone * before.velocity[0], moved[1] - gone * before.velocity[1])
            chance = 1 - math.exp(-_SACCADES * step)
            for guess in guesses:
                guess.weight *= (1 - chance) * self._follow(guess, time, step, x, y)
            # The density of a saccade's landing place: a long-tailed hill round where the eye was.
            spread = _AMPLITUDE**2
            jumped = (
                1e-300
                + chance / (2 * math.pi * spread) * (1 + (moved[0] ** 2 + moved[1] ** 2) / spread) ** -1.5
            )
        speed = PURSUIT_SPEED**2
        fresh_x, fresh_y = (
            (x, 0.0, self.noise.jitter[0], 0.0, speed),
            (y, 0.0, self.noise.jitter[1], 0.0, speed),
        )
        still = STILL if before is None else 0.5 * (STILL + 1 - before.moving)
        guesses.append(_Guess(jumped, time, fresh_x, fresh_y, still, 1.0, x, y, time))
        guesses.sort(key=lambda guess: -guess.weight)
        guesses[:] = [guess for guess in guesses[:_GUESSES] if guess.weight > 1e-3 * guesses[0].weight]
        total = sum(guess.weight for guess in guesses)
        for guess in guesses:
            guess.weight /= total
        self.look = look = self._summary(time)
        jumping = before is not None and look.began == time
        self.in_flight = jumping and self.state == "saccade" and step < 2 * _READING
        if jumping:
            self.state = "saccade"
        else:
            moving = look.moving > (0.4 if self.state == "pursuit" else 0.8)
            self.state = "pursuit" if moving and math.hypot(*look.velocity) > _SLOWEST_PURSUIT else "fixation"

    def _follow(self, guess: _Guess, time: float, step: float, x: float, y: float) -> float:
        """Update a guess with a reading, and return the density that it gave that reading."""
        wander_x, wander_y = self.noise.wander
        guess.x, still_x, moving_x = _kalman(guess.x, x, step, self.noise.jitter[0], wander_x)
        guess.y, still_y, moving_y = _kalman(guess.y, y, step, self.noise.jitter[1], wander_y)
        still = guess.still + min(_SWITCHES * step, 1) * (STILL - guess.still)
        if_still, if_moving = still * still_x * still_y, (1 - still) * moving_x * moving_y + 1e-300
        guess.still = if_still / (if_still + if_moving)
        guess.count = guess.count * math.exp(-step / _MEMORY) + 1
        guess.mean_x += (x - guess.mean_x) / guess.count
        guess.mean_y += (y - guess.mean_y) / guess.count
        guess.mean_time += (time - guess.mean_time) / guess.count
        return if_still + if_moving

    def _summary(self, time: float) -> Look:
        best = self._guesses[0]
        x = y = when = xx = yy = share = moving = 0.0
        for guess in self._guesses:
            weight, dx, dy = guess.weight, guess.mean_x - best.mean_x, guess.mean_y - best.mean_y
            x, y, xx, yy = x + weight * dx, y + weight * dy, xx + weight * dx * dx, yy + weight * dy * dy
            when += weight * (guess.mean_time - time)
            share += weight / guess.count
            moving += weight * (1 - guess.still)
        variance = xx - x * x + share * self.noise.jitter[0], yy - y * y + share * self.noise.jitter[1]
        mean, velocity = (best.mean_x + x, best.mean_y + y), (best.x[1], best.y[1])
        return Look(best.began, time, mean, time + when, variance, velocity, (best.x[4], best.y[4]), moving)


def _kalman(
    axis: Axis, reading: float, step: float, jitter: float, wander: float
) -> tuple[Axis, float, float]:
    """One step of a filter, with the reading's density if the eye is still and if it is moving."""
    position, velocity, pp, pv, vv = axis
    drift = 2 * wander * min(step / _WANDER_TIME, 1)
    # A still eye is the same filter, given that the velocity is zero.
    still = _normal(reading - position + pv / vv * velocity, pp - pv * pv / vv + drift + jitter)
    error = reading - position - velocity * step
    pp, pv, vv = pp + step * (2 * pv + step * vv) + drift, pv + step * vv, vv + _ACCELERATION**2 * step
    total = pp + jitter
    position, velocity = reading - jitter / total * error, velocity + pv / total * error
    updated = position, velocity, pp * jitter / total, pv * jitter / total, vv - pv * pv / total
    return updated, still, _normal(error, total)


def _normal(error: float, variance: float) -> float:
    return math.exp(-0.5 * error * error / variance) / math.sqrt(2 * math.pi * variance)
