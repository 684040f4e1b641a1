"""What answered and ignored rounds of markers teach of a player and their tracker."""

from typing import NamedTuple

import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.core.samples import Point
from gazeplug.estimate.fused.parameters import Parameters

LAGS = 0.04 * np.arange(10)
"""Seconds by which the readings may trail a marker, beyond the latency that the tracker states."""
_EYE_LAG = 0.04  # the part of that which is a following eye's own (Zhu et al. 2025)
_LEAST_FOLLOWS, _MOST_FOLLOWS = 0.1, 0.95  # a player may always change their ways


class Sighting(NamedTuple):
    """A followed marker: the tracker gave `reading` with the eye at `target`, to within `variance`.

    Attributes:
        lags: the chance of each of `LAGS`.
        gain: how far the readings moved on each axis, over the marker.
    """

    reading: Point
    target: Point
    variance: Point
    lags: Floats
    gain: Floats


class Follower:
    """
    Attributes:
        follows: the chance that this player follows the marker of the object that they mean.
        lags, gain: what to expect in the next round, as in a `Sighting`.
        latency: the seconds by which the tracker is later than it states, as far as rounds have shown.
    """

    def __init__(self, p: Parameters) -> None:
        self._p = p
        self.follows = p.follows
        self.gain = np.full(2, p.following_gain)
        self._usual_lags = np.exp(-0.5 * (LAGS / p.usual_lag - 1) ** 2)
        self._usual_lags /= self._usual_lags.sum()
        self._seen_lags = np.zeros(len(LAGS))
        self.lags = self._usual_lags
        self.latency = 0.0

    def follows_after(self, ignored: int) -> float:
        """`follows`, if the player means an object and has ignored so many rounds."""
        odds = self.follows / (1 - self.follows) * self._p.ignoring**ignored
        return max(odds / (1 + odds), _LEAST_FOLLOWS)

    def dwelt(self, ignored: int) -> None:
        """Take in a dwell that came after so many ignored rounds, and was probably meant."""
        self.follows = self.follows_after(ignored)

    def answered(self, sighting: Sighting) -> None:
        """Take in a followed marker. What is usual counts as `prior_rounds` of them."""
        p = self._p
        self.follows = _MOST_FOLLOWS
        self.gain = self.gain + (sighting.gain - self.gain) / (1 + p.prior_rounds)
        self._weigh((1 - 1 / p.remembered_rounds) * self._seen_lags + sighting.lags)

    def assume(self, latency: float, follows: float) -> None:
        """Start from what an earlier session has learned."""
        self.follows = min(max(follows, _LEAST_FOLLOWS), _MOST_FOLLOWS)
        if latency:
            nearest = abs(LAGS - _EYE_LAG - latency).argmin()
            self._weigh(self._p.remembered_rounds / 2 * (np.arange(len(LAGS)) == nearest))

    def _weigh(self, seen_lags: Floats) -> None:
        self._seen_lags = seen_lags
        rounds = float(seen_lags.sum()) + self._p.prior_rounds
        self.lags = (seen_lags + self._p.prior_rounds * self._usual_lags) / rounds
        self.latency = max(float(seen_lags @ (LAGS - _EYE_LAG)) / rounds, 0.0)
