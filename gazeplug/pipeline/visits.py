"""Visits to objects: enter, dwell and leave."""

from dataclasses import dataclass

from gazeplug.core.focus import Event
from gazeplug.core.table import ObjectTable
from gazeplug.estimate.base import Estimate
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.pipeline.looks import GLANCE
from gazeplug.pipeline.settings import Settings

DRAIN = 2.0
"""Seconds of dwell that a second away from an object takes."""
_RUNNING, _OUT = 0.1, 0.02  # the chances at which an object's evidence begins, and below which it rests
_ROUNDING = 1e-9


@dataclass(slots=True)
class Visit:
    """An object that has the focus, has just had it, or is in the running.

    Attributes:
        chance, rivals: the recent means of its probability and of the other objects', over `seen` seconds.
        serial: the object's, once it has had the focus.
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

    def elapsed(self, settings: Settings) -> float:
        """The share of the wait for its next dwell event that is over, from 0 to 1."""
        wait = settings.dwell if self.fired is None else settings.repeat
        waited = self.dwell - (self.fired or 0.0)
        return min((waited + _ROUNDING) / wait, 1) if wait else 1.0

    def hold_back(self, settings: Settings) -> None:
        """The object takes no press now. Once it does, the next event is still a moment away."""
        if self.fired is None:
            self.dwell = min(self.dwell, settings.dwell / 2)
        else:
            self.fired = self.dwell

    def fire(self, settings: Settings) -> int:
        """Note the events that are due, and count them. Repeats keep their beat, so several may be."""
        due = settings.dwell if self.fired is None else self.fired + settings.repeat
        late = self.dwell - due
        if not -_ROUNDING <= late < GLANCE / 2:  # it was held back, or did not wait for the time
            self.fired = self.dwell
            return 1
        further = int((late + _ROUNDING) / settings.repeat)
        self.fired = due + further * settings.repeat if further else due
        return 1 + further


class Visits:
    """`present` is the visit that has the focus."""

    def __init__(self, parameters: Parameters) -> None:
        self._p = parameters
        self._objects = ObjectTable()
        self._visits: dict[int, Visit] = {}
        self.present: Visit | None = None

    def weigh(self, chances: dict[int, float], unsettled: float, seconds: float) -> None:
        """Take `seconds` of these chances into each visit's evidence.

        Rivals count more as far as an `unsettled` shift explains them, since that spoils later presses too.
        """
        total = sum(chances.values())
        for id, chance in chances.items():
            if chance <= _OUT:
                continue
            rivals = total - chance
            rivals += self._p.shift_stake * min(rivals, unsettled)
            if chance > _RUNNING and id not in self._visits:
                self._visits[id] = Visit(id, chance, rivals)
            visit = self._visits.get(id)
            if visit and seconds:
                visit.seen += seconds
                collapsed = chance < visit.chance - self._p.collapse
                share = 1 if collapsed else min(seconds / min(visit.seen, self._p.evidence_time), 1)
                visit.chance += share * (chance - visit.chance)
                visit.rivals += share * (rivals - visit.rivals)

    def move(
        self, time: float, estimate: Estimate, seconds: float, objects: ObjectTable
    ) -> tuple[Event, ...]:
        """Bring the focus to the estimate's object. The eye was tracked for `seconds` more."""
        id = estimate.object
        self._drain(estimate.chances, seconds)
        if self.present and self.is_same(id, objects):
            self.present.dwell += seconds
            self._objects = objects
            return ()
        events = self._leave(time)
        if id is None:
            return events
        self._objects = objects
        serial = objects.serial_of(id)
        if id not in self._visits or self._visits[id].serial not in (None, serial):
            rivals = sum(estimate.chances.values()) - estimate.confidence
            self._visits[id] = Visit(id, estimate.confidence, rivals)
        self.present = self._visits[id]
        self.present.serial = serial
        return (*events, Event("enter", id, time, 0.0, objects.target))

    def reopen(self) -> None:
        """Let the present visit fire again."""
        if self.present:
            self.present.fired = None

    def end(self, time: float) -> tuple[Event, ...]:
        """Leave the object, if there is one, and forget all dwell."""
        events = self._leave(time)
        self._visits.clear()
        return events

    def is_same(self, id: int | None, objects: ObjectTable) -> bool:
        """Whether `id` is the object being visited, and not another that has taken over its id."""
        visit = self.present
        if visit is None or id != visit.id:
            return False
        return objects is self._objects or visit.serial == objects.serial_of(visit.id)

    def _drain(self, chances: dict[int, float], seconds: float) -> None:
        for visit in list(self._visits.values()):
            if visit is self.present:
                continue
            visit.dwell = max(visit.dwell - DRAIN * seconds, 0)
            if not visit.dwell:
                visit.fired = None
                if chances.get(visit.id, 0) <= _RUNNING:
                    del self._visits[visit.id]

    def _leave(self, time: float) -> tuple[Event, ...]:
        visit = self.present
        if visit is None:
            return ()
        self.present = None
        if visit.fired is not None:  # it is remembered for a glance, so that it does not fire again
            visit.dwell = visit.fired = DRAIN * GLANCE
        return (Event("leave", visit.id, time, 0.0, self._objects.target),)
