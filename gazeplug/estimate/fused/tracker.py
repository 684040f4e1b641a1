"""The tracker's offset and gain on each axis: a hidden Markov model on a grid (a point-mass filter).

true = reading - offset - gain × reading, in degrees from the frame's centre. Unlike a Gaussian, a grid can
hold two explanations at once, as it must when objects look alike or the head shifts. A table has a row
for each hypothesis of y and a column for each of x; within an axis, offsets vary fastest.
"""

import math

import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.core.samples import Point
from gazeplug.estimate.fused.matrices import TANH_PER_SIGMA, Map, product
from gazeplug.estimate.fused.parameters import Parameters

OFFSETS = 25
_GAINS = np.array([-4.0, -2.3, -1.0, 0.0, 1.0])  # in standard deviations; poor trackers shrink the gaze
_SHAPE = (len(_GAINS), OFFSETS) * 2
_FLOOR = 1e-14  # keeps every hypothesis within reach, and off slow subnormal numbers


def offset_scales(p: Parameters) -> list[tuple[float, float]]:
    """A scale mixture: the share of trackers with each deviation of the offset, over their accuracy."""
    shares = [p.better_odds**level for level in range(3)]
    return [
        (share / sum(shares), p.offset_scale * p.better_scale**level) for level, share in enumerate(shares)
    ]


def gain_prior(accuracy: Floats, scale: float, p: Parameters) -> tuple[Floats, Floats]:
    """The gain's mean and standard deviation, for one of `offset_scales`."""
    return -p.gain_mean * accuracy * scale, p.gain_spread * accuracy * scale**0.5


class TrackerModel:
    """The hypotheses for a tracker that claims `accuracy`, their prior, and how they change.

    Attributes:
        offset, gain: of each hypothesis, as (2, hypotheses).
        stretch, grain: 1 - gain, and the variance that the grid's spacing adds to each offset.
    """

    def __init__(self, accuracy: Point, parameters: Parameters) -> None:
        self._p = p = parameters
        self._accuracy = claimed = np.array(accuracy)[:, None]
        self._drift = p.drift**2 * accuracy[0] * accuracy[1]
        sigma = claimed * p.offset_scale
        # The offsets are closest together near zero, where a good tracker needs it.
        fine = np.clip(sigma, 0.3, 1.5)
        offsets = fine * np.sinh(np.linspace(-1, 1, OFFSETS) * np.arcsinh(np.maximum(3 * sigma, 7) / fine))
        gains = _GAINS * np.minimum(claimed * (p.gain_spread + p.gain_mean / 2), 0.17)
        self._offsets, self._gains, self._widths = offsets, gains, np.gradient(offsets, axis=1)
        self.offset = np.tile(offsets, len(_GAINS)).astype(np.float32)
        self.gain = gains.repeat(OFFSETS, 1).astype(np.float32)
        self.stretch = 1 - self.gain
        self.grain = np.tile(self._widths**2 / 12, len(_GAINS)).astype(np.float32)
        across, down = self._offset_prior(0.0, np.hypot(sigma, p.shift_size))
        self._shifted = np.outer(down, across).astype(np.float32)
        self._shares, scales = np.transpose(offset_scales(p))[..., None, None]
        self._variances = (scales * claimed) ** 2
        self._diffusion = []
        for places, widths in zip(offsets, self._widths, strict=True):
            flow = 0.5 / np.diff(places)
            rates = (np.diag(flow, 1) + np.diag(flow, -1)) / widths
            self._diffusion.append((rates - np.diag(rates.sum(0))).astype(np.float32))

    def prior(self) -> Map:
        """The table before any evidence. A tracker is often much better than it claims."""
        table = np.zeros((len(self.grain[0]),) * 2, np.float32)
        for share, scale in offset_scales(self._p):
            sigma = self._accuracy * scale
            table += share * self.normal(
                0.0, np.hypot(sigma, self._p.bias / 2), *gain_prior(self._accuracy, scale, self._p)
            )
        return table

    def normal(self, *moments: Floats | float) -> Map:
        """The table of independent Gaussians: the offset's mean and deviation, then the gain's, as (2, 1)."""
        offset, offset_sigma, gain, gain_sigma = moments
        gains = _normalised(-3 * np.log1p(((self._gains - gain) / gain_sigma) ** 2 / 5))
        across, down = (gains[:, :, None] * self._offset_prior(offset, offset_sigma)[:, None]).reshape(2, -1)
        return np.outer(down, across).astype(np.float32) + np.float32(_FLOOR)

    def without_bias(self, bias: float) -> tuple[Map, Map]:
        """The mean and variance of the tracker's part of each offset, if the player's has this deviation."""
        total = self._variances + bias**2
        odds = self._shares / np.sqrt(total) * np.exp(-0.5 * self.offset**2 * (1 / total - 1 / total[0]))
        odds /= odds.sum(0)
        share = self._variances / total
        first, second = (odds * share).sum(0), (odds * share**2).sum(0)
        variance = first * bias**2 + (second - first**2) * self.offset**2 + self.grain * first**2
        return (first * self.offset).astype(np.float32), variance.astype(np.float32)

    def cumulative(
        self, reading: Point, variance: Point, edges: Map, unbiased: tuple[Map, Map] | None = None
    ) -> Map:
        """The gaze's distribution function at (2, n) `edges`, from -1 to 1, as (2, hypotheses, n).

        The noise is logistic. `unbiased` is from `without_bias`, for the true gaze rather than its aim.
        """
        given = np.array([reading, variance], np.float32)[..., None]
        offset, grain = unbiased or (self.offset, self.grain)
        true = given[0] * self.stretch - offset
        z = edges[:, None] - true[..., None]
        z *= (TANH_PER_SIGMA / np.sqrt(given[1] * self.stretch**2 + grain))[..., None]
        return np.tanh(z, out=z)

    def transition(self, table: Map, seconds: float, backward: bool = False) -> Map:
        """The table after the offsets have drifted for a while, or jumped with a shift of the head."""
        shift, variance = -math.expm1(-self._p.shift_rate * seconds), self._drift * seconds
        across, down = (
            np.eye(OFFSETS, dtype=np.float32) + each * min(variance, -0.5 / each.min())
            for each in self._diffusion
        )
        blocks = table.reshape(_SHAPE)
        if backward:
            across, down = across.T, down.T
            jumped = (blocks * self._shifted[:, None]).sum((1, 3), keepdims=True) * shift
        else:
            jumped = (shift * blocks.sum(1).sum(2))[:, None, :, None] * self._shifted[:, None]
        drifted = product(
            ((1 - shift) * down @ table.reshape(*_SHAPE[:2], -1)).reshape(-1, OFFSETS), across.T
        )
        drifted = drifted.reshape(_SHAPE)
        drifted += jumped
        return drifted.reshape(table.shape)

    def _offset_prior(self, mean: Floats | float, sigma: Floats | float) -> Floats:
        return _normalised(np.log(self._widths) - 0.5 * ((self._offsets - mean) / sigma) ** 2)


def updated(table: Map, likelihood: Map) -> Map:
    """Bayes' rule."""
    table = table * likelihood
    table *= 1 / table.sum()
    table += _FLOOR
    return table


def _normalised(logs: Floats) -> Floats:
    weights = np.exp(np.maximum(logs - logs.max(-1, keepdims=True), -30))
    return weights / weights.sum(-1, keepdims=True)
