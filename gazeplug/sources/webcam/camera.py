"""Pictures from a camera or a video file, and the reason when there are none."""

import contextlib
import errno
import itertools
import os
import sys
import tempfile
import time
from collections.abc import Generator
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from gazeplug.core.errors import SourceError

Picture = NDArray[np.uint8]
Pictures = Generator[tuple[float, Picture], None, None]


class AwaitingPermissionError(SourceError):
    """macOS is asking the player whether this program may use the camera."""


_TROUBLES = {
    "missing": "Camera {} was not found. Plug it in, or choose another, such as webcam:1.",
    "busy": "Camera {} is busy. Close the other program that uses it, such as a video call.",
    "forbidden": "This program is not permitted to use camera {}. Allow it in the system's privacy "
    "settings; on Linux, join the group 'video'.",
    "silent": "Camera {} opened, but gives no pictures. Close what else uses it, or plug it in again.",
}
_CONSENT = r"Software\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore\webcam"
# Some cameras fail a few reads while they wake.
_READ_TRIES, _READ_PAUSE = 10, 0.05


def pictures(camera: str) -> Pictures:
    """BGR pictures with their `perf_counter` times, until a `SourceError`.

    `camera` is a number, a device, or a video file, which plays in real time, round and round.
    """
    return _played(camera) if not camera.isdecimal() and Path(camera).is_file() else _live(camera)


def _live(camera: str) -> Pictures:
    # OpenCV would also open a web address, so it is given only what exists on this machine.
    if not camera.isdecimal() and not os.path.lexists(camera):
        raise SourceError(f"There is no camera or video file at {camera}. Check the path, or use webcam:0.")
    capture, complaint = _open(int(camera) if camera.isdecimal() else os.path.abspath(camera))
    try:
        if not capture.isOpened():
            if "(status 0), requesting" in complaint:  # AVAuthorizationStatusNotDetermined
                raise AwaitingPermissionError(
                    "Waiting for permission to use the camera. Answer the system's prompt."
                )
            raise SourceError(_TROUBLES[_why_not(camera, complaint)].format(camera))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 640)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 480)
        capture.set(cv2.CAP_PROP_BUFFERSIZE, 2)  # a longer queue is only latency
        for count in itertools.count():
            for _ in range(_READ_TRIES):
                read, picture = capture.read()
                if read:
                    break
                time.sleep(_READ_PAUSE)
            else:
                # Windows opens a camera that is in use, and then fails to start it.
                trouble = "busy" if sys.platform == "win32" and not count else "silent"
                raise SourceError(_TROUBLES[trouble].format(camera))
            yield time.perf_counter(), np.asarray(picture, np.uint8)
    finally:
        capture.release()


def _played(path: str) -> Pictures:
    due = time.perf_counter()
    while True:
        capture, began = cv2.VideoCapture(os.path.abspath(path)), due
        rate = capture.get(cv2.CAP_PROP_FPS)
        period = 1 / (rate if 1 <= rate <= 240 else 30)
        try:
            while capture.grab():
                due += period
                early = due - time.perf_counter()
                if early > -period:  # like a camera, drop what a slow reader has missed
                    time.sleep(max(early, 0))
                    yield due, np.asarray(capture.retrieve()[1], np.uint8)
                elif early < -10:  # the machine slept, or cannot even decode in real time
                    due -= early
        finally:
            capture.release()
        if due == began:
            raise SourceError(f"{path} is not a video that OpenCV can play. Choose another file.")


def _open(camera: int | str) -> tuple[cv2.VideoCapture, str]:
    """The capture, and what OpenCV printed: on macOS it tells the reason for a failure in no other way."""
    with tempfile.TemporaryFile() as printed:
        kept = os.dup(2)
        os.dup2(printed.fileno(), 2)
        try:
            capture = cv2.VideoCapture(camera)
        finally:
            os.dup2(kept, 2)
            os.close(kept)
        printed.seek(0)
        return capture, printed.read().decode(errors="replace")


def _why_not(camera: str, complaint: str) -> str:
    if "not authorized" in complaint or "access has been denied" in complaint or _windows_forbids():
        return "forbidden"
    if camera.isdecimal() and sys.platform != "linux":
        return "missing"
    try:
        os.close(os.open(f"/dev/video{camera}" if camera.isdecimal() else camera, os.O_RDWR))
    except PermissionError:
        return "forbidden"
    except OSError as error:
        return "busy" if error.errno == errno.EBUSY else "missing"
    # Linux lets any number of programs open a camera, but only one of them stream from it.
    return "busy"


def _windows_forbids() -> bool:
    if sys.platform == "win32":
        import winreg

        roots = (winreg.HKEY_LOCAL_MACHINE, winreg.HKEY_CURRENT_USER)
        for root, name in itertools.product(roots, (_CONSENT, _CONSENT + r"\NonPackaged")):
            with contextlib.suppress(OSError), winreg.OpenKey(root, name) as key:
                if winreg.QueryValueEx(key, "Value")[0] == "Deny":
                    return True
    return False
