"""When the tracker last moved: Bayesian online change-point detection (Adams and MacKay 2007).

A habit stays, while a shift of the tracker changes the miss on kinds that were looked at before. So each
hypothesis of when it last moved learns from the looks since then, and is weighed by how well it predicts the
next one. `predict` and `update` are pure.
"""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from gazeplug.estimate.fused.habits import Evidence, Kind, Looked
from gazeplug.estimate.fused.matrices import Map

_MOST = 3  # hypotheses
_NEGLIGIBLE = 0.012  # a hypothesis with less weight has no part in the table


@dataclass(frozen=True, eq=False)
class Epoch:
    """What has been learned since the tracker moved at `began`, up to `time`. Tables are over the grid.

    Attributes:
        log_prior: what was believed at the start.
        log_known: the log likelihood from known targets, as of `known_time`.
    """

    began: float
    time: float
    log_prior: Map
    memory: float
    kinds: dict[Kind, Evidence] = field(default_factory=dict)
    log_known: Map | float = 0.0
    known_time: float = 0.0

    @cached_property
    def table(self) -> Map:
        """The posterior of the offset and the gain."""
        logs = self.log_prior + self.kept(self.known_time) * self.log_known
        for evidence in self.kinds.values():
            logs += self.kept(evidence.time) * evidence.log_offset
        logs -= logs.max()
        table = np.exp(np.maximum(logs, -30, out=logs), out=logs)
        table *= 1 / table.sum()
        return table

    def kept(self, since: float) -> float:
        """The power that is left of evidence from that time."""
        return math.exp((since - self.time) / self.memory)


class Hypothesis(NamedTuple):
    weight: float
    epoch: Epoch


class Fixated(NamedTuple):
    """A fixation.

    Attributes:
        looked: what it says of each kind.
        densities: that of its reading if it is at each kind, for each miss.
        elsewhere: that of the reading if it is at no kind.
        weight: how far it counts for when the tracker moved.
    """

    looked: dict[Kind, Looked]
    densities: dict[Kind, Map]
    elsewhere: float
    weight: float


Hypotheses = tuple[Hypothesis, ...]
"""The likeliest first. Their weights sum to 1."""


def predict(hypotheses: Hypotheses, chance: float, fresh: Epoch) -> Hypotheses:
    """Allow that the tracker has just moved, with this `chance`. The least likely one makes room."""
    stayed = [Hypothesis((1 - chance) * weight, epoch) for weight, epoch in hypotheses[: _MOST - 1]]
    return _normalised([*stayed, Hypothesis(chance, fresh)])


def update(hypotheses: Hypotheses, fixated: Fixated, time: float, wide: Map, pooling: float) -> Hypotheses:
    """Take in a fixation.

    The kinds are partially pooled: the prior of a kind's miss is the hypothesis's own offset with the weight
    `pooling`, and otherwise `wide`. So a shift shows even on a kind that was seldom looked at.
    """
    unpooled = (1 - pooling) * wide
    updated = []
    for weight, epoch in hypotheses:
        prior = pooling * epoch.table + unpooled
        predicted = fixated.elsewhere
        for kind, density in fixated.densities.items():
            evidence = epoch.kinds.get(kind)
            miss = prior * evidence.miss if evidence else prior
            predicted += float(np.vdot(density, miss) / miss.sum())
        kinds = dict(epoch.kinds)
        for kind, looked in fixated.looked.items():
            kinds[kind] = (kinds.get(kind) or Evidence.none(kind, time, wide)).after(looked, time, wide)
        updated.append(Hypothesis(weight * predicted**fixated.weight, replace(epoch, time=time, kinds=kinds)))
    return _normalised(updated)


def observe(hypotheses: Hypotheses, likelihood: Map, time: float) -> Hypotheses:
    """Take in a known target."""
    log = np.log(likelihood)
    updated = []
    for weight, epoch in hypotheses:
        predicted = float(np.vdot(epoch.table, likelihood))
        log_known = log + np.float32(epoch.kept(epoch.known_time)) * epoch.log_known
        learned = replace(epoch, time=time, log_known=log_known, known_time=time)
        updated.append(Hypothesis(weight * predicted, learned))
    return _normalised(updated)


def mixture(hypotheses: Hypotheses) -> Map:
    """The average of their tables."""
    alive = [each for each in hypotheses if each.weight > _NEGLIGIBLE]
    if len(alive) == 1:
        return alive[0].epoch.table
    total = sum(each.weight for each in alive)
    return reduce(np.add, (epoch.table * (weight / total) for weight, epoch in alive))


def _normalised(hypotheses: list[Hypothesis]) -> Hypotheses:
    total = sum(each.weight for each in hypotheses)
    ranked = sorted(hypotheses, key=lambda each: -each.weight)
    return tuple(Hypothesis(weight / total, epoch) for weight, epoch in ranked if weight > 1e-6 * total)
