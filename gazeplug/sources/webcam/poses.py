"""Follows how far the head is from the calibrated poses, and says when that is too far for gaze."""

import math

import numpy as np

from gazeplug.core.grid import Floats

# All are set by hand. Degrees of pose error above which gaze is lost, and below which it comes back.
_LOST_ABOVE, _BACK_BELOW = 4.5, 3.0
_TIME_CONSTANT = 0.15
# Seconds for which a loss or a sentence stays: too long for a deliberate blink, and enough to read.
_SHORTEST = 2.0
# For each part of `Face.pose`: what to do when it is below the calibrated range, and when it is above.
_REMEDIES = (
    ("Turn your head to the left", "Turn your head to the right"),
    ("Lower your chin", "Raise your chin"),
    ("Tilt your head to the left", "Tilt your head to the right"),
    ("Move closer to the camera", "Move back from the camera"),
)


class PoseCheck:
    """A low-pass filter on the pose error, and a threshold with hysteresis.

    Attributes:
        error: degrees of error to expect from the pose.
        trouble: what to tell the player while the head is too far for gaze, and else "".
    """

    def __init__(self) -> None:
        self.error = 0.0
        self.trouble = ""
        self._time = self._lost_at = self._told_at = -math.inf

    def update(self, time: float, errors: Floats) -> None:
        """Take in one picture's `GazeModel.pose_errors`."""
        weight = 1 - math.exp(-max(time - self._time, 0) / _TIME_CONSTANT)
        self.error += weight * (math.hypot(*errors) - self.error)
        self._time = time
        if not self.trouble:
            if self.error > _LOST_ABOVE:
                self._lost_at = time
                self._tell(time, errors)
        elif self.error < _BACK_BELOW:
            if time - self._lost_at >= _SHORTEST:
                self.trouble = ""
        elif time - self._told_at >= _SHORTEST and errors.any():
            self._tell(time, errors)

    def _tell(self, time: float, errors: Floats) -> None:
        worst = int(np.abs(errors).argmax())
        remedy = _REMEDIES[worst][int(errors[worst] > 0)]
        self.trouble = f"Your head is far from where it was in calibration. {remedy}, or calibrate again."
        self._told_at = time
