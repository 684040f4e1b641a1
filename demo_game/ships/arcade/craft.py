"""What flies. Positions are fractions of the frame from its top left, as complex numbers."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

Trajectory = Callable[[float], complex]
"""A position for each age in seconds."""
ENTRY = 1.2
"""Seconds in which an enemy flies in."""


class Kind(NamedTuple):
    """`length` is a fraction of the frame's height; `dwell` is the seconds until the first hit."""

    tag: str
    length: float
    health: int
    points: int
    dwell: float


KINDS = {
    "raider": Kind("enemy", 0.115, 1, 100, 0.35),
    "dart": Kind("enemy", 0.075, 1, 150, 0.35),
    "gunship": Kind("enemy", 0.17, 3, 300, 0.35),
    "core": Kind("enemy", 0.085, 6, 500, 0.35),
    "shot": Kind("shot", 0.045, 1, 20, 0.2),
    "shuttle": Kind("ally", 0.12, 1, 0, 1.1),
    "flagship": Kind("armour", 0.95, 1, 2000, math.inf),
}


@dataclass(eq=False)
class Craft:
    """One of `KINDS`. It `arrives` at that age, and an armed one fires when its `reload` has run out."""

    name: str
    path: Trajectory
    distance: float
    arrives: float = math.inf
    reload: float = math.inf
    age: float = 0.0
    hits: int = 0
    hit_at: float = -math.inf

    @property
    def kind(self) -> Kind:
        return KINDS[self.name]

    @property
    def place(self) -> complex:
        return self.path(self.age)

    @property
    def velocity(self) -> complex:
        return (self.path(self.age + 0.05) - self.place) / 0.05


def shield_at(x: float) -> complex:
    """The point of the shield, an arc along the bottom of the frame."""
    return complex(x, 0.87 + 0.36 * (x - 0.5) ** 2)


def straight(start: complex, end: complex, seconds: float) -> Trajectory:
    return lambda age: start + (end - start) * age / seconds


def patrol(home: complex, pace: float, rng: random.Random) -> Trajectory:
    """In from above, then a figure of eight round `home`, at `pace` radians a second."""
    start, phase = complex(home.real + rng.uniform(-0.3, 0.3), -0.15), rng.uniform(0, math.tau)

    def path(age: float) -> complex:
        angle = phase + pace * age
        there = home + complex(0.06 * math.sin(angle), 0.045 * math.sin(2 * angle))
        return there + (start - there) * max(1 - age / ENTRY, 0) ** 3

    return path
