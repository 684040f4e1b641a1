"""Asks the eye which object is meant, with one round of markers."""

import math

import numpy as np

from gazeplug.core.grid import find
from gazeplug.core.samples import Point
from gazeplug.estimate.fused import markers
from gazeplug.estimate.fused.estimator import Fused
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.eye.online.changepoint import Eye
from gazeplug.pipeline.looks import Look, reach, within

MOST = 6
"""Markers at a time."""
_TEMPER = 0.7  # the power of the chances: the hook asks only where the calibration is in doubt
_UNLIKELY = 0.01  # of the likeliest object's weight; a less likely one gets no marker
_LAPSE = 0.1  # the odds that a player misses the marker of the object that they mean
_NOBODY = 0.5  # the weight of a player who means none of the objects
_SURE = 0.95
_FARTHEST = 7.0  # degrees from the gaze at which the marker of a large object starts
_GONE = 0.15  # seconds away from the markers after which the player has moved on


class Question:
    """`chances` are those of the objects that might be meant. Places are degrees from the frame's centre."""

    def __init__(
        self, time: float, chances: dict[int, float], look: Look, fused: Fused, p: Parameters
    ) -> None:
        assert fused.prior and fused.posterior
        self._fused, self._look, self._p, self._near = fused, look, p, time
        self._weights = weights = {
            id: each**_TEMPER * look.heard.get(id, 1.0) for id, each in chances.items()
        }
        ranked = sorted(weights, key=lambda id: -weights[id])[:MOST]
        self.ids = [id for id in ranked if weights[id] > _UNLIKELY * weights[ranked[0]]]

        grid, cells, gaze = fused.prior.view.grid, fused.prior.cells, np.array(fused.posterior.point)[:, None]
        self._ids, self._half = np.array(self.ids, np.uint32), cells.half
        self._centres = fused.prior.centre.take(find(grid.ids, self._ids), 1)
        wanted = (np.clip(self._centres, gaze - _FARTHEST, gaze + _FARTHEST) + cells.half) / cells.per_pixel
        origins = np.array([grid.nearest(*each) for each in zip(self.ids, wanted.T.tolist(), strict=True)]).T
        origins = origins * cells.per_pixel - cells.half
        self._round = markers.Round(time, origins, cells.middle, look.rounds)
        readings = origins + np.array(fused.reading)[:, None] - gaze + cells.half
        self._region: list[Point] = [look.place, *readings.T.tolist()]

    def points(self, time: float, eye: Eye) -> list[Point] | None:
        """The markers, from the frame's top left; None if the player has moved on or an object has gone."""
        prior, fixation, (x, y) = self._fused.prior, eye.fixation, reach(eye.noise.wander)
        assert prior and fixation
        if any(
            within(fixation.mean, place, (x + markers.REACH, y + markers.REACH)) for place in self._region
        ):
            self._near = time
        at = find(prior.view.grid.ids, self._ids)
        if at.min() < 0 or time - self._near > _GONE:
            return None
        centres = prior.centre.take(at, 1) + self._fused.velocities.take(at, 1) * (time - prior.view.time)
        return (self._round.show(time, centres - self._centres) + self._half).T.tolist()

    def is_over(self, time: float, latency: float) -> bool:
        return time - self._round.began >= markers.SECONDS + latency - 0.02

    def answer(self, eye: Eye, latency: float) -> int | None:
        """The object whose marker was followed, if that is sure. The calibration learns from it."""
        look, weights, path = self._look, self._weights, np.array(eye.since(self._round.began + latency)).T
        if path.size < 9:
            return None
        match = self._round.match(path[0] - latency, path[1:] - self._half, eye.noise.jitter, self._p)
        for id, odds in zip(self.ids, match.log_odds.tolist(), strict=True):
            likelihood = _LAPSE + math.exp(min(odds, 30))
            weights[id], look.heard[id] = weights[id] * likelihood, look.heard.get(id, 1.0) * likelihood
        best = max(range(len(self.ids)), key=lambda at: weights[self.ids[at]])
        if not match.fits[best] or weights[self.ids[best]] < _SURE * (sum(weights.values()) + _NOBODY):
            return None
        reading = match.readings[:, best]
        self._fused.know(reading.tolist(), self._round.origins[:, best].tolist(), eye)
        look.place = reading.item(0) + self._half.item(0), reading.item(1) + self._half.item(1)
        return self.ids[best]
