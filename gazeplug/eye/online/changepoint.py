"""Eye movements as they happen, at any rate from 15 to 2000 Hz. Everything here is in degrees.

This is Bayesian online change-point detection (Adams and MacKay 2007). Each reading may begin a new fixation
or pursuit. A few run-length hypotheses are kept, each with a Kalman filter of position and velocity, and
weighed by how well they predicted the readings since.
"""

import itertools
import math
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from gazeplug.core.focus import State
from gazeplug.core.samples import Point
from gazeplug.eye.online.noise import Noise
from gazeplug.eye.online.parameters import EyeParameters

SHORTEST_STEP = 0.012
"""Seconds. Faster samples are averaged, so that cost and behaviour do not depend on the rate."""
_HYPOTHESES = 3
_REST = 0.6  # seconds of one fixation that show whether the tracker wanders
_SLOWEST_PURSUIT = 1.5  # degrees a second


class Fixation(NamedTuple):
    """The present fixation or pursuit, as the tracker sees it.

    Attributes:
        began, time: its first and its latest reading.
        mean, mean_time: where the eye was on average, and when. Recent readings count most.
        variance: of `mean`, from the tracker's jitter and from doubt about when it began.
        velocity: the eye's, if it is moving.
        moving: the probability that it is.
    """

    began: float
    time: float
    mean: Point
    mean_time: float
    variance: Point
    velocity: Point
    moving: float


Filter = tuple[float, float, float, float, float]
"""A Kalman filter: position, velocity, and their covariance's three entries."""


@dataclass(slots=True)
class _Run:
    weight: float
    began: float
    x: Filter
    y: Filter
    still: float
    count: float
    mean_x: float
    mean_y: float
    mean_time: float


