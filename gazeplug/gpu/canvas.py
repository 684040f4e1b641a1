"""Draws pictures over a plain background in the host's GL context, as calibration does."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.samples import Point
from gazeplug.gpu import gl as GL
from gazeplug.gpu.device import Device
from gazeplug.gpu.state import Guard

Colour = tuple[int, int, int]


class Sprite(NamedTuple):
    """An RGB or RGBA picture, top row first, centred on a point in pixels from the top left."""

    picture: NDArray[np.uint8]
    centre: Point
    scale: float = 1.0


Sprites = Callable[[tuple[int, int]], Iterable[Sprite]]
"""Gives the sprites for a frame of some size, from back to front."""


class Canvas(Protocol):
    """Something to draw on."""

    def draw(self, background: Colour, sprites: Sprites) -> None: ...

    def close(self) -> None: ...


class GLCanvas:
    """Draws in the context that is current at the first `draw`, and leaves its state as it was.

    Args:
        window_size: if given, it draws on the whole window, whose size this returns. Otherwise it draws on
            the viewport of the bound framebuffer.
    """

    def __init__(self, window_size: Callable[[], tuple[int, int]] | None = None) -> None:
        self._window_size = window_size
        self._device: Device | None = None

    def draw(self, background: Colour, sprites: Sprites) -> None:
        device = self._device = self._device or Device()
        device.check()

        def filled(size: tuple[int, int]) -> list[Sprite]:
            fill = Sprite(np.array([[background]], np.uint8), (size[0] / 2, size[1] / 2), 2 * max(size))
            return [fill, *sprites(size)]

        draw_sprites(device, filled, self._window_size() if self._window_size else None)

    def close(self) -> None:
        if self._device:
            self._device.close()
        self._device = None


def draw_sprites(device: Device, sprites: Sprites, window: tuple[int, int] | None = None) -> None:
    """Blend over the viewport of the bound framebuffer or, given its size, over the whole `window`."""
    gl = device.gl
    with Guard(gl) as guard:
        guard.compositing()
        framebuffer, (x, y, width, height) = (
            (0, (0, 0, *window)) if window else (guard.framebuffer, guard.viewport)
        )
        if not width * height or (
            not window and gl.CheckFramebufferStatus(GL.DRAW_FRAMEBUFFER) != GL.FRAMEBUFFER_COMPLETE
        ):
            return
        box = device.use("sprite.frag").uniforms["box"]
        for number, (picture, centre, scale) in enumerate(sprites((width, height))):
            across, down = picture.shape[1] * scale, picture.shape[0] * scale
            left, top = x + centre[0] - across / 2, y + height - centre[1] + down / 2
            low = max(int(left), x), max(int(top - down), y)
            high = min(int(left + across) + 1, x + width), min(int(top) + 1, y + height)
            if low[0] < high[0] and low[1] < high[1]:
                device.bind(
                    0, device.upload(f"sprite {number}", picture, GL.RGBA8).textures[0], device.linear
                )
                gl.Uniform4f(box, left, top, across, down)
                gl.BindFramebuffer(GL.DRAW_FRAMEBUFFER, framebuffer)
                gl.Viewport(*low, high[0] - low[0], high[1] - low[1])
                device.cover(None)
