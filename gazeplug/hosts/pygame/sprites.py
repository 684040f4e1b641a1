"""Ids from pygame's sprites."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import pygame
from numpy.typing import DTypeLike, NDArray

from gazeplug.core.errors import InputError, number, pair
from gazeplug.core.grid import MAX_ID, IdGrid, Ids, grid_stride
from gazeplug.core.lazy_ids import IdOf, LazyIds, grid_pixels, ids_of
from gazeplug.core.objects import checked_id

Blit = tuple[pygame.Surface, int, int, Any]
"""An image, its top left corner and its key."""


def sprite_ids(size: tuple[int, int], *layers: Iterable[Any], threshold: float = 0.25) -> "SpriteIds":
    """The item buffer of sprites, as the hook's `ids`.

    Args:
        size: the frame's width and height.
        layers: groups or lists, in the order of drawing. Each holds sprites with an `image`, a `rect` and a
            `gaze_id`, or tuples `(image, position, id)`. An id may be any key that `Shapes` takes.
            Without one, or with 0, a sprite only occludes.
        threshold: pixels fainter than this are left out. Alpha, `set_alpha` and colour keys all count.
    """
    width, height = (int(side) for side in pair("size", size, 0, 16_384))
    blits: list[Blit] = []
    for layer in layers:
        if not isinstance(layer, Iterable):
            raise InputError(f"A layer is {layer!r}; pass a group or a list of sprites.")
        for sprite in layer:
            try:
                if isinstance(sprite, tuple):
                    image, position, key = sprite
                elif getattr(sprite, "visible", True):
                    image, position, key = sprite.image, sprite.rect, getattr(sprite, "gaze_id", 0)
                    if part := getattr(sprite, "source_rect", None):
                        image = image.subsurface(image.get_rect().clip(part))
                else:
                    continue
                x, y = int(position[0]), int(position[1])
                if -image.get_width() < x < width and y < height:
                    blits.append((image, x, y, key))
            except (AttributeError, IndexError, OverflowError, TypeError, ValueError):
                raise InputError(
                    f"{sprite!r} is no sprite; it needs an image and a rect, or to be (image, position, id)."
                ) from None
            if type(key) is int and not 0 <= key <= MAX_ID:
                checked_id(key)
    return SpriteIds((width, height), blits, number("threshold", threshold, 0, 1))


class SpriteIds(LazyIds):
    """Where sprites were when `sprite_ids` was called. The hook draws them only when it needs ids.

    With whole numbers for ids, `np.asarray` gives it as an array of shape (height, width).
    """

    size: tuple[int, int]

    def __init__(self, size: tuple[int, int], blits: list[Blit], threshold: float) -> None:
        self.size, self._blits = size, blits
        self._faintest = max(math.ceil(255 * threshold), 1)

    def grid(self, size: tuple[int, int], id_of: IdOf) -> IdGrid:
        return IdGrid(self._draw(*grid_pixels(size), id_of), grid_stride(size))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self._draw(range(self.size[0]), range(self.size[1]), checked_id), dtype)

    def _draw(self, xs: range, ys: range, id_of: IdOf) -> Ids:
        cells, step = np.zeros((len(ys), len(xs)), np.uint32), xs.step
        # Kept for this call alone, since a game may paint on an image between frames.
        masks: dict[tuple[pygame.Surface, int, int], NDArray[np.bool_]] = {}
        alphas: dict[pygame.Surface, NDArray[np.uint8]] = {}
        ids = ids_of((blit[3] for blit in self._blits), id_of)
        for (image, x, y, _), id in zip(self._blits, ids, strict=True):
            # The first cell on the image, and the image's pixel there.
            column, row = max(-((xs.start - x) // step), 0), max(-((ys.start - y) // step), 0)
            phase = _, left, top = image, xs.start + column * step - x, ys.start + row * step - y
            if (mask := masks.get(phase)) is None:
                if image not in alphas:
                    alphas[image] = _alpha(image)
                mask = masks[phase] = np.greater_equal(
                    alphas[image][top::step, left::step], self._faintest, order="C"
                )
            rows, columns = mask.shape
            under = cells[row : row + rows, column : column + columns]
            if under.shape != mask.shape:
                mask = mask[: under.shape[0], : under.shape[1]]
            under[mask] = id
        return cells


def _alpha(image: pygame.Surface) -> NDArray[np.uint8]:
    """An image's opacity as (height, width)."""
    alpha, key, (width, height) = image.get_alpha(), image.get_colorkey(), image.get_size()
    if not width * height or not (key or image.get_masks()[3]):
        return np.broadcast_to(np.uint8(255 if alpha is None else alpha), (height, width))
    if key or alpha != 255 or image.get_bitsize() != 32:
        # Drawing it on nothing leaves it to pygame to combine the kinds of transparency.
        drawn = pygame.Surface((width, height), pygame.SRCALPHA, 32)
        drawn.blit(image, (0, 0))
        image = drawn
    return pygame.surfarray.pixels_alpha(image).T
