"""Stage 1: what is known of the tracker's error, from fixations and from known targets."""

import math
from typing import NamedTuple

import numpy as np

from gazeplug.core.grid import Floats, Indices
from gazeplug.core.samples import Point
from gazeplug.estimate.fused.habits import Evidence, Kind, alike
from gazeplug.estimate.fused.hypotheses import Error, Hypotheses
from gazeplug.estimate.fused.matrices import TANH_PER_SIGMA, Map, product
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.estimate.fused.prior import Prior
from gazeplug.estimate.fused.revisits import Revisits

_NEAREST, _KINDS = 24, 12  # the most objects that one fixation is matched to, and kinds that are remembered
_FULL_SEGMENT = 0.2  # seconds; a shorter segment counts in proportion
_RECENT = 10  # fixations, over which the share of looks at objects is followed
_NEGLIGIBLE = 0.05
_SHARES = 0.01, 0.8  # the least and the greatest share of looks at objects that a player is believed to have


class Segment(NamedTuple):
    """Some `seconds` of a fixation: the tracker's reading, the variance of its noise, and the scene.

    Attributes:
        weights, moving: each object's weight in the mixture, and how far it is moving, from 0 to 1.
    """

    reading: Point
    variance: Point
    prior: Prior
    weights: Floats
    moving: Floats
    seconds: float


