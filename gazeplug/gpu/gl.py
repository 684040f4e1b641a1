"""The OpenGL 3.3 calls that the hook makes.

It calls GL directly rather than through moderngl, which has no fences and no integer clears, and which
changes a host's state in ways that it does not undo.
"""

import ctypes
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from gazeplug.core.errors import ContextError
from gazeplug.gpu import native

ACTIVE_TEXTURE = 0x84E0
ALPHA_TEST = 0x0BC0
ARRAY_BUFFER, ARRAY_BUFFER_BINDING, ELEMENT_ARRAY_BUFFER = 0x8892, 0x8894, 0x8893
ATTACHMENT_ALPHA_SIZE, ATTACHMENT_COMPONENT_TYPE, ATTACHMENT_RED_SIZE = 0x8215, 0x8211, 0x8212
ATTACHMENT_COLOR_ENCODING = 0x8210
BACK, BACK_LEFT, FRONT, FRONT_LEFT, FRONT_AND_BACK = 0x0405, 0x0402, 0x0404, 0x0400, 0x0408
BLEND, BLEND_EQUATION_RGB, BLEND_EQUATION_ALPHA, FUNC_ADD = 0x0BE2, 0x8009, 0x883D, 0x8006
BLEND_SRC_RGB, BLEND_DST_RGB, BLEND_SRC_ALPHA, BLEND_DST_ALPHA = 0x80C9, 0x80C8, 0x80CB, 0x80CA
CLAMP_TO_EDGE = 0x812F
CLIP_DISTANCE0 = 0x3000
COLOR, DEPTH = 0x1800, 0x1801
COLOR_ATTACHMENT0, DEPTH_ATTACHMENT, COLOR_BUFFER_BIT = 0x8CE0, 0x8D00, 0x4000
COLOR_LOGIC_OP, COLOR_WRITEMASK = 0x0BF2, 0x0C23
LINK_STATUS = 0x8B82
CONTEXT_PROFILE_MASK, CONTEXT_COMPATIBILITY_PROFILE_BIT = 0x9126, 2
CULL_FACE = 0x0B44
CURRENT_PROGRAM = 0x8B8D
DEPTH_COMPONENT, DEPTH_COMPONENT32F = 0x1902, 0x8CAC
DEPTH_TEST, DEPTH_FUNC, DEPTH_WRITEMASK, LEQUAL, GEQUAL = 0x0B71, 0x0B74, 0x0B72, 0x0203, 0x0206
DRAW_BUFFER0, READ_BUFFER = 0x8825, 0x0C02
DRAW_FRAMEBUFFER, DRAW_FRAMEBUFFER_BINDING = 0x8CA9, 0x8CA6
FILL, POLYGON_MODE, POLYGON_SMOOTH, POLYGON_STIPPLE = 0x1B02, 0x0B40, 0x0B41, 0x0B42
FLOAT, INT, UNSIGNED_BYTE, UNSIGNED_INT = 0x1406, 0x1404, 0x1401, 0x1405
FRAGMENT_SHADER, VERTEX_SHADER = 0x8B30, 0x8B31
FRAMEBUFFER, FRAMEBUFFER_COMPLETE, FRAMEBUFFER_SRGB = 0x8D40, 0x8CD5, 0x8DB9
LINEAR, NEAREST = 0x2601, 0x2600
ONE, ONE_MINUS_SRC_ALPHA = 1, 0x0303
PACK_SWAP_BYTES, PACK_ROW_LENGTH, PACK_SKIP_ROWS, PACK_SKIP_PIXELS, PACK_ALIGNMENT = (
    0x0D00, 0x0D02, 0x0D03, 0x0D04, 0x0D05,
)  # fmt: skip
UNPACK_SWAP_BYTES, UNPACK_ROW_LENGTH, UNPACK_SKIP_ROWS, UNPACK_SKIP_PIXELS, UNPACK_ALIGNMENT = (
    0x0CF0, 0x0CF2, 0x0CF3, 0x0CF4, 0x0CF5,
)  # fmt: skip
PIXEL_PACK_BUFFER, PIXEL_PACK_BUFFER_BINDING = 0x88EB, 0x88ED
PIXEL_UNPACK_BUFFER, PIXEL_UNPACK_BUFFER_BINDING = 0x88EC, 0x88EF
PRIMITIVE_RESTART, RASTERIZER_DISCARD = 0x8F9D, 0x8C89
R32F, R32UI, RGBA32UI, R11F_G11F_B10F = 0x822E, 0x8236, 0x8D70, 0x8C3A
RGB8, RGBA8, RGB10_A2, RGB16F, RGBA16F, RGB32F, RGBA32F = (
    0x8051,
    0x8058,
    0x8059,
    0x881B,
    0x881A,
    0x8815,
    0x8814,
)
READ_FRAMEBUFFER, READ_FRAMEBUFFER_BINDING = 0x8CA8, 0x8CAA
RED, RED_INTEGER, RGB, RGBA, RGBA_INTEGER = 0x1903, 0x8D94, 0x1907, 0x1908, 0x8D99
VERSION = 0x1F02
SAMPLE_ALPHA_TO_COVERAGE, SAMPLE_BUFFERS, SAMPLER_BINDING = 0x809E, 0x80A8, 0x8919
SCISSOR_TEST, STENCIL_TEST = 0x0C11, 0x0B90
SRGB, SRGB8, SRGB_ALPHA, SRGB8_ALPHA8 = 0x8C40, 0x8C41, 0x8C42, 0x8C43
STATIC_DRAW, STREAM_READ = 0x88E4, 0x88E1
SYNC_FLUSH_COMMANDS_BIT, SYNC_GPU_COMMANDS_COMPLETE, TIMEOUT_EXPIRED = 1, 0x9117, 0x911B
TEXTURE0, TEXTURE_2D, TEXTURE_2D_MULTISAMPLE = 0x84C0, 0x0DE1, 0x9100
TEXTURE_BINDING_2D, TEXTURE_BINDING_2D_MULTISAMPLE = 0x8069, 0x9104
TEXTURE_MAG_FILTER, TEXTURE_MIN_FILTER, TEXTURE_WRAP_S, TEXTURE_WRAP_T = 0x2800, 0x2801, 0x2802, 0x2803
TEXTURE_WIDTH, TEXTURE_HEIGHT, TEXTURE_INTERNAL_FORMAT, TEXTURE_RED_TYPE = 0x1000, 0x1001, 0x1003, 0x8C10
TRIANGLES, TRIANGLE_STRIP = 4, 5
VERTEX_ARRAY_BINDING, VIEWPORT = 0x85B5, 0x0BA2

