"""What one fixation says of the miss on each kind of object."""

import math
from typing import NamedTuple

import numpy as np

from gazeplug.core.grid import Floats, Indices
from gazeplug.core.samples import Point
from gazeplug.estimate.fused.changepoint import Fixated
from gazeplug.estimate.fused.grid import Error, ErrorGrid
from gazeplug.estimate.fused.habits import Kind, Looked, alike
from gazeplug.estimate.fused.matrices import TANH_PER_SIGMA, Map, product
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.estimate.fused.prior import Prior
from gazeplug.estimate.fused.revisits import Revisits

_NEAREST, _KINDS = 24, 12  # the most objects that one fixation is matched to, and kinds that are told apart
_FULL_SEGMENT = 0.2  # seconds; a shorter segment counts in proportion
_NEGLIGIBLE = 0.05  # a weight below which the work is skipped
_OUT_OF_REACH = 0.02  # of the density of looks at nothing; an object with less beside it is left out


class Segment(NamedTuple):
    """Some `seconds` of a fixation: the tracker's reading, the variance of its noise, and the scene.

    Attributes:
        weights, moving: each object's weight in the mixture, and how far it is moving, from 0 to 1.
        first: whether it begins the fixation.
    """

    reading: Point
    variance: Point
    prior: Prior
    weights: Floats
    moving: Floats
    seconds: float
    first: bool = True