class CalibrationFilter:
    """A point-mass filter of the tracker's offset and gain: its prior, times the evidence of each kind.

    Attributes:
        table: the probability of each of `hypotheses`.
    """

    def __init__(self, accuracy: Point, parameters: Parameters) -> None:
        self._p, self.hypotheses = parameters, Hypotheses(accuracy, parameters)
        self.restart(self.hypotheses.prior)

    def restart(self, prior: Map) -> None:
        """Forget all evidence, and believe `prior`."""
        p, self.table, self._prior = self._p, prior, np.log(prior)
        # A tracker that is off also makes a player seem to ignore objects, so this stage takes only the root.
        self._root = 1.0
        self._known, self._detail = (
            Evidence(self.hypotheses, p),
            Kind(self.hypotheses, p, (1, 1), p.habit_beside),
        )
        self._kinds: dict[tuple[Point, bool], Kind] = {}
        self._revisits = Revisits()

    @property
    def object_odds(self) -> float:
        """The factor on objects' prior weights that suits this player, found by online EM."""
        return self._root**2

    def error(self, reading: Point) -> Error:
        """What is believed of the error at one place."""
        return self.hypotheses.error(self.table, reading)

    def observe(self, reading: Point, variance: Point, target: Point, odds: float) -> None:
        """Take in that the gaze was at `target`, which favours a hypothesis by `odds` at most."""
        true, spread = self.hypotheses.true(reading, variance)
        across, down = (1 + (true - np.array(target, np.float32)[:, None]) ** 2 / (6 * spread)) ** -3.5
        self._known.learn(np.outer(down * odds, across) + 1)
        self._update(0.0)

    def learn(self, segment: Segment, error: Error) -> bool:
        """Take in a segment, given the `error` at its reading. Says whether it changed anything."""
        p, (reading, variance, prior, weights, _, seconds) = self._p, segment
        beside = weights * prior.beside(error.corrected(reading), error.variance)
        near = beside.argsort()[: -_NEAREST - 1 : -1]
        near = near[beside.take(near) > 0.02 * prior.anywhere]
        nearest = complex(*prior.centre[:, near[0]]) if len(near) else 0
        earlier = self._revisits.count(complex(*reading), nearest, p.aim**2 + (variance[0] + variance[1]) / 2)
        weight = p.evidence_weight * min(seconds / _FULL_SEGMENT, 1) / (1 + earlier / p.revisits) ** 2
        if weight < _NEGLIGIBLE:
            return False

        true, spread = self.hypotheses.true(reading, variance)
        densities, on = self._on_objects(segment, near, true, spread)
        expected = {kind: float(np.vdot(self.table, each)) for kind, each in densities.items()}
        objects, ground = sum(expected.values()), prior.anywhere + float(beside.sum())
        if prior.detail is not None:
            densities[self._detail] = _on_detail(prior, true, spread + p.aim**2)
            expected[self._detail] = float(np.vdot(self.table, densities[self._detail]))
            ground += expected[self._detail]
        if len(near):
            share, odds = self.object_odds / (1 + self.object_odds), objects * self._root / ground
            share += min(weight, 1) / _RECENT * (odds / (odds + p.object_odds) - share)
            share = min(max(share, _SHARES[0]), _SHARES[1])
            self._root = math.sqrt(share / (1 - share))

        # Each kind is told what the others explain, as in loopy belief propagation. Any object may be what
        # the player's task needs, so a look that falls on one says little for the other kinds.
        covered = {kind: float(np.vdot(self.table, each)) for kind, each in on.items()}
        for kind, density in densities.items():
            peak = float(density.max())
            rest = objects + ground - expected[kind] + p.outlier_share * peak
            exponent = weight * max(1 - sum(covered.values()) + covered.get(kind, 0), 0) ** 2
            if exponent * min(peak / rest, 2) > 2 * _NEGLIGIBLE:
                density *= 1 / rest
                density += 1
                kind.places += math.exp(-2 * earlier)
                kind.learn(density**exponent, on.get(kind), exponent)
        self._update(seconds)
        return True

    def _on_objects(
        self, segment: Segment, near: Indices, true: Map, spread: Map
    ) -> tuple[dict[Kind, Map], dict[Kind, Map]]:
        """By kind and hypothesis: the density of looks at its objects, and the chance of being on one."""
        prior, members = segment.prior, dict[Kind, list[int]]()
        centre, size, scatter = np.array([prior.centre, prior.size, prior.scatter]).take(near, 2).astype("f4")
        for at, (sides, moving) in enumerate(
            zip(size.T.tolist(), segment.moving.take(near).tolist(), strict=True)
        ):
            members.setdefault(self._kind((sides[0], sides[1]), moving > 0.5), []).append(at)
        apart, total = centre[..., None] - true[:, None], scatter[..., None] + spread[:, None]
        bells = np.exp(np.maximum(apart * apart / (-2 * total), -15)) / np.sqrt(total)
        bells[1] *= segment.weights.take(near)[:, None] * (self._root / (2 * math.pi))
        half, sharpness = size[..., None] / 2, (TANH_PER_SIGMA / np.sqrt(spread))[:, None]
        boxes = np.tanh((apart + half) * sharpness) - np.tanh((apart - half) * sharpness)
        boxes[1] *= prior.fill.take(near)[:, None] / 4
        densities, on = (
            {kind: down.take(each, 0).T.dot(across.take(each, 0)) for kind, each in members.items()}
            for across, down in (bells, boxes)
        )
        return densities, on

    def _kind(self, size: Point, moving: bool) -> Kind:
        for (its_size, moves), kind in self._kinds.items():
            if moves == moving and alike(size, its_size):
                return kind
        if len(self._kinds) == _KINDS:
            del self._kinds[max(self._kinds, key=lambda key: self._kinds[key].age)]
        beside = self._p.habit_beside / (1 + self._p.moving_gain * moving) ** 2
        return self._kinds.setdefault((size, moving), Kind(self.hypotheses, self._p, size, beside))

    def _update(self, seconds: float) -> None:
        logs = self._prior.copy()
        for each in (self._known, self._detail, *self._kinds.values()):
            each.age += seconds
            logs += each.log * math.exp(-each.age / self._p.memory)
        logs -= logs.max()
        self.table = np.exp(np.maximum(logs, -30, out=logs), out=logs)
        self.table *= 1 / self.table.sum()


def _on_detail(prior: Prior, true: Map, spread: Map) -> Map:
    """For each hypothesis, the density of looks at salient detail."""
    assert prior.detail is not None
    (rows, columns), sharpness = prior.cells.shape, (TANH_PER_SIGMA / np.sqrt(spread))[..., None]
    below = np.tanh((prior.cells.edges[:, None] - true[..., None]) * sharpness)
    across, down = (below[..., 1:] - below[..., :-1]) * 0.5 + 1e-7
    return product(down[:, :rows], prior.detail, across[:, :columns].T)
