"""For pygame-ce with plain surfaces: the frame, ids from sprites, the overlay, and the window's screen."""

import numpy as np
import pygame
from numpy.typing import NDArray

from gazeplug.core.errors import InputError
from gazeplug.core.focus import Focus
from gazeplug.core.view import SceneView
from gazeplug.hosts.pygame.screen import PygameScreen
from gazeplug.hosts.pygame.sprites import sprite_ids

__all__ = ["PygameScreen", "draw_overlay", "pixels", "sprite_ids"]


def pixels(surface: pygame.Surface) -> NDArray[np.uint8]:
    """A surface as the hook's `frame`, without a copy. Do not keep it: pygame locks the surface meanwhile."""
    if not isinstance(surface, pygame.Surface) or surface.get_bitsize() < 24:
        raise InputError(f"surface is {surface!r}; pass a pygame.Surface of 24 or 32 bits.")
    return pygame.surfarray.pixels3d(surface).swapaxes(0, 1)


def draw_overlay(surface: pygame.Surface, view: SceneView | None, focus: Focus) -> None:
    """Draw `hook.view` and a focus over the frame: saliency, each id's box, and raw and corrected gaze.

    It stands in for `hook.draw_overlay`, whose OpenGL does not reach a plain surface.
    """
    if view is None:
        return
    heat = pygame.Surface(view.saliency.shape[::-1], pygame.SRCALPHA, 32)
    heat.fill("orangered")
    pygame.surfarray.pixels_alpha(heat)[:] = 140 * view.saliency.T
    surface.blit(pygame.transform.smoothscale(heat, view.layout.size))
    for id, (left, top, right, bottom) in zip(view.grid.ids.tolist(), view.grid.box.tolist(), strict=True):
        colour, line = ("green", 3) if id == focus.object else ("cyan", 1)
        pygame.draw.rect(surface, colour, (left, top, right - left, bottom - top), line)
    if focus.raw:
        pygame.draw.circle(surface, "white", focus.raw, 6, 2)
    if focus.point:
        spread = pygame.FRect(focus.point, (0, 0)).inflate(*np.multiply(2, focus.uncertainty))
        pygame.draw.ellipse(surface, "green", spread, 1)
        pygame.draw.circle(surface, "green", focus.point, 4)
