"""Depth of field: a blurred small copy of the frame, mixed in by each pixel's distance from the focus."""

import moderngl

from demo_game.engine import Target, screen_pass
from demo_game.engine.camera import NEAR

_SIZE = (256, 144)  # of the small copy, so that the blur is the same angle at any frame size


class Lens:
    def __init__(self, ctx: moderngl.Context, target: Target) -> None:
        self._ctx, self._target = ctx, target
        self._shrink, self._blur, self._mix = (
            screen_pass(ctx, f"fps/lens_{name}") for name in ("shrink", "blur", "mix")
        )
        self._textures = [ctx.texture(_SIZE, 4) for _ in range(2)]
        self._framebuffers = [ctx.framebuffer([texture]) for texture in self._textures]
        for texture in self._textures:
            texture.repeat_x = texture.repeat_y = False
        self._shrink.program["depth"] = self._mix.program["blurred"] = 1
        self._shrink.program["near"] = NEAR
        self._shrink.program["offset"] = 0.25 / _SIZE[0], 0.25 / _SIZE[1]
        self._blur.program["offset"] = 0.5 / _SIZE[0], 0.5 / _SIZE[1]

    def draw(self, dioptres: float) -> None:
        """Show the frame, sharp at `1 / dioptres` metres."""
        target = self._target
        self._ctx.enable_only(moderngl.NOTHING)
        self._shrink.program["focus"] = dioptres
        target.colour.use(0)
        target.depth.use(1)
        self._framebuffers[0].use()
        self._shrink.render()
        self._textures[0].use(0)
        self._framebuffers[1].use()
        self._blur.render()
        self._textures[1].use(1)
        target.resolve(self._mix)
