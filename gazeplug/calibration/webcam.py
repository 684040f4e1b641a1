"""The part of calibration that only a webcam needs: collecting the data for its gaze model."""

import math
from collections.abc import Generator

from gazeplug.calibration.points import CENTRE, sweep
from gazeplug.calibration.step import CalibrationStep, Tick
from gazeplug.core.errors import SourceError
from gazeplug.core.samples import Sample
from gazeplug.sources.webcam.source import LONGEST_FIT, Model, WebcamSource

_FOLLOW = "Follow the dot with your eyes."
_TURN = "Keep your eyes on the dot. Until it goes, slowly shake and nod your head a little."
# Each part's share of the time, its message, and whether the eyes are on the dot rather than reading.
_PARTS = ((0.08, _FOLLOW, False), (0.6, "", True), (0.12, _TURN, False), (0.2, "", True))


def train(webcam: WebcamSource, now: Tick, seconds: float) -> Generator[CalibrationStep, None, Model]:
    """Move the dot for `seconds`, then wait for the model that the camera's process fits."""
    webcam.activity = "learn"
    path: list[Sample] = []
    done = 0.0
    for number, (share, message, watched) in enumerate(_PARTS):
        for part in now.during(share * seconds):
            target = now.in_frame(sweep(part) if number == 1 else CENTRE)
            path.append(Sample(now.time, *(now.in_source(target) if watched else (math.nan, math.nan))))
            closing = 1.0 if watched else part
            yield CalibrationStep("follow", message, target, closing, done + share * part)
        done += share

    # The monitor's size over its distance is the frame's, scaled by the share of it that the frame covers.
    layout, degree = now.layout, math.tan(math.radians(1))
    width, height = (
        layout.size[axis]
        / layout.px_per_degree[axis]
        * degree
        * layout.monitor[2 + axis]
        / layout.area[2 + axis]
        for axis in (0, 1)
    )
    fitted = webcam.fit(path, (width, height))
    for part in now.during(LONGEST_FIT):
        if fitted.done():
            return fitted.result()
        yield CalibrationStep("fit", "Learning your eyes. Stay where you are.", progress=1 - (1 - part) ** 20)
    raise SourceError(f"The webcam did not finish learning. {webcam.status.message or 'Try again.'}")
