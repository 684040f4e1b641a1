"""The default regressor: from one eye's picture to where it looks.

It is ridge regression on the directions of the picture's edges, which light changes little, with a linear
and a Gaussian kernel. The Gaussian one is approximated by random Fourier features (Rahimi and Recht 2007),
so a profile keeps only a weight for each feature. The exact kernel would need every training picture.
"""

from dataclasses import dataclass
from functools import cache
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray

from gazeplug.core.grid import Floats
from gazeplug.sources.webcam.camera import Picture

Singles = NDArray[np.float32]

# Saved weights mean something only with these, so a change here needs a new version of the profile.
_SIZE, _CELL, _DIRECTIONS, _FREQUENCIES = (64, 32), 4, 8, 512
_ANGLES = np.arange(_DIRECTIONS) * 2 * np.pi / _DIRECTIONS
_COMPASS = np.array([np.cos(_ANGLES), np.sin(_ANGLES)], np.float32)

# Chosen on the learning part of the benchmark, by leaving out whole targets.
_RIDGE = 0.0003
_COPIES = 4
_SHIFT, _ZOOM, _DEGREES = 1.5, 0.02, 0.8


@dataclass(frozen=True)
class EdgeRegressor:
    """`weights` has a column for each axis, and a row for each feature, each cue and the constant."""

    weights: Floats

    @classmethod
    def fit(cls, eyes: Picture, cues: Floats, targets: Floats) -> Self:
        """Learn (n, 2) `targets` from grey `eyes` (n, height, width) and (n, k) linear `cues`."""
        random = np.random.default_rng(0)
        # Data augmentation, since the crop's exact place means nothing.
        jittered = [_jitter(eye, random) for _ in range(_COPIES - 1) for eye in eyes]
        features = _features(np.array([*eyes, *jittered]), np.tile(cues, (_COPIES, 1)))
        targets = np.tile(targets, (_COPIES, 1))
        mean, level = features.mean(0), targets.mean(0)
        features -= mean
        wanted = (targets - level).astype(np.float32)
        gram = features.T @ features
        gram.flat[:: len(gram) + 1] += _RIDGE * _COPIES
        inverse = np.linalg.inv(gram.astype(float))  # once, for nine solutions
        weights = inverse @ (features.T @ wanted)
        for _ in range(8):  # Huber's loss by winsorised residuals, so that a spoilt picture counts as noise
            fitted = features @ weights.astype(np.float32)
            miss = np.hypot(*(wanted - fitted).T) + 1e-12
            residuals = (wanted - fitted) * np.minimum(1, 2 * np.median(miss) / miss)[:, None]
            weights = inverse @ (features.T @ (fitted + residuals))
        return cls(np.vstack([weights, level - mean @ weights]))

    def predict(self, eyes: Picture, cues: Floats) -> Floats:
        """The (n, 2) targets of these eyes."""
        return _features(eyes, cues) @ self.weights[:-1] + self.weights[-1]


def _features(eyes: Picture, cues: Floats) -> Singles:
    edges = np.array([_edges(eye) for eye in eyes])
    phases = edges @ _frequencies(edges.shape[1])
    scale = np.float32(_FREQUENCIES**-0.5)
    return np.hstack([edges, np.cos(phases) * scale, np.sin(phases) * scale, cues], dtype=np.float32)


def _edges(eye: Picture) -> Singles:
    """The strength of edges in each direction round each cell, each column of cells and each row."""
    grey = cv2.GaussianBlur(cv2.resize(eye, _SIZE, interpolation=cv2.INTER_AREA).astype("f4"), (7, 7), 0.7)
    across, down = cv2.Sobel(grey, -1, 1, 0), cv2.Sobel(grey, -1, 0, 1)
    along = np.maximum(cv2.merge([across, down]).reshape(-1, 2) @ _COMPASS, 0)
    strength = along * along / (cv2.magnitude(across, down).reshape(-1, 1) + 1e-3)
    rows = _pool(_SIZE[1]) @ strength.reshape(_SIZE[1], -1)
    pooled = (_pool(_SIZE[0]) @ rows.reshape(-1, _SIZE[0], _DIRECTIONS)) ** 0.7
    cells = pooled * (0.43 / (np.linalg.norm(pooled) + 1e-6))
    # Like the paper's sums, columns tell x whatever y is, and rows y whatever x is.
    return np.concatenate([cells, cells.mean(0) * 4.2, cells.mean(1) * 6], axis=None)


@cache
def _pool(length: int) -> Singles:
    """Each cell's Gaussian weights over a row or a column of pixels."""
    distance = np.arange(length) + 0.5 - np.arange(_CELL / 2, length, _CELL)[:, None]
    weights = np.exp(-0.5 * (distance / _CELL) ** 2)
    return (weights / weights.sum(1, keepdims=True)).astype(np.float32)


@cache
def _frequencies(inputs: int) -> Singles:
    # NumPy promises that RandomState, unlike Generator, gives the same numbers in every release.
    return np.random.RandomState(0).standard_normal((inputs, _FREQUENCIES)).astype(np.float32)


def _jitter(eye: Picture, random: np.random.Generator) -> cv2.typing.MatLike:
    height, width = eye.shape
    degrees, zoom = random.normal((0, 1), (_DEGREES, _ZOOM))
    matrix = np.asarray(cv2.getRotationMatrix2D((width / 2, height / 2), degrees, zoom), float)
    matrix[:, 2] += random.normal(0, _SHIFT, 2)
    return cv2.warpAffine(eye, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)
