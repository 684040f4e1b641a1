"""Brings a frame of any kind to a texture that a shader can read."""

from typing import NamedTuple

import numpy as np

from gazeplug.core.errors import InputError
from gazeplug.gpu import gl as GL
from gazeplug.gpu.device import Device, Target
from gazeplug.gpu.inputs import SRGB_FORMATS, Texture
from gazeplug.gpu.readback import Part
from gazeplug.gpu.state import Guard

_PICTURE_SIDE = 320


class Framebuffer(NamedTuple):
    """Part of a framebuffer: x, y, width and height from the bottom left."""

    name: int
    viewport: tuple[int, ...]

    @property
    def size(self) -> tuple[int, int]:
        return self.viewport[2], self.viewport[3]

    @property
    def is_window(self) -> bool:
        return self.name == 0


class Readable(NamedTuple):
    """A single-sampled texture with the bottom row first. `linear` if reading it gives linear light."""

    texture: int
    size: tuple[int, int]
    linear: bool


Frame = Texture | np.ndarray | Framebuffer


def bound_framebuffer(gl: GL.Functions) -> Framebuffer | None:
    """The viewport of the framebuffer that is bound for drawing, if that is complete and has colour."""
    complete = gl.CheckFramebufferStatus(GL.DRAW_FRAMEBUFFER) == GL.FRAMEBUFFER_COMPLETE
    if not complete or not gl.get(GL.DRAW_BUFFER0):
        return None
    name = gl.get(GL.DRAW_FRAMEBUFFER_BINDING)
    gl.get(GL.VIEWPORT)
    return Framebuffer(name, tuple(gl.values))


def draw_picture(device: Device, guard: Guard, frame: Frame, size: tuple[int, int]) -> Part:
    """Draw a small RGBA copy of a frame of `size`, for a recording."""
    width, height = (max(round(side * min(_PICTURE_SIDE / max(size), 1)), 1) for side in size)
    target = device.target("picture", (width, height), GL.RGBA8)
    shrink(device, guard, frame, "picture.frag", target)
    return Part(target, np.empty((height, width, 4), np.uint8))


def shrink(device: Device, guard: Guard, frame: Frame, shader: str, target: Target) -> None:
    """Fill `target` with a shader that reads the frame through frame.glsl."""
    taps = (2 * target.size[0], 2 * target.size[1])
    source = _readable(device, guard, frame, taps, f"taps of {shader}")
    program = device.use(shader, LINEAR=int(source.linear))
    width, height = source.size
    device.gl.Uniform4f(program.uniforms["taps"], width / taps[0], height / taps[1], width, height)
    device.bind(0, source.texture, device.nearest)
    device.cover(target)


def _readable(device: Device, guard: Guard, frame: Frame, taps: tuple[int, int], role: str) -> Readable:
    gl = device.gl
    if isinstance(frame, np.ndarray):
        guard.uploading()
        return Readable(device.upload(role, _picked(frame, taps), GL.RGBA8).textures[0], taps, False)
    if isinstance(frame, Framebuffer):
        return _copied(device, frame, taps, role)
    if frame.target == GL.TEXTURE_2D:
        return Readable(frame.name, frame.size, frame.kind == GL.FLOAT or frame.internal in SRGB_FORMATS)
    holder = device.make("Framebuffers")
    guard.later(device.delete, "Framebuffers", holder)  # or it would keep the host's texture alive
    gl.BindFramebuffer(GL.FRAMEBUFFER, holder)
    gl.FramebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, frame.target, frame.name, 0)
    return _copied(device, Framebuffer(holder, (0, 0, *frame.size)), taps, role)


def _picked(frame: np.ndarray, taps: tuple[int, int]) -> np.ndarray:
    """Only the pixels that the shader will read, bottom row first: far less to upload than the frame."""
    columns, rows = (
        (2 * np.arange(count) + 1) * length // (2 * count)
        for count, length in zip(taps, frame.shape[1::-1], strict=True)
    )
    if frame.flags.c_contiguous:
        return frame.take(rows[::-1], 0).take(columns, 1)
    return frame[rows[::-1, None], columns]  # `take` would first copy all of it


def _copied(device: Device, frame: Framebuffer, taps: tuple[int, int], role: str) -> Readable:
    gl = device.gl
    gl.BindFramebuffer(GL.FRAMEBUFFER, frame.name)
    colour = gl.get(GL.DRAW_BUFFER0)
    colour = {GL.BACK: GL.BACK_LEFT, GL.FRONT: GL.FRONT_LEFT}.get(colour, colour)
    kind = gl.query(
        gl.GetFramebufferAttachmentParameteriv, GL.FRAMEBUFFER, colour, GL.ATTACHMENT_COMPONENT_TYPE
    )
    if kind in (GL.INT, GL.UNSIGNED_INT):
        raise InputError(
            "The bound framebuffer's first output holds integers. Bind the colour one, or pass frame."
        )
    x, y, width, height = frame.viewport
    area = (x, y, x + width, y + height)
    read_buffer = gl.get(GL.READ_BUFFER)  # the host's framebuffer holds this state, so the guard cannot
    resolved = None
    if gl.get(GL.SAMPLE_BUFFERS):
        # GL resolves samples only between equal rectangles and, before 4.4, equal formats.
        resolved = device.target("resolved", area[2:], _format(gl, colour, kind))
    small = device.target(role, taps, GL.RGBA16F if kind == GL.FLOAT else GL.RGBA8)
    gl.BindFramebuffer(GL.READ_FRAMEBUFFER, frame.name)
    gl.ReadBuffer(colour)
    gl.BindFramebuffer(GL.DRAW_FRAMEBUFFER, (resolved or small).framebuffer)
    gl.BlitFramebuffer(*area, *(area if resolved else (0, 0, *taps)), GL.COLOR_BUFFER_BIT, GL.NEAREST)
    gl.ReadBuffer(read_buffer)
    if resolved:
        return _copied(device, Framebuffer(resolved.framebuffer, frame.viewport), taps, role)
    return Readable(small.textures[0], taps, kind == GL.FLOAT)


def _format(gl: GL.Functions, colour: int, kind: int) -> int:
    """The internal format of an attachment of the bound framebuffer."""
    red, alpha, encoding = (
        gl.query(gl.GetFramebufferAttachmentParameteriv, GL.FRAMEBUFFER, colour, parameter)
        for parameter in (GL.ATTACHMENT_RED_SIZE, GL.ATTACHMENT_ALPHA_SIZE, GL.ATTACHMENT_COLOR_ENCODING)
    )
    if kind == GL.FLOAT:
        sized = {16: GL.RGBA16F if alpha else GL.RGB16F, 32: GL.RGBA32F if alpha else GL.RGB32F}
        return sized.get(red, GL.R11F_G11F_B10F)
    if encoding == GL.SRGB:
        return GL.SRGB8_ALPHA8
    return GL.RGB10_A2 if red == 10 else GL.RGBA8 if alpha else GL.RGB8
