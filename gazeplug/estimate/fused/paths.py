"""How the gaze moves with a target says which it is, whatever the offset (Pursuits; Vidal et al. 2013)."""

import math

import numpy as np

from gazeplug.core.grid import Floats, Ids, find
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.estimate.fused.prior import Prior
from gazeplug.eye.online.changepoint import Eye

STEP = 0.1
"""Seconds over which gaze is averaged for one step of a path."""
_FASTEST = 60.0  # degrees a second; an object that moves faster has jumped
_OCCLUDED = 1 / 3  # an area that doubles or halves in a step was covered or uncovered, which moves its centre


def log_odds(steps: Floats, paths: Floats, noise: Floats, p: Parameters) -> Floats:
    """That each step of the gaze follows a path's rather than rests. The first axis is for x and y.

    `noise` is the variance of the jitter in a step. Either way a step may be a saccade or a jump of the
    tracker instead, which then says nothing: so a glance at a target is not taken for following it.
    """
    still = noise * p.path_noise + p.path_drift**2
    moving = still + p.slip**2 * (paths[0] ** 2 + paths[1] ** 2)
    jump = p.path_jumps * _student(steps, np.full_like(still, p.path_jump**2))
    return np.log((_student(steps - paths, moving) + jump) / (_student(steps, still) + jump))


def _student(errors: Floats, variance: Floats) -> Floats:
    """A bivariate Student density with four degrees of freedom, times 2π."""
    squared = errors * errors / variance
    return (1 + (squared[0] + squared[1]) / 4) ** -3 / np.sqrt(variance[0] * variance[1])


class Motion:
    """Follows each object's velocity, and the log odds that the eye moves with it."""

    def __init__(self, parameters: Parameters) -> None:
        self._p, self._time = parameters, -math.inf
        self._ids: Ids = np.zeros(0, np.uint32)
        self._gaze = 0.0, 0.0
        self._centres, self._areas, self._table = np.zeros((2, 0)), np.zeros(0), np.zeros((3, 0))

    def step(self, prior: Prior, eye: Eye) -> Floats:
        """Take in a view. Gives rows of its objects' velocity in x and y, and of their log odds."""
        seconds, ids, centres = prior.view.time - self._time, prior.view.grid.ids, prior.centre
        if 0 <= seconds < 0.85 * STEP:  # between closer views, the id grid's spacing would pass for motion
            return np.append(self._table, np.zeros((3, 1)), 1).take(find(self._ids, ids), 1)
        recent = eye.since(eye.path[-1][0] - 0.95 * STEP)
        _, x, y = (sum(each) / len(recent) for each in zip(*recent, strict=True))
        table = np.zeros((3, len(ids)))
        if len(self._ids) and 0 < seconds < 3 * STEP:
            before = find(self._ids, ids)
            paths, known = centres - self._centres.take(before, 1), before >= 0
            paths *= known & (paths[0] ** 2 + paths[1] ** 2 < (_FASTEST * seconds) ** 2)
            areas = self._areas.take(before)
            paths *= abs(prior.area - areas) < _OCCLUDED * (prior.area + areas)
            table[2] = self._table[2].take(before) * known * math.exp(-seconds / self._p.path_memory)
            if paths.any():
                steps, jitter = np.array([(x - self._gaze[0], y - self._gaze[1]), eye.noise.jitter])[
                    ..., None
                ]
                table[:2] = paths / seconds
                table[2] += log_odds(steps, paths, jitter * (2 / len(recent)), self._p)
        self._time, self._ids, self._gaze = prior.view.time, ids, (x, y)
        self._centres, self._areas, self._table = centres, prior.area, table
        return table
