"""Eye movements as they happen, at any rate from 15 to 2000 Hz. Everything here is in degrees.

This is Bayesian online change-point detection (Adams and MacKay 2007). Each reading may begin a new fixation
or pursuit. A few run-length hypotheses are kept, each with a Kalman filter of position and velocity, and
weighed by how well they predicted the readings since.
"""

import itertools
import math
from collections import deque
from operator import attrgetter
from typing import NamedTuple

from gazeplug.core.focus import State
from gazeplug.core.samples import Point
from gazeplug.eye.online.noise import Noise, Reading, mean
from gazeplug.eye.online.parameters import EyeParameters
from gazeplug.eye.online.runs import TINY, Axis, Run, Transition

SHORTEST_STEP = 0.012
"""Seconds. Faster samples are averaged, so that cost and behaviour do not depend on the rate."""
_MOST_RUNS = 3
_NEGLIGIBLE = 1e-3  # of the likeliest run's weight
_LONGEST_STEP = 0.1  # seconds; the eye may have moved in a longer one, so it says nothing of the noise
_REST = 0.6  # seconds of one fixation that show whether the tracker wanders
_SLOWEST_PURSUIT = 1.5  # degrees a second
_PURSUIT_BEGINS, _PURSUIT_ENDS = 0.8, 0.4  # the chances that the eye is moving
_WEIGHT = attrgetter("weight")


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


class Eye:
    """Follows one eye, and learns its tracker's noise. `accuracy` gives the first values of that.

    Attributes:
        in_flight: whether a saccade has gone on for more than one reading, so that no fixation has begun.
        led: set it while the eye follows a marker, whose curves would pass for noise.
        path: the last two seconds or so of readings, as time, x and y.
    """

    def __init__(self, accuracy: Point, parameters: EyeParameters) -> None:
        self._p = parameters
        self.noise = Noise(accuracy, parameters)
        self.interrupt()

    def interrupt(self) -> None:
        """Forget the path, but not the jitter."""
        self.state: State = "fixation"
        self.in_flight = self.led = False
        self.fixation: Fixation | None = None
        self.path: deque[Reading] = deque(maxlen=160)
        self._runs: list[Run] = []
        self._unread: list[Reading] = []  # the samples of the next reading
        self._read_at = self._rest_noted = -math.inf

    def add(self, time: float, x: float, y: float) -> None:
        """Take in a sample in which the eye was seen."""
        unread = self._unread
        if unread and time - unread[-1][0] > 2 * SHORTEST_STEP:
            unread.clear()  # left over from before a blink
        unread.append((time, x, y))
        if time - self._read_at >= SHORTEST_STEP:
            self._read_at = time
            self._read(mean(unread))
            unread.clear()

    def since(self, time: float) -> list[Reading]:
        """The part of `path` after `time`, newest first."""
        return list(itertools.takewhile(lambda point: point[0] > time, reversed(self.path)))

    def _read(self, reading: Reading) -> None:
        time, x, y = reading
        p = self._p
        before = self.fixation

        # Either a run goes on, or a saccade has begun a new one.
        step = math.inf
        jumped = 1.0
        still = 1 - p.pursuit_share
        if before:
            step = time - before.time
            jumped = self._follow_runs(reading, step, before)
            still = (still + 1 - before.moving) / 2
        jitter_x, jitter_y = self.noise.jitter
        speed = p.pursuit_speed**2
        self._add_run(
            Run(jumped, time, still, Axis(x, jitter_x, speed), Axis(y, jitter_y, speed), x, y, time)
        )
        self.path.append(reading)
        self.fixation = fixation = self._summary(time)

        rested = time - fixation.began >= _REST and fixation.moving < 0.5 and not self.led
        if rested and time - self._rest_noted >= _REST / 4:
            self._note_rest(time)

        jumping = before is not None and fixation.began == time
        self.in_flight = jumping and self.state == "saccade" and step < 2 * SHORTEST_STEP
        self.state = "saccade" if jumping else _fixation_or_pursuit(fixation, self.state)

    def _follow_runs(self, reading: Reading, step: float, before: Fixation) -> float:
        """Weigh each run by a reading that came `step` seconds after the last. Gives a new run's weight."""
        p = self._p
        time, x, y = reading
        _, last_x, last_y = self.path[-1]
        moved_x, moved_y = x - last_x, y - last_y
        if step < _LONGEST_STEP and not self.led:
            speed_x, speed_y = before.velocity
            pursued = before.moving * step
            self.noise.learn(moved_x - pursued * speed_x, moved_y - pursued * speed_y)

        stayed = math.exp(-p.saccade_rate * step)
        transition = Transition(step, self.noise, p)
        for run in self._runs:
            run.weight *= stayed * run.follow(time, x, y, transition)

        # A saccade's landing place has a Cauchy distribution round where the eye was.
        spread = p.saccade_amplitude**2
        landing = (1 + (moved_x * moved_x + moved_y * moved_y) / spread) ** -1.5 / spread
        return (1 - stayed) * landing + TINY

    def _add_run(self, new: Run) -> None:
        """Keep the likeliest few, in order, with weights that sum to 1."""
        runs = self._runs
        runs.append(new)
        runs.sort(key=_WEIGHT, reverse=True)
        while len(runs) > _MOST_RUNS or runs[-1].weight <= _NEGLIGIBLE * runs[0].weight:
            runs.pop()
        total = sum(map(_WEIGHT, runs))
        for run in runs:
            run.weight /= total

    def _note_rest(self, time: float) -> None:
        self._rest_noted = time
        path = self.since(time - _REST)
        if len(path) >= 4:
            self.noise.learn_rest(path[len(path) // 2 :], path[: len(path) // 2])

    def _summary(self, time: float) -> Fixation:
        """The moments of the runs' mixture, taken about the likeliest run to keep their precision."""
        best = self._runs[0]
        x = y = square_x = square_y = lag = jitter_share = moving = 0.0
        for run in self._runs:
            weight = run.weight
            off_x, off_y = run.mean_x - best.mean_x, run.mean_y - best.mean_y
            x += weight * off_x
            y += weight * off_y
            square_x += weight * off_x * off_x
            square_y += weight * off_y * off_y
            lag += weight * (time - run.mean_time)
            jitter_share += weight / run.count
            moving += weight * (1 - run.still)
        jitter_x, jitter_y = self.noise.jitter
        centre = best.mean_x + x, best.mean_y + y
        variance = square_x - x * x + jitter_share * jitter_x, square_y - y * y + jitter_share * jitter_y
        velocity = best.x.velocity, best.y.velocity
        return Fixation(best.began, time, centre, time - lag, variance, velocity, moving)


def _fixation_or_pursuit(fixation: Fixation, before: State) -> State:
    is_moving = fixation.moving > (_PURSUIT_ENDS if before == "pursuit" else _PURSUIT_BEGINS)
    return "pursuit" if is_moving and math.hypot(*fixation.velocity) > _SLOWEST_PURSUIT else "fixation"
