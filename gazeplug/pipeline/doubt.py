"""A steady look that will press nothing as things stand: what it may mean, and whether to ask."""

import heapq
import math
from typing import NamedTuple

from gazeplug.core.samples import Point
from gazeplug.estimate.base import contenders
from gazeplug.estimate.fused.follower import Follower
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.pipeline.gate import By, Gate
from gazeplug.pipeline.looks import Look, within
from gazeplug.pipeline.moment import Moment
from gazeplug.pipeline.visits import Visit

STEADY = 0.33
"""Seconds after which a look is steady: longer than a reader's fixation."""
HELD_BACK = 1.0
"""Seconds for which a dwell is held back until the look is `unsure`."""
_SETTLED = 0.15  # seconds after which a look is steady if a switch was pressed
_PLAIN = 0.3  # the chance of some object at which a look is plainly at one
_DEVIATIONS, _SLACK = 3.0, 0.5  # of the estimate, and degrees more, within which an object is in reach
_LONGEST = 3.0  # seconds beyond which a look is no likelier to mean something


class Doubt(NamedTuple):
    """
    Attributes:
        chances: of the objects that a round could choose.
        early: those of objects whose dwell time is still far off. The player may mean one of these.
        overdue: seconds since the look has lasted for the likeliest one's dwell time.
        pressed: whether the look has pressed something already.
    """

    look: Look
    chances: dict[int, float]
    early: dict[int, float]
    overdue: float
    pressed: bool

    @property
    def likeliest(self) -> int:
        return max(self.chances, key=self.chances.__getitem__)

    @property
    def meaning(self) -> float:
        """The chance that it means any of them. That grows as the look lasts."""
        lasted = _LONGEST if self.look.switched else min(self.look.age, _LONGEST)
        return min(sum(self.chances.values()) * lasted / STEADY, 1)

    @property
    def is_held_back(self) -> bool:
        """Whether the game should hear that the look is `unsure`."""
        return not self.pressed and self.overdue >= HELD_BACK and sum(self.chances.values()) >= _PLAIN

    def is_worth_asking(self, follower: Follower, p: Parameters) -> bool:
        if follower.follows < 0.5 and self.look.steady < HELD_BACK:
            return False  # this player's dwell gets its chance first
        if self.pressed:
            return sum(self.chances.values()) >= 0.5
        return self.meaning >= p.asking_chance


def doubt_of(
    look: Look, gaze: Point, visit: Visit | None, gate: Gate, now: Moment, p: Parameters
) -> Doubt | None:
    """None if the look is not steady, is used up, or is on its way to a dwell."""
    is_steady = look.steady >= (_SETTLED if look.switched else STEADY)
    if not (now.fresh and now.belief and is_steady and look.has_moved(gaze)):
        return None
    pressed = look.press.object if look.press else None
    if visit and visit.fired is not None:
        if gate.settings(visit.id, now.objects).repeats:
            return None
        pressed = pressed or visit.id
    if visit and visit.id != pressed and not look.led and _will_dwell(look, gaze, visit, gate, now, p):
        return None

    objects = now.objects.for_frame(now.view.objects)
    chances = contenders(now.view, objects, now.belief.posterior.on, least=1e-4)
    settings = {id: gate.settings(id, now.objects) for id in chances}
    overdue = {id: look.overdue(id, each) for id, each in settings.items() if gate.allows(each)}
    overdue.pop(pressed or 0, None)
    # A round must not choose an object before its dwell time.
    due = {id: chances[id] for id, late in overdue.items() if late + p.earliest_answer >= 0}
    if not any(_is_in_reach(id, now) for id in heapq.nlargest(2, due, due.__getitem__)):
        return None
    early = {id: chances[id] for id, late in overdue.items() if id not in due and late > -math.inf}
    return Doubt(look, due, early, overdue[max(due, key=due.__getitem__)], pressed is not None)


def _is_in_reach(id: int, now: Moment) -> bool:
    """Whether the look could be on an object without a faint, far explanation of the tracker's error."""
    point = now.estimate.point
    sigma_x, sigma_y = now.estimate.uncertainty
    slack = _SLACK * now.view.layout.px_per_degree[0]
    radii = _DEVIATIONS * sigma_x + slack, _DEVIATIONS * sigma_y + slack
    nearest = now.view.grid.nearest(id, point, radii)
    return nearest is not None and within(nearest, point, radii)


def _will_dwell(look: Look, gaze: Point, visit: Visit, gate: Gate, now: Moment, p: Parameters) -> bool:
    """Until its time is up, a dwell that is nearly sure enough may still get there."""
    settings = gate.settings(visit.id, now.objects)
    margin = p.asking_margin if look.overdue(visit.id, settings) < 0 else 0.0
    sure = gate.evidence(visit, settings) + margin >= gate.needed(By.DWELL, settings, look, now)
    return sure and look.may_press(visit.id, gaze, now.view)
