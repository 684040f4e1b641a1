"""The bottom-up saliency map: section 4.2 of Hillaire et al. 2010."""

import numpy as np
from numpy.typing import NDArray

from gazeplug.gpu import gl as GL
from gazeplug.gpu.device import Device, Target
from gazeplug.gpu.frames import Frame, shrink
from gazeplug.gpu.readback import Part
from gazeplug.gpu.state import Guard

SIZES = (64, 128, 256, 512)
"""Eq. 3 needs seven levels, so 64 is the least. The paper's size is 256."""
_FLAT = 1e-9  # a flat frame leaves rounding errors far below this; one grey level on one texel is above it


def draw_conspicuity(device: Device, guard: Guard, frame: Frame, size: int) -> Part:
    """Eq. 3: draw the four features' conspicuity maps, `size` texels square and with the top row first."""
    lab = device.target("lab", (size, size), GL.RGBA32F)
    features = device.target("features", (size, size), GL.RGBA32F)
    fine = device.target("fine levels", (size, size // 2), GL.RGBA32F)
    coarse = device.target("coarse levels", (size // 8, size // 16), GL.RGBA32F)
    conspicuity = device.target("conspicuity", (size, size), GL.RGBA32UI)

    shrink(device, guard, frame, "lab.frag", lab)
    _draw(device, features, lab, device.nearest, "edges.frag", SIZE=size)
    _draw(device, fine, features, device.linear, "pyramid.frag", SIDE=size, LEFT=0)
    _draw(device, coarse, fine, device.linear, "pyramid.frag", SIDE=size // 8, LEFT=3 * size // 4)
    device.bind(1, fine.textures[0], device.linear)
    device.bind(2, coarse.textures[0], device.linear)
    _draw(device, conspicuity, features, device.nearest, "conspicuity.frag", SIZE=size)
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


def _draw(
    device: Device, target: Target, source: Target, sampler: int, fragment: str, **defines: int
) -> None:
    device.use(fragment, "cover.vert", **defines)
    device.bind(0, source.textures[0], sampler)
    device.cover(target)
