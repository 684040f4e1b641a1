"""Stage 1: what is known of the tracker's error, from fixations and from known targets."""

import math

import numpy as np

from gazeplug.core.samples import Point
from gazeplug.estimate.fused import changepoint
from gazeplug.estimate.fused.changepoint import Epoch, Hypotheses, Hypothesis
from gazeplug.estimate.fused.grid import Error, ErrorGrid
from gazeplug.estimate.fused.likelihood import FixationModel, Segment
from gazeplug.estimate.fused.matrices import Map
from gazeplug.estimate.fused.parameters import Parameters

_MOST_SHIFTS = 2.3  # so that what was learned keeps a tenth of the weight, whatever happens
_NEW_SITTING_WIDE = 0.1  # the share of new sittings in which the tracker is not as it was at the launch


class CalibrationFilter:
    """A point-mass filter of the tracker's offset and gain, under a few hypotheses of when it last moved.

    Attributes:
        time: the seconds of fixation that it has learned from.
        table: the probability of each point of `grid`, averaged over `hypotheses`.
    """

    def __init__(self, accuracy: Point, parameters: Parameters) -> None:
        self._p = parameters
        self.grid = ErrorGrid(accuracy, parameters)
        self.restart(self.grid.prior)

    def restart(self, prior: Map) -> None:
        """Forget all evidence, and believe `prior`."""
        self.time = self._doubted_at = 0.0
        self.table = prior
        self.hypotheses: Hypotheses = (Hypothesis(1.0, self._epoch(prior)),)
        self._model = FixationModel(self.grid, self._p)

    @property
    def object_odds(self) -> float:
        """The factor on objects' prior weights that suits this player."""
        return self._model.object_odds

    def error(self, reading: Point) -> Error:
        """What is believed of the error at one place."""
        return self.grid.error(self.table, reading)

    def learn(self, segment: Segment, error: Error) -> None:
        """Take in a segment of a fixation, given the `error` at its reading."""
        fixated = self._model.read(segment, error, self.table)
        if fixated is None:
            return
        if self.time - self._doubted_at >= self._p.shift_interval:
            self._predict()
        self.time += segment.seconds
        pooling = self._p.shift_pooling
        self._believe(changepoint.update(self.hypotheses, fixated, self.time, self.grid.wide, pooling))

    def observe(self, reading: Point, variance: Point, target: Point, odds: float) -> None:
        """Take in that the gaze was at `target`, which favours a point of the grid by `odds` at most."""
        true, spread = self.grid.true(reading, variance)
        miss = true - np.array(target, np.float32)[:, None]
        across, down = (1 + miss**2 / (6 * spread)) ** -3.5  # Student's t
        self._predict()
        self._believe(changepoint.observe(self.hypotheses, np.outer(down * odds, across) + 1, self.time))

    def after_absence(self, seconds: float) -> None:
        """The eye was unseen for so long that this may be a new sitting."""
        prior = (1 - _NEW_SITTING_WIDE) * self.grid.prior + _NEW_SITTING_WIDE * self.grid.wide
        self._allow(seconds / self._p.absence_time, prior)

    def after_head_move(self, millimetres: float) -> None:
        self._predict(millimetres / self._p.head_travel)
        self._believe(self.hypotheses)

    def after_restatement(self, variance: Point) -> None:
        """The tracker says that its error has changed, by a step of this `variance`."""
        offset, offset_sigma, gain, gain_sigma = self.grid.moments(self.table)[..., None]
        sigma = np.sqrt(offset_sigma**2 + np.array(variance)[:, None])
        self._allow(_MOST_SHIFTS, self.grid.normal(offset, sigma, gain, np.hypot(gain_sigma, 0.03)))

    def _predict(self, shifts: float = 0.0) -> None:
        """Allow for the changes that time brings, and for so many expected `shifts` more."""
        p = self._p
        shifts += p.shift_rate * (self.time - self._doubted_at)
        self._doubted_at = self.time
        if shifts > 0:
            prior = p.shift_share * self.grid.wide + (1 - p.shift_share) * self.table
            self.hypotheses = changepoint.predict(self.hypotheses, _chance(shifts), self._epoch(prior))

    def _allow(self, shifts: float, prior: Map) -> None:
        self._believe(changepoint.predict(self.hypotheses, _chance(shifts), self._epoch(prior)))

    def _epoch(self, prior: Map) -> Epoch:
        return Epoch(self.time, self.time, np.log(prior), self._p.memory)

    def _believe(self, hypotheses: Hypotheses) -> None:
        self.hypotheses = hypotheses
        self.table = changepoint.mixture(hypotheses)


def _chance(shifts: float) -> float:
    """Of at least one, if so many are expected."""
    return -math.expm1(-min(shifts, _MOST_SHIFTS))
