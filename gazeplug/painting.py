"""Blends sprites over an array, for a game that has no OpenGL. Each pixel takes its nearest texel."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.errors import InputError
from gazeplug.gpu.canvas import Sprite

Pixels = NDArray[np.uint8]


def checked_image(image: object) -> Pixels:
    if (
        isinstance(image, np.ndarray)
        and image.dtype == np.uint8
        and image.shape[2:] in ((3,), (4,))
        and image.flags.writeable
    ):
        return image
    raise InputError(f"image is {image!r:.60}; pass a writable uint8 array of shape (height, width, 3 or 4).")


def paint(image: Pixels, sprites: Iterable[Sprite]) -> None:
    """`image` is RGB or RGBA, and the sprites are RGBA."""
    for sprite in sprites:
        across, down = sprite.axes()
        if across.imag == 0:
            picture = sprite.picture if across.real > 0 else sprite.picture[::-1, ::-1]
            _paint_upright(image, picture, sprite.centre, (abs(across), abs(down)))
        elif across.real == 0:
            picture = sprite.picture[::-1] if across.imag > 0 else sprite.picture[:, ::-1]
            _paint_upright(image, picture.swapaxes(0, 1), sprite.centre, (abs(down), abs(across)))
        else:
            _paint_slanted(image, sprite)


def _paint_upright(
    image: Pixels, picture: Pixels, centre: tuple[float, float], size: tuple[float, float]
) -> None:
    box = []
    for axis, middle, length in zip((1, 0), centre, size, strict=True):
        start = middle - length / 2
        pixels = range(
            max(math.ceil(start - 0.5), 0), min(math.ceil(start + length - 0.5), image.shape[axis])
        )
        if not pixels:
            return
        texels = picture.shape[axis]
        if texels > 1:  # a single one is broadcast
            nearest = (np.arange(pixels.start, pixels.stop) + (0.5 - start)) * (texels / length)
            picture = picture.take(nearest.astype(np.intp), axis, mode="clip")
        box.append(slice(pixels.start, pixels.stop))
    columns, rows = box
    image[rows, columns] = _blended(image[rows, columns], picture)


def _paint_slanted(image: Pixels, sprite: Sprite) -> None:
    """A slanted line fills little of its bounding box, so only the pixels along it are tried."""
    across, down = sprite.axes()
    centre = complex(*sprite.centre)
    longer = max(abs(across.real), abs(across.imag))
    reach = math.ceil(abs(down) * abs(across) / longer / 2) + 1
    steps = math.ceil(longer / 2) + reach
    sideways = 1j if longer == abs(across.real) else 1
    along = centre + np.arange(-steps, steps + 1) * (across / longer)
    points = (along[:, None] + np.arange(-reach, reach + 1) * sideways).ravel()
    xs, ys = np.floor(points.real), np.floor(points.imag)

    # Each pixel's place in the picture, from -0.5 to 0.5 on each axis.
    offsets = xs + 1j * ys + (0.5 + 0.5j - centre)
    u, v = (offsets / across).real, (offsets / down).real
    is_covered = np.maximum(abs(u), abs(v)) < 0.499999
    is_in_image = (xs >= 0) & (xs < image.shape[1]) & (ys >= 0) & (ys < image.shape[0])
    kept = (is_covered & is_in_image).nonzero()[0]

    height, width = sprite.picture.shape[:2]
    texels = ((v[kept] + 0.5) * height).astype(np.intp), ((u[kept] + 0.5) * width).astype(np.intp)
    pixels = ys[kept].astype(np.intp), xs[kept].astype(np.intp)
    image[pixels] = _blended(image[pixels], sprite.picture[texels])


def _blended(under: Pixels, over: Pixels) -> Pixels:
    channels = under.shape[-1]
    opacity = over[..., 3:]
    if opacity.min(initial=255) == 255:
        return over[..., :channels]
    colour = over[..., :channels].astype(np.float32)
    colour[..., 3:] = 255
    return (under + opacity * np.float32(1 / 255) * (colour - under) + 0.5).astype(np.uint8)
