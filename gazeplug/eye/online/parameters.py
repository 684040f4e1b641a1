"""The parameters of the eye filter. `python -m benchmarks.fit` writes the defaults."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class EyeParameters:
    """Angles are degrees. *Wander* is the slow part of a tracker's noise."""

    saccade_rate: float = 3.0
    """Saccades a second."""
    saccade_amplitude: float = 1.5
    """The scale of their amplitudes."""
    averaging_time: float = 0.3
    """Seconds over which a fixation's samples are averaged."""
    pursuit_share: float = 0.03
    """The share of the time in pursuit."""
    pursuit_speed: float = 8.0
    """The standard deviation of its velocity on each axis, per second."""
    wander: float = 21.0
    """Its variance for a smooth error, at a jitter and a stated accuracy of 1."""
    wander_by_jitter: float = 1.19
    """The power of the jitter's variance in that."""
    wander_by_accuracy: float = 1.39
    """The power of the stated accuracy."""
    smoothness_midpoint: float = -0.113
    """The autocorrelation of the steps between samples at which an error counts as half smooth."""
    smoothness_slope: float = 17.0
    """The slope of the log odds of that."""
    wander_vertical: float = 1.15
    """Its vertical over its horizontal variance."""
