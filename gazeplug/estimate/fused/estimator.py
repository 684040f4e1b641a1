"""The tracker's likelihood times the scene's prior, over time, while learning the tracker's errors."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gazeplug.core.grid import Floats, Ids, find
from gazeplug.core.history import History
from gazeplug.core.samples import Point
from gazeplug.core.table import ObjectTable
from gazeplug.core.view import SceneView
from gazeplug.estimate.base import Estimate, chance_of, contenders
from gazeplug.estimate.fused.drift import Drift
from gazeplug.estimate.fused.posterior import Posterior, posterior
from gazeplug.estimate.fused.prior import Prior
from gazeplug.estimate.fused.pursuit import Motion, motion_of, roaming_chance
from gazeplug.eye.online.changepoint import Eye, Look

_LESSON = 0.4  # seconds; a look that lasts longer teaches the calibration more than once
_ELSEWHERE = 3.0  # degrees; a look that has crept this far teaches as a new one does
_GLANCE, _FULL_LOOK = 0.05, 0.15  # seconds; a look teaches nothing below the first, and fully from the second
# Another object must be likelier by a margin to take over. It grows by this much a second during a look.
_MARGIN, _MOST_MARGIN = 1.2, 0.5
_NARROWING = 0.9  # makes up for the likelihood's long tails
_MOVING_ON = 1.5  # how often a second the eye goes to another object


class _Weighed(NamedTuple):
    """A look, weighed against the view that was on screen at the time.

    `reading` is uncorrected, in degrees from the frame's centre. `velocity` and `own` are `_velocity`'s.
    """

    look: Look
    prior: Prior
    reading: Point
    variance: Point
    posterior: Posterior
    velocity: Point
    own: float


class Fuser:
    def __init__(self, accuracy: Point, prior_of: Callable[[SceneView], Prior]) -> None:
        self._prior_of = prior_of
        self.drift = Drift(accuracy)
        self.interrupt()

    def interrupt(self) -> None:
        """Forget the present look, but not the calibration."""
        self._weighed: _Weighed | None = None
        self._began = self._taught = self._hinted = -math.inf
        self._lessons, self._place = 0, (0.0, 0.0)
        self._object: int | None = None

    def estimate(
        self, time: float, eye: Eye, latency: float, history: History, objects: ObjectTable
    ) -> Estimate:
        look, weighed = eye.look, self._weighed
        assert look and history.newest
        fresh = look.began > self._began
        if fresh or look.time - self._taught > _LESSON:
            self._teach(look.time, eye.noise.wander)
        if fresh:
            self._began, self._lessons, weighed = look.began, 0, None
        view = history.at(look.time - latency)
        if weighed is None or weighed.look is not look or weighed.prior.view is not view:
            self._weighed = weighed = self._weigh(look, eye.noise.wander, latency, view, history, weighed)

        (x, y), sigma, chances = weighed.posterior
        objects = objects.for_frame(view.objects)
        ids, chances = contenders(view, objects, chances)
        if view is not history.newest:
            there = find(history.newest.grid.ids, ids) >= 0
            ids, chances = ids[there], chances[there]
        if not eye.in_flight:
            self._choose(look.time, ids, chances)
        elif not objects.can_focus(self._object or 0):
            self._object = None
        # The evidence is of a moment ago. Since then a pursuit has gone on, and the eye may have left.
        late, (across, down) = time - view.time, view.layout.px_per_degree
        point = x + weighed.velocity[0] * late * across, y + weighed.velocity[1] * late * down
        stayed = math.exp(-_MOVING_ON * max(time - look.time + latency, 0))
        confidence = stayed * chance_of(self._object, ids, chances)
        if self._object is None:
            confidence += (1 - stayed) / 3
        return Estimate(point, sigma, self._object, confidence, ids, chances * stayed)

    def hint(self, id: int) -> None:
        """Count the present look as probably at `id`. Held fire says no more than one shot."""
        if self._weighed is None or self._hinted == self._began:
            return
        view, variance = self._weighed.prior.view, self._weighed.variance
        grid, layout = view.grid, view.layout
        for place in (grid.ids == id).nonzero()[0]:
            self._hinted = self._began
            x, y = (grid.centre[place] - np.divide(layout.size, 2)) / layout.px_per_degree
            width, height = (grid.box[place, 2:] - grid.box[place, :2]) / layout.px_per_degree
            spread = variance[0] + width**2 / 12, variance[1] + height**2 / 12
            self.drift.hint(self._weighed.reading, spread, (x, y))

    def _weigh(
        self,
        look: Look,
        wander: Point,
        latency: float,
        view: SceneView,
        history: History,
        last: _Weighed | None,
    ) -> _Weighed:
        (width, height), (across, down) = view.layout.size, view.layout.px_per_degree
        prior, motion = self._prior_of(view), motion_of(look, view, history)
        # Bring the look's mean forward to the view's moment. The velocity of the object that the eye
        # is on is much better known than the eye's own.
        (vx, vy), own = (last.velocity, last.own) if last else ((0, 0), 0)
        ahead = view.time + latency - look.mean_time
        reading = (
            look.mean[0] + vx * ahead - width / 2 / across,
            look.mean[1] + vy * ahead - height / 2 / down,
        )
        variance = (
            look.variance[0] + wander[0] + own * look.velocity_variance[0] * ahead**2,
            look.variance[1] + wander[1] + own * look.velocity_variance[1] * ahead**2,
        )
        (x, y), doubt = self.drift.correct(reading)
        centre = x * across + width / 2, y * down + height / 2
        sigma = (
            _NARROWING * across * math.sqrt(variance[0] + doubt[0]),
            _NARROWING * down * math.sqrt(variance[1] + doubt[1]),
        )
        found = posterior(prior, self.drift.trust, centre, sigma, motion)
        return _Weighed(look, prior, reading, variance, found, *_velocity(look, view, found.chances, motion))

    def _choose(self, time: float, ids: Ids, chances: Floats) -> None:
        options: dict[int | None, float] = dict(zip(ids.tolist(), chances.tolist(), strict=True))
        options[None] = 1 - sum(options.values())
        if self._object in options:
            options[self._object] += min(_MARGIN * (time - self._began), _MOST_MARGIN)
        self._object = max(options, key=options.__getitem__)

    def _teach(self, time: float, wander: Point) -> None:
        """Show the calibration where the look has fallen since the last lesson."""
        weighed, lasted, self._taught = self._weighed, time - self._taught, time
        if weighed is None or lasted < _GLANCE:
            return
        if not self._lessons or math.dist(weighed.reading, self._place) > _ELSEWHERE:
            self._lessons, self._place = 0, weighed.reading
        self._lessons += 1
        # One long stare tells hardly more than a short one. A pursuit does, as it crosses the scene.
        weight = min(lasted / _FULL_LOOK, 1) / self._lessons ** (2 - weighed.look.moving)
        self.drift.age(lasted, wander)
        self.drift.learn(weighed.reading, weighed.variance, weighed.prior, weight)


def _velocity(look: Look, view: SceneView, chances: Floats, motion: Motion | None) -> tuple[Point, float]:
    """The eye's expected velocity, and the share of it that is the eye's own measured one."""
    own = max(1 - float(chances.dot(view.foreground)), 0) * roaming_chance(look, motion)
    x, y = motion.velocity.dot(chances * view.foreground).tolist() if motion else (0, 0)
    return (x + own * look.velocity[0], y + own * look.velocity[1]), own
