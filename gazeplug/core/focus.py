"""The hook's answer for one frame."""

import builtins
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, Self

from gazeplug.core.samples import Point
from gazeplug.core.table import own_id

State = Literal["fixation", "saccade", "pursuit", "lost", "predicted"]
Presence = Literal["looking", "away", "absent"]
Kind = Literal["enter", "leave", "dwell", "blink"]
Pairs = Callable[[], Iterable[tuple[int, float]]]
Surface = tuple[Point | None, float | None]
"""An anchor and its depth."""


class _Event(NamedTuple):
    kind: Kind
    object: int | None
    time: float


class Event(_Event):
    """Gaze came to an object, left it or has dwelt on it, or the eyes opened after a deliberate blink.

    It unpacks as `(kind, object, time)`. Only a blink can have no object.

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
        event.duration, event._target = duration, _target
        return event

    @property
    def target(self) -> Any:
        """The thing that `objects.id_of` gave `object` for."""
        return self._target(self.object)


def _nowhere() -> Surface:
    return None, None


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
        dwell: seconds spent on `object` in this visit.
        events: what happened since the frame before, in order.
        progress: from 0 to 1 towards the next dwell event. It stays at 1 after a visit's last.
        presence: `away` when the eye is seen outside the frame, `absent` when unseen for longer than a blink.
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
    _candidates: Pairs = field(default=tuple, repr=False, compare=False)
    _importance: Pairs = field(default=tuple, repr=False, compare=False)
    _surface: Callable[[], Surface] = field(default=_nowhere, repr=False, compare=False)
    _target: Callable[[int | None], builtins.object] = field(default=own_id, repr=False, compare=False)

    @cached_property
    def candidates(self) -> tuple[tuple[int, float], ...]:
        """`(id, probability)` for each object that may be the one looked at, likeliest first."""
        return tuple(sorted(self._candidates(), key=lambda candidate: -candidate[1]))

    @cached_property
    def importance(self) -> Mapping[int, float]:
        """Each visible id's importance from 0 to 1 (Bernhard et al., Eq. 8). Empty without a map."""
        return MappingProxyType(dict(self._importance()))

    @property
    def target(self) -> Any:
        """The thing that `objects.id_of` gave `object` for."""
        return self._target(self.object)

    @property
    def anchor(self) -> Point | None:
        """The likeliest pixel on `object`, which `point` need not be on. `None` without an object."""
        return self._surface()[0]

    @property
    def depth(self) -> float | None:
        """The depth buffer's value at `anchor`, or else at `point`. `None` unless `update` got `depth`."""
        return self._surface()[1]
