"""Where the player's head is, and what guides it into place before calibration."""

import math

import cv2
import numpy as np

from gazeplug.sources.base import HeadPose
from gazeplug.sources.webcam.camera import Picture
from gazeplug.sources.webcam.face import Face

NOBODY = "Nobody is in view. Face the camera, in good light."

_PREVIEW_WIDTH = 320
# Where the eyes are best, and how far from there they get no advice, in fractions of the picture.
_EYES, _LEEWAY = (0.5, 0.42), (0.2, 0.25)
# The least distance from between the eyes to the picture's edge, in widths of the face; set by hand.
# Any nearer, much of the face is cut off, and its mesh goes wrong.
_MARGIN = 0.5
# The face's width, as a fraction of the picture's: wide bounds, as cameras' angles of view differ.
_WIDTHS = (0.12, 0.42)
_LARGEST_TURN, _LARGEST_ROLL = math.radians(25), math.radians(15)
_DIMMEST = 35
_GREEN, _AMBER = (90, 220, 140), (255, 190, 70)
# Assumed: the width that `Face.pose` measures on an adult, and the focal length in widths of the picture
# of a camera that sees 60° across. Only the distance depends on the second.
_FACE_MM, _FOCAL = 127.0, 0.87


def head_pose(face: Face, aspect: float) -> HeadPose:
    """The pose by a pinhole camera that faces the player. `aspect` is the picture's height over its width."""
    (across, down), (yaw, pitch, roll, size) = (face.centre - 0.5).tolist(), face.pose.tolist()
    width_mm = _FACE_MM / math.exp(size)  # of the whole picture, at the face's distance
    turn = (-math.degrees(angle) for angle in (yaw, pitch, roll))
    return HeadPose(-across * width_mm, -down * aspect * width_mm, _FOCAL * width_mm, *turn)


def advise(face: Face | None, aspect: float = 0.75, *, centring: bool = True) -> str:
    """What the player should change, or "" when they are in place. `aspect` is as for `head_pose`.

    With `centring`, a face that is tracked well is still sent towards the middle, where it has room to move.
    """
    if face is None:
        return NOBODY
    yaw, _, roll, size = face.pose
    margin = _MARGIN * math.exp(size) / np.array([1, aspect])
    low, high = margin, 1 - margin
    if centring:
        low = np.maximum(low, np.subtract(_EYES, _LEEWAY))
        high = np.minimum(high, np.add(_EYES, _LEEWAY))
    x, y = face.centre
    faults = {
        "Move closer to the camera.": math.exp(size) < _WIDTHS[0],
        "Move back from the camera.": math.exp(size) > _WIDTHS[1],
        "Move to your right.": x > high[0],
        "Move to your left.": x < low[0],
        "Sit higher, or tilt the camera down.": y > high[1],
        "Sit lower, or tilt the camera up.": y < low[1],
        "Face the screen, with your head upright.": abs(yaw) > _LARGEST_TURN or abs(roll) > _LARGEST_ROLL,
        "Your eyes are in shadow. Add light in front of you.": face.eyes.mean() < _DIMMEST,
    }
    return next((advice for advice, faulty in faults.items() if faulty), "")


def preview(picture: Picture, in_place: bool) -> Picture:
    """A small mirrored RGB copy, with an oval for the face that is green when the player is in place."""
    width, height = _PREVIEW_WIDTH, min(_PREVIEW_WIDTH * len(picture) // picture.shape[1] + 1, 640) // 2 * 2
    small = cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)[:, ::-1, ::-1].copy()
    oval = ((width * _EYES[0], height * (_EYES[1] + 0.05)), (height * 0.5, height * 0.68), 0)
    inside = np.zeros((height, width), np.uint8)
    cv2.ellipse(inside, oval, 255, cv2.FILLED)
    small[inside == 0] //= 2
    cv2.ellipse(small, oval, _GREEN if in_place else _AMBER, 2, cv2.LINE_AA)
    return np.asarray(small, np.uint8)
