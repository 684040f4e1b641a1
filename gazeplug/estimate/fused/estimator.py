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
from gazeplug.estimate.fused.matrices import Map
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
_FLOWN_OVER = 0.1  # the chance below which a saccade has left the named object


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


class _KnownError(NamedTuple):
    """The `error` that a table of the calibration gives at a reading."""

    table: Map
    reading: Point
    error: Error


class Fused:
    """Positions are degrees from the frame's centre.

    Attributes:
        prior, posterior: the latest.
        reading, variance: the fixation behind that posterior, and its noise.
        velocities: those of the prior's objects, as (2, n).
    """

    def __init__(self, accuracy: Point, parameters: Parameters) -> None:
        self._p = parameters
        self.calibration = CalibrationFilter(accuracy, parameters)
        self._wander = Wander(parameters)
        self.interrupt()

    def interrupt(self) -> None:
        """Forget the present fixation and the objects' motion, but not the calibration."""
        self.prior: Prior | None = None
        self.posterior: Posterior | None = None
        self.object: int | None = None
        self._motion = Motion(self._p)
        self._velocity = 0.0, 0.0  # of the gaze
        self._error: _KnownError | None = None
        self._named_for: ObjectTable | None = None
        self._learned_at = -math.inf
        self._hinted_at = math.inf, math.inf

    def estimate(self, time: float, eye: Eye, latency: float, prior: Prior, objects: ObjectTable) -> Estimate:
        fixation = eye.fixation
        assert fixation
        is_first = self.prior is None
        is_fresh = prior is not self.prior
        if is_fresh:
            self._see(prior, eye)

        # The reading at the view's time. The samples are of a moment ago, and a pursuit has gone on since.
        half_x, half_y = prior.cells.middle
        speed_x, speed_y = self._velocity
        ahead = prior.view.time + latency - fixation.mean_time
        mean_x, mean_y = fixation.mean
        reading = x, y = mean_x + speed_x * ahead - half_x, mean_y + speed_y * ahead - half_y
        jitter_x, jitter_y = fixation.variance
        wander_x, wander_y = self._wander.given(eye.noise.wander)
        variance = jitter_x + wander_x, jitter_y + wander_y

        # Stage 1: the tracker's error.
        due = self._learned_at + SEGMENT if self._learned_at >= fixation.began else fixation.began + SETTLED
        if fixation.time >= due + _STAGGER * is_fresh and not eye.led:
            self._learn(reading, variance, prior, fixation)

        # Stage 2: each object's chance.
        found = self.posterior
        if found is None or _mahalanobis(reading, self.reading, self.variance) > _MOVED:
            found = self._weigh(reading, variance, prior, fixation)

        # Stage 3: the object to name.
        if objects is not self._named_for:
            self._named_for = objects
            self._chances = contenders(prior.view, objects.for_frame(prior.view.objects), found.on)
            self._name(is_first, eye.in_flight)
        elif self._named_in_flight and self.object is None:
            self._name(False, eye.in_flight)

        # The posterior's correction, applied to the present reading and carried on to the frame's time.
        late = time - prior.view.time
        x += found.point[0] - self.reading[0] + speed_x * late + half_x
        y += found.point[1] - self.reading[1] + speed_y * late + half_y
        across, down = prior.view.layout.px_per_degree
        sigma_x, sigma_y = found.sigma
        return Estimate(
            (x * across, y * down),
            (sigma_x * across, sigma_y * down),
            self.object,
            self._confidence,
            self._chances,
            (speed_x * across, speed_y * down),
        )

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
        prior = self.prior
        if not (prior and self.posterior and math.dist(self.reading, self._hinted_at) > _ELSEWHERE):
            return
        for at in (prior.view.grid.ids == id).nonzero()[0]:
            self._hinted_at = self.reading
            anywhere_on_it = prior.size[:, at] ** 2 / 12
            variance = np.add(self.variance, anywhere_on_it).tolist()
            self.calibration.observe(self.reading, variance, prior.centre[:, at], self._p.hint_odds)

    def _see(self, prior: Prior, eye: Eye) -> None:
        """Weigh a new view's objects by how they and the eye have moved."""
        self.prior = prior
        self.posterior = None
        self.velocities, log_odds = self._motion.step(prior, eye)
        weights, self._moving = prior.in_motion(self.velocities)
        # A look at a moving object is as likely to keep pace with it as not.
        if_following = 0.5 * np.exp(np.minimum(log_odds, 12))
        likelihood = if_following + 0.5
        self._weights: Floats = weights * likelihood
        self._followed = if_following / likelihood * self._moving

    def _learn(self, reading: Point, variance: Point, prior: Prior, fixation: Fixation) -> None:
        is_first = self._learned_at < fixation.began
        seconds = min(fixation.time - self._learned_at, 2 * SEGMENT)
        self._learned_at = fixation.time
        segment = Segment(reading, variance, prior, self._weights, self._moving, seconds, is_first)
        self.calibration.learn(segment, self._error_at(reading))

    def _error_at(self, reading: Point) -> Error:
        table = self.calibration.table
        known = self._error
        if known is None or known.table is not table or math.dist(reading, known.reading) > _ELSEWHERE:
            known = self._error = _KnownError(table, reading, self.calibration.error(reading))
        return known.error

    def _weigh(self, reading: Point, variance: Point, prior: Prior, fixation: Fixation) -> Posterior:
        self.reading = reading
        self.variance = variance
        self._named_for = None
        odds = self.calibration.object_odds * self._p.naming_odds
        found = posterior(reading, variance, self._error_at(reading), prior, self._weights, odds, self._p)
        self.posterior = found

        # An object's velocity is much better known than the eye's own.
        following = (found.on + found.beside) * self._followed
        objects_x, objects_y = self.velocities.dot(following).tolist()
        own_x, own_y = fixation.velocity
        own_share = max(1 - float(following.sum()), 0) * fixation.moving
        self._velocity = objects_x + own_share * own_x, objects_y + own_share * own_y
        return found

    def _name(self, is_first: bool, in_flight: bool) -> None:
        if is_first:
            self.object = likeliest(self._chances)
        elif not in_flight:
            self.object = name(self._chances, self.object, self._p)
        elif chance_of(self.object, self._chances) < _FLOWN_OVER:
            self.object = None  # a saccade can leave an object, but enters nothing that it flies over
        self._confidence = chance_of(self.object, self._chances)
        self._named_in_flight = in_flight


def _mahalanobis(a: Point, b: Point, variance: Point) -> float:
    return math.sqrt((a[0] - b[0]) ** 2 / variance[0] + (a[1] - b[1]) ** 2 / variance[1])