class FixationModel:
    """It keeps what all hypotheses share: the kinds, the places looked at, and `object_odds`.

    Attributes:
        object_odds: the factor on objects' prior weights that suits this player, found by online EM.
    """

    def __init__(self, grid: ErrorGrid, p: Parameters) -> None:
        self._grid = grid
        self._p = p
        self.object_odds = 1.0
        self._detail = Kind(grid, p, (1, 1), p.habit_beside)
        self._kinds: dict[tuple[Point, bool], Kind] = {}
        self._revisits = Revisits()

    def read(self, segment: Segment, error: Error, table: Map) -> Fixated | None:
        """None if the segment says too little. `table` is the present belief, and `error` follows from it."""
        p = self._p
        prior = segment.prior

        # Which objects are in reach, and how new this place is.
        beside = segment.weights * prior.beside(error.corrected(segment.reading), error.variance)
        near = beside.argsort()[: -_NEAREST - 1 : -1]
        near = near[beside.take(near) > _OUT_OF_REACH * prior.anywhere]
        one_place = p.aim**2 + sum(segment.variance) / 2
        nearest = complex(*prior.centre[:, near[0]]) if len(near) else 0
        earlier = self._revisits.note(complex(*segment.reading), nearest, one_place)
        length = min(segment.seconds / _FULL_SEGMENT, 1)
        weight = p.evidence_weight * length / (1 + earlier / p.revisits) ** 2
        if weight < _NEGLIGIBLE:
            return None

        # The reading's density under each kind and miss. A tracker that is off also makes a player seem to
        # ignore objects, so only the root of their odds counts here.
        odds = math.sqrt(self.object_odds)
        true, spread = self._grid.true(segment.reading, segment.variance)
        densities, on = self._on_objects(segment, near, true, spread, odds)
        if prior.detail is not None:
            densities[self._detail] = _on_detail(prior, true, spread + p.aim**2)
        expected = {kind: float(np.vdot(table, each)) for kind, each in densities.items()}
        elsewhere = prior.anywhere + float(beside.sum())
        total = elsewhere + sum(expected.values())
        if len(near):
            on_objects = sum(expected[kind] for kind in on)
            self._follow_share(on_objects * odds / (total - on_objects), weight)

        # Each kind is told what the others explain, as in loopy belief propagation. Any object may be what
        # the player's task needs, so a look that falls on one says little for the other kinds.
        covered = {kind: float(np.vdot(table, each)) for kind, each in on.items()}
        uncovered = 1 - sum(covered.values())
        peaks = {kind: float(each.max()) for kind, each in densities.items()}
        looked = {}
        for kind, density in densities.items():
            rest = total - expected[kind] + p.outlier_share * peaks[kind]
            power = weight * max(uncovered + covered.get(kind, 0), 0) ** 2
            if power * min(peaks[kind] / rest, 2) > 2 * _NEGLIGIBLE:
                log = np.float32(power) * np.log(density * np.float32(1 / rest) + 1)
                missed = np.maximum(1 - on[kind], 0) if kind in on else None
                looked[kind] = Looked(log, missed, power, math.exp(-2 * earlier))

        outliers = p.shift_outliers * max(peaks.values(), default=0)
        for_shifts = length * (1 if segment.first else p.shift_later) / (1 + earlier / p.shift_revisits)
        return Fixated(looked, densities, elsewhere + outliers, for_shifts)

    def _follow_share(self, odds: float, weight: float) -> None:
        """One step of online EM, given the `odds` that this look was at an object."""
        p = self._p
        share = self.object_odds / (1 + self.object_odds)
        share += min(weight, 1) / p.object_share_looks * (odds / (odds + p.object_odds) - share)
        share = min(max(share, p.least_object_share), p.most_object_share)
        self.object_odds = share / (1 - share)

    def _on_objects(
        self, segment: Segment, near: Indices, true: Map, spread: Map, odds: float
    ) -> tuple[dict[Kind, Map], dict[Kind, Map]]:
        """For each kind: the density of looks at its objects, and the chance of being on one."""
        prior = segment.prior
        centre, size, scatter = np.array([prior.centre, prior.size, prior.scatter]).take(near, 2).astype("f4")
        members: dict[Kind, list[int]] = {}
        moving = (segment.moving.take(near) > 0.5).tolist()
        for at, (width, height) in enumerate(size.T.tolist()):
            members.setdefault(self._kind((width, height), moving[at]), []).append(at)

        # Both are products of a factor for each axis, as (x and y, objects, points).
        apart = centre[..., None] - true[:, None]
        variance = scatter[..., None] + spread[:, None]
        bells = np.exp(np.maximum(apart * apart / (-2 * variance), -15)) / np.sqrt(variance)
        bells[1] *= segment.weights.take(near)[:, None] * (odds / (2 * math.pi))
        half = size[..., None] / 2
        sharpness = (TANH_PER_SIGMA / np.sqrt(spread))[:, None]
        boxes = np.tanh((apart + half) * sharpness) - np.tanh((apart - half) * sharpness)
        boxes[1] *= prior.fill.take(near)[:, None] / 4
        return _by_kind(bells, members), _by_kind(boxes, members)

    def _kind(self, size: Point, moving: bool) -> Kind:
        """Once there are `_KINDS`, a new size joins the nearest."""
        p = self._p
        for (its_size, moves), kind in self._kinds.items():
            if moves == moving and alike(size, its_size, p):
                return kind
        if len(self._kinds) == _KINDS:
            return self._kinds[min(self._kinds, key=lambda key: (key[1] != moving, math.dist(key[0], size)))]
        beside = p.habit_beside / (1 + p.moving_gain * moving) ** 2
        return self._kinds.setdefault((size, moving), Kind(self._grid, p, size, beside))


def _by_kind(factors: Map, members: dict[Kind, list[int]]) -> dict[Kind, Map]:
    across, down = factors
    return {kind: product(down.take(each, 0).T, across.take(each, 0)) for kind, each in members.items()}


def _on_detail(prior: Prior, true: Map, spread: Map) -> Map:
    """For each point of the grid, the density of looks at salient detail."""
    assert prior.detail is not None
    rows, columns = prior.cells.shape
    sharpness = (TANH_PER_SIGMA / np.sqrt(spread))[..., None]
    below = np.tanh((prior.cells.edges[:, None] - true[..., None]) * sharpness)
    across, down = (below[..., 1:] - below[..., :-1]) * 0.5 + 1e-7
    return product(down[:, :rows], prior.detail, across[:, :columns].T)
