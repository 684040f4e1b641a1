"""For pygame-ce with plain surfaces: the frame, ids from sprites, and the window's screen."""

import numpy as np
import pygame
from numpy.typing import NDArray

from gazeplug.core.errors import InputError
from gazeplug.hosts.pygame.screen import PygameScreen
from gazeplug.hosts.pygame.sprites import sprite_ids

__all__ = ["PygameScreen", "pixels", "sprite_ids"]


def pixels(surface: pygame.Surface) -> NDArray[np.uint8]:
    """A surface as the hook's `frame`, without a copy. Do not keep it: pygame locks the surface meanwhile."""
    if not isinstance(surface, pygame.Surface) or surface.get_bitsize() < 24:
        raise InputError(f"surface is {surface!r}; pass a pygame.Surface of 24 or 32 bits.")
    return pygame.surfarray.pixels3d(surface).swapaxes(0, 1)
