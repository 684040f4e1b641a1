"""Runs the model on a stream of fixations and views."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gazeplug.core.history import History
from gazeplug.core.samples import Point
from gazeplug.core.table import ObjectTable
from gazeplug.core.view import SceneView
from gazeplug.estimate.base import Estimate
from gazeplug.estimate.fused.calibration import Calibration
from gazeplug.estimate.fused.decision import Decision
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.estimate.fused.posterior import Posterior, posterior
from gazeplug.estimate.fused.prior import Prior
from gazeplug.estimate.fused.targets import Targets, targets
from gazeplug.eye.online.changepoint import Eye, Fixation

SEGMENT = 0.4
"""Seconds. A longer fixation updates the calibration more than once."""
_GLANCE = 0.05  # seconds; a shorter one does not
_MOVED = 0.4  # standard deviations by which the fixation must move before it is weighed anew
_QUIET = (0.03, 0.07)  # the ages of the newest view at which the hook's schedule leaves a frame free
_LONGEST_STEP = 0.1  # seconds of gaze that one reading can stand for


class Weighed(NamedTuple):
    """A fixation, weighed against the view that was on screen. `reading` is in degrees from the centre."""

    prior: Prior
    reading: Point
    variance: Point
    posterior: Posterior
    targets: Targets


class Fused:
    """`prior_of` gives a view's prior."""

    def __init__(
        self, accuracy: Point, parameters: Parameters, prior_of: Callable[[SceneView], Prior]
    ) -> None:
        self._p, self._prior_of = parameters, prior_of
        self.calibration = Calibration(accuracy, parameters)
        self._unlearned: tuple[Weighed, float] | None = None
        self.interrupt()

    def interrupt(self) -> None:
        """Forget the present fixation, but not the calibration."""
        self.weighed: Weighed | None = None
        self._began = self._segment = self._hinted = self._heard = -math.inf
        self._decision = Decision(self._p)
        self._allowed: tuple[tuple[object, ...], dict[int, float]] = (), {}

    def estimate(
        self, time: float, eye: Eye, latency: float, history: History, objects: ObjectTable
    ) -> Estimate:
        fixation, newest = eye.fixation, history.newest
        assert fixation and newest
        if self._unlearned and (
            _QUIET[0] < time - newest.time < _QUIET[1] or time - self._segment > _LONGEST_STEP
        ):
            self._learn()
        if fixation.began > self._began or fixation.time - self._segment > SEGMENT:
            self._end_segment(fixation)
        view = history.at(fixation.time - latency)
        weighed, (moved_x, moved_y) = self._weigh(fixation, eye.noise.wander, latency, view)

        # The evidence is of a moment ago. Since then a pursuit has gone on, and the eye may have left.
        chances = self._focusable(weighed, newest, objects)
        if (age := time - fixation.time + latency) > 0:
            stayed = math.exp(-self._p.leaving_rate * age)
            chances = {id: chance * stayed for id, chance in chances.items()}
        seconds, self._heard = min(fixation.time - self._heard, _LONGEST_STEP), fixation.time
        (x, y), (sigma_x, sigma_y), (spread_x, spread_y) = weighed.posterior[:3]
        decision = self._decision
        decision.step(0.0 if eye.in_flight else seconds, chances, weighed.targets.boxes, weighed.posterior)
        id, late, (speed_x, speed_y) = decision.object, time - view.time, weighed.targets.velocity
        confidence = chances[id] if id else max(1 - sum(chances.values()), 0.0)
        x += moved_x * min(sigma_x / spread_x, 1) ** 2 + speed_x * late
        y += moved_y * min(sigma_y / spread_y, 1) ** 2 + speed_y * late
        (width, height), (across, down) = view.layout.size, view.layout.px_per_degree
        point = x * across + width / 2, y * down + height / 2
        return Estimate(point, (sigma_x * across, sigma_y * down), id, confidence, chances, decision.evidence)

    def hint(self, id: int) -> None:
        """Count the present fixation as probably at `id`. Held fire says no more than one shot."""
        if self.weighed is None or self._hinted == self._began:
            return
        prior, reading, variance, *_ = self.weighed
        for low, high in prior.boxes[..., prior.view.grid.ids == id].transpose(2, 0, 1):
            self._hinted = self._began
            self.calibration.hint(
                reading, np.add(variance, (high - low) ** 2 / 12).tolist(), (low + high) / 2
            )

    def _end_segment(self, fixation: Fixation) -> None:
        if self._unlearned:
            self._learn()
        lasted, self._segment = fixation.time - self._segment, fixation.time
        if self.weighed and lasted >= _GLANCE:
            self._unlearned = self.weighed, min(lasted, 2 * SEGMENT)
        if fixation.began > self._began:
            self._began, self.weighed = fixation.began, None

    def _learn(self) -> None:
        assert self._unlearned
        (weighed, seconds), self._unlearned = self._unlearned, None
        self.calibration.learn(weighed.reading, weighed.variance, weighed.prior, seconds)

    def _weigh(
        self, fixation: Fixation, wander: Point, latency: float, view: SceneView
    ) -> tuple[Weighed, Point]:
        """The fixation's posterior, and by how much the fixation has moved since that was computed."""
        last, (width, height), (across, down) = self.weighed, view.layout.size, view.layout.px_per_degree
        (speed_x, speed_y), own = last.targets[2:] if last else ((0.0, 0.0), 0.0)
        ahead = view.time + latency - fixation.mean_time  # brings the fixation's mean to the view's moment
        x = fixation.mean[0] + speed_x * ahead - width / 2 / across
        y = fixation.mean[1] + speed_y * ahead - height / 2 / down
        if last and last.prior.view is view:
            moved, spread = (x - last.reading[0], y - last.reading[1]), last.posterior.spread
            if math.hypot(moved[0] / spread[0], moved[1] / spread[1]) < _MOVED:
                return last, moved
        variance = (
            fixation.variance[0] + wander[0] + own * fixation.velocity_variance[0] * ahead**2,
            fixation.variance[1] + wander[1] + own * fixation.velocity_variance[1] * ahead**2,
        )
        prior = self._prior_of(view)
        found = posterior(prior, self.calibration, (x, y), variance, self._p)
        self.weighed = Weighed(prior, (x, y), variance, found, targets(found, prior, fixation, self._p))
        return self.weighed, (0.0, 0.0)

    def _focusable(self, weighed: Weighed, newest: SceneView, objects: ObjectTable) -> dict[int, float]:
        """The chances of the objects that have been neither removed nor hidden since the weighed view."""
        view, chances = weighed.prior.view, weighed.targets.chances
        if objects is view.objects and view is newest:
            return chances
        if self._allowed[0] != (key := (weighed.prior, weighed.reading, newest, objects.roster)):
            self._table = objects  # keeps the roster's arrays alive
            objects, there = objects.for_frame(view.objects), newest.grid.ids
            self._allowed = (
                key,
                {id: each for id, each in chances.items() if objects.can_focus(id) and id in there},
            )
        return self._allowed[1]
