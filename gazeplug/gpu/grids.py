"""Samples the item buffer and the depth buffer at the cells of the id grid.

An array is sampled at once. A texture is sampled by a pass that is added to `parts`, and the array that is
returned is filled when those are read back.
"""

import numpy as np

from gazeplug.core.errors import InputError
from gazeplug.core.grid import IdGrid, at_cells, grid_shape, grid_stride
from gazeplug.gpu import gl as GL
from gazeplug.gpu.device import Device
from gazeplug.gpu.inputs import Image, Texture, checked_depth, checked_ids, size_of
from gazeplug.gpu.readback import Part

BANDS = 4
"""The outputs of grid.frag."""

Size = tuple[int, int]
Viewport = tuple[int, ...] | None


def sample_ids(
    device: Device | None, ids: Image, size: Size, viewport: Viewport, parts: list[Part]
) -> np.ndarray:
    source = checked_ids(device.gl if device else None, ids)
    corner = _corner("ids", source, size, viewport)
    if isinstance(source, np.ndarray):
        return IdGrid.sample(_cropped(source, corner, size)).cells
    assert device
    if source.kind in (GL.INT, GL.UNSIGNED_INT):
        return _draw(device, source, corner, size, parts, "INTEGER")
    return _draw(device, source, corner, size, parts, "COLOUR")


def sample_depth(
    device: Device | None, depth: Image, size: Size, viewport: Viewport, parts: list[Part]
) -> np.ndarray:
    source = checked_depth(device.gl if device else None, depth)
    corner = _corner("depth", source, size, viewport)
    if isinstance(source, np.ndarray):
        return at_cells(_cropped(source, corner, size)).copy()
    assert device
    return _draw(device, source, corner, size, parts, "DEPTH").view(np.float32)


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


def _cropped(image: np.ndarray, corner: Size, size: Size) -> np.ndarray:
    top = len(image) - corner[1] - size[1]
    return image[top : top + size[1], corner[0] : corner[0] + size[0]]


def _draw(
    device: Device, source: Texture, corner: Size, size: Size, parts: list[Part], holds: str
) -> np.ndarray:
    gl, (x, y), (rows, columns) = device.gl, corner, grid_shape(size)
    stride, width, height = grid_stride(size), -(-columns // 4), -(-rows // BANDS)
    target = device.target("depth" if holds == "DEPTH" else "ids", (width, height), *[GL.RGBA32UI] * BANDS)
    sampler = {GL.INT: "isampler2D", GL.UNSIGNED_INT: "usampler2D"}.get(source.kind, "sampler2D")
    multisampled = source.target != GL.TEXTURE_2D
    program = device.use(
        "grid.frag", SAMPLER=sampler + "MS" * multisampled, MULTISAMPLED=int(multisampled), HOLDS=holds
    )
    gl.Uniform4i(program.uniforms["area"], x, y, x + size[0] - 1, y + size[1] - 1)
    gl.Uniform4i(program.uniforms["steps"], stride, stride * height, 0, 0)
    gl.BindSampler(0, device.nearest)
    gl.BindTexture(source.target, source.name)
    device.cover(target)
    parts.append(Part(target, np.empty((BANDS * height, 4 * width), np.uint32)))
    return parts[-1].array[:rows, :columns]