class Eye:
    """Follows one eye, and learns its tracker's noise. `accuracy` gives the first values of that.

    Attributes:
        in_flight: whether a saccade has gone on for more than one reading, so that no fixation has begun.
        led: set it while the eye follows a marker, whose curves would pass for noise.
        path: the last two seconds or so of readings, as time, x and y.
    """

    def __init__(self, accuracy: Point, parameters: EyeParameters) -> None:
        self._p, self.noise = parameters, Noise(accuracy, parameters)
        self.interrupt()

    def interrupt(self) -> None:
        """Forget the path, but not the jitter."""
        self.state: State = "fixation"
        self.in_flight = self.led = False
        self.fixation: Fixation | None = None
        self.path: deque[tuple[float, float, float]] = deque(maxlen=160)
        self._runs: list[_Run] = []
        self._latest = (-math.inf, 0.0, 0.0)
        self._closed = self._rest_noted = -math.inf
        self._bin = (0, 0.0, 0.0, 0.0)

    def add(self, time: float, x: float, y: float) -> None:
        """Take in a sample in which the eye was seen."""
        count, sum_time, sum_x, sum_y = self._bin
        if count and time - sum_time / count > 2 * SHORTEST_STEP:
            count, sum_time, sum_x, sum_y = 0, 0.0, 0.0, 0.0  # left over from before a blink
        self._bin = count, sum_time, sum_x, sum_y = count + 1, sum_time + time, sum_x + x, sum_y + y
        if time - self._closed >= SHORTEST_STEP:
            self._closed, self._bin = time, (0, 0.0, 0.0, 0.0)
            self._read(sum_time / count, sum_x / count, sum_y / count)

    def since(self, time: float) -> list[tuple[float, float, float]]:
        """The part of `path` after `time`, newest first."""
        return list(itertools.takewhile(lambda point: point[0] > time, reversed(self.path)))

    def _read(self, time: float, x: float, y: float) -> None:
        p, (then, last_x, last_y) = self._p, self._latest
        self._latest = time, x, y
        self.path.append(self._latest)
        step, runs, before = time - then, self._runs, self.fixation
        jumped = 1.0
        if before:
            moved = x - last_x, y - last_y
            if step < 0.1 and not self.led:
                gone = before.moving * step
                self.noise.learn(moved[0] - gone * before.velocity[0], moved[1] - gone * before.velocity[1])
            chance = 1 - math.exp(-p.saccade_rate * step)
            for run in runs:
                run.weight *= (1 - chance) * self._follow(run, time, step, x, y)
            # The density of a saccade's landing place: a Cauchy distribution round where the eye was.
            spread = p.saccade_amplitude**2
            jumped = (
                1e-300
                + chance / (2 * math.pi * spread) * (1 + (moved[0] ** 2 + moved[1] ** 2) / spread) ** -1.5
            )
        speed = p.pursuit_speed**2
        fresh_x, fresh_y = (
            (x, 0.0, self.noise.jitter[0], 0.0, speed),
            (y, 0.0, self.noise.jitter[1], 0.0, speed),
        )
        still = (1 - p.pursuit_share) if before is None else 0.5 * ((1 - p.pursuit_share) + 1 - before.moving)
        runs.append(_Run(jumped, time, fresh_x, fresh_y, still, 1.0, x, y, time))
        runs.sort(key=lambda run: -run.weight)
        runs[:] = [run for run in runs[:_HYPOTHESES] if run.weight > 1e-3 * runs[0].weight]
        total = sum(run.weight for run in runs)
        for run in runs:
            run.weight /= total
        self.fixation = fixation = self._summary(time)
        rested = time - fixation.began >= _REST and fixation.moving < 0.5 and not self.led
        if rested and time - self._rest_noted >= _REST / 4:
            self._note_rest(time)
        jumping = before is not None and fixation.began == time
        self.in_flight = jumping and self.state == "saccade" and step < 2 * SHORTEST_STEP
        if jumping:
            self.state = "saccade"
        else:
            moving = fixation.moving > (0.4 if self.state == "pursuit" else 0.8)
            self.state = (
                "pursuit" if moving and math.hypot(*fixation.velocity) > _SLOWEST_PURSUIT else "fixation"
            )

    def _note_rest(self, time: float) -> None:
        self._rest_noted = time
        path = self.since(time - _REST)
        if len(path) >= 4:
            self.noise.learn_rest(path[len(path) // 2 :], path[: len(path) // 2])

    def _follow(self, run: _Run, time: float, step: float, x: float, y: float) -> float:
        """Update a hypothesis with a reading, and return the density that it gave that reading."""
        p, (wander_x, wander_y) = self._p, self.noise.wander
        run.x, still_x, moving_x = _kalman(run.x, x, step, self.noise.jitter[0], wander_x, p)
        run.y, still_y, moving_y = _kalman(run.y, y, step, self.noise.jitter[1], wander_y, p)
        still = run.still + min(p.switch_rate * step, 1) * ((1 - p.pursuit_share) - run.still)
        if_still, if_moving = still * still_x * still_y, (1 - still) * moving_x * moving_y + 1e-300
        run.still = if_still / (if_still + if_moving)
        run.count = run.count * math.exp(-step / p.averaging_time) + 1
        run.mean_x += (x - run.mean_x) / run.count
        run.mean_y += (y - run.mean_y) / run.count
        run.mean_time += (time - run.mean_time) / run.count
        return if_still + if_moving

    def _summary(self, time: float) -> Fixation:
        best = self._runs[0]
        x = y = when = xx = yy = share = moving = 0.0
        for run in self._runs:
            weight, dx, dy = run.weight, run.mean_x - best.mean_x, run.mean_y - best.mean_y
            x, y, xx, yy = x + weight * dx, y + weight * dy, xx + weight * dx * dx, yy + weight * dy * dy
            when += weight * (run.mean_time - time)
            share += weight / run.count
            moving += weight * (1 - run.still)
        variance = xx - x * x + share * self.noise.jitter[0], yy - y * y + share * self.noise.jitter[1]
        mean, velocity = (best.mean_x + x, best.mean_y + y), (best.x[1], best.y[1])
        return Fixation(best.began, time, mean, time + when, variance, velocity, moving)


def _kalman(
    axis: Filter, reading: float, step: float, jitter: float, wander: float, p: EyeParameters
) -> tuple[Filter, float, float]:
    """One step of a filter, with the reading's density if the eye is still and if it is moving."""
    position, velocity, pp, pv, vv = axis
    drift = p.wander_rate * wander * min(step, 1)
    # A still eye is the same filter, given that the velocity is zero.
    still = _normal(reading - position + pv / vv * velocity, pp - pv * pv / vv + drift + jitter)
    error = reading - position - velocity * step
    pp, pv, vv = (
        pp + step * (2 * pv + step * vv) + drift,
        pv + step * vv,
        vv + p.pursuit_speed**2 / p.pursuit_time * step,
    )
    total = pp + jitter
    position, velocity = reading - jitter / total * error, velocity + pv / total * error
    updated = position, velocity, pp * jitter / total, pv * jitter / total, vv - pv * pv / total
    return updated, still, _normal(error, total)


def _normal(error: float, variance: float) -> float:
    return math.exp(-0.5 * error * error / variance) / math.sqrt(2 * math.pi * variance)
