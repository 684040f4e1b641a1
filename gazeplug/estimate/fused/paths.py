"""How the gaze moves with a target says which it is, whatever the offset (Pursuits; Vidal et al. 2013)."""

import math
from typing import NamedTuple

import numpy as np

from gazeplug.core.grid import Floats, find
from gazeplug.core.samples import Point
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.estimate.fused.prior import Prior
from gazeplug.eye.online.changepoint import Eye
from gazeplug.eye.online.noise import mean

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


class Movement(NamedTuple):
    """For each object of a view: its velocity as (2, n), and the log odds that the eye moves with it."""

    velocities: Floats
    log_odds: Floats


class _Seen(NamedTuple):
    prior: Prior
    gaze: Point
    movement: Movement


class Motion:
    """Follows the objects and the gaze from one view to the next."""

    def __init__(self, parameters: Parameters) -> None:
        self._p = parameters
        self._before: _Seen | None = None

    def step(self, prior: Prior, eye: Eye) -> Movement:
        """Take in a view."""
        before = self._before
        seconds = prior.view.time - before.prior.view.time if before else math.inf
        # Between closer views, the id grid's spacing would pass for motion.
        if before and 0 <= seconds < 0.85 * STEP:
            return _carried_over(before, prior)

        latest, _, _ = eye.path[-1]
        recent = eye.since(latest - 0.95 * STEP)
        _, x, y = mean(recent)
        count = len(prior.area)
        if before and len(before.prior.area) and 0 < seconds < 3 * STEP:
            steps = np.subtract((x, y), before.gaze)[:, None]
            noise = np.multiply(eye.noise.jitter, 2 / len(recent))[:, None]
            movement = self._movement(before, prior, seconds, steps, noise)
        else:
            movement = Movement(np.zeros((2, count)), np.zeros(count))
        self._before = _Seen(prior, (x, y), movement)
        return movement

    def _movement(
        self, before: _Seen, prior: Prior, seconds: float, steps: Floats, noise: Floats
    ) -> Movement:
        """Over `seconds`, in which the gaze made `steps` whose jitter has the variance `noise`."""
        kept = math.exp(-seconds / self._p.path_memory)
        if prior.view.grid is before.prior.view.grid and prior.cells is before.prior.cells:  # a still scene
            return Movement(np.zeros_like(prior.centre), before.movement.log_odds * kept)

        columns = find(before.prior.view.grid.ids, prior.view.grid.ids)
        is_known = columns >= 0
        paths = prior.centre - before.prior.centre.take(columns, 1)
        areas = before.prior.area.take(columns)
        is_slow = paths[0] ** 2 + paths[1] ** 2 < (_FASTEST * seconds) ** 2
        is_whole = abs(prior.area - areas) < _OCCLUDED * (prior.area + areas)
        paths *= is_known & is_slow & is_whole
        odds = before.movement.log_odds.take(columns) * is_known * kept
        if paths.any():
            odds += log_odds(steps, paths, noise, self._p)
        return Movement(paths / seconds, odds)


def _carried_over(before: _Seen, prior: Prior) -> Movement:
    """An earlier view's movement, for the objects of `prior`. New ones stand still."""
    columns = find(before.prior.view.grid.ids, prior.view.grid.ids)  # -1 takes the zeros that are appended
    velocities, odds = before.movement
    return Movement(np.append(velocities, [[0], [0]], 1).take(columns, 1), np.append(odds, 0).take(columns))
