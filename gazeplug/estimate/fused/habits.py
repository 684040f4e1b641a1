"""A habit as a random effect: what looks at one kind of object say of the tracker.

Such looks show the offset plus the player's habit for that kind, as sharply as there are many of them.
The habit is then marginalised, so that all of them together are one observation of the offset.
"""

import math
from collections.abc import Iterable

import numpy as np

from gazeplug.core.samples import Point
from gazeplug.estimate.fused.hypotheses import GAINS, OFFSETS, Hypotheses
from gazeplug.estimate.fused.matrices import TANH_PER_SIGMA, Map
from gazeplug.estimate.fused.parameters import Parameters

_LEAST = 0.02  # of the habits beside an object, those that could be anywhere
_ALIKE = 2.5


def alike(a: Iterable[float], b: Iterable[float]) -> bool:
    """Whether objects of two sizes are of one kind. Below a degree, sizes hardly differ to the eye."""
    return all(1 / _ALIKE < (x + 1) / (y + 1) < _ALIKE for x, y in zip(a, b, strict=True))


class Evidence:
    """A likelihood over the tracker's hypotheses that fades, and allows for sudden changes.

    Attributes:
        log: its logarithm, when it last learned.
        age: seconds since then.
    """

    def __init__(self, hypotheses: Hypotheses, p: Parameters) -> None:
        self._p, self._wide = p, hypotheses.wide
        self._table = np.ones_like(hypotheses.prior)
        self.log, self.age = np.zeros_like(self._table), 0.0

    def learn(self, likelihood: Map) -> None:
        self.log = np.log(self._multiply(likelihood))

    def _multiply(self, likelihood: Map) -> Map:
        table = self._table
        table **= math.exp(-self.age / self._p.memory)
        table += 1e-6 - math.expm1(-self.age * self._p.shift_rate)
        table *= likelihood
        table *= 1 / float(np.vdot(self._wide, table))
        self.age = 0.0
        return table


class Kind(Evidence):
    """The evidence of objects of about one `size`. The share `beside` of habits miss them altogether.

    Attributes:
        places: at how many different places it was looked at. Some offset leads from any one to an object.
    """

    def __init__(self, hypotheses: Hypotheses, p: Parameters, size: Point, beside: float) -> None:
        super().__init__(hypotheses, p)
        self._least = _LEAST * beside
        self._missed, self._looks, self.places = np.ones_like(self.log), 1.0, 0.0
        # The chance of each offset plus habit, given the offset: for habits inside an object, and beside it.
        apart, sides = (
            hypotheses.edges[:, None] - hypotheses.offsets[..., None],
            np.array(size)[:, None, None],
        )
        centre = np.tanh(apart * TANH_PER_SIGMA / (0.4 * np.hypot(p.scatter * sides, p.aim))) / 2
        any_part = np.clip(apart / np.maximum(sides - 3 * p.aim, p.aim), -0.5, 0.5)
        inside = (1 - p.habit_inside) * centre + p.habit_inside * any_part
        outside = np.tanh(apart * TANH_PER_SIGMA / np.hypot(p.beside_spread, sides / 2)) / 2
        across, down = np.maximum(np.diff([inside, outside]), 1e-7).astype(np.float32).swapaxes(0, 1)
        self._across = across.swapaxes(1, 2).copy()
        self._down = down[:, None] * np.array([1 - beside, beside], np.float32)[:, None, None, None]

    def learn(self, likelihood: Map, on: Map | None = None, weight: float = 1.0) -> None:
        """`likelihood` is of offset plus habit. `on` is the chance that the look fell on one of this kind."""
        if on is not None:  # what lies beside one tile of many is another, so that is no habit
            self._looks = self._looks * math.exp(-self.age / self._p.memory) + weight
            self._missed += (np.maximum(1 - on, 0) - self._missed) * (weight / self._looks)
        blurred = self._down @ self._multiply(likelihood).reshape(len(GAINS), OFFSETS, -1)
        inside, beside = (blurred.reshape(2, -1, OFFSETS) @ self._across).reshape(2, *self.log.shape)
        self.log = np.log(inside + (beside + self._least) * (self._missed**2 + 0.01))
        self.log *= self.places**2 / (self.places**2 + self._p.coincidence)
