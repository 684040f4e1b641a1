"""Samples the item buffer and the depth buffer at the cells of the id grid."""

import math
from typing import NamedTuple

import numpy as np

from gazeplug.core.errors import InputError
from gazeplug.core.grid import grid_shape
from gazeplug.gpu import gl as GL
from gazeplug.gpu.device import Device
from gazeplug.gpu.inputs import Texture, size_of
from gazeplug.gpu.readback import Part

BANDS = 4
"""The outputs of grid.frag."""

Size = tuple[int, int]


class Sampling(NamedTuple):
    """A frame's `size`, its `viewport` if it is part of a framebuffer, and the pixels between samples."""

    size: Size
    viewport: tuple[int, ...]
    stride: int


def cropped(what: str, image: np.ndarray, sampling: Sampling) -> np.ndarray:
    """The frame's part of an array."""
    left, bottom = _corner(what, image, sampling)
    width, height = sampling.size
    top = len(image) - bottom - height
    return image[top : top + height, left : left + width]


def draw_grid(device: Device, what: str, source: Texture, sampling: Sampling) -> tuple[Part, np.ndarray]:
    """Sample a texture of "ids" or "depth". Gives the part, and the cells that will be in it."""
    gl = device.gl
    size, _, stride = sampling
    x, y = _corner(what, source, sampling)
    rows, columns = grid_shape(size, stride)
    width, height = math.ceil(columns / 4), math.ceil(rows / BANDS)  # a texel holds four cells
    target = device.target(what, (width, height), *[GL.RGBA32UI] * BANDS)
    sampler = {GL.INT: "isampler2D", GL.UNSIGNED_INT: "usampler2D"}.get(source.kind, "sampler2D")
    holds = "DEPTH" if what == "depth" else "COLOUR" if sampler == "sampler2D" else "INTEGER"
    multisampled = int(source.target != GL.TEXTURE_2D)
    program = device.use(
        "grid.frag", SAMPLER=sampler + "MS" * multisampled, MULTISAMPLED=multisampled, HOLDS=holds
    )
    gl.Uniform4i(program.uniforms["area"], x, y, x + size[0] - 1, y + size[1] - 1)
    gl.Uniform4i(program.uniforms["steps"], stride, stride * height, 0, 0)
    gl.BindSampler(0, device.nearest)
    gl.BindTexture(source.target, source.name)
    device.cover(target)
    padded = np.empty((BANDS * height, 4 * width), np.float32 if what == "depth" else np.uint32)
    return Part(target, padded), padded[:rows, :columns]


def size_error(what: str, size: Size, frame: Size) -> InputError:
    return InputError(
        f"{what} is {size[0]}×{size[1]} and the frame is {frame[0]}×{frame[1]}. Give both the same size."
    )


def _corner(what: str, image: Texture | np.ndarray, sampling: Sampling) -> Size:
    """Where the frame's bottom left corner is in `image`, which may be as large as the viewport's window."""
    size, viewport, _ = sampling
    width, height = size_of(image)
    if (width, height) == size:
        return 0, 0
    if viewport and 0 <= viewport[0] <= width - size[0] and 0 <= viewport[1] <= height - size[1]:
        return viewport[0], viewport[1]
    raise size_error(what, (width, height), size)
