"""How a tracker's offset changed during a recording. Everything here is in degrees.

A habit stays the same, so when the gaze comes to miss one kind of object by another amount, the tracker has
moved. Where it stood at the start is another question, which this cannot answer. The calibration filter
answers that, but knows only sudden moves, and would take a slow drift for one large step.
"""

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.grid import Floats
from gazeplug.estimate.fused.habits import alike
from gazeplug.estimate.fused.likelihood import Segment
from gazeplug.estimate.fused.matrices import Map, product
from gazeplug.estimate.fused.parameters import DEFAULTS
from gazeplug.estimate.fused.revisits import Revisits

_MISSES = np.linspace(-7, 7, 57, dtype=np.float32)
_WINDOW, _LEAST_SEGMENTS = 2.0, 6  # seconds, and segments, over which one miss must explain the fixations
_EXPLAINED = 0.6  # the share of them that it must explain
_LEAST_MATCH = 0.3  # and how well it must match the present one
_ONE_PLACE = 0.4  # the scatter of a stare, which any miss that leads to an object would explain
_TIED = 0.85  # of misses that explain this nearly as well as the best, the nearest to the last one stands


class Shifts:
    """Takes segments in order, and then says how far the tracker had moved at each."""

    def __init__(self) -> None:
        self._rates: list[float] = []
        self._revisits = Revisits()
        self._objects: list[tuple[Map, Map, Floats]] = []

    def add(self, segment: Segment) -> None:
        prior = segment.prior
        apart = np.array(segment.reading)[:, None] - prior.centre
        near = ((segment.weights > 0) & (abs(apart) < _MISSES[-1] + 1).all(0)).nonzero()[0]
        variance = prior.scatter[:, near] + np.array(segment.variance)[:, None]
        self._objects.append((apart[:, near].astype("f4"), variance.astype("f4"), prior.size[:, near]))
        nearest = complex(*prior.centre[:, np.hypot(*apart).argmin()]) if apart.size else 0
        earlier = self._revisits.note(complex(*segment.reading), nearest, _ONE_PLACE**2)
        self._rates.append(min(segment.seconds / _WINDOW, 1 / _LEAST_SEGMENTS) / (1 + earlier) ** 2)

    def found(self) -> Floats:
        """(n, 2), from 0 at the start."""
        later = self._means_from_the_end()
        shifts = np.full((len(self._rates), 2), np.nan)
        shift, miss = np.zeros((2, 2))
        habits: list[tuple[Floats, Floats]] = []
        before = np.zeros((len(_MISSES),) * 2, np.float32)
        for at, (apart, variance, sizes) in enumerate(self._objects):
            match = self._matches(at)
            before += self._rates[at] * (match - before)
            after = later.pop().astype(np.float32)
            # The better of the two sides decides, so that a sudden shift stays sudden.
            plausible = (match > _LEAST_MATCH) & (np.maximum(before, after) > _EXPLAINED)
            score = (before**4 + after**4) ** 0.25 * plausible
            if not score.any():
                continue
            miss = _peak(score, miss)
            size = sizes[:, (((apart - miss[:, None]) ** 2) / variance).sum(0).argmin()]
            habit = next((habit for kind, habit in habits if alike(kind, size, DEFAULTS)), None)
            if habit is None:
                habit = miss - shift
                habits.append((size, habit))
            shift = miss - habit
            shifts[at] = shift
        known = np.isfinite(shifts[:, 0]).nonzero()[0]
        if len(known) <= _EXPLAINED * len(shifts):  # among many objects, some stretches match by chance
            return np.zeros_like(shifts)
        return np.transpose([np.interp(np.arange(len(shifts)), known, axis) for axis in shifts[known].T])

    def _means_from_the_end(self) -> list[NDArray[np.float16]]:
        """For each segment, the last one first: a moving average of the matches from it onwards."""
        mean = np.zeros((len(_MISSES),) * 2, np.float32)
        means = []
        for at in reversed(range(len(self._rates))):
            mean += self._rates[at] * (self._matches(at) - mean)
            means.append(mean.astype(np.float16))
        return means

    def _matches(self, at: int) -> Map:
        """For each miss, from 0 to 1, how near to some object's centre it puts a segment."""
        apart, variance, _ = self._objects[at]
        across, down = np.exp(np.maximum((apart[..., None] - _MISSES) ** 2 / (-2 * variance[..., None]), -15))
        return np.minimum(product(down.T, across), 1)


def _peak(score: Map, before: Floats) -> Floats:
    places = np.array(np.meshgrid(_MISSES, _MISSES))
    tied = score >= _TIED * score.max()
    places = places[:, tied]
    weights = score[tied] - 0.99 * _TIED * score.max()
    nearest = places[:, np.hypot(*(places - before[:, None])).argmin()]
    weights *= np.hypot(*(places - nearest[:, None])) < 1.2
    return places @ weights / weights.sum()
