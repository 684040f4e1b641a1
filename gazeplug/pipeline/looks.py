"""Looks: stretches in which the gaze stays at one place, whatever is drawn there. Places are in degrees."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from gazeplug.core.samples import Point
from gazeplug.core.view import SceneView
from gazeplug.eye.online.changepoint import Eye
from gazeplug.pipeline.settings import Settings

GLANCE = 0.25
"""Gaze that is back within this many seconds goes on with the same look."""
STILL = 0.9
"""Degrees within which an eye at rest stays."""
_DEVIATIONS = 2.5  # of the tracker's noise, by which a look reaches further
_ON_A_NEW_PAGE = 1.3  # times as far for a used-up look under which things appear, lest wander press them
_ARRIVED = 0.1  # an object whose chance leaps from nothing to this has appeared
_CREEP = 1.0  # seconds in which a look's place follows the gaze, so that slow wander does not end it
_RETURN = 1.0  # seconds within which an eye that has followed a marker is back
_SETTLED = 0.4  # seconds at another place, after which it is not on its way back
_SWITCH_LASTS = 2.0  # seconds outside rounds; a later press would come as a surprise
_OVERRUN = 1.0  # degrees by which it runs on after the marker has gone


class Press(NamedTuple):
    """A dwell or a blink: its object, a pixel of that in fractions of the frame, and where the gaze was."""

    object: int | None
    anchor: Point
    place: Point

    @classmethod
    def on(cls, id: int | None, point: Point, view: SceneView, gaze: Point) -> "Press":
        """The press of an object near the pixel `point`."""
        width, height = view.layout.size
        x, y = (id and view.grid.nearest(id, point)) or (0, 0)
        return cls(id, (x / width, y / height), gaze)


@dataclass(eq=False, slots=True)
class Look:
    """
    Attributes:
        age: seconds for which the eye has been seen here. A press cuts it back.
        steady: the same since the last press or round of markers.
        press: the latest that it made.
        led: whether a marker brought the eye here, so that it means nothing by staying.
        arrivals: the objects that appeared under it, since any switch.
        unsure: whether it has had its `unsure` event.
        rounds, ignored: how often the hook has asked, and how often the eye did not move.
        heard: the likelihood that those rounds gave each object.
        grace: seconds for which it still goes on if the gaze comes back, once the gaze has left.
        switched: seconds for which a switch still stands, if one was pressed.
    """

    place: Point
    age: float = 0.0
    steady: float = 0.0
    press: Press | None = None
    led: bool = False
    arrivals: set[int] = field(default_factory=set)
    unsure: bool = False
    rounds: int = 0
    ignored: int = 0
    heard: dict[int, float] = field(default_factory=dict)
    grace: float = 0.0
    switched: float = 0.0

    @property
    def pressed(self) -> int | None:
        """The object of the latest press."""
        return self.press.object if self.press else None

    def settings_for(self, id: int, settings: Settings) -> Settings:
        """What appeared under a resting eye needs twice its time. For the rest, a switch needs none."""
        if id in self.arrivals:
            return settings._replace(dwell=2 * settings.dwell)
        return settings._replace(dwell=0.0) if self.switched and not settings.never else settings

    def overdue(self, id: int, settings: Settings) -> float:
        """Seconds since this look has lasted for an object's dwell time."""
        return self.age - self.settings_for(id, settings).dwell

    def switch(self) -> None:
        """The player has said that they mean this look, so what it did before does not count."""
        self.switched = _SWITCH_LASTS
        self.arrivals.clear()
        self.press = None
        self.led = self.unsure = False
        self.rounds = 0

    def use_up(self, press: Press) -> None:
        self.press = press
        self.switched = 0.0
        self.age = min(self.age, GLANCE)
        self.steady = 0.0
        self.unsure = False
        self.rounds = self.ignored = 0
        self.heard = {}

    def has_moved(self, gaze: Point) -> bool:
        """Whether the gaze has left the place of the latest press, by more than a resting eye does."""
        return self.press is None or math.dist(gaze, self.press.place) > STILL

    def may_press(self, id: int | None, gaze: Point, view: SceneView) -> bool:
        """One look, one press. Noise can hide the step to a neighbour, which counts if the scene stands."""
        press = self.press
        if press is None:
            return True
        x, y = press.anchor
        width, height = view.layout.size
        scene_stands = view.grid.at(x * width, y * height) == press.object
        return self.has_moved(gaze) and id != press.object and scene_stands


