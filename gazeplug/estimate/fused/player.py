"""How much this player favours each kind of fixation: Bayesian model averaging over a grid of weights."""

import itertools
import math

import numpy as np

from gazeplug.core.grid import Floats

_LOG_WEIGHTS = np.array(list(itertools.product((-4, -2, 0, 2), (-2, 0, 2), (-2, 0, 2, 4), (0,), (0, 3, 6))))
WEIGHTS = np.exp(_LOG_WEIGHTS)
"""For each kind of player, a factor on each of `prior.KINDS`. Only the ratios matter."""
_RECENT = 0.2


class Player:
    """The logarithms of the weights have a Laplace prior of scale `spread`; `memory` is in fixations.

    Attributes:
        chances: the probability of each row of `WEIGHTS`.
        off_objects: the share of the player's recent fixations that are of another kind than on an object.
    """

    def __init__(self, spread: float, memory: float) -> None:
        self._memory, self._evidence = memory, np.zeros(len(WEIGHTS))
        self.off_objects = 0.5
        self._log_prior = -abs(_LOG_WEIGHTS).sum(1) / spread
        self._normalise()

    def update(self, explained: Floats, masses: Floats, weight: float) -> None:
        """Take in a fixation to which the components, of these `masses`, gave the densities `explained`."""
        self._evidence *= math.exp(-weight / self._memory)
        totals = WEIGHTS.dot(masses)
        self._evidence += weight * np.log(WEIGHTS.dot(explained) / totals)
        self._normalise()
        share = 1 - masses.item(0) * float(self.chances.dot(WEIGHTS[:, 0] / totals))
        self.off_objects += _RECENT * weight * (share - self.off_objects)

    def _normalise(self) -> None:
        logs = self._log_prior + self._evidence
        chances = np.exp(logs - logs.max())
        self.chances: Floats = chances / chances.sum()
