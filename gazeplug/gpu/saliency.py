"""The bottom-up saliency map: section 4.2 of Hillaire et al. 2010."""

import numpy as np
from numpy.typing import NDArray

from gazeplug.gpu import gl as GL
from gazeplug.gpu.device import Device
from gazeplug.gpu.frames import Frame, shrink
from gazeplug.gpu.readback import Part
from gazeplug.gpu.state import Guard

SIZES = (64, 128, 256, 512)
"""Eq. 3 needs seven levels, so 64 is the least. The paper's size is 256."""
TEXTURE_UNITS, OUTPUTS = 4, 2
"""The most that a pass uses."""
_FLAT = 1e-9  # a flat frame leaves rounding errors far below this; one grey level on one texel is above it


def draw_conspicuity(device: Device, guard: Guard, frame: Frame, size: int) -> Part:
    """Eq. 3: draw the four features' conspicuity maps, `size` texels square and with the top row first."""
    lab = device.target("lab", (size, size), GL.RGBA32F)
    blocks = device.target("blocks", (size // 2, size // 2), GL.RGBA32F, GL.RGBA32F)
    levels = device.target("levels", (size // 2, size // 4), GL.RGBA32F)
    conspicuity = device.target("conspicuity", (size, size), GL.RGBA32UI)
    edges, first = blocks.textures

    shrink(device, guard, frame, "lab.frag", lab)
    device.bind(0, lab.textures[0], device.nearest)
    device.use("edges.frag", SIZE=size)
    device.cover(blocks)
    device.bind(0, first, device.linear)
    device.use("pyramid.frag", SIZE=size)
    device.cover(levels)
    device.bind(3, levels.textures[0], device.linear)
    device.bind(2, first, device.linear)
    device.bind(1, edges, device.nearest)
    device.bind(0, lab.textures[0], device.nearest)
    device.use("conspicuity.frag", SIZE=size)
    device.cover(conspicuity)
    return Part(conspicuity, np.empty((size, size, 4), np.float32))


def combine(conspicuity: NDArray[np.float32]) -> NDArray[np.float32]:
    """Eq. 4: the maps' sum from 0 to 1, in which one with few strong peaks weighs most.

    Its three reductions would take a pass each on the GPU, and take less time here than issuing those.
    """
    size = len(conspicuity)
    rows = conspicuity.reshape(size, -1)  # NumPy reduces long rows much faster than rows of four
    maximum = np.maximum.reduce(np.maximum.reduce(rows).reshape(size, 4))
    mean = np.add.reduce(np.add.reduce(rows).reshape(size, 4)) / size**2
    saliency = conspicuity.reshape(-1, 4).dot(np.maximum(maximum - mean, 0))
    peak = np.maximum.reduce(saliency)
    saliency /= peak if peak > _FLAT else np.inf
    return saliency.reshape(size, size)
