"""Gaze as a tracker gives it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Point = tuple[float, float]
Units = Literal["pixels", "fractions", "degrees"]

FARTHEST = 10.0
"""Screens from the origin beyond which a position is a tracker's code for a lost eye, such as 1e8."""


class Sample(NamedTuple):
    """One reading: seconds, and a position that is NaN on both axes when the eye is lost."""

    time: float
    x: float
    y: float


@dataclass(frozen=True, eq=False)
class Gaze:
    """A run of readings as arrays of shape (n,), in order of time. `x` and `y` are NaN when lost.

    Attributes:
        unit: what `x` and `y` count. An export has fractions of the screen, and a recording frame pixels.
    """

    time: NDArray[np.float64]
    x: NDArray[np.float64]
    y: NDArray[np.float64]
    unit: Units = field(default="degrees", kw_only=True)

    def __len__(self) -> int:
        return len(self.time)


class Tracker(NamedTuple):
    """What a source states of itself: mean absolute error per axis in degrees, and latency in seconds."""

    name: str
    accuracy: Point
    latency: float = 0.0


def is_lost(x: NDArray[np.float64], y: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Which positions, in fractions of the screen, are NaN or beyond `FARTHEST` on either axis."""
    return ~((x > -FARTHEST) & (x < FARTHEST) & (y > -FARTHEST) & (y < FARTHEST))
