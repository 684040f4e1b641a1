"""The two models: the paper's table, and a choice among the visible objects."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.importance.combinations import Combination
from gazeplug.importance.measures import PLAYER
from gazeplug.importance.terms import TERMS
from gazeplug.study.conditions.statistics import FEWEST_PARTICIPANTS
from gazeplug.study.learning.logit import Block, Logit
from gazeplug.study.learning.pooled import Pooled

_PSEUDO_COUNT = 2.0  # fixations, of the gamma prior
_TERM_SPREAD = 5.0
_NORMAL_95 = 1.959964
_ENTRIES_AT_ONCE = 1024


class Fit(NamedTuple):
    """Logs of the weights: of each combination, and of each effect. The empty effect applies to all."""

    weights: Floats
    effects: dict[Combination, float]
    coefficients: Floats


class Table:
    """Eq. 4, with a gamma prior on each entry whose mean is the product of its properties' effects."""

    def __init__(self, pooled: Pooled) -> None:
        self._pooled = pooled
        design, self._precision = pooled.design(own=False)
        self._logit = Logit(design)

    def fit(self, participants: Sequence[str]) -> Fit:
        shape, rate, effects = self._posterior(participants)
        return Fit(np.log(shape / rate), effects, np.zeros(0))

    def interval(self, fit: Fit) -> Floats:
        from scipy.special import gammaincinv

        shape, rate, _ = self._posterior(self._pooled.participants)
        low, high = gammaincinv(shape, [[0.025], [0.975]]) / rate
        each = np.array([self._pooled.sums([name]) for name in self._pooled.participants])
        fixated, visible = each[:, 1], each[:, 2]
        weights = np.exp(fit.weights)
        influence = (fixated - weights * visible) / (shape * self._pooled.unit(self._pooled.participants))
        reach = np.exp(_reach_over_participants(influence))
        return np.array([np.minimum(low, weights / reach), np.maximum(high, weights * reach)])

    def own(self, fit: Fit, participant: str) -> Floats:
        """Eq. 4 for one participant; NaN for what they never saw."""
        _, fixated, visible = self._pooled.sums([participant])
        return fixated / np.where(visible > 0, visible, np.nan)

    def _posterior(self, participants: Sequence[str]) -> tuple[Floats, Floats, dict[Combination, float]]:
        (_, fixated, visible), unit = self._pooled.sums(participants), self._pooled.unit(participants)
        # A Poisson regression is a logit with one group, in which each entry competes by its visibility.
        seen = visible.nonzero()[0]
        block = Block(
            np.array([0, len(seen)]), seen, np.zeros((0, len(seen))), fixated[seen], np.log(visible[seen])
        )
        logs = self._logit.fit([block], self._precision * unit)
        prior_mean = np.exp(self._logit.design @ logs)
        level = fixated.sum() / (visible @ prior_mean)
        effects = {
            frozenset(): math.log(level),
            **dict(zip(self._pooled.effects, logs.tolist(), strict=True)),
        }
        return _PSEUDO_COUNT + fixated / unit, _PSEUDO_COUNT / (level * prior_mean) + visible / unit, effects


class Choice:
    """A conditional logit: the visible objects compete for each fixation, which counts by its duration."""

    def __init__(self, pooled: Pooled) -> None:
        self._pooled, everyone = pooled, pooled.participants
        design, precision = pooled.design(own=True)
        self._logit, self._effects = Logit(design), len(precision)
        self._precision = np.append(precision, np.full(len(TERMS), _TERM_SPREAD**-2))
        self._whole = self._logit.fit(pooled.blocks(everyone), self._precision * pooled.unit(everyone))
        self._information = self._logit.information(pooled.blocks(everyone), self._whole)

        # Only odds within a frame mean anything, so the average object gets 1 in each state of the player.
        player = [effect for effect in pooled.effects if all(name.startswith(PLAYER) for name in effect)]
        self._levels = [frozenset[str](), *player]
        self._states = np.array(
            [[level <= each for level in self._levels] for each in pooled.combinations], float
        )
        weighted = self._states.T * pooled.sums(everyone)[2]
        self._average = np.linalg.pinv(weighted @ self._states, 1e-10) @ (weighted @ design)

    def fit(self, participants: Sequence[str]) -> Fit:
        pooled = self._pooled
        others = pooled.blocks(sorted(set(pooled.participants) - set(participants)))
        near = self._whole, self._information - self._logit.information(others, self._whole)
        parameters = self._logit.fit(
            pooled.blocks(participants), self._precision * pooled.unit(participants), near
        )
        logs, levels = parameters[: self._effects], self._average @ parameters[: self._effects]
        effects = {frozenset(): 0.0, **dict(zip(pooled.effects, logs.tolist(), strict=False))}
        for level, average in zip(self._levels, levels.tolist(), strict=True):
            effects[level] -= average
        return Fit(self._logit.design @ logs - self._states @ levels, effects, parameters[self._effects :])

    def interval(self, fit: Fit) -> Floats:
        """By Laplace's approximation, or wider where the participants differ more than that allows."""
        pooled, design = self._pooled, self._logit.design
        unit = pooled.unit(pooled.participants)
        covariance = np.linalg.inv(self._information / unit + np.diag(self._precision))
        gradients = [self._logit.gradient(pooled.blocks([name]), self._whole) for name in pooled.participants]
        influence = (np.array(gradients) / unit @ covariance)[:, : self._effects]
        covariance = covariance[: self._effects, : self._effects]
        reaches = []
        for start in range(0, len(fit.weights), _ENTRIES_AT_ONCE):
            part = slice(start, start + _ENTRIES_AT_ONCE)
            contrast = design[part].toarray() - self._states[part] @ self._average
            variance = ((contrast @ covariance) * contrast).sum(1).clip(0)
            by_participants = _reach_over_participants(influence @ contrast.T)
            reaches.append(np.maximum(_NORMAL_95 * np.sqrt(variance), by_participants))
        return np.exp(fit.weights + np.concatenate(reaches) * [[-1], [1]])

    def own(self, fit: Fit, participant: str) -> Floats:
        """The weights, scaled by how much more one participant looked at each than the model expects."""
        won, expected = np.zeros((2, len(fit.weights)))
        for block in self._pooled.blocks([participant]):
            won += np.bincount(block.combination, block.won, len(won))
            expected += np.bincount(block.combination, self._logit.expected(block, self._whole)[2], len(won))
        return np.exp(fit.weights) * won / np.where(expected > 0, expected, np.nan)


def _reach_over_participants(influence: Floats) -> Floats:
    """Half of each entry's 95% interval in logs, by the cluster-robust variance (Liang and Zeger 1986).

    `influence` is how far each participant moves each entry's log, as (participants, entries).
    """
    from scipy.special import stdtrit

    count = len(influence)
    if count < FEWEST_PARTICIPANTS:
        return np.zeros(influence.shape[1])
    return stdtrit(count - 1, 0.975) * np.sqrt(count * influence.var(0, ddof=1))
