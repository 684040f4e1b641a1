"""The webcam as a source. Pictures are handled in a process of their own; see `worker`."""

import base64
import logging
import math
import os
import queue
from collections import deque
from concurrent.futures import Future
from contextlib import closing
from time import perf_counter, time
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.errors import FileError, InputError, SourceError, pair
from gazeplug.core.samples import Point, Sample
from gazeplug.sources.background import WAIT, BackgroundSource, Stream
from gazeplug.sources.base import HeadPose, Status
from gazeplug.sources.profile import Profile, restore
from gazeplug.sources.webcam.process import Process, command

METHODS = ("default", "paper")
LONGEST_FIT = 60.0
Model = dict[str, Any]

SITTING_ERROR = 2.5
"""Degrees on each axis that another sitting adds, in quadrature, to a measured accuracy. Set by hand."""

# Until calibration has measured them: Table 2 of Hillaire et al., and two frames at 30 Hz.
_ACCURACY, _LATENCY = (1.476, 1.135), 0.066
# Seconds without a picture until the status says so, and until the process is replaced.
_SILENT_AFTER, _STUCK_AFTER = 3.0, 30.0
# Seconds out of view after which the player is taken to have sat down anew. Set by hand.
_NEW_SITTING_AFTER = 60.0
_log = logging.getLogger("gazeplug")


