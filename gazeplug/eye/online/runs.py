"""A run is the hypothesis that a fixation or pursuit began at some reading. Everything here is in degrees.

Densities are bivariate, and leave out the factor 1 / 2π.
"""

import math
from dataclasses import dataclass

from gazeplug.core.samples import Point
from gazeplug.eye.online.noise import Noise
from gazeplug.eye.online.parameters import EyeParameters

TINY = 1e-300
"""Added to a density, so that no weight falls to 0."""


class Transition:
    """What happens in the `seconds` between two readings, to every run alike.

    Attributes:
        drift_x, drift_y, velocity_drift: the process noise of the position and of the velocity.
        switched: the chance of a change between fixation and pursuit.
        kept: the share of a run's mean that is left.
    """

    def __init__(self, seconds: float, noise: Noise, p: EyeParameters) -> None:
        self.seconds = seconds
        self.jitter_x, self.jitter_y = noise.jitter
        wander_x, wander_y = noise.wander
        wandered = p.wander_rate * min(seconds, 1)
        self.drift_x = wandered * wander_x
        self.drift_y = wandered * wander_y
        self.velocity_drift = p.pursuit_speed**2 / p.pursuit_time * seconds
        self.switched = min(p.switch_rate * seconds, 1)
        self.usually_still = 1 - p.pursuit_share
        self.kept = math.exp(-seconds / p.averaging_time)


@dataclass(slots=True)
class Axis:
    """A constant-velocity Kalman filter."""

    position: float
    variance: float
    velocity_variance: float
    velocity: float = 0.0
    covariance: float = 0.0

    def follow(self, reading: float, jitter: float, drift: float, step: Transition) -> Point:
        """Take in a reading, and give its density if the eye is still and if it is moving."""
        # A still eye is the same filter, given that the velocity is zero.
        slope = self.covariance / self.velocity_variance
        miss = reading - self.position + slope * self.velocity
        spread = self.variance - slope * self.covariance + drift + jitter
        if_still = math.exp(-0.5 * miss * miss / spread) / math.sqrt(spread)

        # Predict.
        seconds = step.seconds
        covariance = self.covariance + seconds * self.velocity_variance
        variance = self.variance + seconds * (self.covariance + covariance) + drift
        innovation = reading - self.position - self.velocity * seconds
        total = variance + jitter

        # Update.
        kept = jitter / total
        velocity_gain = covariance / total
        self.position = reading - kept * innovation
        self.velocity += velocity_gain * innovation
        self.variance = kept * variance
        self.covariance = kept * covariance
        self.velocity_variance += step.velocity_drift - velocity_gain * covariance
        return if_still, math.exp(-0.5 * innovation * innovation / total) / math.sqrt(total)


@dataclass(slots=True)
class Run:
    """
    Attributes:
        still: the chance that it is a fixation, and no pursuit.
        mean_x, mean_y, mean_time: the running mean of its readings, which is worth `count` of them.
    """

    weight: float
    began: float
    still: float
    x: Axis
    y: Axis
    mean_x: float
    mean_y: float
    mean_time: float
    count: float = 1.0

    def follow(self, time: float, x: float, y: float, step: Transition) -> float:
        """Take in a reading, and give the density that this run had predicted for it."""
        still_x, moving_x = self.x.follow(x, step.jitter_x, step.drift_x, step)
        still_y, moving_y = self.y.follow(y, step.jitter_y, step.drift_y, step)
        still = self.still + step.switched * (step.usually_still - self.still)
        if_still = still * still_x * still_y
        density = if_still + (1 - still) * moving_x * moving_y + TINY
        self.still = if_still / density

        self.count = count = self.count * step.kept + 1
        self.mean_x += (x - self.mean_x) / count
        self.mean_y += (y - self.mean_y) / count
        self.mean_time += (time - self.mean_time) / count
        return density
