"""Samples the item buffer and the depth buffer at the cells of the id grid."""

import numpy as np

from gazeplug.core.errors import InputError
from gazeplug.core.grid import grid_shape, grid_stride
from gazeplug.gpu import gl as GL
from gazeplug.gpu.device import Device
from gazeplug.gpu.inputs import Texture, size_of
from gazeplug.gpu.readback import Part

BANDS = 4
"""The outputs of grid.frag."""

Size = tuple[int, int]
Viewport = tuple[int, ...] | None


def cropped(what: str, image: np.ndarray, size: Size, viewport: Viewport) -> np.ndarray:
    """The frame's part of an array."""
    left, bottom = _corner(what, image, size, viewport)
    top = len(image) - bottom - size[1]
    return image[top : top + size[1], left : left + size[0]]


def draw_grid(
    device: Device, what: str, source: Texture, size: Size, viewport: Viewport
) -> tuple[Part, np.ndarray]:
    """Sample a texture of "ids" or "depth". Gives the part, and the cells that will be in it."""
    gl, (x, y), (rows, columns) = device.gl, _corner(what, source, size, viewport), grid_shape(size)
    stride, width, height = grid_stride(size), -(-columns // 4), -(-rows // BANDS)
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


def _corner(what: str, image: Texture | np.ndarray, size: Size, viewport: Viewport) -> Size:
    """Where the frame's bottom left corner is in `image`, which may be as large as the viewport's window."""
    width, height = size_of(image)
    if (width, height) == size:
        return 0, 0
    if viewport and 0 <= viewport[0] <= width - size[0] and 0 <= viewport[1] <= height - size[1]:
        return viewport[0], viewport[1]
    raise size_error(what, (width, height), size)
