"""Visits to objects: enter, dwell and leave."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from gazeplug.core.focus import Event
from gazeplug.core.table import ObjectTable
from gazeplug.estimate.base import Estimate
from gazeplug.estimate.fused.decision import evidence
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.pipeline.looks import GLANCE

DRAIN = 2.0
"""Seconds of dwell that a second away from an object takes."""
_RUNNING, _OUT = 0.1, 0.02  # the chances at which an object's evidence begins, and below which it rests
_COLLAPSE = 0.4  # a chance that falls by this much, as when its object is covered, is not averaged
_ROUNDING = 1e-9
_ALMOST = 0.999  # the progress of an event that is due and held back


class Settings(NamedTuple):
    dwell: float
    certainty: float
    repeat: float = math.inf

    def of(self, id: int, objects: ObjectTable) -> "Settings":
        """These defaults, with an object's own in their place."""
        row = objects.row(id)
        own = objects.dwell.item(row), objects.certainty.item(row), objects.repeat.item(row)
        return Settings(*(ours if math.isnan(its) else its for its, ours in zip(own, self, strict=True)))


@dataclass(slots=True)
class Visit:
    """An object that has the focus, has just had it, or is in the running.

    Attributes:
        chance, rivals: the recent means of its probability and of the other objects', over `seen` seconds.
        dwell: seconds with the focus, less what glances away have drained.
        fired: `dwell` at the latest event.
    """

    id: int
    chance: float
    rivals: float
    serial: int | None = None
    seen: float = 0.0
    dwell: float = 0.0
    fired: float | None = None


class Visits:
    """
    Attributes:
        present: the visit that has the focus.
        evidence, progress: towards its next dwell event.
    """

    def __init__(self, parameters: Parameters) -> None:
        self._p, self._objects = parameters, ObjectTable()
        self.present: Visit | None = None
        self._visits: dict[int, Visit] = {}
        self.evidence = self.progress = 0.0

    def move(
        self, time: float, estimate: Estimate, seconds: float, objects: ObjectTable
    ) -> tuple[Event, ...]:
        """Bring the focus to the estimate's object. The eye was tracked for `seconds` more."""
        id, chances, total = estimate.object, estimate.chances, sum(estimate.chances.values())
        for each, chance in chances.items():
            if chance > _RUNNING and each not in self._visits:
                self._visits[each] = Visit(each, chance, total - chance)
        for visit in list(self._visits.values()):
            if (chance := chances.get(visit.id, 0)) > _OUT and seconds:
                visit.seen += seconds
                share = min(seconds / min(visit.seen, self._p.evidence_time), 1)
                share = 1 if chance < visit.chance - _COLLAPSE else share
                visit.chance += share * (chance - visit.chance)
                visit.rivals += share * (total - chance - visit.rivals)
            if visit is not self.present:
                visit.dwell = max(visit.dwell - DRAIN * seconds, 0)
                visit.fired = visit.fired if visit.dwell else None
                if not visit.dwell and chance <= _RUNNING:
                    del self._visits[visit.id]
        if self.present and self.is_same(id, objects):
            self.present.dwell, self._objects = self.present.dwell + seconds, objects
            return ()
        events = self._leave(time)
        if id is None:
            return events
        serial, self._objects = objects.serial.item(objects.row(id)), objects
        if id not in self._visits or self._visits[id].serial not in (None, serial):
            self._visits[id] = Visit(id, estimate.confidence, total - estimate.confidence)
        self.present = self._visits[id]
        self.present.serial = serial
        return (*events, Event("enter", id, time, 0.0, objects.target))

    def end(self, time: float) -> tuple[Event, ...]:
        """Leave the object, if there is one, and forget all dwell."""
        events = self._leave(time)
        self._visits.clear()
        return events

    def is_due(self, settings: Settings) -> bool:
        """Whether the present visit's next dwell event is. It sets `evidence` and `progress`."""
        visit, (dwell, certainty, repeat) = self.present, settings
        assert visit
        began, wait = (0.0, dwell) if visit.fired is None else (visit.fired, repeat)
        self.evidence = evidence(visit.chance, visit.rivals, dwell, self._p)
        if wait == math.inf:
            self.progress = float(visit.fired is not None)
            return False
        progress = min((visit.dwell - began + _ROUNDING) / wait, 1) if wait else 1.0
        progress *= self.evidence / certainty if self.evidence < certainty else 1
        self.progress = min(progress, _ALMOST)
        return progress >= 1

    def fire(self, time: float, settings: Settings) -> tuple[Event, ...]:
        """The events that are due. Repeats keep their beat, so several may share a view."""
        visit, count = self.present, 1
        assert visit
        due = settings.dwell if visit.fired is None else visit.fired + settings.repeat
        if not -_ROUNDING <= visit.dwell - due < GLANCE / 2:  # it was held back, or chosen by a marker
            due = visit.dwell
        elif settings.repeat < math.inf:
            count += int((visit.dwell - due + _ROUNDING) / settings.repeat)
            due += (count - 1) * settings.repeat
        visit.fired, self.progress = due, 1.0
        return (Event("dwell", visit.id, time, 0.0, self._objects.target),) * count

    def is_same(self, id: int | None, objects: ObjectTable) -> bool:
        """Whether `id` is the object being visited, and not another that has taken over its id."""
        visit = self.present
        if visit is None or id != visit.id:
            return False
        return objects is self._objects or visit.serial == objects.serial.item(objects.row(visit.id))

    def _leave(self, time: float) -> tuple[Event, ...]:
        visit, self.present, self.evidence, self.progress = self.present, None, 0.0, 0.0
        if visit is None:
            return ()
        if visit.fired is not None:  # it is remembered for a glance, so that it does not fire again
            visit.dwell = visit.fired = DRAIN * GLANCE
        return (Event("leave", visit.id, time, 0.0, self._objects.target),)
