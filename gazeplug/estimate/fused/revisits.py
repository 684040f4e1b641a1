"""The effective sample size of fixations: a return to one place says little that is new."""

import numpy as np

from gazeplug.core.samples import Point

_KEPT = 128  # fixation segments: about a minute


class Revisits:
    """A place is a point of the screen, whatever is drawn there.

    An eye that rests while things slide past has chosen none of them, so each is no further evidence.
    """

    def __init__(self) -> None:
        self._places = np.full(_KEPT, 1e9, complex)
        self._noted = 0

    def note(self, reading: Point, variance: float) -> float:
        """Note a segment, and say how many earlier ones were at its place."""
        here = complex(*reading)
        squared_distances = abs(self._places - here) ** 2
        self._places[self._noted % _KEPT] = here
        self._noted += 1
        return float(np.exp(np.maximum(squared_distances * (-0.25 / variance), -30)).sum())
