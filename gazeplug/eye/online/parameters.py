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
    wander: float = 0.197
    """The odds of its share in the whole error's variance, at a jitter as large."""
    wander_by_autocorrelation: float = 17.9
    """The slope of its logarithm in the autocorrelation of the steps between samples."""
    wander_vertical: float = 1.14
    """Its vertical over its horizontal variance."""
