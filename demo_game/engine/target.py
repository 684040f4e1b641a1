"""The render target: colour, ids and depth."""

from pathlib import Path
from typing import Any

import moderngl
from PIL import Image

import gazeplug as gp
from demo_game.engine.programs import screen_pass


class Target:
    """Three textures, and a framebuffer for each way of drawing to them. All are replaced on a resize.

    Attributes:
        scene: writes colour, ids (output 1) and depth.
        paint: writes colour only, and can test depth. For glows, tints and anything without an id.
        mark: writes ids only, and can test depth.
        output: where the frame now is: `paint` or, after `resolve`, the window.
    """

    def __init__(
        self, ctx: moderngl.Context, size: tuple[int, int], window: moderngl.Framebuffer | None = None
    ) -> None:
        self._ctx, self._window = ctx, window
        self._copy = screen_pass(ctx, "engine/copy")
        self._nearest = ctx.sampler(repeat_x=False, repeat_y=False, filter=(moderngl.NEAREST,) * 2)
        self._allocate(size)

    @property
    def aspect(self) -> float:
        return self.size[0] / self.size[1]

    def resize(self, size: tuple[int, int]) -> None:
        if size != self.size and min(size) > 0:  # a minimised window has no size
            for part in self._parts:
                part.release()
            self._allocate(size)

    def begin(self, background: tuple[float, float, float] | None = (0.0, 0.0, 0.0)) -> None:
        """Clear all three, bind `scene`, and leave on only the depth test and back-face culling.

        A scene that covers every pixel needs no `background`, and only the depth is cleared.
        """
        self.output = self.paint
        red, green, blue = background or (0, 0, 0)
        (self._plain if background else self._depth_only).clear(red, green, blue, 1.0)
        self.scene.use()
        if background:
            gp.clear_ids(self._ctx, location=1)
        self._ctx.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)

    def id_at(self, x: float, y: float) -> int:
        """The id at a point in frame pixels; 0 outside the frame. This waits for the GPU."""
        width, height = self.size
        if not (0 <= x < width and 0 <= y < height):
            return 0
        pixel = self.scene.read((int(x), height - 1 - int(y), 1, 1), components=1, attachment=1, dtype="u4")
        return memoryview(pixel).cast("I")[0]

    def resolve(self, effect: moderngl.VertexArray | None = None) -> None:
        """Copy the colour to the window, once a frame. An `effect` makes that copy, and so costs no pass."""
        if self.output is self.paint:
            self.output = self._final
            self.output.use()
            self._ctx.enable_only(moderngl.NOTHING)
            self.colour.use(0)
            self._nearest.use(0)
            (effect or self._copy).render()
            self._nearest.clear(0)

    def picture(self) -> Image.Image:
        return Image.frombytes("RGB", self.size, self.output.read((0, 0, *self.size)), "raw", "RGB", 0, -1)

    def _allocate(self, size: tuple[int, int]) -> None:
        ctx, self.size = self._ctx, size
        self.colour = ctx.texture(size, 4)
        self.ids = ctx.texture(size, 1, dtype="u4")
        self.depth = ctx.depth_texture(size)
        self.depth.compare_func = ""  # shaders read its values
        self.depth.filter = moderngl.NEAREST, moderngl.NEAREST
        self.scene = ctx.framebuffer([self.colour, self.ids], self.depth)
        self._plain = ctx.framebuffer([self.colour], self.depth)  # clearing an integer texture is undefined
        self._depth_only = ctx.framebuffer(depth_attachment=self.depth)
        self.paint = ctx.framebuffer([self.colour], self.depth)
        self.mark = ctx.framebuffer([self.colour, self.ids], self.depth)
        self.mark.color_mask = ((False,) * 4, (True,) * 4)  # type: ignore[assignment]
        self.paint.depth_mask = self.mark.depth_mask = False
        self.output = self.paint
        self._parts: list[Any] = [self.scene, self.paint, self.mark, self._plain, self._depth_only]
        self._parts += [self.colour, self.ids, self.depth]
        self._final = self._window or ctx.simple_framebuffer(size)
        if self._window:  # moderngl's screen keeps the size that it was made with
            self._window.viewport = self._window.scissor = (0, 0, *size)
        else:
            self._parts += [self._final, *self._final.color_attachments, self._final.depth_attachment]


def save_picture(picture: Image.Image, path: Path) -> None:
    try:
        picture.save(path)
    except (OSError, ValueError) as error:
        raise gp.FileError(
            f"{path} cannot be saved ({error}). Name a .png in a folder that exists."
        ) from error
