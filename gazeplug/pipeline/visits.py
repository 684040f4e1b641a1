"""Visits to objects: enter, leave and dwell."""

import math

from gazeplug.core.focus import Event
from gazeplug.core.table import ObjectTable

_ROUNDING = 1e-9


class Visits:
    """Follows which object has the focus, and for how long it has had it."""

    def __init__(self, threshold: float) -> None:
        self.object: int | None = None
        self.dwell = 0.0
        self._threshold = threshold
        self._serial = 0
        self._fired = False

    def step(self, time: float, id: int | None, seen: float, objects: ObjectTable) -> tuple[Event, ...]:
        """Move the focus to `id`. `seen` is how long the eye was tracked since the step before."""
        row = -1 if id is None else objects.row(id)
        serial = objects.serial.item(row)
        if not self.is_same(id, objects):
            events = self.end(time)
            self.object, self._serial = id, serial
            return events if id is None else (*events, Event("enter", id, time))
        if id is None:
            return ()
        self.dwell += seen
        threshold = objects.dwell.item(row)
        threshold = self._threshold if math.isnan(threshold) else threshold
        if self._fired or not seen or self.dwell + _ROUNDING < threshold:
            return ()
        self._fired = True
        return (Event("dwell", id, time),)

    def is_same(self, id: int | None, objects: ObjectTable) -> bool:
        """Whether `id` is the object being visited, and not another that has taken over its id."""
        if id is None or id != self.object:
            return id == self.object
        return self._serial == objects.serial.item(objects.row(id))

    def end(self, time: float) -> tuple[Event, ...]:
        """Leave the object, if there is one."""
        events = () if self.object is None else (Event("leave", self.object, time),)
        self.object, self.dwell, self._fired = None, 0.0, False
        return events
