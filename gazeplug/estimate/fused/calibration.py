"""Self-calibration: learns the tracker and the player from where fixations fall in the scene."""

import math
from typing import NamedTuple

import numpy as np

from gazeplug.core.samples import Point
from gazeplug.estimate.base import SIGMA_PER_ACCURACY
from gazeplug.estimate.fused.matrices import Map, product
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.estimate.fused.player import Player
from gazeplug.estimate.fused.prior import Prior
from gazeplug.estimate.fused.revisits import Revisits
from gazeplug.estimate.fused.tracker import TrackerModel, updated

_FULL_SEGMENT = 0.15  # seconds; a shorter segment counts in proportion
_NEGLIGIBLE = 0.01
_UNSURPRISING = 0.4  # how much of a revisit a segment is that the calibration predicted fully
_HINT_ODDS = 6.0  # the most by which one click favours a calibration; not fitted, for want of real clicks


class Step(NamedTuple):
    """One step of the forward pass.

    Attributes:
        likelihood: the evidence for each hypothesis.
        seconds: for how long the table then moved on.
        fit: the weighted log odds that the scene explains the fixation better than its place alone does.
    """

    likelihood: Map
    seconds: float
    fit: float


class Calibration:
    """The forward pass of the tracker's hidden Markov model.

    Attributes:
        table: the probability of each of `tracker`'s hypotheses.
        marginals: the same for each axis, as (2, 1, hypotheses).
        unbiased: the mean and variance of the part of each hypothesis's offset that is the tracker's.
        moments: for each axis, the offset, the gain, and the variance of each.
    """

    def __init__(self, accuracy: Point, parameters: Parameters) -> None:
        self._p = p = parameters
        self._exponent = p.likelihood_exponent * (accuracy[0] * accuracy[1]) ** (p.exponent_by_accuracy / 2)
        self.tracker = TrackerModel(accuracy, parameters)
        self.player = Player(parameters.player_spread, parameters.player_memory)
        self._revisits = Revisits(parameters)
        self.believe(self.tracker.prior())

    def believe(self, table: Map) -> None:
        """Take `table` as the present belief."""
        self.table, tracker = table, self.tracker
        weights = np.array([table.sum(0), table.sum(1)])
        self.marginals = weights[:, None]
        self.unbiased = tracker.without_bias(self._p.bias * self.player.off_objects)
        # Leaning to the mode, and from the mean absolute deviation, so that a faint far explanation moves
        # and blurs the near one little.
        peak = weights**1.5 * tracker.grain**-0.25
        values = np.array([self.unbiased[0], tracker.gain])
        means = (values * peak).sum(2) / peak.sum(1)
        spreads = ((abs(values - means[..., None]) * weights).sum(2) * SIGMA_PER_ACCURACY) ** 2
        spreads[0] += (weights * self.unbiased[1]).sum(1)
        self.moments: list[list[float]] = np.concatenate([means, spreads]).T.tolist()

    def correct(self, reading: Point) -> tuple[Point, Point]:
        """The likeliest true position of a reading, and its variance over the plausible calibrations."""
        (x, y), ((offset_x, gain_x, a_x, b_x), (offset_y, gain_y, a_y, b_y)) = reading, self.moments
        true = x - offset_x - gain_x * x, y - offset_y - gain_y * y
        return true, (a_x + b_x * x * x, a_y + b_y * y * y)

    def learn(self, reading: Point, variance: Point, prior: Prior, seconds: float) -> Step | None:
        """Take in a fixation segment on the view that has this prior. None if it said nothing new."""
        p, tracker, (rows, columns) = self._p, self.tracker, prior.geometry.shape
        weight = min(seconds / _FULL_SEGMENT, 1)
        novelty = self._revisits.novelty(self.correct(reading)[0], prior, weight, seconds)
        if weight * novelty < _NEGLIGIBLE:
            return None
        cumulative = tracker.cumulative(reading, variance, prior.geometry.edges)
        cumulative *= 0.5
        footprints = cumulative[:, :, 1:] - cumulative[:, :, :-1]
        across, down = footprints[0, :, :columns].T, footprints[1, :, :rows]

        # Where the fixation fell by the table so far, which was not fitted to it.
        fell = product(down.T, self.table, across.T).ravel()
        inside = min(max(float(fell.dot(prior.geometry.ones)), 0), 1)
        explained = np.append(prior.components.dot(fell), (1 - inside) * prior.masses[4] / fell.size)
        self.player.update(explained.clip(1e-12), prior.masses, weight * novelty)
        novelty *= inside  # what there is to look at beside the screen is not known

        # Which part of the screen a player favours is a habit, so only the prior's local contrast counts.
        density = prior.mixed(self.player.chances)[0]
        contrast = density / (prior.geometry.surround(density) + p.surround_floor / density.size)
        # Any object or salient thing may be what the player's task needs, however little its pull.
        likelihood = product(down, contrast, across)
        things = product(down, prior.covered + prior.detail, across)
        things *= p.object_floor
        things += p.outlier_share
        likelihood += things * (likelihood.max() + 1e-12)
        # One place must not overturn the calibration, so a place is used up by the surprise that it brings.
        surprise = math.log(likelihood.max() / np.vdot(likelihood, self.table))
        self._revisits.recount(_UNSURPRISING + p.revisit_by_surprise * surprise * self._exponent)
        likelihood **= self._exponent * weight * novelty
        self.believe(tracker.transition(updated(self.table, likelihood), seconds * novelty))
        anywhere = 0.5 * (explained[3] / prior.masses[3] + inside / fell.size)
        fit = math.log((float(fell.dot(density.ravel())) + 1e-9) / (anywhere + 1e-9))
        return Step(likelihood, seconds * novelty, weight * novelty * fit)

    def hint(self, reading: Point, variance: Point, target: Point) -> None:
        """Take in that the fixation was probably at `target`."""
        tracker = self.tracker
        given = np.array([reading, variance, target], np.float32)[..., None]
        miss = given[0] * tracker.stretch - tracker.offset - given[2]
        across, down = np.exp(-0.5 * np.minimum(miss**2 / (given[1] + tracker.grain), 30))
        self.believe(updated(self.table, 1 + _HINT_ODDS * np.outer(down, across)))
