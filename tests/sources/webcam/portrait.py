"""A synthetic player: a portrait whose irises and head are moved by known amounts.

The portrait is the U.S. Navy's public-domain photograph of Grace Hopper, from matplotlib's sample data.
The player sits before a 24-inch monitor, whose camera is at the middle of its top edge.
"""

import math
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

MONITOR_MM = np.array([531.0, 299.0])
DISTANCE_MM = 600.0
RATE = 30

_IRISES = np.array([[222.3, 191.3], [305.5, 187.5]])
_MIDDLE = _IRISES.mean(0)
_PX_PER_MM = math.dist(*_IRISES) / 63
_FOCAL_PX = 700
# From the eyeball's centre to the iris, and from the plane of the eye's corners to the iris.
_EYEBALL_MM, _BULGE_MM = 11.0, 4.5


class Head(NamedTuple):
    """Degrees and millimetres, all as the camera sees them: x to the picture's right, y down."""

    yaw: float = 0.0
    pitch: float = 0.0
    roll: float = 0.0
    x: float = 0.0
    y: float = 0.0
    distance: float = DISTANCE_MM


AT_REST = Head()


def picture(target=(0.5, 0.5), head=AT_REST, *, blink=False, light=1.0, seed=0):
    """640×480 BGR, of the player looking at `target`, in fractions of the monitor."""
    roll, turned = math.radians(head.roll), np.radians([head.yaw, head.pitch])
    rolled = np.array([[math.cos(roll), -math.sin(roll)], [math.sin(roll), math.cos(roll)]])
    # The camera faces the player, so the monitor's right is the picture's left.
    eye = np.array([head.x, head.y, head.distance])
    to_target = np.array([*((np.array(target) - (0.5, 0)) * MONITOR_MM * (-1, 1)), 0]) - eye
    gaze = (np.arctan(to_target[:2] / head.distance) - np.arctan(-eye[:2] / head.distance)) @ rolled
    # The photograph has her look at the camera. Here that is the monitor's centre, to keep the iris in view.
    shift = _EYEBALL_MM * np.sin(gaze - (0, 0.24) - turned) + _BULGE_MM * np.sin(turned)
    portrait = _with_irises(shift * _PX_PER_MM, blink)

    scale = _FOCAL_PX / head.distance / _PX_PER_MM
    place = (320, 200) + eye[:2] * _FOCAL_PX / head.distance
    grid = np.stack(np.meshgrid(np.arange(0, 640, 4) + 1.5, np.arange(0, 480, 4) + 1.5), -1)
    flat = found = (grid - place) @ rolled / scale
    for _ in range(3):
        found = (flat - _depth(found)[..., None] * np.sin(turned)) / np.cos(turned)
    sources = cv2.resize((found + _MIDDLE).astype(np.float32), (640, 480))
    frame = cv2.remap(portrait, sources, None, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return cv2.addWeighted(frame, light, _noise()[seed % 97 :][:480], 1, -16)


def empty_room():
    return cv2.add(np.full((480, 640, 3), 90, np.uint8), _noise()[:480])


def write_video(path, pictures):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), RATE, (640, 480))
    for each in pictures:
        writer.write(each)
    writer.release()
    return path


def degrees(error):
    """An error in fractions of the monitor, as degrees at its centre."""
    return np.degrees(np.asarray(error) * MONITOR_MM / DISTANCE_MM)


def _depth(points):
    """Pixels towards the camera from the eyes' plane: a round head with a nose."""
    x, y = points[..., 0], points[..., 1]
    head = np.exp(-(((x / 100) ** 2 + ((y - 25) / 170) ** 2) ** 1.5))
    return 125 * head - 115 + 28 * np.exp(-((x / 20) ** 2) - ((y - 38) / 30) ** 2)


def _with_irises(shift, blink):
    portrait = _photograph().copy()
    for centre in _IRISES:
        left, top = (centre - (24, 16)).astype(int)
        patch = portrait[top : top + 32, left : left + 48]
        x, y = np.meshgrid(np.arange(48) + left - centre[0], np.arange(32) + top - centre[1])
        almond = 6.5 * (1 - (x / 16) ** 2)
        if blink:
            lashes = np.exp(-(((y - 0.6 * almond) / 1.2) ** 2)) * (abs(x) < 16)
            _paint(patch, (105, 130, 200), (almond + 4 - abs(y + 1)) / 2)
            _paint(patch, (30, 30, 50), lashes)
            continue
        inside = cv2.warpAffine(patch, np.column_stack([np.eye(2), shift]), (48, 32), flags=cv2.INTER_CUBIC)
        _paint(inside, (150, 160, 195), np.hypot(x - shift[0], y - shift[1]) - 6.5)
        _paint(patch, inside, almond - abs(y) + 0.5)
    return portrait


def _paint(patch, colour, cover):
    patch[:] = patch + (np.asarray(colour, float) - patch) * cover.clip(0, 1)[..., None]


@cache
def _photograph():
    from matplotlib.cbook import get_sample_data

    return cv2.imread(str(get_sample_data("grace_hopper.jpg", asfileobj=False)))


@cache
def _noise():
    return np.random.default_rng(0).normal(16.5, 3, (480 + 97, 640, 3)).clip(0, 32).astype(np.uint8)
