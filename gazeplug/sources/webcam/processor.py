"""The whole chain for one camera: pictures in, gaze out."""

import base64
import math
from collections import deque
from pathlib import Path
from typing import Any

import numpy as np

from gazeplug.core.errors import SourceError
from gazeplug.sources.webcam import placement
from gazeplug.sources.webcam.blinks import Blinks
from gazeplug.sources.webcam.camera import Picture
from gazeplug.sources.webcam.face import Face, FaceFinder
from gazeplug.sources.webcam.gaze_model import GazeModel
from gazeplug.sources.webcam.poses import PoseCheck

Message = dict[str, Any]

# In seconds. Training examples are thinned to about 30 a second, which bounds the time that fitting takes.
_EXAMPLE_GAP, _MISSED_AFTER = 0.025, 1.0
_MOST_EXAMPLES = 1500
# Seconds for which a face that is only off centre holds calibration up. Not every camera can be tilted.
_CENTRING = 3.0
_UNCALIBRATED = "The webcam is not calibrated. Calibrate it in the game, or run: gazeplug calibrate"


class PictureProcessor:
    """Handles `WebcamSource`'s orders, and makes its report on each picture."""

    def __init__(self, models: Path) -> None:
        self._finder, self._blinks = FaceFinder(models), Blinks()
        self._model: GazeModel | None = None
        self._activity = "track"
        self._examples: deque[tuple[float, Face]] = deque(maxlen=_MOST_EXAMPLES)
        self._poses = PoseCheck()
        self._last_seen = -math.inf
        self._first_seen = math.inf  # in this activity

    def handle(self, order: Message) -> Message:
        """Take a new `model` or `activity`, or `fit` one to what was seen; return the answer, if any."""
        if "model" in order:
            self._model = None
            self._poses = PoseCheck()
            try:
                self._model = None if order["model"] is None else GazeModel.from_json(order["model"])
            except SourceError as error:
                return {"damaged": str(error)}
        if "activity" in order:
            self._activity = order["activity"]
            self._examples.clear()
            self._first_seen = math.inf
        if fit := order.get("fit"):
            try:
                path, extent = np.array(fit["path"]), np.array(fit["extent"])
                return {"fitted": GazeModel.fit(fit["method"], list(self._examples), path, extent).to_json()}
            except SourceError as error:
                return {"refused": str(error)}
        return {}

    def process(self, time: float, picture: Picture) -> Message:
        """A BGR picture's `gaze`, `head` and `pose_error`, and the `trouble` if there is no gaze for long."""
        face, gaze = self._finder.find(picture), [math.nan, math.nan]
        if face:
            self._last_seen = time
            self._first_seen = min(self._first_seen, time)
        if face and self._model:  # in a blink too, since a head that is turned far can pass for shut eyes
            self._poses.update(time, self._model.pose_errors(face))
        if face and not self._blinks.blinking(time, face.openness):
            examples = self._examples
            if self._activity == "learn" and (not examples or time - examples[-1][0] > _EXAMPLE_GAP):
                examples.append((time, face))
            if self._model and not self._poses.trouble:
                gaze = self._model.predict(face).tolist()
        trouble = self._trouble(time)
        report: Message = {"gaze": [time, *gaze], "pose_error": self._poses.error, "trouble": trouble}
        aspect = picture.shape[0] / picture.shape[1]
        if face:
            report["head"] = placement.head_pose(face, aspect)
        if self._activity == "place":
            advice = placement.advise(face, aspect, centring=time - self._first_seen < _CENTRING)
            preview = placement.preview(picture, not advice)
            report |= {"advice": advice, "preview": [preview.shape, base64.b64encode(preview.data).decode()]}
        return report

    def _trouble(self, time: float) -> str:
        if not self._model:
            return _UNCALIBRATED
        if time - self._last_seen > _MISSED_AFTER:
            return placement.NOBODY
        # A player who is calibrating again must not be sent back to the old poses.
        return self._poses.trouble if self._activity == "track" else ""
