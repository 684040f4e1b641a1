"""The hypotheses of a tracker's offset and gain, on a grid.

true = reading - offset - gain × reading, in degrees from the frame's centre. Unlike a Gaussian, a grid can
hold two explanations at once, as it must when objects look alike. A table has a row for each hypothesis of
y and a column for each of x; within an axis, offsets vary fastest.
"""

from typing import NamedTuple

import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.core.samples import Point
from gazeplug.estimate.fused.matrices import Map
from gazeplug.estimate.fused.parameters import Parameters

OFFSETS = 23
GAINS = np.array([-2.4, -1.1, 0.0, 1.0])  # in standard deviations; poor trackers shrink the gaze
_CALIBRATED_POWER = 4  # how steeply the odds of a good calibration fall with the stated accuracy
_INDEX = np.arange(OFFSETS, dtype=np.float32)
_QUANTILES, _PLAUSIBLE = np.array([0.1, 0.5, 0.9]), np.array([0.002, 0.998])


class Error(NamedTuple):
    """The tracker's whole error at one place.

    Attributes:
        values, discretisation: the plausible errors as (2, n), rising, and the variance that each stands for.
        chances: the probability of each pair of them, as (y, x).
        median, variance: a summary of each axis that a faint, far explanation does not move.
    """

    values: Map
    discretisation: Map
    chances: Map
    median: Point
    variance: Point

    def corrected(self, reading: Point) -> Point:
        return reading[0] - self.median[0], reading[1] - self.median[1]


class Hypotheses:
    """Those for a tracker that states `accuracy`. Arrays have a first axis for x and y.

    Attributes:
        offsets, widths, edges: the distinct offsets and their cells.
        offset, gain: of each hypothesis.
        prior: the table before any evidence: a mixture of a calibrated tracker, one that is off, and `wide`.
        wide: the table after a shift of the head.
    """

    def __init__(self, accuracy: Point, p: Parameters) -> None:
        stated = np.array(accuracy)[:, None]
        sigma, gain_sigma = stated * p.offset_scale, np.minimum(stated * p.gain_scale, 0.2)
        # The offsets are closest together near zero, where a good tracker needs it.
        fine = np.clip(0.7 * sigma, 0.3, 3)
        steps = np.linspace(-1, 1, 2 * OFFSETS + 1) * np.arcsinh(np.maximum(3 * sigma, 7) / fine)
        self.edges, self.offsets = fine * np.sinh(steps[:, ::2]), fine * np.sinh(steps[:, 1::2])
        self.widths, self._gains = np.diff(self.edges), GAINS * gain_sigma
        self._sites = np.array([self.offsets, self.widths**2 / 12], np.float32)
        self.offset = np.tile(self.offsets, len(GAINS)).astype(np.float32)
        self.gain = self._gains.repeat(OFFSETS, 1).astype(np.float32)
        self._discretisation = np.tile(self.widths**2 / 12, len(GAINS)).astype(np.float32)
        self._gain_discretisation = (gain_sigma**2 / 12).astype(np.float32)
        odds = (p.calibrated_accuracy**2 / stated.prod()) ** (_CALIBRATED_POWER / 2)
        calibrated = self.normal(0.0, sigma * p.calibrated_scale, 0.0, gain_sigma * 0.4)
        off = self.normal(0.0, sigma, -0.7 * gain_sigma, gain_sigma)
        self.wide = self.normal(0.0, np.hypot(sigma, p.beside_spread), -0.3 * gain_sigma, gain_sigma)
        prior = (odds * calibrated + off) / (1 + odds) + p.shift_rate * self.wide
        self.prior: Map = (prior / prior.sum()).astype(np.float32)

    def normal(self, *moments: Floats | float) -> Map:
        """The table of independent Gaussians: the offset's mean and deviation, then the gain's, as (2, 1)."""
        offset, offset_sigma, gain, gain_sigma = moments
        spread = offset_sigma**2 + self.widths**2 / 12
        offsets = _normalised(np.log(self.widths**2 / spread) / 2 - (self.offsets - offset) ** 2 / spread / 2)
        gains = _normalised(-3 * np.log1p(((self._gains - gain) / gain_sigma) ** 2 / 5))
        across, down = (gains[:, :, None] * offsets[:, None]).reshape(2, -1)
        return np.outer(down, across).astype(np.float32)

    def moments(self, table: Map) -> Floats:
        """The offset's mean and deviation, then the gain's, as (4, 2), in the likeliest explanation."""
        weights, values = np.array([table.sum(0), table.sum(1)]), np.array([self.offset, self.gain], float)
        median = np.array(self.error(table, (0, 0)).median)[:, None]
        peak = weights * np.exp(-(((self.offset - median) / 1.5) ** 2))
        peak /= peak.sum(1, keepdims=True)
        offset, gain = means = (peak * values).sum(2)
        offset_sigma, gain_sigma = np.sqrt((peak * (values - means[..., None]) ** 2).sum(2))
        return np.array([offset, offset_sigma, gain, gain_sigma])

    def true(self, reading: Point, variance: Point) -> tuple[Map, Map]:
        """The true gaze under each hypothesis, and its variance with that of the grid's spacing."""
        place, noise = np.array([reading, variance], np.float32)[..., None]
        stretch = 1 - self.gain
        spread = noise * stretch**2 + (
            self._discretisation + self._gain_discretisation * place**2 * (self.gain != 0)
        )
        return place * stretch - self.offset, spread

    def error(self, table: Map, reading: Point) -> Error:
        """What `table` says of the error at `reading`, with each hypothesis put on the nearest `offsets`."""
        x, y = self.offset + self.gain * np.array(reading, np.float32)[:, None]
        places = np.array(
            [np.interp(x, self.offsets[0], _INDEX), np.interp(y, self.offsets[1], _INDEX)], "f4"
        )
        across, down = np.maximum(1 - abs(places[:, None] - _INDEX[:, None]), 0)
        chances, below = down.dot(table).dot(across.T), np.zeros((2, 2, OFFSETS + 1))
        marginals = np.array([np.add.reduce(chances, 0), np.add.reduce(chances, 1)])
        np.array([marginals, marginals * np.sqrt(marginals / self.widths)]).cumsum(2, out=below[..., 1:])
        # The summary is of the density to the power 1.5, which leans to the mode.
        (low_x, x, high_x), (low_y, y, high_y) = (
            np.interp(_QUANTILES * below[1, axis, -1], below[1, axis], self.edges[axis]).tolist()
            for axis in (0, 1)
        )
        # Only the plausible errors are kept, and as many on each axis.
        (left, right), (top, bottom) = (below[0, axis].searchsorted(_PLAUSIBLE).tolist() for axis in (0, 1))
        count = max(right - left, bottom - top) + 1
        left, top = min(left - 1, OFFSETS - count), min(top - 1, OFFSETS - count)
        xs, ys = slice(left, left + count), slice(top, top + count)
        values, discretisation = np.array([self._sites[:, 0, xs], self._sites[:, 1, ys]]).swapaxes(0, 1)
        variance = (high_x - low_x) ** 2 * 1.5 / 2.56**2, (high_y - low_y) ** 2 * 1.5 / 2.56**2
        return Error(values, discretisation, chances[ys, xs], (x, y), variance)


def _normalised(logs: Floats) -> Floats:
    weights = np.exp(np.maximum(logs - logs.max(-1, keepdims=True), -12))
    return weights / weights.sum(-1, keepdims=True)
