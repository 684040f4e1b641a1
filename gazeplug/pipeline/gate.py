"""The gate through which every press passes, whether by dwell, marker or blink."""

import math
from enum import Enum, auto
from typing import NamedTuple

from gazeplug.core.samples import Point
from gazeplug.core.table import ObjectTable
from gazeplug.core.view import SceneView
from gazeplug.estimate.base import Estimate
from gazeplug.estimate.fused.decision import evidence, stricter
from gazeplug.estimate.fused.follower import Follower
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.pipeline.looks import Look
from gazeplug.pipeline.moment import Moment
from gazeplug.pipeline.settings import Settings
from gazeplug.pipeline.visits import Visit

ROUNDS = 3
"""Of markers in one look. A player who follows none then gets the dwell that a game without them would."""
_SLIPPED = 0.5  # degrees by which an object may draw away from the gaze between two views, and still fire


class By(Enum):
    """How an object is pressed."""

    DWELL = auto()
    REPEAT = auto()
    MARKER = auto()
    BLINK = auto()


class Claim(NamedTuple):
    """The case for pressing an object, as it stood at `time`. `gaze` is where the look was, in degrees."""

    by: By
    object: int
    serial: int
    evidence: float
    time: float
    view: SceneView
    estimate: Estimate
    gaze: Point


class Gate:
    """
    Attributes:
        defaults: the settings of objects that have none of their own.
        may_ask: whether the game draws markers.
        resting: whether only objects that wake take presses.
        armed: whether any object does.
    """

    def __init__(self, follower: Follower, parameters: Parameters) -> None:
        self._follower = follower
        self._p = parameters
        self.defaults = Settings(0.6, parameters.certainty)
        self.may_ask = False
        self.resting = False
        self.armed = True

    def admits(self, claim: Claim, look: Look, now: Moment) -> bool:
        """Whether `look` presses the claim's object now."""
        settings = self.settings(claim.object, now.objects)
        return (
            self.is_open(claim, settings, look, now.view)
            and claim.evidence >= self.needed(claim.by, settings, look, now)
            and _is_still_there(claim, now)
        )

    def is_open(self, claim: Claim, settings: Settings, look: Look, view: SceneView) -> bool:
        """Whether the object takes such a press from `look` at all."""
        if not self.allows(settings):
            return False
        if claim.by is By.BLINK:
            return True
        if look.settings_for(claim.object, settings).dwell == math.inf:
            return False
        if claim.by is By.DWELL:
            return not look.led and look.may_press(claim.object, claim.gaze, view)
        return True

    def needed(self, by: By, settings: Settings, look: Look, now: Moment) -> float:
        """The evidence that a press needs. Only `fused` has any."""
        if now.belief is None:
            return 0.0
        if by is By.MARKER:
            return max(settings.certainty, self._p.answer_certainty)
        if by is By.DWELL and self.can_ask(look):
            return stricter(settings.certainty, self._follower.follows_after(look.ignored), self._p)
        return settings.certainty

    def allows(self, settings: Settings) -> bool:
        """Whether the game lets an object with these settings be pressed now."""
        return self.armed and (settings.wakes or not self.resting)

    def can_ask(self, look: Look) -> bool:
        return self.may_ask and look.rounds < ROUNDS

    def settings(self, id: int, objects: ObjectTable) -> Settings:
        return self.defaults.of(id, objects)

    def evidence(self, visit: Visit, settings: Settings) -> float:
        return evidence(visit.chance, visit.rivals, settings.dwell, self._p)


def _is_still_there(claim: Claim, now: Moment) -> bool:
    """Whether the object is the same one, and as near to the gaze in the newest view as in the claim's."""
    if not now.objects.is_still(claim.object, claim.serial):
        return False
    if now.view is claim.view:
        return True
    before = _gap(claim, claim.view, claim.view.time - claim.time)
    after = min(_gap(claim, now.view, now.view.time - claim.time), _gap(claim, now.view, 0))
    return after <= before + _SLIPPED * now.view.layout.px_per_degree[0]


def _gap(claim: Claim, view: SceneView, ahead: float) -> float:
    """Pixels from the object to where the gaze is `ahead` seconds after the claim."""
    x, y = claim.estimate.point
    speed_x, speed_y = claim.estimate.velocity
    point = x + speed_x * ahead, y + speed_y * ahead
    nearest = view.grid.nearest(claim.object, point)
    return math.dist(nearest, point) if nearest else math.inf
