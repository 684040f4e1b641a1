"""Item buffers that are rasterised on the CPU, only when the hook reads them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any

from gazeplug.core.errors import InputError
from gazeplug.core.grid import MAX_ID, IdGrid, grid_stride
from gazeplug.core.objects import is_id
from gazeplug.core.screen import Screen

IdOf = Callable[[Any], int]
"""Gives the id of one of the game's objects, as `Objects.id_of` does."""


class LazyIds(ABC):
    """What `GazeHook.update` takes as `ids` besides textures and arrays.

    Attributes:
        size: the frame's width and height, if they are known.
        stretches_frame: whether a picture of another size stands for that frame.
    """

    size: tuple[int, int] | None = None
    stretches_frame = False

    @abstractmethod
    def grid(self, size: tuple[int, int], id_of: IdOf) -> IdGrid:
        """The id grid of a frame of `size`."""

    def frame_size(self, screen: Screen, pixels: bool) -> tuple[int, int]:
        """The frame's size when there is no frame. `pixels` says that gaze is already in frame pixels."""
        if size := self.size or screen.window_size() or (self._assumed_size() if pixels else None):
            return size
        raise InputError(
            "There is no frame, so its size is unknown. State it, as in gp.Shapes((1280, 720)), "
            "or give the hook a screen that is placed or follows a window."
        )

    def _assumed_size(self) -> tuple[int, int] | None:
        return None


def grid_pixels(size: tuple[int, int]) -> tuple[range, range]:
    """The pixel columns and rows of a frame that its id grid samples."""
    stride = grid_stride(size)
    xs, ys = (range(min(stride // 2, length - 1), length, stride) for length in size)
    return xs, ys


def ids_of(keys: Iterable[Any], id_of: IdOf) -> list[int]:
    """The id of each key. None and 0, which only occlude, give 0."""

    def other(key: Any) -> int:
        return 0 if key is None or (is_id(key) and not key) else id_of(key)

    keys = list(keys)
    if set(map(type, keys)) == {int} and min(keys) >= 0 and max(keys) <= MAX_ID:
        return keys
    return [key if type(key) is int and 0 <= key <= MAX_ID else other(key) for key in keys]
