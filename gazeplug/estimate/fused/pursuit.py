"""Gaze that moves with an object is evidence for that object. Velocities are degrees a second."""

import math
from typing import NamedTuple, TypeVar

import numpy as np

from gazeplug.core.grid import Floats, find
from gazeplug.core.history import History
from gazeplug.core.view import SceneView
from gazeplug.eye.online.changepoint import PURSUIT_SPEED, STILL, Look

_SPAN = 0.2  # seconds over which an object's velocity is measured: about what the eye's rests on
_FASTEST = 60.0  # no eye follows anything faster
_SLIP = 1.0  # by how much a following eye's velocity differs from its target's
_FOLLOWED = 0.85  # the share of looks at an object that keep pace with it
_CLAIM = 4.0
# The chance that a look at no object moves all the same, in a scene where objects move and in a still one.
_ROAMING, _ROAMING_IN_STILLNESS = 0.3, 0.02

Number = TypeVar("Number", float, Floats)


class Motion(NamedTuple):
    """For each of `view.grid.ids`.

    Attributes:
        velocity: shape (2, n).
        favour: how much better the eye's motion fits a look at it than a look at nothing.
        claim: how many times the spill of its halo counts as its own; 0 for a still object.
    """

    velocity: Floats
    favour: Floats
    claim: Floats


def motion_of(look: Look, view: SceneView, history: History) -> Motion | None:
    """The objects' motion against the eye's, or None if no object moves."""
    grid, earlier = view.grid, history.at(view.time - _SPAN)
    if earlier.time >= view.time or not len(grid.ids) or not len(earlier.grid.ids):
        return None
    places = find(earlier.grid.ids, grid.ids)
    (across, down), seconds = view.layout.px_per_degree, view.time - earlier.time
    velocity = grid.centre.T - earlier.grid.centre.T.take(places, 1)
    # An object that changed its size much was cut by an edge, or is another with the same id.
    growth = abs(np.log2(grid.area / earlier.grid.area.take(places)))
    velocity *= (places >= 0) & (growth < 1)
    x, y = velocity
    x *= 1 / (across * seconds)
    y *= 1 / (down * seconds)
    squared = x * x + y * y
    if (fastest := np.maximum.reduce(squared)) > _FASTEST**2:
        velocity *= squared < _FASTEST**2
        squared = x * x + y * y
    elif not fastest:
        return None
    (eye_x, eye_y), (doubt_x, doubt_y) = look.velocity, (v + _SLIP**2 for v in look.velocity_variance)
    still = _fit(eye_x**2 / doubt_x + eye_y**2 / doubt_y)
    roaming = _fit((eye_x**2 + eye_y**2) / PURSUIT_SPEED**2) * math.sqrt(doubt_x * doubt_y) / PURSUIT_SPEED**2
    nothing = (1 - _ROAMING) * still + _ROAMING * roaming
    favour = _fit((x - eye_x) ** 2 / doubt_x + (y - eye_y) ** 2 / doubt_y) * (_FOLLOWED / nothing)
    return Motion(velocity, favour + (1 - _FOLLOWED), _CLAIM * squared / (squared + _SLIP**2))


def roaming_chance(look: Look, motion: Motion | None) -> float:
    """The chance that the eye moves, given that it is on no object."""
    before = _ROAMING if motion else _ROAMING_IN_STILLNESS
    moving = look.moving * before / (1 - STILL)
    return moving / (moving + (1 - look.moving) * (1 - before) / STILL)


def _fit(squared: Number) -> Number:
    """A long-tailed bell of a squared standardised distance."""
    return (1 + squared / 6) ** -4.0
