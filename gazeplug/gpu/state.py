"""Query, set, draw, restore: the host never notices."""

from collections.abc import Callable
from typing import Any, Self

from gazeplug.gpu import gl as GL

_SWITCHES = (
    GL.SCISSOR_TEST,
    GL.CULL_FACE,
    GL.RASTERIZER_DISCARD,
    GL.FRAMEBUFFER_SRGB,
    GL.COLOR_LOGIC_OP,
    GL.POLYGON_SMOOTH,
    *range(GL.CLIP_DISTANCE0, GL.CLIP_DISTANCE0 + 8),
)
_COMPATIBILITY_SWITCHES = (GL.ALPHA_TEST, GL.POLYGON_STIPPLE)
_PACKING = (GL.PACK_SWAP_BYTES, GL.PACK_ROW_LENGTH, GL.PACK_SKIP_ROWS, GL.PACK_SKIP_PIXELS)
_UNPACKING = (GL.UNPACK_SWAP_BYTES, GL.UNPACK_ROW_LENGTH, GL.UNPACK_SKIP_ROWS, GL.UNPACK_SKIP_PIXELS)


class Guard:
    """Within a `with` block, each method notes the host's state and sets ours. Leaving puts it all back."""

    def __init__(self, gl: GL.Functions) -> None:
        self._gl = gl
        self._undo: list[tuple[Callable[..., None], tuple[Any, ...]]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for function, arguments in reversed(self._undo):
            function(*arguments)

    def later(self, function: Callable[..., None], *arguments: Any) -> None:
        """Call `function` on leaving, before whatever was noted earlier."""
        self._undo.append((function, arguments))

    def drawing(self) -> None:
        """Keep the program, vertex array, framebuffers and viewport; switch off what alters a draw."""
        gl, later = self._gl, self.later
        self.framebuffer = gl.get(GL.DRAW_FRAMEBUFFER_BINDING)
        later(gl.BindFramebuffer, GL.DRAW_FRAMEBUFFER, self.framebuffer)
        later(gl.BindFramebuffer, GL.READ_FRAMEBUFFER, gl.get(GL.READ_FRAMEBUFFER_BINDING))
        later(self._use_program, gl.get(GL.CURRENT_PROGRAM))
        later(gl.BindVertexArray, gl.get(GL.VERTEX_ARRAY_BINDING))
        gl.get(GL.VIEWPORT)
        self.viewport: tuple[int, ...] = tuple(gl.values)
        later(gl.Viewport, *self.viewport)
        self.disable(*_SWITCHES, *(_COMPATIBILITY_SWITCHES if gl.compatibility else ()))
        gl.values[1] = 0  # a core profile may give one mode only, where others give front and back
        front, back = gl.get(GL.POLYGON_MODE), gl.values[1]
        if front != GL.FILL or back not in (0, GL.FILL):
            if back not in (0, front):
                later(gl.PolygonMode, GL.BACK, back)
            later(gl.PolygonMode, GL.FRONT_AND_BACK, front)
            gl.PolygonMode(GL.FRONT_AND_BACK, GL.FILL)

    def disable(self, *switches: int) -> None:
        gl = self._gl
        for switch in filter(gl.IsEnabled, switches):
            self.later(gl.Enable, switch)
            gl.Disable(switch)

    def output(self, index: int, *, write: bool = True, blend: bool = False) -> None:
        """Set the colour mask and blending of one draw buffer."""
        gl = self._gl
        if gl.IsEnabledi(GL.BLEND, index) != blend:
            self.later(gl.Disablei if blend else gl.Enablei, GL.BLEND, index)
            (gl.Enablei if blend else gl.Disablei)(GL.BLEND, index)
        gl.GetIntegeri_v(GL.COLOR_WRITEMASK, index, gl.values)
        if (mask := gl.values[:]) != [write] * 4:
            self.later(gl.ColorMaski, index, *mask)
            gl.ColorMaski(index, write, write, write, write)

    def compositing(self) -> None:
        """Get ready to upload pictures and blend them, premultiplied, over the first output alone."""
        gl = self._gl
        self.drawing()
        self.textures()
        self.uploading()
        self.disable(GL.DEPTH_TEST, GL.STENCIL_TEST, GL.SAMPLE_ALPHA_TO_COVERAGE)
        self.output(0, blend=True)
        for index in range(1, 8):  # one of them may be the item buffer
            self.output(index, write=False)
        factors = (GL.BLEND_SRC_RGB, GL.BLEND_DST_RGB, GL.BLEND_SRC_ALPHA, GL.BLEND_DST_ALPHA)
        self.later(gl.BlendFuncSeparate, *map(gl.get, factors))
        self.later(gl.BlendEquationSeparate, gl.get(GL.BLEND_EQUATION_RGB), gl.get(GL.BLEND_EQUATION_ALPHA))
        gl.BlendFuncSeparate(GL.ONE, GL.ONE_MINUS_SRC_ALPHA, GL.ONE, GL.ONE_MINUS_SRC_ALPHA)
        gl.BlendEquationSeparate(GL.FUNC_ADD, GL.FUNC_ADD)

    def textures(self, units: int = 2) -> None:
        """Keep the textures and samplers of the first `units` texture units. Unit 0 is left active."""
        gl, later = self._gl, self.later
        later(gl.ActiveTexture, gl.get(GL.ACTIVE_TEXTURE))
        for unit in reversed(range(units)):
            gl.ActiveTexture(GL.TEXTURE0 + unit)
            later(gl.BindSampler, unit, gl.get(GL.SAMPLER_BINDING))
            later(gl.BindTexture, GL.TEXTURE_2D, gl.get(GL.TEXTURE_BINDING_2D))
            if unit == 0:
                multisample = gl.get(GL.TEXTURE_BINDING_2D_MULTISAMPLE)
                later(gl.BindTexture, GL.TEXTURE_2D_MULTISAMPLE, multisample)
            later(gl.ActiveTexture, GL.TEXTURE0 + unit)
        self.buffer(GL.PIXEL_UNPACK_BUFFER, GL.PIXEL_UNPACK_BUFFER_BINDING)

    def buffer(self, target: int, binding: int) -> None:
        """Keep a buffer binding, and unbind it."""
        self.later(self._gl.BindBuffer, target, self._gl.get(binding))
        self._gl.BindBuffer(target, 0)

    def reading(self) -> None:
        """Make read-backs tightly packed."""
        self.buffer(GL.PIXEL_PACK_BUFFER, GL.PIXEL_PACK_BUFFER_BINDING)
        self._tight(_PACKING, GL.PACK_ALIGNMENT)

    def uploading(self) -> None:
        """Make uploads tightly packed."""
        self._tight(_UNPACKING, GL.UNPACK_ALIGNMENT)

    def _use_program(self, name: int) -> None:
        # A program that the host deleted while it was current is gone once ours has been used.
        self._gl.UseProgram(name if self._gl.IsProgram(name) else 0)

    def _tight(self, zeros: tuple[int, ...], alignment: int) -> None:
        gl = self._gl
        for name in (*zeros, alignment):
            if (value := gl.get(name)) != (wanted := int(name == alignment)):
                self.later(gl.PixelStorei, name, value)
                gl.PixelStorei(name, wanted)
