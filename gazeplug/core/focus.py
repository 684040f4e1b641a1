"""The hook's answer for one frame."""

import builtins
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, Protocol, Self

from gazeplug.core.samples import Point
from gazeplug.core.table import own_id

State = Literal["fixation", "saccade", "pursuit", "lost", "predicted"]
Presence = Literal["looking", "away", "absent"]
Kind = Literal["enter", "leave", "dwell", "blink", "unsure"]


class _Event(NamedTuple):
    kind: Kind
    object: int | None
    time: float


class Event(_Event):
    """Gaze came to an object, left it or has dwelt on it; a deliberate blink; or a dwell is held back.

    It unpacks as `(kind, object, time)`. Only a blink can have no object. That of `unsure` is the likeliest.

    Attributes:
        duration: seconds for which the eyes were closed; 0 for the other kinds.
    """

    duration: float = 0.0
    _target: Callable[[int | None], Any] = staticmethod(own_id)

    def __new__(
        cls,
        kind: Kind,
        object: int | None,
        time: float,
        duration: float = 0.0,
        _target: Callable[[int | None], Any] = own_id,
    ) -> Self:
        event = super().__new__(cls, kind, object, time)
        event.duration = duration
        event._target = _target
        return event

    @property
    def target(self) -> Any:
        """The thing that `objects.id_of` gave `object` for."""
        return self._target(self.object)


class Marker(NamedTuple):
    """A dot to draw at `point`, in frame pixels. Following it with the eyes chooses its object.

    Attributes:
        box: the object's x, y, width and height, to outline.
        line_start: where a line to the dot leaves `box`; `None` while the dot is inside it.
        colour: red, green and blue from 0 to 255, for all three. It differs from the other markers'.
    """

    object: int
    target: Any
    point: Point
    box: tuple[float, float, float, float]
    line_start: Point | None
    colour: tuple[int, int, int]


class Candidate(tuple[int, float]):
    """It unpacks as `(object, probability)`, and has the object's `target`."""

    target: Any
    object, probability = property(itemgetter(0)), property(itemgetter(1))


class Details(Protocol):
    """The parts of a `Focus` that are worked out only if someone reads them."""

    def candidates(self) -> Iterable[tuple[int, float]]: ...
    def importance(self) -> Mapping[int, float]: ...
    def surface(self) -> tuple[Point | None, float | None]: ...
    def centre(self) -> Point | None: ...


@dataclass(frozen=True)
class Focus:
    """What the player looks at. Positions are frame pixels from the top left.

    Attributes:
        time: the frame's time in seconds.
        point: the corrected gaze point.
        raw: the tracker's own point.
        uncertainty: one standard deviation of `point` on each axis.
        object: the id looked at; never a background or a removed one.
        confidence: the probability that `object` is right, also when it is `None`.
        state: what the eye is doing; `predicted` when the hook has no source.
        dwell: seconds spent on `object`, less what glances away have drained.
        events: what happened since the frame before, in order.
        progress: from 0 to 1 towards the next dwell event. It stays at 1 after a visit's last.
        presence: `away` when the eye is seen outside the frame, `absent` when unseen for longer than a blink.
        markers: what to draw while the hook asks which object is meant.
    """

    time: float
    point: Point | None = None
    raw: Point | None = None
    uncertainty: Point = (0.0, 0.0)
    object: int | None = None
    confidence: float = 0.0
    state: State = "lost"
    dwell: float = 0.0
    events: tuple[Event, ...] = ()
    progress: float = 0.0
    presence: Presence = "absent"
    markers: tuple[Marker, ...] = ()
    _details: Details | None = field(default=None, repr=False, compare=False)
    _target: Callable[[int | None], builtins.object] = field(default=own_id, repr=False, compare=False)

    @cached_property
    def candidates(self) -> tuple[Candidate, ...]:
        """`(id, probability)` for each object that may be the one looked at, likeliest first."""
        pairs = self._details.candidates() if self._details else ()
        found = tuple(sorted(map(Candidate, pairs), key=lambda each: -each.probability))
        for each in found:
            each.target = self._target(each.object)
        return found

    @cached_property
    def importance(self) -> Mapping[Any, float]:
        """The importance from 0 to 1 of each visible id, or of its target. Empty without a map."""
        return MappingProxyType(self._details.importance() if self._details else {})

    @property
    def target(self) -> Any:
        """The thing that `objects.id_of` gave `object` for."""
        return self._target(self.object)

    @property
    def anchor(self) -> Point | None:
        """The likeliest pixel on `object`, which `point` need not be on. `None` without an object."""
        return self._details.surface()[0] if self._details else None

    @property
    def depth(self) -> float | None:
        """The depth buffer's value at `anchor`, or else at `point`. `None` unless `update` got `depth`."""
        return self._details.surface()[1] if self._details else None

    @property
    def ring(self) -> Point | None:
        """Where to draw `progress`; `None` when there is too little of it to show, or markers are out."""
        is_shown = 0.15 < self.progress < 1 and not self.markers
        return self._details.centre() if self._details and is_shown else None
