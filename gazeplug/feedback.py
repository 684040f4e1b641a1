"""The progress ring and the markers as pictures. Each is light with a dark rim, to show on any ground."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.errors import InputError
from gazeplug.core.focus import Focus
from gazeplug.gpu.canvas import Sprite

RING, MARKER = 0.9, 0.36
"""Their radii in degrees."""
_STEPS = 48  # of progress
_LIGHT, _AMBER, _DARK, _TRACK = (
    (255, 255, 255, 1),
    (255, 196, 40, 1),
    (10, 12, 18, 0.9),
    (120, 126, 138, 0.75),
)


def sprites(focus: Focus, px_per_degree: float, scale: tuple[float, float] = (1, 1)) -> list[Sprite]:
    """What to draw for `focus`, on something that has `scale` pixels for each of the frame's."""
    unit = min(max(px_per_degree * scale[1], 14), 160)
    shown = [(_marker(round(MARKER * unit)), each.point) for each in focus.markers]
    if centre := focus.ring:
        shown.append((_ring(round(RING * unit), round(focus.progress * _STEPS)), centre))
    return [Sprite(picture, (round(x * scale[0]), round(y * scale[1]))) for picture, (x, y) in shown]


def paint(image: NDArray[np.uint8], shown: list[Sprite]) -> None:
    """Blend sprites over an RGB or RGBA array."""
    for picture, (x, y), _ in shown:
        left, top = round(x - len(picture) / 2), round(y - len(picture) / 2)
        under = image[max(top, 0) : max(top + len(picture), 0), max(left, 0) : max(left + len(picture), 0)]
        over = picture[max(-top, 0) :, max(-left, 0) :][: under.shape[0], : under.shape[1]]
        alpha, solid = (
            over[..., 3:] / np.float32(255),
            np.dstack([over[..., :3], np.full_like(over[..., 0], 255)]),
        )
        under[:] = under + alpha * (solid[..., : under.shape[2]] - under.astype(np.float32)) + 0.5


def checked_image(image: object) -> NDArray[np.uint8]:
    if (
        isinstance(image, np.ndarray)
        and image.dtype == np.uint8
        and image.shape[2:] in ((3,), (4,))
        and image.flags.writeable
    ):
        return image
    raise InputError(f"image is {image!r:.60}; pass a writable uint8 array of shape (height, width, 3 or 4).")


@lru_cache(4)
def _marker(radius: int) -> NDArray[np.uint8]:
    distance = abs(_plane(radius))
    return _layered(
        (radius - distance, _DARK), (0.76 * radius - distance, _AMBER), (0.22 * radius - distance, _DARK)
    )


@lru_cache(2 * _STEPS)
def _ring(radius: int, step: int) -> NDArray[np.uint8]:
    plane, width = _plane(radius), max(0.14 * radius, 2.5)
    band = width - abs(abs(plane) - radius + width)
    ahead = (
        2 * math.pi * step / _STEPS - np.angle(1j * plane) % (2 * math.pi)
    ) * radius  # clockwise from the top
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
