"""All that learning and evaluation need of a recording: which object won each moment, among which others."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.grid import Floats, Ids, Indices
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
        """Leaves out the frames in which the fixated object is not visible."""
        row = rows_of(fixations.features, fixations.frame, fixations.object[fixations.fixation])
        arrays = (
            fixations.fixation,
            fixations.phase[fixations.fixation],
            fixations.frame,
            row,
            fixations.seconds,
        )
        return cls(fixations.participant, fixations.phases, fixations.features, *arrays).where(row >= 0)

    def where(self, kept: NDArray[np.bool_]) -> "Choices":
        kept = kept & (self.seconds > 0)
        return replace(self, **{name: getattr(self, name)[kept] for name in ARRAYS})


ARRAYS = ("fixation", "phase", "frame", "row", "seconds")


def frame_of_rows(features: Features) -> Indices:
    return np.arange(len(features.starts) - 1).repeat(np.diff(features.starts))


def rows_of(features: Features, frames: Indices, ids: Ids) -> Indices:
    """The row of each id in its frame, or -1. A frame's ids must be in rising order, as a view's are."""
    keys = np.append(frame_of_rows(features) << 32 | features.ids, np.iinfo(np.int64).max)
    wanted = frames << 32 | ids
    rows = keys.searchsorted(wanted)
    return np.where(keys[rows] == wanted, rows, -1)
