"""A simulated eye: fixations, saccades, pursuit and blinks. Positions inside are complex, in degrees."""

import functools
import math
from collections import deque
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

import gazeplug as gp
from demo_game.players.person import Person

TICK = 1 / 120
_FASTEST_PURSUIT = 60.0  # degrees a second
# The next four are set by hand, to match real eyes that follow a dot from rest (Zhu et al. 2025).
_PURSUIT_DELAY = 0.13  # seconds until a change in a target's velocity reaches the eye
_PURSUIT_LAG = 0.1  # the time constant with which the eye's own velocity then follows
_CATCH_UP_ERROR = 0.6  # degrees of slip that call for a saccade
_CATCH_UP_DELAY = 0.2  # the median seconds until that saccade
_NEARNESS = 15.0  # degrees at which a thing is half as likely to be looked at next
_RETURN_TIME = 1.5  # seconds in which a thing just seen becomes attractive again


class Sight(NamedTuple):
    """Something on screen that can be looked at, in frame pixels.

    Attributes:
        id: any number above 0 that stays with it from frame to frame.
        radius: about half its size; fixations scatter over its middle.
        appeal: how strongly it draws a free fixation, before the person's taste for its `kind`.
    """

    id: int
    x: float
    y: float
    radius: float = 0.0
    appeal: float = 1.0
    kind: str = ""


