"""Draws pictures over a plain background in the host's GL context, as calibration does."""

import math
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
    """An RGB or RGBA picture, top row first, centred on a point in pixels from the top left.

    With a `span`, the picture is turned and stretched so that its width lies along that vector.
    """

    picture: NDArray[np.uint8]
    centre: Point
    scale: float = 1.0
    span: Point | None = None

    def axes(self) -> tuple[complex, complex]:
        """The vectors from the picture's left to its right, and from its top to its bottom."""
        height, width = self.picture.shape[:2]
        across = complex(*self.span) if self.span else complex(width * self.scale)
        return across, 1j * across / abs(across) * height * self.scale

    def bounds(self) -> tuple[int, int, int, int]:
        """The left, top, right and bottom of the pixels that it may touch."""
        across, down = self.axes()
        half_x = (abs(across.real) + abs(down.real)) / 2
        half_y = (abs(across.imag) + abs(down.imag)) / 2
        x, y = self.centre
        return math.floor(x - half_x), math.floor(y - half_y), math.ceil(x + half_x), math.ceil(y + half_y)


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
        framebuffer = 0 if window else guard.framebuffer
        x, y, width, height = (0, 0, *window) if window else guard.viewport
        is_complete = window or gl.CheckFramebufferStatus(GL.DRAW_FRAMEBUFFER) == GL.FRAMEBUFFER_COMPLETE
        if not (width * height and is_complete):
            return
        shown = list(sprites((width, height)))

        # Many sprites share a picture. Uploading one may bind another framebuffer, so that comes first.
        pictures = {id(sprite.picture): sprite.picture for sprite in shown}
        textures = {
            key: device.upload(f"sprite {number}", picture, GL.RGBA8).textures[0]
            for number, (key, picture) in enumerate(pictures.items())
        }

        uniforms = device.use("sprite.frag", "sprite.vert").uniforms
        gl.BindFramebuffer(GL.DRAW_FRAMEBUFFER, framebuffer)
        gl.Viewport(x, y, width, height)
        gl.Uniform4f(uniforms["viewport"], x, y, width, height)
        gl.BindSampler(0, device.linear)
        gl.BindVertexArray(device.no_attributes)
        for sprite in shown:
            across, down = sprite.axes()
            centre_x, centre_y = sprite.centre
            gl.BindTexture(GL.TEXTURE_2D, textures[id(sprite.picture)])
            gl.Uniform4f(uniforms["axes"], across.real, -across.imag, down.real, -down.imag)
            gl.Uniform4f(uniforms["centre"], x + centre_x, y + height - centre_y, 0, 0)
            gl.DrawArrays(GL.TRIANGLE_STRIP, 0, 4)
