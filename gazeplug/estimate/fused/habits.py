"""A habit as a random effect: what looks at one kind of object say of the tracker.

Such looks show the *miss*, which is the offset plus the player's habit for that kind, as sharply as there are
many of them. The habit is then marginalised, so that all of them together are one observation of the offset.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gazeplug.core.samples import Point
from gazeplug.estimate.fused.grid import GAINS, OFFSETS, ErrorGrid
from gazeplug.estimate.fused.matrices import TANH_PER_SIGMA, Map, product
from gazeplug.estimate.fused.parameters import Parameters

_FLOOR = -14.0  # the least log likelihood of a miss, below the greatest


def alike(a: Iterable[float], b: Iterable[float], p: Parameters) -> bool:
    """Whether objects of two sizes are of one kind. Below a degree, sizes hardly differ to the eye."""
    return all(1 / p.kind_ratio < (x + 1) / (y + 1) < p.kind_ratio for x, y in zip(a, b, strict=True))


class Kind:
    """Objects of about one `size`. The share `beside` of habits miss them altogether."""

    def __init__(self, grid: ErrorGrid, p: Parameters, size: Point, beside: float) -> None:
        self.p = p
        self._anywhere = p.habit_anywhere * beside
        # The chance of each miss, given the offset: for habits inside an object, and beside it.
        habit = grid.edges[:, None] - grid.offsets[..., None]
        sides = np.array(size)[:, None, None]
        centre = np.tanh(habit * TANH_PER_SIGMA / (p.habit_centre * np.hypot(p.scatter * sides, p.aim))) / 2
        any_part = np.clip(habit / np.maximum(sides - 3 * p.aim, p.aim), -0.5, 0.5)
        inside = (1 - p.habit_inside) * centre + p.habit_inside * any_part
        outside = np.tanh(habit * TANH_PER_SIGMA / np.hypot(p.beside_spread, sides / 2)) / 2
        across, down = np.maximum(np.diff([inside, outside]), 1e-7).astype(np.float32).swapaxes(0, 1)
        self._down = down[:, None].copy()
        # Labels and captions lie level with their objects, or straight above or below.
        x_inside, x_outside = across.swapaxes(1, 2).copy()
        level = beside * (1 - p.habit_diagonal) / 2
        diagonal = beside * p.habit_diagonal
        self._inside = (1 - beside) * x_inside
        self._level = level * x_outside
        self._above_or_below = level * x_inside + diagonal * x_outside

    def of_offset(self, miss: Map, missed: Map | float) -> Map:
        """The likelihood of each offset, from that of each `miss`.

        `missed` is the share of the looks that each offset puts on no object of this kind. What lies beside
        one tile of many is another, and that is no habit.
        """
        y_inside, y_outside = (self._down @ miss.reshape(len(GAINS), OFFSETS, -1)).reshape(2, -1, OFFSETS)
        inside = product(y_inside, self._inside)
        beside = product(y_inside, self._level) + product(y_outside, self._above_or_below)
        return inside.reshape(miss.shape) + (beside.reshape(miss.shape) + self._anywhere) * (missed**2 + 0.01)


class Looked(NamedTuple):
    """What one fixation says of one kind. Tables are over the grid.

    Attributes:
        log: the log likelihood of each miss, times `weight`.
        missed: the chance that the look fell on no object of the kind, if the kind is one of objects.
        novelty: from 1 for a place that was not looked at before, down to 0.
    """

    log: Map
    missed: Map | None
    weight: float
    novelty: float


@dataclass(frozen=True, eq=False)
class Evidence:
    """The looks at one kind, up to `time`.

    Attributes:
        log_miss: the log likelihood of each miss, with its greatest at 0.
        miss: that likelihood, scaled so that its mean under the prior `wide` is 1.
        looks, missed: the weight of the looks, and the share of them that was on none of the kind.
        places: at how many different places they were. Some offset leads from any one place to an object.
    """

    kind: Kind
    time: float
    log_miss: Map
    miss: Map
    looks: float = 1.0
    missed: Map | float = 1.0
    places: float = 0.0

    @classmethod
    def none(cls, kind: Kind, time: float, wide: Map) -> "Evidence":
        return cls(kind, time, np.zeros_like(wide), np.ones_like(wide))

    def after(self, looked: Looked, time: float, wide: Map) -> "Evidence":
        """With one more fixation. What came before fades."""
        kept = math.exp((self.time - time) / self.kind.p.memory)
        log_miss = kept * self.log_miss + looked.log
        log_miss -= log_miss.max()
        miss = np.exp(np.maximum(log_miss, _FLOOR, out=log_miss))
        miss *= 1 / float(np.vdot(wide, miss))
        looks = kept * self.looks + looked.weight
        missed = self.missed
        if looked.missed is not None:
            missed = np.add(missed, (looked.missed - missed) * (looked.weight / looks), dtype=np.float32)
        return Evidence(self.kind, time, log_miss, miss, looks, missed, self.places + looked.novelty)

    @cached_property
    def log_offset(self) -> Map:
        """The log likelihood of each offset."""
        power = self.places**2 / (self.places**2 + self.kind.p.coincidence)
        return np.float32(power) * np.log(self.kind.of_offset(self.miss, self.missed))