_TYPES = {
    "v": None,
    "b": ctypes.c_ubyte,
    "i": ctypes.c_int,
    "f": ctypes.c_float,
    "l": ctypes.c_uint64,
    "z": ctypes.c_ssize_t,
    "p": ctypes.c_void_p,
    "s": ctypes.c_char_p,
}
# Name, then the result's and the arguments' types. Enums and names are passed as int.
_FUNCTIONS = """
    ActiveTexture:vi AttachShader:vii BindBuffer:vii BindFramebuffer:vii BindSampler:vii BindTexture:vii
    BindVertexArray:vi BlendEquationSeparate:vii BlendFuncSeparate:viiii BlitFramebuffer:viiiiiiiiii
    BufferData:vizpi CheckFramebufferStatus:ii ClearBufferfv:viip ClearBufferuiv:viip ClientWaitSync:ipil
    ColorMaski:vibbbb CompileShader:vi CreateProgram:i CreateShader:ii DeleteBuffers:vip
    DeleteFramebuffers:vip DeleteProgram:vi DeleteSamplers:vip DeleteShader:vi DeleteSync:vp
    DeleteTextures:vip DeleteVertexArrays:vip DepthFunc:vi DepthMask:vb Disable:vi Disablei:vii
    DrawArrays:viii DrawBuffers:vip DrawElements:viiip Enable:vi EnableVertexAttribArray:vi Enablei:vii
    FenceSync:pii FramebufferTexture2D:viiiii GenBuffers:vip GenFramebuffers:vip GenSamplers:vip
    GenTextures:vip GenVertexArrays:vip GetBufferSubData:vizzp
    GetFramebufferAttachmentParameteriv:viiip GetIntegeri_v:viip GetIntegerv:vip GetProgramInfoLog:viipp
    GetProgramiv:viip GetShaderInfoLog:viipp GetString:si GetTexLevelParameteriv:viiip
    GetUniformLocation:iis IsEnabled:bi IsEnabledi:bii IsProgram:bi IsSync:bp IsTexture:bi LinkProgram:vi
    PixelStorei:vii PolygonMode:vii ReadBuffer:vi ReadPixels:viiiiiip SamplerParameteri:viii
    ShaderSource:viipp TexImage2D:viiiiiiiip TexParameteri:viii TexSubImage2D:viiiiiiiip Uniform1i:vii
    Uniform1uiv:viip Uniform4f:viffff Uniform4i:viiiii UniformMatrix4fv:viibp UseProgram:vi
    VertexAttribPointer:viiibip Viewport:viiii
"""


class Functions:
    """The current context's functions, named without their `gl`."""

    def __init__(self) -> None:
        context = native.current_context()
        if context is None:
            raise ContextError(
                "No OpenGL context is current on this thread. Make your window's context current, "
                "or use gp.headless_context()."
            )
        interface, self._context = context
        self._current_context = native.context_getter(interface)
        for entry in _FUNCTIONS.split():
            name, types = entry.split(":")
            # PYFUNCTYPE keeps the GIL. Giving it up a hundred times a frame would let any busy thread
            # stall the game for a switch interval each time.
            prototype = ctypes.PYFUNCTYPE(*(_TYPES[letter] for letter in types))  # type: ignore[arg-type]
            setattr(self, name, prototype(native.address(interface, "gl" + name)))
        version = (self.GetString(VERSION) or b"").decode()
        if not version[:1].isdigit() or version[:3] < "3.3":
            raise ContextError(
                f"The context is OpenGL {version}; gazeplug needs 3.3. Ask for a 3.3 core profile."
            )
        self.values = (ctypes.c_int * 4)()
        self.compatibility = bool(self.get(CONTEXT_PROFILE_MASK) & CONTEXT_COMPATIBILITY_PROFILE_BIT)

    if TYPE_CHECKING:  # at run time it would slow every lookup

        def __getattr__(self, name: str) -> Callable[..., Any]: ...

    def is_current(self) -> bool:
        return self._current_context() == self._context

    def get(self, name: int) -> int:
        """One integer of state. All of its values stay in `values` until the next query."""
        self.GetIntegerv(name, self.values)
        return int(self.values[0])

    def query(self, function: Callable[..., None], *arguments: int) -> int:
        """Call a function whose last argument receives one integer."""
        function(*arguments, self.values)
        return int(self.values[0])
