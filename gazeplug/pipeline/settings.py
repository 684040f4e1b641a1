"""What an object's dwell events wait for."""

import math
from typing import NamedTuple

from gazeplug.core.table import ObjectTable


class Settings(NamedTuple):
    dwell: float
    certainty: float
    repeat: float = math.inf

    @property
    def repeats(self) -> bool:
        return self.repeat < math.inf

    def of(self, id: int, objects: ObjectTable) -> "Settings":
        """These defaults, with an object's own in their place."""
        row = objects.row(id)
        own = objects.dwell.item(row), objects.certainty.item(row), objects.repeat.item(row)
        return Settings(*(ours if math.isnan(its) else its for its, ours in zip(own, self, strict=True)))
