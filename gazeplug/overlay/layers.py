"""A view's maps as RGBA pictures, to be stretched over the frame."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.grid import IdGrid

Picture = NDArray[np.uint8]

_GAMMA = 1 / 2.2  # so that the light from the monitor, not the pixel's value, is in proportion
_WHITE = (255, 255, 255, 255)


def heat(saliency: NDArray[np.floating], opacity: float) -> Picture:
    """From black through red and yellow to white. The brighter, the more opaque."""
    value = saliency[..., None] ** 2  # most of a frame is middling, and would all be red
    colour = np.clip(value * (2.4, 2.2, 2.5) - (0.0, 0.8, 1.7), 0, 1)
    alpha = opacity + (1 - opacity) * 0.6 * value
    return _bytes(np.concatenate([colour, alpha], -1))


def greys(importance: NDArray[np.floating]) -> Picture:
    """Fig. 14 of Bernhard et al. 2010: the more important, the brighter."""
    grey = importance[..., None] ** _GAMMA
    return _bytes(np.concatenate([grey, grey, grey, np.full_like(grey, 0.7)], -1))


def hues(ids: NDArray[np.integer], opacity: float) -> Picture:
    """A lasting colour for each id. The golden ratio keeps those of consecutive ids apart."""
    turn = (ids[..., None] * 0.618034) % 1
    colour = 0.6 + 0.4 * np.cos(2 * np.pi * (turn + np.array([0.0, 0.33, 0.67])))
    return _bytes(np.concatenate([colour, np.full_like(turn, opacity)], -1))


def importance(grid: IdGrid, scores: Mapping[int, float]) -> Picture:
    values = np.array([0.0, *(scores.get(id, 0.0) for id in grid.ids.tolist())])
    return greys(values).take(_places(grid), 0)


@lru_cache(1)
def item_buffer(grid: IdGrid) -> Picture:
    palette = np.vstack([np.array([0, 0, 0, 235], np.uint8), hues(grid.ids, 0.92)])
    return palette.take(_places(grid), 0)


@lru_cache(1)
def outlines(grid: IdGrid, focused: int | None) -> Picture:
    """Each id's rim over a faint tint. The `focused` one is white."""
    palette = np.vstack([np.zeros(4, np.uint8), hues(grid.ids, 1.0)])
    palette[1:][grid.ids == focused] = _WHITE
    picture = palette.take(_places(grid), 0)
    padded = np.pad(grid.cells, 1, "edge")
    neighbours = padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]
    inside = np.all([each == grid.cells for each in neighbours], 0)
    picture[..., 3][inside] //= 8
    return picture


@lru_cache(1)
def _places(grid: IdGrid) -> NDArray[np.intp]:
    """For each cell, its id's place in `grid.ids` counted from 1; 0 where there is none."""
    return grid.ids.searchsorted(grid.cells, "right")


def _bytes(values: NDArray[np.floating]) -> Picture:
    return (255 * values + 0.5).astype(np.uint8)
