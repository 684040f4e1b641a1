"""The synthetic player's calibration and trials, from a video file through the chain that the worker runs."""

import math

import cv2
import numpy as np

from gazeplug.calibration.points import CENTRE, NINE, sweep
from gazeplug.sources.webcam.processor import PictureProcessor
from tests.sources.webcam import portrait
from tests.sources.webcam.portrait import Head

EXTENT = tuple(portrait.MONITOR_MM / portrait.DISTANCE_MM)
LAG = 0.1
POSES = {
    "as calibrated": Head(),
    "80 mm aside, 30 mm down": Head(x=80, y=30),
    "120 mm further": Head(distance=720),
    "100 mm nearer": Head(distance=500),
    "rolled 12°": Head(roll=12),
    "turned 10°": Head(yaw=10),
    "tipped back 7°": Head(pitch=-7),
    "some of each": Head(-6, 4, -6, -50, 20, 660),
}


def through_video(path, pictures):
    capture = cv2.VideoCapture(str(portrait.write_video(path, pictures)))
    while (picture := capture.read()[1]) is not None:
        yield picture


def turning(part, rest=portrait.AT_REST):
    """The head that shakes and then nods, as calibration asks."""
    swing = math.sin(4 * math.pi * part)
    return rest._replace(yaw=8 * swing) if part < 0.5 else rest._replace(pitch=6 * swing)


def training(models, folder, rate, rest=portrait.AT_REST):
    """A processor that has watched the player follow the dot at `rate` pictures a second, and the dot's path.

    The camera shows the eyes `LAG` late.
    """
    times = np.arange(0, 22, 1 / rate)
    looks = [
        (sweep(time / 16), rest) if time < 16 else (CENTRE, turning((time - 16) / 6, rest)) for time in times
    ]
    pictures = (portrait.picture(*look, seed=seed) for seed, look in enumerate(looks))
    processor = PictureProcessor(models)
    processor.handle({"activity": "learn"})
    for time, picture in zip(times, through_video(folder / "training.avi", pictures), strict=True):
        processor.process(time + LAG, picture)
    return processor, [(time, *sweep(min(time / 16, 1))) for time in np.arange(0, 22, 1 / 60)]


def fit(processor, path, method="default"):
    return processor.handle({"fit": {"method": method, "path": path, "extent": EXTENT}})


def trial(models, folder, model, head, light=1.0):
    """The mean absolute error in degrees at the nine points with the head elsewhere, and the one expected."""
    processor = PictureProcessor(models)
    processor.handle({"model": model})
    pictures = (portrait.picture(target, head, light=light, seed=40 + n) for n, target in enumerate(NINE))
    reports = [
        processor.process(n, each) for n, each in enumerate(through_video(folder / "trial.avi", pictures))
    ]
    errors = portrait.degrees(np.array([report["gaze"][1:] for report in reports]) - NINE)
    return abs(errors).mean(0), reports[-1]["pose_error"]
