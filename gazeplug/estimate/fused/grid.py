"""A grid of the tracker's possible offsets and gains.

true = reading - offset - gain × reading, in degrees from the frame's centre. Unlike a Gaussian, a grid can
hold two explanations at once, as it must when objects look alike. A table has a row for each offset and gain
of y and a column for each of x; within an axis, offsets vary fastest.
"""

from typing import NamedTuple

import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.core.samples import Point
from gazeplug.estimate.fused.matrices import Map
from gazeplug.estimate.fused.parameters import Parameters

OFFSETS = 23
GAINS = np.array([-0.21, -0.085, 0.0, 0.06])  # poor trackers shrink the gaze
_GAIN_EDGES = np.array([-0.5, *(GAINS[1:] + GAINS[:-1]) / 2, 0.2])
_GAIN_VARIANCE = 0.09**2 / 12  # that which a gain other than 0 stands for
_INDEX = np.arange(OFFSETS, dtype=np.float32)
_QUANTILES = np.array([0.1, 0.5, 0.9])
_SIGMAS_APART = 2.56  # the outer two, in a Gaussian
_PLAUSIBLE = np.array([0.002, 0.998])
_SHARPENING = 1.5  # an error is summarised by its density to this power, which leans to the mode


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

    def shrunk(self, shrinkage: float) -> Point:
        """`median`, drawn towards no error as far as it is in doubt (empirical Wiener shrinkage)."""
        x, y = self.median
        variance_x, variance_y = self.variance
        return x**3 / (x**2 + shrinkage * variance_x), y**3 / (y**2 + shrinkage * variance_y)


