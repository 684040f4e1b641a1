"""The effective sample size of fixations: a return to one place says little that is new."""

import numpy as np

_KEPT = 128  # fixation segments: about a minute


class Revisits:
    """A place is a point of the screen with the nearest object at the same point. Points are complex."""

    def __init__(self) -> None:
        self._places, self._count = np.full((2, _KEPT), 1e9, complex), 0

    def count(self, gaze: complex, nearest: complex, variance: float) -> float:
        """Note a segment, and say how many earlier ones were at its place."""
        here = np.array([[gaze], [nearest]])
        apart = abs(self._places - here) ** 2
        self._places[:, self._count % _KEPT], self._count = here[:, 0], self._count + 1
        return float(np.exp(np.maximum((apart[0] + apart[1]) * (-0.25 / variance), -30)).sum())
