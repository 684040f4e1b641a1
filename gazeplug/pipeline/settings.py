"""What an object's dwell events wait for."""

import math
from typing import NamedTuple

from gazeplug.core.table import ObjectTable


class Settings(NamedTuple):
    """
    Attributes:
        never: whether the object's own dwell time is infinite, so that not even a switch presses it.
        wakes: whether it takes presses while the player rests.
    """

    dwell: float
    certainty: float
    repeat: float = math.inf
    never: bool = False
    wakes: bool = False

    @property
    def repeats(self) -> bool:
        return self.repeat < math.inf

    def of(self, id: int, objects: ObjectTable) -> "Settings":
        """These defaults, with an object's own in their place."""
        row = objects.row(id)
        dwell = objects.dwell.item(row)
        return Settings(
            dwell=_own_or(dwell, self.dwell),
            certainty=_own_or(objects.certainty.item(row), self.certainty),
            repeat=_own_or(objects.repeat.item(row), self.repeat),
            never=dwell == math.inf,
            wakes=objects.wakes.item(row),
        )


def _own_or(own: float, default: float) -> float:
    return default if math.isnan(own) else own
