"""Text and flat shapes, for HUDs and menus."""

from collections.abc import Sequence
from functools import lru_cache
from struct import Struct
from typing import Literal

import moderngl
import numpy as np

from demo_game.engine import font
from demo_game.engine.input import Point
from demo_game.engine.programs import load_program
from demo_game.engine.target import Target

Colour = Sequence[float]
Box = tuple[float, float, float, float]
WHITE = (1.0, 1.0, 1.0)
_GLYPH, _RECT, _RING, _LINE = range(4)
# Each quad: its rectangle, four numbers that depend on its kind, its colour, and its kind.
_QUAD = ("4f 4f 4f 1f/i", "in_rect", "in_shape", "in_colour", "in_kind")
_PACKED = Struct("13f")


class Canvas:
    """Draws over the target in units that make it 720 high at any size, from the top left.

    Colours are RGB or RGBA from 0 to 1. A shape with an `id` writes it to the item buffer however faint it
    is, so that a faded HUD can still be looked at. Shapes wait for `flush`, which the loop calls.
    """

    height = 720.0

    def __init__(self, ctx: moderngl.Context, target: Target) -> None:
        self._ctx, self._target = ctx, target
        self._buffer = ctx.buffer(reserve=4096, dynamic=True)
        # Two programs, because a software rasteriser would fetch a texel for each pixel of a shape.
        self._shapes, self._text = (
            ctx.vertex_array(load_program(ctx, name, "engine/canvas"), [(self._buffer, *_QUAD)])
            for name in ("engine/shape", "engine/glyph")
        )
        image, _ = font.atlas()
        self._atlas = ctx.texture(image.size, 1, image.tobytes())
        self._atlas.build_mipmaps(max_level=3)
        self._quads = bytearray()
        self._array, self._id = self._shapes, 0

    @property
    def width(self) -> float:
        return self.height * self._target.aspect

    @property
    def scale(self) -> float:
        """Frame pixels in one unit."""
        return self._target.size[1] / self.height

    def from_frame(self, point: Sequence[float]) -> Point:
        """A point in frame pixels, such as `focus.point`, in the canvas's units."""
        return point[0] / self.scale, point[1] / self.scale

    def rect(
        self, x: float, y: float, width: float, height: float, colour: Colour, radius: float = 0, id: int = 0
    ) -> None:
        self._add((x, y, width, height, radius), colour, _RECT, id)

    def line(self, start: Point, end: Point, width: float, colour: Colour) -> None:
        self._add((*start, *end, width / 2), colour, _LINE, 0)

    def ring(
        self, x: float, y: float, radius: float, width: float, colour: Colour, part: float = 1.0, id: int = 0
    ) -> None:
        """A ring, or the `part` of one clockwise from the top. It is a disc if `width` is its radius."""
        self._add((x - radius, y - radius, 2 * radius, 2 * radius, width), colour, _RING, id, part)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float = 20,
        colour: Colour = WHITE,
        align: Literal["left", "centre", "right"] = "left",
    ) -> float:
        """Draw one line whose middle is at `y`, and return its width. For an id, put a `rect` behind it."""
        width = font.set_line(text).width * size
        left = x - width * {"left": 0, "centre": 0.5, "right": 1}[align]
        self._queue(_glyphs(text, left, y, size, (*colour, 1.0)[:4]), self._text, 0)
        return width

    def flush(self) -> None:
        """Draw the waiting shapes. This leaves blending on and the depth test off."""
        if not self._quads:
            return
        quads, self._quads = self._quads, bytearray()
        self._buffer.orphan(len(quads))
        self._buffer.write(quads)
        (self._target.scene if self._id else self._target.output).use()
        self._ctx.enable_only(moderngl.BLEND)
        self._ctx.blend_func = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA
        self._array.program["canvas"] = self.width, self.height, self.scale
        self._shapes.program["id"] = self._id
        self._atlas.use(0)
        self._array.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=len(quads) // _PACKED.size)

    def _add(self, shape: Sequence[float], colour: Colour, kind: int, id: int, part: float = 0.0) -> None:
        self._queue(_PACKED.pack(*shape, part, 0, 0, *(*colour, 1.0)[:4], kind), self._shapes, id)

    def _queue(self, quads: bytes, array: moderngl.VertexArray, id: int) -> None:
        if array is not self._array or id != self._id:
            self.flush()
            self._array, self._id = array, id
        self._quads += quads


@lru_cache(256)
def _glyphs(text: str, left: float, y: float, size: float, colour: tuple[float, ...]) -> bytes:
    glyphs = font.set_line(text).glyphs
    quads = np.empty((len(glyphs), 13), np.float32)
    quads[:, :8], quads[:, 8:] = glyphs, (*colour, _GLYPH)
    quads[:, :4] *= size
    quads[:, :2] += left, y
    return quads.tobytes()
