"""Each trouble with a camera has its own message. OpenCV's capture and the device are stand-ins."""

import errno
import os
import sys
import time
from unittest.mock import MagicMock

import cv2
import pytest

import gazeplug as gp
from gazeplug.sources.webcam import camera
from tests.sources.webcam import portrait


@pytest.fixture
def capture(monkeypatch):
    stand_in = MagicMock(prints=b"")
    stand_in.isOpened.return_value, stand_in.read.return_value = False, (False, None)
    monkeypatch.setattr(cv2, "VideoCapture", lambda _: (os.write(2, stand_in.prints), stand_in)[1])
    monkeypatch.setattr(camera, "_READ_PAUSE", 0)
    return stand_in


def trouble(name="1"):
    with pytest.raises(gp.SourceError) as raised:
        next(camera.pictures(name))
    return str(raised.value)


@pytest.mark.parametrize(
    ("number", "words"),
    [(errno.ENOENT, "not found"), (errno.EACCES, "not permitted"), (errno.EBUSY, "busy"), (0, "busy")],
)
def test_on_linux(capture, monkeypatch, tmp_path, number, words):
    def open_device(path, *rest, really=os.open):
        if path != "/dev/video1":
            return really(path, *rest)
        if number:
            raise OSError(number, os.strerror(number))
        return really(tmp_path / "device", os.O_CREAT)

    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(os, "open", open_device)
    assert words in trouble()


@pytest.mark.parametrize(
    ("prints", "words"),
    [
        (b"OpenCV: not authorized to capture video (status 0), requesting...", "Waiting for permission"),
        (b"OpenCV: camera access has been denied.", "not permitted"),
        (b"OpenCV: camera failed to properly initialize!", "not found"),
    ],
)
def test_on_macos(capture, monkeypatch, prints, words):
    monkeypatch.setattr(sys, "platform", "darwin")
    capture.prints = prints
    assert words in trouble()


@pytest.mark.parametrize(
    ("opens", "consent", "words"),
    [(False, "Deny", "not permitted"), (False, "Allow", "not found"), (True, "Allow", "busy")],
)
def test_on_windows(capture, monkeypatch, opens, consent, words):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setitem(sys.modules, "winreg", MagicMock(QueryValueEx=lambda *_: (consent, 1)))
    capture.isOpened.return_value = opens
    assert words in trouble()


def test_a_camera_whose_reads_fail_is_reported_and_released(capture, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    capture.isOpened.return_value = True
    assert "gives no pictures" in trouble()
    capture.release.assert_called_once()


def test_what_is_not_a_file_never_reaches_opencv(monkeypatch):
    monkeypatch.setattr(cv2, "VideoCapture", None)
    assert "no camera or video file at front door" in trouble("front door")


def test_a_file_that_is_no_video(tmp_path):
    (tmp_path / "notes.avi").write_text("not a video")
    assert "not a video" in trouble(str(tmp_path / "notes.avi"))


def test_a_video_plays_in_real_time_round_and_round(tmp_path):
    pictures = camera.pictures(str(portrait.write_video(tmp_path / "a.avi", [portrait.empty_room()] * 2)))
    stamps = [next(pictures)[0] for _ in range(5)]
    assert stamps[-1] <= time.perf_counter()
    assert stamps[-1] - stamps[0] > 3.99 / portrait.RATE
