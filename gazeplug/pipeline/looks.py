"""Looks: stretches in which the gaze stays at one place, whatever is drawn there. Places are in degrees."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from gazeplug.core.samples import Point
from gazeplug.core.view import SceneView
from gazeplug.eye.online.changepoint import Eye

GLANCE = 0.25
"""Gaze that is back within this many seconds goes on with the same look."""
STILL = 0.9
"""Degrees within which an eye at rest stays."""
_DEVIATIONS = 2.5  # of the tracker's noise, by which a look reaches further
_ARRIVED = 0.1  # an object whose chance leaps from nothing to this has appeared
_CREEP = 1.0  # seconds in which a look's place follows the gaze, so that slow wander does not end it


class Press(NamedTuple):
    """A dwell or a blink: its object, a pixel of that in fractions of the frame, and where the gaze was."""

    object: int | None
    anchor: Point
    place: Point


@dataclass(eq=False, slots=True)
class Look:
    """
    Attributes:
        age: seconds for which the eye has been seen here. A press cuts it back.
        seconds: the same since the last press or round of markers.
        press: the latest that it made.
        arrivals: the objects that appeared under it.
        rounds, heard: how often the hook has asked, and the likelihood that this gave each object.
    """

    place: Point
    seconds: float = 0.0
    age: float = 0.0
    press: Press | None = None
    arrivals: set[int] = field(default_factory=set)
    unsure: bool = False
    rounds: int = 0
    heard: dict[int, float] = field(default_factory=dict)


def reach(noise: Point) -> Point:
    """How far on each axis the gaze of one look strays, given the variance of its noise."""
    return math.sqrt(STILL**2 + _DEVIATIONS**2 * noise[0]), math.sqrt(STILL**2 + _DEVIATIONS**2 * noise[1])


def within(point: Point, place: Point, radii: Point) -> bool:
    return math.hypot((point[0] - place[0]) / radii[0], (point[1] - place[1]) / radii[1]) <= 1


class Looks:
    """Follows the `present` look. It outlasts drop-outs, stalls and resets, since the eye may not have moved.

    Attributes:
        gaze: where the present fixation is.
        excused: seconds for which the eye's motion is a marker's doing.
    """

    def __init__(self) -> None:
        self.gaze: Point = math.inf, math.inf
        self.present = self._left = Look(self.gaze)
        self._away, self.excused = math.inf, 0.0
        self._chances: dict[int, float] = {}

    def see(self, eye: Eye, seconds: float, chances: dict[int, float]) -> None:
        """Take in `seconds` more of the eye, and the objects that are now in the running."""
        fixation, look, (x, y) = eye.fixation, self.present, eye.noise.wander
        assert fixation
        self._away, self.excused = self._away + seconds, max(self.excused - seconds, 0)
        gaze = self.gaze = look.place if self.excused else fixation.mean
        radii = reach((x + fixation.variance[0], y + fixation.variance[1]))
        if self._away < GLANCE and within(gaze, self._left.place, radii):
            self.present, self._away = self._left, math.inf
        elif within(gaze, look.place, radii):
            look.seconds, look.age = look.seconds + seconds, look.age + seconds
            share, (x, y) = min(seconds / min(look.age, _CREEP), 1) if seconds else 0, look.place
            look.place = x + share * (gaze[0] - x), y + share * (gaze[1] - y)
            if chances is not self._chances and look.age >= GLANCE:
                look.arrivals.update(id for id in chances.keys() - self._chances if chances[id] > _ARRIVED)
        else:
            if look.age >= GLANCE or look.press:
                self._left, self._away = look, 0.0
            self.present = Look(gaze)
        self._chances = chances

    def excuse(self, seconds: float) -> None:
        """The eye is on its way back from a marker. The look is steady again once it is."""
        self.excused, self.present.seconds = seconds, min(self.present.seconds, seconds)

    def use_up(self, press: Press) -> None:
        """Note a press of the look that was at its place, which the eye may just have left."""
        look = min((self.present, self._left), key=lambda look: math.dist(look.place, press.place))
        look = look if self._away < GLANCE else self.present
        look.press, look.seconds, look.age, look.rounds, look.unsure = (
            press,
            0.0,
            min(look.age, GLANCE),
            0,
            False,
        )
        look.heard.clear()

    def may_press(self, id: int | None, view: SceneView) -> bool:
        """One look, one press. Noise can hide the step to a neighbour, which counts if the scene stands."""
        if self.present.press is None:
            return True
        (pressed, (x, y), place), (width, height) = self.present.press, view.layout.size
        moved = math.dist(self.gaze, place) > STILL
        return moved and id != pressed and view.grid.at(x * width, y * height) == pressed
