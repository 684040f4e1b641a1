"""Signs, from outside the gaze, that the tracker's error has changed."""

import math

from gazeplug.core.samples import Point
from gazeplug.estimate.base import SIGMA_PER_ACCURACY
from gazeplug.estimate.fused.calibration import CalibrationFilter

Head = tuple[float, float, float]
"""Where the eyes are, in millimetres."""
_ABSENT = 2.0  # seconds: longer than any blink
_HEAD_STEP = 40.0  # millimetres; less is the pose's own noise, or fidgeting
_RESTATED = 1.3  # the factor by which the stated accuracy must change


class Sitting:
    """Tells `calibration` of long absences, moves of the head, and changes in the stated accuracy."""

    def __init__(self, accuracy: Point, calibration: CalibrationFilter) -> None:
        self._calibration = calibration
        self._accuracy = accuracy
        self._head: Head | None = None
        self._seen = math.inf

    def see_eye(self, time: float) -> None:
        if time - self._seen > _ABSENT:
            self._calibration.after_absence(time - self._seen)
        self._seen = time

    def see_head(self, head: Head) -> None:
        if self._head is None:
            self._head = head
        if (moved := math.dist(head, self._head)) > _HEAD_STEP:
            self._head = head
            self._calibration.after_head_move(moved)

    def see_accuracy(self, accuracy: Point) -> None:
        if 1 / _RESTATED < sum(accuracy) / sum(self._accuracy) < _RESTATED:
            return
        x, y = (
            abs(now**2 - was**2) * SIGMA_PER_ACCURACY**2
            for now, was in zip(accuracy, self._accuracy, strict=True)
        )
        self._accuracy = accuracy
        self._calibration.after_restatement((x, y))
