"""Draws sprites on a window that has no OpenGL."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gazeplug import painting
from gazeplug.gpu.canvas import Sprite

_LARGE = 4000  # pixels, above which Pillow blends an upright sprite faster than `painting.paint`


def paint(surface: NDArray[np.uint8], sprites: Iterable[Sprite]) -> None:
    """Blend sprites over an RGB array."""
    for sprite in sprites:
        across, down = sprite.axes()
        if across.imag == 0 and across.real * down.imag > _LARGE and across.real > 0:
            _paint_upright(surface, sprite)
        else:
            painting.paint(surface, [sprite])


def _paint_upright(surface: NDArray[np.uint8], sprite: Sprite) -> None:
    left, top, right, bottom = sprite.bounds()
    under = surface[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]
    if under.size:
        over = Image.fromarray(sprite.picture).resize((right - left, bottom - top), Image.Resampling.BILINEAR)
        blended = Image.fromarray(under)
        blended.paste(over, (min(left, 0), min(top, 0)), over)
        under[:] = np.asarray(blended)
