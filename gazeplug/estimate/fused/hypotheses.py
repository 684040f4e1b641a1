"""The offsets and gains that a tracker may have on one axis, in degrees from the frame's centre."""

import math

import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.estimate.base import SIGMA_PER_ACCURACY
from gazeplug.estimate.fused.matrices import Map, bells

OFFSETS = 31
# In standard deviations. A poorly calibrated tracker tends to shrink the gaze towards the centre.
GAINS = np.array([-2.6, -1.3, 0, 1.3])
_GAIN_PER_DEGREE = 0.04  # a gain's standard deviation, for each degree of the tracker's
BETTER, AS_CLAIMED = 0.08, 0.8
"""The deviations of two kinds of tracker's offsets, relative to the accuracy that they claim."""
_HABIT = 0.4  # by how much a person's looks tend to one side of things, in a cluttered scene


class Axis:
    """The hypotheses of one axis: true = reading - offset - gain * reading. Offsets vary fastest."""

    def __init__(self, accuracy: float) -> None:
        sigma = accuracy * SIGMA_PER_ACCURACY
        fine = min(max(sigma, 0.3), 1.5)
        even = np.linspace(-1, 1, OFFSETS) * math.asinh(max(3 * sigma, 7) / fine)
        offsets = fine * np.sinh(even)  # closest together near zero, where a good tracker needs it
        self.widths = np.gradient(offsets)
        gains = GAINS * min(_GAIN_PER_DEGREE * sigma, 0.2)
        self.offset, self.gain = np.tile(offsets, len(gains)), np.repeat(gains, OFFSETS)
        self.grain = np.tile(self.widths**2 / 12, len(gains))
        self.offsets = offsets
        self.sigma = sigma
        self._habit = self._expected_habit(3 * min(accuracy**-2, 1))
        # Diffusion between neighbouring offsets, for a variance of 1.
        flow = 0.5 / np.diff(offsets)
        self._diffusion = (np.diag(flow, 1) + np.diag(flow, -1)) / self.widths
        self._diffusion -= np.diag(self._diffusion.sum(0))

    def offset_prior(self, sigma: float) -> Floats:
        return summing_to_one(np.exp(-0.5 * (self.offsets / sigma) ** 2) * self.widths)

    def prior(self, scale: float) -> Floats:
        shrinking = 0.7 * scale * min(max(self.sigma - 1.5, 0), 1)
        gains = summing_to_one(np.exp(-0.5 * (GAINS / scale + shrinking) ** 2))
        return np.outer(gains, self.offset_prior(scale * self.sigma)).ravel()

    def drifting(self, seconds: float, wander: float) -> Map:
        """The matrix that lets the offsets drift for a while. A tracker that wanders more drifts more."""
        variance = (0.01 + 0.1 * wander) ** 2 * seconds
        step = self._diffusion * min(variance / 4, -0.5 / self._diffusion.min()) + np.eye(OFFSETS)
        return np.linalg.matrix_power(step, 4).astype(np.float32)

    def footprints(self, reading: float, variance: float, extent: float, cells: int) -> Map:
        """For each hypothesis, how a look at `reading` is spread over a map's cells."""
        true = reading - self.offset - self.gain * reading
        sigma = np.maximum(np.sqrt(variance + self.grain) * (cells / extent), 0.6)
        return bells(cells, (true / extent + 0.5) * cells, sigma) * (1 - self.gain[:, None]).astype(
            np.float32
        )

    def nearness(self, reading: float, variance: float, target: float) -> Map:
        """For each hypothesis, from 0 to 1, how well it puts `reading` on `target`."""
        miss = reading - self.offset - self.gain * reading - target
        return np.exp(-0.5 * np.minimum(miss**2 / (variance + self.grain), 60)).astype(np.float32)

    def moments(self, weights: Floats, clutter: float) -> tuple[float, ...]:
        """The tracker's mean offset and gain, and their variances. `clutter` is `Prior.clutter`."""
        offsets = self.offset - clutter * self._habit
        peak = summing_to_one(weights**1.5 * self.grain**-0.25)  # leans to the likeliest explanation
        offset, gain = float(peak @ offsets), float(peak @ self.gain)
        a, b = offsets - offset, self.gain - gain
        # From the mean absolute deviation, so that a faint far explanation does not blur the near one.
        spread = (float(weights @ abs(a)) * SIGMA_PER_ACCURACY) ** 2 + float(weights @ self.grain)
        return offset, gain, spread, float(weights @ (b * b))

    def _expected_habit(self, odds_of_better: float) -> Floats:
        """The part of each offset that is the player's. Taking that out would spoil a good tracker."""
        variance = (self.sigma * np.array([[BETTER], [AS_CLAIMED]])) ** 2 + _HABIT**2
        odds = np.exp(-0.5 * self.offset**2 * (1 / variance - 1 / variance[1])) / np.sqrt(variance)
        odds[0] *= odds_of_better
        return self.offset * (odds * _HABIT**2 / variance).sum(0) / odds.sum(0)


def summing_to_one(weights: Floats) -> Floats:
    return weights / weights.sum()
