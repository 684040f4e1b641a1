"""Runs the stages on a stream of fixations and views."""

import math
from typing import NamedTuple

import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.core.samples import Point
from gazeplug.core.table import ObjectTable
from gazeplug.estimate.base import Estimate, chance_of, contenders
from gazeplug.estimate.fused.calibration import CalibrationFilter
from gazeplug.estimate.fused.candidates import Posterior, posterior
from gazeplug.estimate.fused.decision import likeliest, name
from gazeplug.estimate.fused.grid import Error
from gazeplug.estimate.fused.likelihood import Segment
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.estimate.fused.paths import Motion
from gazeplug.estimate.fused.prior import Prior
from gazeplug.estimate.fused.wander import Wander
from gazeplug.eye.online.changepoint import Eye, Fixation

SETTLED, SEGMENT = 0.13, 0.45
"""Seconds. A fixation updates the calibration once it has settled, and again after each segment."""
_STAGGER = 0.02  # seconds for which that waits for a frame with no new view, so that none pays for both
_MOVED = 0.6  # standard deviations by which a fixation must move before its posterior is computed anew
_ELSEWHERE = 2.0  # degrees by which it must move before the tracker's error there is


class Belief(NamedTuple):
    """What lies behind an estimate.

    Attributes:
        velocities: those of the prior's objects, as (2, n).
        unsettled: the chance that the likeliest hypothesis of when the tracker last moved is wrong.
    """

    prior: Prior
    posterior: Posterior
    velocities: Floats
    unsettled: float


