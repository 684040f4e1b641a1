"""The progress ring and the markers as pictures. Each is light with a dark rim, to show on any ground."""

import itertools
import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.focus import Focus
from gazeplug.gpu.canvas import Colour, Sprite

RING, MARKER, LINE = 0.9, 0.36, 0.07
"""In degrees: the radii of the ring and of a marker's dot, and the width of its line and outline."""
_STEPS = 48  # of progress
_LIGHT, _DARK, _TRACK = (255, 255, 255, 1), (10, 12, 18, 0.9), (120, 126, 138, 0.75)


def sprites(focus: Focus, px_per_degree: float, scale: tuple[float, float] = (1, 1)) -> list[Sprite]:
    """What to draw for `focus`, on something that has `scale` pixels for each of the frame's."""
    unit = min(max(px_per_degree * scale[1], 14), 160)

    def pixel(x: float, y: float) -> complex:
        return complex(round(x * scale[0]), round(y * scale[1]))

    lines, dots = [], []
    for marker in focus.markers:
        stroke = _stroke(max(round(LINE * unit), 2), marker.colour)
        dot = pixel(*marker.point)
        x, y, width, height = marker.box
        lines += _outline(stroke, pixel(x, y), pixel(x + width, y + height))
        if marker.line_start:
            lines += _line(stroke, pixel(*marker.line_start), dot)
        dots.append(Sprite(_dot(round(MARKER * unit), marker.colour), (dot.real, dot.imag)))
    if focus.ring:
        centre = pixel(*focus.ring)
        ring = _ring(round(RING * unit), round(focus.progress * _STEPS))
        dots.append(Sprite(ring, (centre.real, centre.imag)))
    return lines + dots


def _outline(stroke: NDArray[np.uint8], low: complex, high: complex) -> list[Sprite]:
    """Just inside the box, so that those of neighbours do not cover each other."""
    inset = len(stroke) / 2 * (1 + 1j)
    low, high = low + inset, high - inset
    corners = low, complex(high.real, low.imag), high, complex(low.real, high.imag), low
    return [side for start, end in itertools.pairwise(corners) for side in _line(stroke, start, end)]


def _line(stroke: NDArray[np.uint8], start: complex, end: complex) -> list[Sprite]:
    middle, span = (start + end) / 2, end - start
    return [Sprite(stroke, (middle.real, middle.imag), span=(span.real, span.imag))] if span else []


@lru_cache(24)
def _dot(radius: int, colour: Colour) -> NDArray[np.uint8]:
    distance = abs(_plane(radius))
    return _layered(
        (radius - distance, _DARK),
        (0.76 * radius - distance, (*colour, 1)),
        (0.22 * radius - distance, _DARK),
    )


@lru_cache(24)
def _stroke(width: int, colour: Colour) -> NDArray[np.uint8]:
    """A line's cross-section, with a dark pixel on each side."""
    rim = (*_DARK[:3], 255)
    return np.array([[rim], *[[(*colour, 255)]] * width, [rim]], np.uint8)


@lru_cache(2 * _STEPS)
def _ring(radius: int, step: int) -> NDArray[np.uint8]:
    plane = _plane(radius)
    width = max(0.14 * radius, 2.5)
    band = width - abs(abs(plane) - radius + width)
    angle = np.angle(1j * plane) % math.tau  # clockwise from the top
    ahead = (math.tau * step / _STEPS - angle) * radius
    return _layered(
        (band, _DARK), (band - 0.4 * width, _TRACK), (np.minimum(band - 0.4 * width, ahead), _LIGHT)
    )


def _plane(radius: int) -> np.ndarray:
    steps = np.arange(-radius - 0.5, radius + 1)
    return steps + 1j * steps[:, None]


def _layered(*layers: tuple[np.ndarray, tuple[float, ...]]) -> NDArray[np.uint8]:
    """Each layer is the distance inside its shape, in pixels, and its colour. The first holds the others."""
    (inside, (*colour, opacity)), *rest = layers
    picture = np.empty((*inside.shape, 4))
    picture[..., :3], picture[..., 3] = colour, 255 * opacity * np.clip(inside + 0.5, 0, 1)
    for inside, (*colour, opacity) in rest:
        picture += ((*colour, 255) - picture) * (opacity * np.clip(inside + 0.5, 0, 1))[..., None]
    return (picture + 0.5).astype(np.uint8)
