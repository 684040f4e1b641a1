"""I-VT, the velocity threshold of Salvucci and Goldberg (2000), with the defaults that pymovements has."""

from typing import Literal

import numpy as np

from gazeplug.core.errors import InputError, number
from gazeplug.core.grid import Floats, Indices
from gazeplug.core.samples import Gaze
from gazeplug.eye.offline.trace import gaps, runs

Difference = Literal["fivepoint", "neighbors", "preceding"]

# The samples after and before that are summed. Five points are those of Engbert and Kliegl (2003).
_STENCILS = {"fivepoint": ((1, 2), (-1, -2)), "neighbors": ((1,), (-1,)), "preceding": ((0,), (-1,))}
_REACH = 2


def find_runs(
    gaze: Gaze,
    period: float,
    velocity: float = 20.0,
    shortest: float = 0.1,
    difference: Difference = "fivepoint",
) -> tuple[Indices, Indices, Indices, Indices]:
    """The first and last sample of each fixation, and the samples on either side of each saccade."""
    velocity, shortest = number("velocity", velocity, 0.01), number("shortest", shortest, 0)
    speed = speeds(gaze, period, difference)
    first, stop = runs(speed < velocity)
    long = gaze.time[stop - 1] - gaze.time[first] >= shortest - 1e-9
    begins, ends = runs(speed >= velocity)
    beside = np.r_[speed, np.nan]
    whole = ~np.isnan(beside[begins - 1] + beside[ends])  # else it is the edge of a blink
    return first[long], stop[long] - 1, begins[whole] - 1, ends[whole]


def speeds(gaze: Gaze, period: float, difference: Difference) -> Floats:
    """Degrees a second at each sample. It is NaN where the difference would span a lost sample or a pause."""
    if difference not in _STENCILS:
        raise InputError(f"difference is {difference!r}; it must be one of {', '.join(_STENCILS)}.")
    after, before = _STENCILS[difference]
    run = np.r_[0, gaps(gaze.time, period).cumsum()][: len(gaze)]
    padded = np.pad([gaze.x, gaze.y, run], ((0, 0), (_REACH, _REACH)), constant_values=np.nan)
    x, y, crossed = np.sum([padded[:, _REACH + shift :][:, : len(gaze)] for shift in after], 0) - np.sum(
        [padded[:, _REACH + shift :][:, : len(gaze)] for shift in before], 0
    )
    speed = np.hypot(x, y) / ((sum(after) - sum(before)) * period)
    return np.where((crossed == 0) & ~np.isnan(gaze.x), speed, np.nan)