class Fused:
    """Positions are degrees from the frame's centre.

    Attributes:
        prior, posterior: the latest.
        reading, variance: the fixation behind that posterior, and its noise.
        velocities: those of the prior's objects, as (2, n).
    """

    def __init__(self, accuracy: Point, parameters: Parameters) -> None:
        self._p, self.calibration = parameters, CalibrationFilter(accuracy, parameters)
        self._wander = Wander(parameters)
        self.interrupt()

    def interrupt(self) -> None:
        """Forget the present fixation and the objects' motion, but not the calibration."""
        self.prior: Prior | None = None
        self.posterior: Posterior | None = None
        self.object: int | None = None
        self._motion, self._velocity = Motion(self._p), (0.0, 0.0)
        self._error: tuple[object, Point, Error] | None = None
        self._objects: ObjectTable | None = None
        self._learned, self._hinted = -math.inf, (math.inf, math.inf)

    def estimate(self, time: float, eye: Eye, latency: float, prior: Prior, objects: ObjectTable) -> Estimate:
        fixation, view, (half_x, half_y) = eye.fixation, prior.view, prior.cells.middle
        assert fixation
        is_first = self.prior is None
        if fresh := prior is not self.prior:
            self._see(prior, eye)
        # The samples are of a moment ago, and a pursuit has gone on since.
        (speed_x, speed_y), ahead = self._velocity, view.time + latency - fixation.mean_time
        x, y = fixation.mean[0] + speed_x * ahead - half_x, fixation.mean[1] + speed_y * ahead - half_y
        wander_x, wander_y = self._wander.given(eye.noise.wander)
        variance = fixation.variance[0] + wander_x, fixation.variance[1] + wander_y

        due = self._learned + SEGMENT if self._learned >= fixation.began else fixation.began + SETTLED
        if fixation.time >= due + _STAGGER * fresh and not eye.led:
            first = self._learned < fixation.began
            seconds, self._learned = min(fixation.time - self._learned, 2 * SEGMENT), fixation.time
            segment = Segment((x, y), variance, prior, self._weights, self._moving, seconds, first)
            self.calibration.learn(segment, self._error_at((x, y)))
        found = self.posterior
        if found is None or _apart((x, y), self.reading, self.variance) > _MOVED**2:
            found = self._weigh((x, y), variance, prior, fixation)
        if objects is not self._objects:
            self._objects, self._chances = (
                objects,
                contenders(view, objects.for_frame(view.objects), found.on),
            )
            if is_first:
                self.object = likeliest(self._chances)
            elif not eye.in_flight:
                self.object = name(self._chances, self.object, self._p)
            elif chance_of(self.object, self._chances) < 0.1:  # a saccade enters nothing that it flies over
                self.object = None
        elif self.object is None and not eye.in_flight:
            self.object = name(self._chances, None, self._p)

        late, (across, down) = time - view.time, view.layout.px_per_degree
        x += found.point[0] - self.reading[0] + speed_x * late + half_x
        y += found.point[1] - self.reading[1] + speed_y * late + half_y
        sigma, velocity = (found.sigma[0] * across, found.sigma[1] * down), (speed_x * across, speed_y * down)
        confidence = chance_of(self.object, self._chances)
        return Estimate((x * across, y * down), sigma, self.object, confidence, self._chances, velocity)

    @property
    def belief(self) -> Belief | None:
        if self.prior is None or self.posterior is None:
            return None
        return Belief(self.prior, self.posterior, self.velocities, 1 - self.calibration.hypotheses[0].weight)

    def know(self, reading: Point, target: Point, variance: Point, eye: Eye) -> None:
        """Take in that the tracker gave `reading` while the eye was at `target`, to within `variance`."""
        error = self.calibration.error(reading)
        miss = np.subtract(error.corrected(reading), target)
        self._wander.observe(miss, np.add(error.variance, variance), eye.noise.wander)
        total = np.add(self._wander.given(eye.noise.wander), variance)
        self.calibration.observe(reading, total.tolist(), target, self._p.known_odds)

    def hint(self, id: int) -> None:
        """Count the present fixation as probably at `id`. Held fire says no more than one shot."""
        if self.prior and self.posterior and math.dist(self.reading, self._hinted) > _ELSEWHERE:
            for at in (self.prior.view.grid.ids == id).nonzero()[0]:
                self._hinted, variance = self.reading, np.add(self.variance, self.prior.size[:, at] ** 2 / 12)
                self.calibration.observe(
                    self.reading, variance.tolist(), self.prior.centre[:, at], self._p.hint_odds
                )

    def _see(self, prior: Prior, eye: Eye) -> None:
        """Weigh a new view's objects by how they and the eye have moved."""
        motion = self._motion.step(prior, eye)
        self.prior, self.posterior, self.velocities = prior, None, motion[:2]
        weights, self._moving = prior.in_motion(self.velocities)
        followed = 0.5 * np.exp(
            np.minimum(motion[2], 12)
        )  # a look at a moving object may or may not keep pace
        likelihood = followed + 0.5
        self._weights: Floats = weights * likelihood
        self._followed = followed / likelihood * self._moving

    def _error_at(self, reading: Point) -> Error:
        table, known = self.calibration.table, self._error
        if known is None or known[0] is not table or math.dist(reading, known[1]) > _ELSEWHERE:
            self._error = known = table, reading, self.calibration.error(reading)
        return known[2]

    def _weigh(self, reading: Point, variance: Point, prior: Prior, fixation: Fixation) -> Posterior:
        self.reading, self.variance, self._objects = reading, variance, None
        error, odds = self._error_at(reading), self.calibration.object_odds * self._p.naming_odds
        self.posterior = found = posterior(reading, variance, error, prior, self._weights, odds, self._p)
        # An object's velocity is much better known than the eye's own.
        following = (found.on + found.beside) * self._followed
        (x, y), own = self.velocities.dot(following).tolist(), max(1 - following.sum(), 0) * fixation.moving
        self._velocity = x + float(own) * fixation.velocity[0], y + float(own) * fixation.velocity[1]
        return found


def _apart(a: Point, b: Point, variance: Point) -> float:
    return (a[0] - b[0]) ** 2 / variance[0] + (a[1] - b[1]) ** 2 / variance[1]
