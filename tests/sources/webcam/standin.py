"""Stand-ins for a camera, and a calibration of the synthetic player that an earlier release saved."""

import contextlib
import os
import shutil
import time
from pathlib import Path

import cv2
import pytest

import gazeplug as gp
from gazeplug.sources.profile import profile_path
from tests.sources.webcam import fetch_models, portrait

KEPT_PROFILE = Path(__file__).with_name("profile-version-1.json")
LOOKS_AT = (0.5, 0.25)


def models():
    if not fetch_models.present():
        pytest.skip("needs Google's face models: python -m tests.sources.webcam.fetch_models")
    return fetch_models.FOLDER


def install_profile(name="default"):
    path = profile_path("webcam", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copy(KEPT_PROFILE, path))


def video(folder, head=portrait.AT_REST):
    """A second of the player looking at `LOOKS_AT` on the monitor."""
    models()
    return portrait.write_video(folder / "player.avi", [portrait.picture(LOOKS_AT, head)] * portrait.RATE)


def tracking_webcam(folder):
    install_profile()
    return gp.open_source(f"webcam:{video(folder)}")


def pipe(folder):
    """A named pipe, which the source reads as it would a camera."""
    if not hasattr(os, "mkfifo"):
        pytest.skip("needs named pipes")
    os.mkfifo(folder / "camera")
    return folder / "camera"


@contextlib.contextmanager
def feeding(path):
    """Gives a function that shows one picture to whoever reads the pipe."""
    with path.open("wb", buffering=0) as stream:
        stream.write(b"YUV4MPEG2 W640 H480 F30:1 Ip A1:1 C420jpeg\n")
        yield lambda picture: stream.write(
            b"FRAME\n" + cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes()
        )


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


def gaze(source, cursor=0):
    return [sample[1:] for sample in source.read(cursor)[0] if sample.x == sample.x]
