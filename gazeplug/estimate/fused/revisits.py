"""The effective sample size of fixations: a return to one place says little that is new."""

import numpy as np

_KEPT = 128  # fixation segments: about a minute
_AT_REST = 4.0  # standard deviations within which the eye has stayed where it was


class Revisits:
    """A place is a point of the screen, with the object that was nearest when the eye arrived there.

    An eye that rests while other things slide past has chosen none of them, so they make no new place.
    Points are complex numbers.
    """

    def __init__(self) -> None:
        self._gazes = np.full(_KEPT, 1e9, complex)
        self._objects = np.zeros(_KEPT, complex)
        self._latest = 0

    def note(self, gaze: complex, nearest: complex, variance: float) -> float:
        """Note a segment, and say how many earlier ones were at its place."""
        from_gazes = abs(self._gazes - gaze) ** 2 / variance
        if from_gazes[self._latest] < _AT_REST**2:
            nearest = self._objects[self._latest]
        from_objects = abs(self._objects - nearest) ** 2 / variance
        self._latest = (self._latest + 1) % _KEPT
        self._gazes[self._latest] = gaze
        self._objects[self._latest] = nearest
        return float(np.exp(np.maximum(-0.25 * (from_gazes + from_objects), -30)).sum())