class ErrorGrid:
    """The grid for a tracker that states `accuracy`. Arrays have a first axis for x and y.

    Attributes:
        offsets, widths, edges: the distinct offsets and their cells.
        offset, gain: of each point along an axis.
        prior: the table before any evidence. The tracker is calibrated, or off, or worse than it states.
        wide: the table after the tracker has moved.
    """

    def __init__(self, accuracy: Point, p: Parameters) -> None:
        stated = np.array(accuracy)[:, None]
        sigma = stated * p.offset_scale
        gain_sigma = np.minimum(stated * p.gain_scale, 0.2)

        # The offsets are closest together near zero, where a good tracker needs it.
        fine = np.clip(0.7 * sigma, 0.3, 3)
        steps = np.linspace(-1, 1, 2 * OFFSETS + 1) * np.arcsinh(np.maximum(3 * sigma, 7) / fine)
        self.edges = fine * np.sinh(steps[:, ::2])
        self.offsets = fine * np.sinh(steps[:, 1::2])
        self.widths = np.diff(self.edges)
        self._values = self.offsets.astype(np.float32)
        self._discretisation = (self.widths**2 / 12).astype(np.float32)
        self.offset = np.tile(self.offsets, len(GAINS)).astype(np.float32)
        self.gain = np.array([GAINS, GAINS], np.float32).repeat(OFFSETS, 1)
        self._offset_variance = np.tile(self._discretisation, len(GAINS))
        self._gain_variance = (self.gain != 0) * np.float32(_GAIN_VARIANCE)

        calibrated = self.normal(0.0, sigma * p.calibrated_scale, 0.0, gain_sigma * 0.4)
        off = self.normal(0.0, sigma, -0.7 * gain_sigma, gain_sigma)
        # A picture that shrinks towards a corner has a large offset too.
        shrinking = GAINS[GAINS < 0].tolist()
        shrunk = [self.normal(0.0, np.hypot(sigma, 3 - 10 * gain), gain, 0.02) for gain in shrinking]
        scaled = np.mean(shrunk, 0)
        moved = self.normal(0.0, np.hypot(sigma, p.shift_size), -0.3 * gain_sigma, gain_sigma)
        self.wide: Map = (1 - p.scaled) * moved + p.scaled * scaled
        odds = (p.calibrated_accuracy**2 / stated.prod()) ** (p.calibrated_power / 2)
        prior = (odds * calibrated + off) / (1 + odds) + p.misstated * self.wide
        self.prior: Map = (prior / prior.sum()).astype(np.float32)

    def normal(self, *moments: Floats | float) -> Map:
        """The table with this mean and deviation of the offset, and then of the gain, each as (2, 1).

        The offset is Gaussian, and the gain has Student's t with four degrees of freedom.
        """
        offset, offset_sigma, gain, gain_sigma = moments
        spread = offset_sigma**2 + self.widths**2 / 12
        offsets = _normalised(np.log(self.widths**2 / spread) / 2 - (self.offsets - offset) ** 2 / spread / 2)
        z = (_GAIN_EDGES - gain) / gain_sigma
        cumulative = z / np.sqrt(z**2 + 4) * (1 + 2 / (z**2 + 4))
        gains = _normalised(np.log(np.maximum(np.diff(cumulative), 1e-12)))
        across, down = (gains[..., None] * offsets[:, None]).reshape(2, -1)
        return np.outer(down, across).astype(np.float32)

    def moments(self, table: Map) -> Floats:
        """The offset's mean and deviation, then the gain's, as (4, 2), in the likeliest explanation."""
        weights = np.array([table.sum(0), table.sum(1)])
        values = np.array([self.offset, self.gain], float)
        median = np.array(self.error(table, (0, 0)).median)[:, None]
        peak = weights * np.exp(-(((self.offset - median) / 1.5) ** 2))
        peak /= peak.sum(1, keepdims=True)
        offset, gain = means = (peak * values).sum(2)
        offset_sigma, gain_sigma = np.sqrt((peak * (values - means[..., None]) ** 2).sum(2))
        return np.array([offset, offset_sigma, gain, gain_sigma])

    def true(self, reading: Point, variance: Point) -> tuple[Map, Map]:
        """The true gaze at each point of the grid, and its variance with that of the grid's spacing."""
        place, noise = np.array([reading, variance], np.float32)[..., None]
        stretch = 1 - self.gain
        spread = noise * stretch**2 + self._offset_variance + self._gain_variance * place**2
        return place * stretch - self.offset, spread

    def error(self, table: Map, reading: Point) -> Error:
        """What `table` says of the error at `reading`, with each point put on the nearest `offsets`."""
        errors_x, errors_y = self.offset + self.gain * np.array(reading, np.float32)[:, None]
        columns = np.interp(errors_x, self.offsets[0], _INDEX)
        rows = np.interp(errors_y, self.offsets[1], _INDEX)
        places = np.array([columns, rows], np.float32)
        across, down = np.maximum(1 - abs(places[:, None] - _INDEX[:, None]), 0)  # linear binning
        chances = down.dot(table).dot(across.T)

        # The cumulative distributions at `edges`, plain and sharpened.
        marginals = np.array([np.add.reduce(chances, 0), np.add.reduce(chances, 1)])
        sharpened = marginals * (marginals / self.widths) ** (_SHARPENING - 1)
        below, sharp_below = cumulative = np.zeros((2, 2, OFFSETS + 1))
        np.array([marginals, sharpened]).cumsum(2, out=cumulative[..., 1:])
        x, variance_x = _median_and_variance(sharp_below[0], self.edges[0])
        y, variance_y = _median_and_variance(sharp_below[1], self.edges[1])

        xs, ys = _plausible(below)
        values = np.array([self._values[0, xs], self._values[1, ys]])
        discretisation = np.array([self._discretisation[0, xs], self._discretisation[1, ys]])
        return Error(values, discretisation, chances[ys, xs], (x, y), (variance_x, variance_y))


def _median_and_variance(sharp_below: Floats, edges: Floats) -> tuple[float, float]:
    low, median, high = np.interp(_QUANTILES * sharp_below[-1], sharp_below, edges).tolist()
    return median, _SHARPENING * ((high - low) / _SIGMAS_APART) ** 2


def _plausible(below: Floats) -> tuple[slice, slice]:
    """The offsets that hold nearly all of the probability, and as many on each axis."""
    left, right = below[0].searchsorted(_PLAUSIBLE).tolist()
    top, bottom = below[1].searchsorted(_PLAUSIBLE).tolist()
    count = max(right - left, bottom - top) + 1
    left, top = min(left - 1, OFFSETS - count), min(top - 1, OFFSETS - count)
    return slice(left, left + count), slice(top, top + count)


def _normalised(logs: Floats) -> Floats:
    weights = np.exp(np.maximum(logs - logs.max(-1, keepdims=True), -12))
    return weights / weights.sum(-1, keepdims=True)
