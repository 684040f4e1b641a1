"""What differs from one simulated player to the next."""

import math
import zlib
from dataclasses import dataclass

import numpy as np

_TASTE_SPREAD = 0.3


@dataclass(frozen=True)
class Person:
    """One player's habits, drawn from ranges usual for adults.

    Attributes:
        reaction: median seconds from wanting to see something to the saccade.
        fixation: median seconds of a free fixation.
        pursuit_gain: the eye's speed over its target's.
        aim: standard deviation in degrees of where the eye rests about what it means to look at.
        blinks: blinks a minute.
        wander: the share of free fixations that go to nothing.
    """

    seed: int
    reaction: float
    fixation: float
    pursuit_gain: float
    aim: float
    blinks: float
    wander: float

    @classmethod
    def draw(cls, seed: int) -> "Person":
        uniform = np.random.default_rng([seed, 1]).uniform
        return cls(
            seed,
            reaction=uniform(0.18, 0.28),
            fixation=uniform(0.28, 0.45),
            pursuit_gain=uniform(0.85, 0.97),
            aim=uniform(0.15, 0.3),
            blinks=uniform(8, 18),
            wander=uniform(0.1, 0.25),
        )

    def taste(self, kind: str) -> float:
        """This person's own liking for a kind of thing: a log-normal factor about 1."""
        return math.exp(
            np.random.default_rng([self.seed, zlib.crc32(kind.encode())]).normal(0, _TASTE_SPREAD)
        )
