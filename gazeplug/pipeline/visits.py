"""Visits to objects: enter, leave and dwell."""

import math

from gazeplug.core.focus import Event
from gazeplug.core.table import ObjectTable
from gazeplug.estimate.base import Estimate

_ROUNDING = 1e-9
_ALMOST = 0.999  # the progress of an event that is due and held back


class Visits:
    """Follows which object has the focus, and for how long it has had it."""

    def __init__(self, threshold: float, certainty: float) -> None:
        self.object: int | None = None
        self.dwell = self.progress = 0.0
        self._defaults = threshold, certainty
        self._objects = ObjectTable()
        self._serial = 0
        self._fired: float | None = None  # `dwell` at the latest event

    def step(
        self, time: float, estimate: Estimate | None, seen: float, may_fire: bool, objects: ObjectTable
    ) -> tuple[Event, ...]:
        """Move the focus to the estimate's object. The eye was tracked for `seen` more seconds."""
        id, evidence = (estimate.object, estimate.evidence) if estimate else (None, 0.0)
        if not self.is_same(id, objects):
            events = self.end(time)
            self.object = id
            if id is None:
                return events
            self._read_settings(id, objects)
            return (*events, Event("enter", id, time, 0.0, objects.target))
        if id is None:
            return ()
        if objects is not self._objects:
            self._read_settings(id, objects)
        self.dwell += seen
        began, wait = (0.0, self._threshold) if self._fired is None else (self._fired, self._repeat)
        if wait == math.inf:
            self.progress = float(self._fired is not None)
            return ()
        waited = (self.dwell - began + _ROUNDING) / wait if wait else 1.0
        self.progress = min(waited, 1.0) * (evidence / self._certainty if evidence < self._certainty else 1)
        if self.progress < 1 or not (seen and may_fire):
            self.progress = min(self.progress, _ALMOST)
            return ()
        # A punctual event keeps the beat, so that repeats do not slip by a part of a frame each.
        self._fired = began + wait if self.dwell - began - wait < min(seen, wait) else self.dwell
        return (Event("dwell", id, time, 0.0, objects.target),)

    def is_same(self, id: int | None, objects: ObjectTable) -> bool:
        """Whether `id` is the object being visited, and not another that has taken over its id."""
        if id is None or id != self.object:
            return id == self.object
        return objects is self._objects or self._serial == objects.serial.item(objects.row(id))

    def end(self, time: float) -> tuple[Event, ...]:
        """Leave the object, if there is one."""
        id, self.object, self.dwell, self.progress, self._fired = self.object, None, 0.0, 0.0, None
        return () if id is None else (Event("leave", id, time, 0.0, self._objects.target),)

    def _read_settings(self, id: int, objects: ObjectTable) -> None:
        row, self._objects = objects.row(id), objects
        self._serial = objects.serial.item(row)
        own = objects.dwell.item(row), objects.certainty.item(row), objects.repeat.item(row)
        self._threshold, self._certainty, self._repeat = (
            default if math.isnan(value) else value
            for value, default in zip(own, (*self._defaults, math.inf), strict=True)
        )