class WebcamSource(BackgroundSource):
    """Gaze from a plain webcam, once `Calibration` has fitted it to the player.

    Args:
        camera: a camera's number or device, or a video file.
        profile: the name of the saved calibration to use.
        method: what calibration trains: "default", or "paper" for the networks of Hillaire et al.
        models: a folder that holds Google's face models, which are then never downloaded.

    Attributes:
        model: what calibration learnt, as plain data.
        activity: what the camera's process does beside tracking; `Calibration` sets it.
        downloading: whether it is waiting for the face models.
    """

    name = "webcam"
    advice = "The camera may take a moment."
    downloading = False
    patience = give_up = math.inf  # a download or a fit is no fault, so `stream` keeps its own watch

    def __init__(
        self,
        camera: int | str | os.PathLike[str] = 0,
        *,
        profile: str = "default",
        method: str = "default",
        models: str | os.PathLike[str] | None = None,
    ) -> None:
        if method not in METHODS:
            raise InputError(f"method is {method!r}; it must be one of {', '.join(METHODS)}.")
        command()
        self._pose_error = self._sitting_error = 0.0
        self._last_seen = math.inf
        super().__init__(_ACCURACY, _LATENCY)
        self.method = method
        self.model: Model | None = None
        self.activity: Literal["track", "place", "learn"] = "track"
        self._placement: tuple[str, NDArray[np.uint8]] | None = None
        self._camera, self._models = str(camera) or "0", str(models or "")
        self._fits: queue.SimpleQueue[tuple[dict[str, Any], Future[Model]]] = queue.SimpleQueue()
        self._trouble = ""
        try:
            if saved := restore(self, profile):
                self.load(saved)
        except FileError as error:  # calibrating again is the mend, and that needs this source
            _log.warning("%s", error)
        self.start()

    @property
    def accuracy(self) -> Point:
        """The measured accuracy, widened in another sitting and outside the calibrated poses.

        Setting it, as calibration does, states it for this sitting. Recentring does not: much of another
        sitting's error is no offset.
        """
        added = math.hypot(self._sitting_error, self._pose_error)
        x, y = (min(math.hypot(measured, added), 45.0) for measured in self._accuracy)
        return x, y

    @accuracy.setter
    def accuracy(self, degrees: float | Point) -> None:
        self._revise("_accuracy", pair("accuracy (degrees)", degrees, 0.001, 45))
        self._revise("_sitting_error", 0.0)

    def load(self, profile: Profile) -> None:
        """Use a saved calibration. Nothing shows that seat and light are the same, so it counts as poorer."""
        self.model = profile.model
        self.accuracy = profile.accuracy
        self.latency = profile.latency
        self.offset = (0.0, 0.0)
        self._revise("_sitting_error", SITTING_ERROR)

    def fit(self, path: list[Sample], extent: Point) -> "Future[Model]":
        """Fit a model to what was seen while `activity` was "learn"; see `GazeModel.fit`."""
        answer: Future[Model] = Future()
        self._fits.put(({"method": self.method, "path": path, "extent": extent}, answer))
        return answer

    def guidance(self) -> tuple[str, NDArray[np.uint8] | None]:
        """While `activity` is "place": what the player should change ("" for nothing), and the preview."""
        fault = "" if self.status.message == self._trouble else self.status.message
        return self._placement or (fault or "Starting the camera.", None)

    def report(self, status: Status) -> None:
        # Pictures that come are not yet gaze: there may be no calibration, or nobody in view.
        troubled = status.state == "tracking" and self._trouble
        super().report(Status("connecting", self._trouble) if troubled else status)

    def stream(self) -> Stream:
        self.clock.measure(perf_counter)
        answers: deque[Future[Model]] = deque()
        told: dict[str, Any] = {}
        awaited = math.inf  # since when a picture has been due
        try:
            with closing(Process(self._camera, self._models)) as process:
                while True:
                    for key, value in (("model", self.model), ("activity", self.activity)):
                        if told.get(key) is not value:
                            told[key] = value
                            process.send({key: value})
                    if not self._fits.empty():
                        order, answer = self._fits.get()
                        answers.append(answer)
                        process.send({"fit": order})
                    report = process.receive(WAIT)
                    if report:
                        awaited = (
                            math.inf if report.keys() & {"notice", "waiting", "failed"} else perf_counter()
                        )
                        self._note(report, answers)
                    else:
                        self._watch(perf_counter() - awaited - (LONGEST_FIT if answers else 0))
                    yield [tuple(report["gaze"])] if "gaze" in report else []
        finally:
            self._placement, self.head, self.downloading = None, None, False
            for answer in answers:
                answer.set_exception(SourceError("The webcam stopped while it was learning. Try again."))

    def _note(self, report: dict[str, Any], answers: "deque[Future[Model]]") -> None:
        self.downloading = "notice" in report
        match report:
            case {"trouble": trouble, "pose_error": pose_error}:
                self._trouble, self._placement = trouble, None
                self._pose_error = pose_error  # no new revision, or each lean would reset the estimator
                self.head = HeadPose(*report["head"]) if "head" in report else None
                if self.head:
                    self._note_face()
                if "preview" in report:
                    shape, text = report["preview"]
                    preview = np.frombuffer(base64.b64decode(text), np.uint8).reshape(shape)
                    self._placement = report["advice"], preview
            case {"notice": notice}:
                _log.warning("%s", notice)
                self.report(Status("connecting", notice))
            case {"waiting": reason}:
                self.report(Status("connecting", reason))
            case {"failed": reason}:
                self._placement = self.head = None
                self.report(Status("failed", reason))
            case {"fitted": model}:
                answers.popleft().set_result(model)
            case {"refused": reason}:
                answers.popleft().set_exception(SourceError(reason))
            case {"damaged": reason}:
                _log.warning("%s", reason)
                self.model = None

    def _note_face(self) -> None:
        now = time()  # unlike `perf_counter`, it runs on while the computer sleeps
        if now - self._last_seen > _NEW_SITTING_AFTER:
            self._sitting_error = SITTING_ERROR
        self._last_seen = now

    def _watch(self, silence: float) -> None:
        if silence > _SILENT_AFTER:
            message = (
                f"Camera {self._camera} gives no pictures. Close what else uses it, or plug it in again."
            )
            if silence > _STUCK_AFTER:
                raise SourceError(message)
            self._placement = self.head = None
            self.report(Status("connecting", message))
