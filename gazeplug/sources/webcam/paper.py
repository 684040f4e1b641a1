"""The regressor of Hillaire et al. 2010, section 3.1: a small network for each axis of one eye."""

import itertools
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.sources.webcam.camera import Picture

_SIZE, _HIDDEN = (40, 20), (20, 20)
# The paper gives neither the equaliser's settings nor the training's.
_CLIP_LIMIT, _TILES = 2.0, (4, 2)
_STEPS, _BATCH, _RATE = 4000, 64, 0.01


@dataclass(frozen=True)
class PaperNetworks:
    """`weights` holds the horizontal network's layers, then the vertical one's. Cues are not used."""

    weights: Floats

    @classmethod
    def fit(cls, eyes: Picture, cues: Floats, targets: Floats) -> Self:
        """Learn (n, 2) `targets` from grey `eyes` (n, height, width)."""
        return cls(np.concatenate([_train(*axis) for axis in zip(sums(eyes), targets.T, strict=True)]))

    def predict(self, eyes: Picture, cues: Floats) -> Floats:
        """The (n, 2) targets of these eyes."""
        networks = np.split(self.weights, [_count(_SIZE[0])])
        return np.hstack(
            [
                _forward(_layers(weights, inputs.shape[1]), inputs)[-1]
                for weights, inputs in zip(networks, sums(eyes), strict=True)
            ]
        )


def sums(eyes: Picture) -> list[Floats]:
    """S'x as (n, 40) and S'y as (n, 20): Eq. 1 and 2 on the equalised crops, each stretched to 0..1."""
    equalise = cv2.createCLAHE(_CLIP_LIMIT, _TILES).apply
    crops = np.array([equalise(cv2.resize(eye, _SIZE, interpolation=cv2.INTER_AREA)) for eye in eyes], float)
    return [
        (each - each.min(1, keepdims=True)) / np.maximum(np.ptp(each, axis=1, keepdims=True), 1)
        for each in (crops.sum(1), crops.sum(2))
    ]


def _shapes(inputs: int) -> list[tuple[int, int]]:
    """Each layer's weights, with a last row of biases."""
    return [(before + 1, after) for before, after in itertools.pairwise((inputs, *_HIDDEN, 1))]


def _count(inputs: int) -> int:
    return sum(rows * columns for rows, columns in _shapes(inputs))


def _layers(weights: Floats, inputs: int) -> list[Floats]:
    """Views of `weights`, a layer each."""
    shapes = _shapes(inputs)
    parts = np.split(weights, np.cumsum([rows * columns for rows, columns in shapes[:-1]]))
    return [part.reshape(shape) for part, shape in zip(parts, shapes, strict=True)]


def _forward(layers: list[Floats], inputs: Floats) -> list[Floats]:
    """The inputs and each layer's outputs. Hidden neurons are linear from 0 to 1, as in the paper."""
    outputs = [inputs]
    for layer in layers:
        total = (outputs[-1] - 0.5) @ layer[:-1] + layer[-1]
        outputs.append(total if layer is layers[-1] else total.clip(0, 1))
    return outputs


def _train(inputs: Floats, targets: Floats) -> Floats:
    """Back-propagation of the squared error, in Adam's steps."""
    random, width = np.random.default_rng(0), inputs.shape[1]
    weights = random.normal(0, 0.15, _count(width))
    gradient, mean, square = np.zeros((3, len(weights)))
    layers, derivatives = _layers(weights, width), _layers(gradient, width)
    for layer in layers:
        layer[-1] = 0.5
    low, span = targets.min(), np.ptp(targets) or 1.0
    for step, batch in enumerate(random.integers(len(inputs), size=(_STEPS, _BATCH))):
        *below, output = _forward(layers, inputs[batch])
        error = output - (targets[batch, None] - low) / span
        for layer, derivative, fed in zip(layers[::-1], derivatives[::-1], below[::-1], strict=True):
            derivative[:-1], derivative[-1] = (fed - 0.5).T @ error, error.sum(0)
            error = error @ layer[:-1].T * ((fed > 0) & (fed < 1))
        mean += 0.1 * (gradient - mean)
        square += 0.01 * (gradient**2 - square)
        weights -= _RATE * (1 - step / _STEPS) * mean / (np.sqrt(square) + 1e-8)
    layers[-1] *= span
    layers[-1][-1] += low
    return weights
