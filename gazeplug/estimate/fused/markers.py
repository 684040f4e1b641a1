"""The markers' paths. Each leaves its object from rest, goes straight, and turns by a right angle twice.

Rows and columns are avoided, since a player who scans a list moves along them. The turns tell a follower from
a player whose glances happen to go a marker's way. Positions are degrees from the frame's centre.
"""

import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.core.samples import Point

SPEED, LEG = 12.0, 0.5
"""Degrees a second, and seconds from one turn to the next."""
TURNS = LEG * np.arange(3)
"""When a marker's velocity changes: at its start and at each turn."""
SECONDS = LEG * len(TURNS)
REACH = SPEED * LEG * 2**0.5
"""The farthest that a marker gets from its start."""
_MARGIN = 0.5  # degrees that a marker keeps from the frame's edge

# The paths to choose from: each of 24 directions, with left turns and with right turns. They are complex.
_DIRECTIONS = np.tile(np.exp(2j * np.pi * np.arange(24) / 24), 2)
_SPINS = np.repeat([1j, -1j], 24)
_VELOCITIES = SPEED * _DIRECTIONS[:, None] * _SPINS[:, None] ** np.arange(len(TURNS))
_CHANGES = np.diff(_VELOCITIES, prepend=0)
_CHECKED = np.array([0.3, 0.5, 0.7, 0.9])  # the times at which paths are compared
_SHAPES = _CHANGES @ np.maximum(_CHECKED - TURNS[:, None], 0)
_UNLIKE = np.sqrt((abs(_SHAPES[:, None] - _SHAPES) ** 2).mean(2))
_ALONG_AN_AXIS = np.maximum((_DIRECTIONS**4).real, 0)
# What a path is charged, in degrees: for each degree off screen, along an axis, and for heading inwards.
_OFF_SCREEN, _AXIS, _INWARDS = 3.0, 3.0, 1.0
_DISTINCT = 7.0  # degrees between two paths at which more is no better


class Paths:
    """One round's paths.

    Args:
        origins: where the markers start, as (2, markers), likeliest first.
        half: half of the frame's size.

    Attributes:
        changes: the change of each marker's velocity at each of `TURNS`, as (2, markers, turns).
    """

    def __init__(self, origins: Floats, half: Point) -> None:
        self.origins = origins
        self._limits = np.maximum(np.array(half)[:, None] - _MARGIN, 0)
        changes = _CHANGES[_choose(origins[0] + 1j * origins[1], *self._limits.flat)]
        self.changes: Floats = np.array([changes.real, changes.imag])

    def at(self, seconds: float, moved: Floats) -> Floats:
        """Where the markers are, as (2, markers), if their objects have `moved` by so much."""
        elapsed = np.maximum(seconds - TURNS[:, None], 0)
        return self.after(elapsed, moved[..., None])[..., 0]

    def after(self, elapsed: Floats, moved: Floats) -> Floats:
        """The same as (2, markers, n), given the seconds for which each turn has acted, as (turns, n)."""
        starts = self.origins[..., None] + moved
        limits = np.maximum(self._limits[..., None], abs(starts))
        return np.minimum(np.maximum(starts + self.changes @ elapsed, -limits), limits)


def _choose(origins: np.ndarray, limit_x: float, limit_y: float) -> list[int]:
    """Each marker in turn takes the path that stays on screen and is least like those already taken."""
    chosen: list[int] = []
    for origin in origins.tolist():
        places = origin + _SHAPES
        beyond = np.maximum(abs(places.real) - limit_x, 0) + np.maximum(abs(places.imag) - limit_y, 0)
        # Markers that fan out do not cross, and so are not mistaken for each other.
        outwards = np.tanh(((origin - origins.mean()) * _DIRECTIONS.conj()).real)
        unlike = _UNLIKE[:, chosen].min(1, initial=_DISTINCT)
        cost = _OFF_SCREEN * beyond.mean(1) + _AXIS * _ALONG_AN_AXIS - _INWARDS * outwards
        chosen.append(int((unlike - cost).argmax()))
    return chosen
