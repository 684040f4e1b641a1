"""All that learning and evaluation need of a recording: which object won each moment, among which others."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.grid import Floats, Indices
from gazeplug.importance.features import Features

if TYPE_CHECKING:
    from gazeplug.study.fixations.objects import ObjectFixations


@dataclass(frozen=True, eq=False)
class Choices:
    """Each array has a row for each frame of each fixation, in order of fixation.

    Attributes:
        fixation: the fixation's number.
        phase: its place in `phases`.
        frame: the frame's place in `features`.
        row: the fixated object's row in `features`.
        seconds: how much of the fixation fell in this frame.
    """

    participant: str
    phases: tuple[str, ...]
    features: Features
    fixation: Indices
    phase: Indices
    frame: Indices
    row: Indices
    seconds: Floats

    @classmethod
    def of(cls, fixations: "ObjectFixations") -> "Choices":
        """Leaves out the fixations on nothing, and on what appeared under the eye and so did not draw it."""
        phase = fixations.phase[fixations.fixation]
        arrays = (fixations.fixation, phase, fixations.frame, fixations.row, fixations.seconds)
        return cls(fixations.participant, fixations.phases, fixations.features, *arrays).where(
            (fixations.row >= 0) & fixations.drawn[fixations.fixation]
        )

    def by_level(self, level: str | None) -> dict[str, "Choices"]:
        """Under the recording's `level` or, if that is `None`, under each phase but the time before any."""
        if level is not None:
            return {level: self}
        return {name: self.where(self.phase == at) for at, name in enumerate(self.phases) if name}

    def where(self, kept: NDArray[np.bool_]) -> "Choices":
        kept = kept & (self.seconds > 0)
        return replace(self, **{name: getattr(self, name)[kept] for name in ARRAYS})


ARRAYS = ("fixation", "phase", "frame", "row", "seconds")
