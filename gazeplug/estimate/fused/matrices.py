"""The small matrices that the prior and the calibration are made of."""

import math

import numpy as np
from numpy.typing import NDArray

Map = NDArray[np.float32]

TANH_PER_SIGMA = math.pi / math.sqrt(12)
"""A logistic distribution's cumulative is (1 + tanh(this × z)) / 2, for z in standard deviations."""

_ON_ONE_THREAD = 2**18  # multiplications; OpenBLAS's SMP_THRESHOLD_MIN times GEMM_MULTITHREAD_THRESHOLD


def product(left: Map, *others: Map) -> Map:
    """The matrix product from left to right, in pieces that are too small to wake BLAS's threads.

    Once woken, those spin for a tenth of a second on cores that the game needs.
    """
    for right in others:
        step = max(_ON_ONE_THREAD // max(right.size, 1), 1)
        if step >= len(left):
            left = left.dot(right)
        else:
            left = np.concatenate([left[row : row + step].dot(right) for row in range(0, len(left), step)])
    return left


def gaussians(cells: int, means: NDArray[np.floating], sigmas: NDArray[np.floating] | float) -> Map:
    """Gaussian kernels over a row of cells, on a new last axis. Cell i has its centre at i + 0.5."""
    sharpness = np.divide(math.sqrt(0.5), sigmas, dtype=np.float32)[..., None]
    z = np.arange(0.5, cells, dtype=np.float32) - means.astype(np.float32, copy=False)[..., None]
    z *= sharpness
    z *= z
    np.minimum(z, 30, out=z)  # further out, products would turn subnormal, which is very slow
    np.subtract(np.log(sharpness / math.sqrt(math.pi)), z, out=z)
    return np.exp(z, out=z)


class Filter:
    """A separable linear filter, from its matrices along a row and along a column."""

    def __init__(self, across: Map, down: Map) -> None:
        self._across = across.T.copy()
        self._down = down

    def __call__(self, image: Map) -> Map:
        return product(self._down, image, self._across)


def blur(cells: int, texels: int, sigma: float) -> Map:
    """The matrix that blurs a row of `texels` by `sigma` cells and resamples it to `cells`."""
    ratio = texels / cells
    kernel = gaussians(texels, (np.arange(cells) + 0.5) * ratio, max(sigma * ratio, 0.4))
    return kernel / kernel.sum(1, keepdims=True)
