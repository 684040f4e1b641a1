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

Message = dict[str, Any]

# In seconds. Training examples are thinned to about 30 a second, which bounds the time that fitting takes.
_EXAMPLE_GAP, _MISSED_AFTER = 0.025, 1.0
_MOST_EXAMPLES = 1500
_UNCALIBRATED = "The webcam is not calibrated. Calibrate it in the game, or run: gazeplug calibrate"


class PictureProcessor:
    """Handles `WebcamSource`'s orders, and makes its report on each picture."""

    def __init__(self, models: Path) -> None:
        self._finder, self._blinks = FaceFinder(models), Blinks()
        self._model: GazeModel | None = None
        self._activity = "track"
        self._examples: deque[tuple[float, Face]] = deque(maxlen=_MOST_EXAMPLES)
        self._last_seen, self._pose_error = -math.inf, 0.0

    def handle(self, order: Message) -> Message:
        """Take a new `model` or `activity`, or `fit` one to what was seen; return the answer, if any."""
        if "model" in order:
            self._model, self._pose_error = None, 0.0
            try:
                self._model = None if order["model"] is None else GazeModel.from_json(order["model"])
            except SourceError as error:
                return {"damaged": str(error)}
        if "activity" in order:
            self._activity = order["activity"]
            self._examples.clear()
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
        if face and not self._blinks.blinking(time, face.openness):
            examples = self._examples
            if self._activity == "learn" and (not examples or time - examples[-1][0] > _EXAMPLE_GAP):
                examples.append((time, face))
            if self._model:
                gaze = self._model.predict(face).tolist()
                self._pose_error += 0.2 * (self._model.pose_error(face) - self._pose_error)
        absent = placement.NOBODY if time - self._last_seen > _MISSED_AFTER else ""
        trouble = absent if self._model else _UNCALIBRATED
        report: Message = {"gaze": [time, *gaze], "pose_error": self._pose_error, "trouble": trouble}
        if face:
            report["head"] = placement.head_pose(face, picture.shape[0] / picture.shape[1])
        if self._activity == "place":
            advice = placement.advise(face)
            preview = placement.preview(picture, not advice)
            report |= {"advice": advice, "preview": [preview.shape, base64.b64encode(preview.data).decode()]}
        return report
