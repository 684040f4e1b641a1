"""The error that is left after calibration, which differs much from one player to the next."""

import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.core.samples import Point
from gazeplug.estimate.fused.parameters import Parameters

_OUTLIER = 9.0  # variances beyond which a squared miss counts no more


class Wander:
    """The eye filter can only guess the wander from the jitter. Misses of known targets measure it."""

    def __init__(self, p: Parameters) -> None:
        self._p = p
        self._counts = np.zeros(2)
        self._sums = np.zeros(2)
        self._guess_shares = [1.0, 1.0]
        self._measured = [0.0, 0.0]

    def given(self, guess: Point) -> Point:
        """Its variance on each axis: a weighted mean of the `guess` and of what was measured."""
        share_x, share_y = self._guess_shares
        measured_x, measured_y = self._measured
        return share_x * guess[0] + measured_x, share_y * guess[1] + measured_y

    def observe(self, miss: Floats, doubt: Floats, guess: Point) -> None:
        """Take in the corrected gaze's `miss` of a known target. All else gives that the variance `doubt`."""
        wander = np.array(self.given(guess))
        expected = wander + doubt
        weight = np.minimum(2 * wander / expected, 1) ** 2  # a miss says little while the offset is in doubt
        excess = np.minimum(miss**2, _OUTLIER * expected) - doubt
        kept = 1 - 1 / self._p.remembered_rounds
        self._counts = kept * self._counts + weight
        self._sums = kept * self._sums + weight * excess
        total = self._p.wander_rounds + self._counts
        self._guess_shares = (self._p.wander_rounds / total).tolist()
        self._measured = (np.maximum(self._sums, 0) / total).tolist()
