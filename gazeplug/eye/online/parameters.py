"""The parameters of the eye filter."""

from dataclasses import dataclass

from gazeplug.core.parameter import by_hand, fitted


@dataclass(frozen=True, eq=False)
class EyeParameters:
    """Angles are degrees. *Wander* is the slow part of a tracker's noise."""

    # The eye
    saccade_rate: float = by_hand(3.0)
    """Saccades a second."""
    saccade_amplitude: float = by_hand(1.5)
    """The scale of their amplitudes."""
    averaging_time: float = by_hand(0.3)
    """Seconds over which a fixation's samples are averaged."""
    pursuit_share: float = by_hand(0.03)
    """The share of the time in pursuit."""
    pursuit_speed: float = by_hand(8.0)
    """The standard deviation of its velocity on each axis, per second."""
    pursuit_time: float = by_hand(16.0)
    """Seconds in which that velocity changes by as much."""
    switch_rate: float = by_hand(1.5)
    """Changes between fixation and pursuit in a second, with no saccade between."""

    # The tracker's noise
    wander: float = fitted(24.3)
    """The wander's variance for a smooth error, at a jitter and a stated accuracy of 1."""
    wander_by_jitter: float = fitted(1.34)
    """The power of the jitter's variance in that."""
    wander_by_accuracy: float = fitted(1.74)
    """The power of the stated accuracy."""
    wander_vertical: float = fitted(1.35)
    """The wander's vertical over its horizontal variance."""
    smoothness_midpoint: float = fitted(-0.124)
    """The autocorrelation of the steps between samples at which an error counts as half smooth."""
    smoothness_slope: float = fitted(18.9)
    """The slope of the log odds of that."""
    wander_at_rest: float = by_hand(0.15)
    """The variance that it gives the step between the halves of 0.6 s of one fixation, over its own."""
    wander_rate: float = by_hand(0.5)
    """The share of the wander's variance that a reading gains in a second of one fixation."""