class Eye:
    """Call `look` once a frame with what is on screen.

    Attributes:
        size, px_per_degree: the frame's; the loop keeps them current.
        target: the id that it is on or on its way to; `None` in a fixation on nothing.
        state: what it is doing now.
    """

    def __init__(self, person: Person, size: tuple[int, int], px_per_degree: float, seed: int = 0) -> None:
        self.person, self.size, self.px_per_degree = person, size, px_per_degree
        self.target: int | None = None
        self.state: Literal["fixation", "saccade", "pursuit", "blink"] = "fixation"
        self._random = np.random.default_rng([person.seed, seed, 2])
        self._taste = functools.cache(person.taste)
        self._at = self._goal = complex(*size) / 2 / px_per_degree
        self._velocity = self._goal_velocity = self._offset = 0j
        self._seen_velocities = deque([0j], maxlen=round(_PURSUIT_DELAY / TICK))
        self._saccade = (-math.inf, 1.0, 0j, 0j)  # start, duration, from, to
        self._time = self._frame_time = self._next_blink = math.nan
        self._fixation_ends = self._blink_ends = -math.inf
        self._correct_at = math.inf
        self._intent: int | None = None
        self._places: dict[int, complex] = {}
        self._left: dict[int, float] = {}

    @property
    def point(self) -> tuple[float, float]:
        """Where it points now, in frame pixels, also during a blink."""
        return self._at.real * self.px_per_degree, self._at.imag * self.px_per_degree

    def look(self, time: float, sights: Sequence[Sight], intent: int | None = None) -> list[gp.Sample]:
        """Move on to `time`, and return the true gaze since the last call at 120 Hz; NaN in a blink.

        With `intent`, the id of a sight, the eye goes there after a reaction time and stays. Without, it
        chooses for itself by appeal, taste and nearness, and now and then looks at nothing.
        """
        if not time - self._time < 1:  # the first call, or after a pause
            self._time, self._frame_time, self._places = time - TICK, time - TICK, {}
            self._next_blink = time + self._random.exponential(60 / self.person.blinks)
        places = {sight.id: complex(sight.x, sight.y) / self.px_per_degree for sight in sights}
        self._attend(time, sights, places, intent if intent in places else None)
        if self.target in places:
            place = places[self.target]
            moved = place - self._places.get(self.target, place)
            velocity = moved / max(time - self._frame_time, 1e-6)
            self._goal = place + self._offset
            self._goal_velocity = (
                velocity if abs(velocity) < _FASTEST_PURSUIT else 0j
            )  # or else it has jumped
        self._places, self._frame_time = places, time
        samples = []
        while self._time + TICK <= time + 1e-9:
            self._time += TICK
            self._move(self._time, self._goal + self._goal_velocity * (self._time - time))
            samples.append(gp.Sample(self._time, *((math.nan,) * 2 if self.state == "blink" else self.point)))
        return samples

    def _attend(
        self, time: float, sights: Sequence[Sight], places: dict[int, complex], intent: int | None
    ) -> None:
        """Decide whether this fixation is over, and where the next one goes."""
        person, random = self.person, self._random
        vanished = self.target is not None and self.target in self._places and self.target not in places
        if intent != self._intent or vanished:
            self._intent, self._fixation_ends = intent, time + person.reaction * random.lognormal(0, 0.2)
        if vanished:
            self._goal_velocity = 0j
        if time < self._fixation_ends or (intent is not None and intent == self.target):
            return
        if self.target is not None:
            self._left = {id: left for id, left in self._left.items() if id in places} | {self.target: time}
        chosen = next((sight for sight in sights if sight.id == intent), None) or self._choose(
            time, sights, places
        )
        scatter = complex(*random.standard_normal(2))
        if chosen:
            self.target = chosen.id
            self._offset = scatter * math.hypot(person.aim, 0.2 * chosen.radius / self.px_per_degree)
        else:
            x, y = np.clip((0.5 + 0.2 * scatter.real, 0.5 + 0.2 * scatter.imag), 0.03, 0.97) * self.size
            self.target, self._goal, self._goal_velocity = None, complex(x, y) / self.px_per_degree, 0j
        self._correct_at = self._time
        self._fixation_ends = time + 0.05 + person.fixation * random.lognormal(0, 0.4)

    def _choose(self, time: float, sights: Sequence[Sight], places: dict[int, complex]) -> Sight | None:
        weights = np.array(
            [
                sight.appeal
                * self._taste(sight.kind)
                / (1 + (abs(places[sight.id] - self._at) / _NEARNESS) ** 2)
                * (1 - 0.6 * math.exp((self._left.get(sight.id, -math.inf) - time) / _RETURN_TIME))
                for sight in sights
            ]
        )
        if self._random.random() < self.person.wander or not weights.any():
            return None
        return sights[self._random.choice(len(sights), p=weights / weights.sum())]

    def _move(self, time: float, goal: complex) -> None:
        """Advance one tick."""
        random = self._random
        self._seen_velocities.append(self._goal_velocity)
        wanted = self._seen_velocities[0] * self.person.pursuit_gain
        self._velocity += (wanted - self._velocity) * TICK / _PURSUIT_LAG
        start, duration, origin, landing = self._saccade
        if time - TICK < start + duration:
            part = min((time - start) / duration, 1)  # along a path of least jerk
            self._at = origin + (landing - origin) * part**3 * (10 - 15 * part + 6 * part**2)
            self.state = "saccade"
        else:
            self._at += self._velocity * TICK + complex(*random.normal(0, 0.01, 2))
            self.state = "pursuit" if abs(self._velocity) > 1 else "fixation"
            if time >= self._correct_at:
                self._start_saccade(time, goal, wanted)
            elif self._correct_at == math.inf and abs(goal - self._at) > _CATCH_UP_ERROR:
                self._correct_at = time + _CATCH_UP_DELAY * random.lognormal(0, 0.2)
        if time >= self._next_blink:
            self._blink_ends = time + random.uniform(0.1, 0.25)
            self._next_blink = self._blink_ends + random.exponential(60 / self.person.blinks)
        if time < self._blink_ends:
            self.state = "blink"

    def _start_saccade(self, time: float, goal: complex, velocity: complex) -> None:
        duration = 0.021 + 0.0022 * abs(goal - self._at)  # the main sequence
        # Saccades fall a little short, and scatter in proportion to their length.
        gain = complex(self._random.normal(0.95, 0.05), self._random.normal(0, 0.03))
        landing = self._at + (goal + velocity * duration - self._at) * gain
        self._saccade, self._correct_at = (time, duration, self._at, landing), math.inf