def reach(noise: Point) -> Point:
    """How far on each axis the gaze of one look strays, given the variance of its noise."""
    return math.sqrt(STILL**2 + _DEVIATIONS**2 * noise[0]), math.sqrt(STILL**2 + _DEVIATIONS**2 * noise[1])


def within(point: Point, place: Point, radii: Point) -> bool:
    return math.hypot((point[0] - place[0]) / radii[0], (point[1] - place[1]) / radii[1]) <= 1


class Looks:
    """Follows the `present` look. It outlasts drop-outs, stalls and resets, since the eye may not have moved.

    Attributes:
        gaze: where the present fixation is.
    """

    def __init__(self) -> None:
        self.gaze: Point = math.inf, math.inf
        self.present = Look(self.gaze)
        self._left: list[Look] = []  # those that still have some grace
        self._chances: dict[int, float] = {}

    @property
    def is_led(self) -> bool:
        """Whether the eye is where a marker left it, or has not settled since."""
        return self.present.led or (self.present.age < GLANCE and any(look.led for look in self._left))

    def see(self, eye: Eye, seconds: float, chances: dict[int, float]) -> None:
        """Take in `seconds` more of the eye, and the objects that are now in the running."""
        fixation = eye.fixation
        look = self.present
        assert fixation
        self.gaze = fixation.mean
        wander_x, wander_y = eye.noise.wander
        jitter_x, jitter_y = fixation.variance
        radii = reach((wander_x + jitter_x, wander_y + jitter_y))
        if resumed := self._resumed(seconds, radii):
            self._left.remove(resumed)
            self.present = resumed
        elif self._holds(look, radii):
            self._go_on(seconds, chances)
        else:
            if look.age >= GLANCE or look.press:
                self._leave(GLANCE)
            self.present = Look(self.gaze)
        self._chances = chances

    def stay(self, seconds: float) -> None:
        """The present look goes on for `seconds` more, wherever a marker takes the eye."""
        self.present.age += seconds
        self._left.clear()

    def lead_away(self, place: Point | None = None) -> None:
        """The eye has followed a marker, and may come back. If that made a press, it ended at `place`."""
        press = self.present.press
        self._leave(_RETURN)
        if place:
            self._left.append(Look(place, press=press, led=True, grace=_RETURN))
        self.present = Look((math.inf, math.inf))

    def cancel_switch(self) -> None:
        for look in (self.present, *self._left):
            look.switched = 0.0

    def at(self, place: Point) -> Look:
        """The look that was at `place`: the present one, or one that the eye has just left."""
        return min((self.present, *self._left), key=lambda look: math.dist(look.place, place))

    def _holds(self, look: Look, radii: Point) -> bool:
        slack = _OVERRUN * look.led
        is_on_new_page = look.press and look.arrivals and not look.led
        scale = _ON_A_NEW_PAGE if is_on_new_page else 1
        return within(self.gaze, look.place, (scale * radii[0] + slack, scale * radii[1] + slack))

    def _resumed(self, seconds: float, radii: Point) -> Look | None:
        if not self._left:
            return None
        for look in self._left:
            look.grace -= seconds
        self._left = [look for look in self._left if look.grace > 0]
        return next((look for look in self._left if self._holds(look, radii)), None)

    def _leave(self, grace: float) -> None:
        self.present.grace = max(self.present.grace, grace)
        self._left.append(self.present)

    def _go_on(self, seconds: float, chances: dict[int, float]) -> None:
        look = self.present
        look.age += seconds
        look.steady += seconds
        look.grace -= seconds
        look.switched = max(look.switched - seconds, 0)
        if self._left and look.steady > _SETTLED and not look.led:
            self._left.clear()
        share = min(seconds / min(look.age, _CREEP), 1) if seconds else 0
        x, y = look.place
        look.place = x + share * (self.gaze[0] - x), y + share * (self.gaze[1] - y)
        if chances is not self._chances and look.age >= GLANCE:
            look.arrivals.update(id for id in chances.keys() - self._chances if chances[id] > _ARRIVED)
