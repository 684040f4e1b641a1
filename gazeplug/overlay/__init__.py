"""What `GazeHook.draw_overlay` draws. It is made of sprites, so it is the same with OpenGL and without."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from gazeplug.core.errors import InputError
from gazeplug.core.focus import Focus
from gazeplug.estimate.snap import Snap
from gazeplug.gpu.canvas import Sprite, draw_sprites
from gazeplug.gpu.device import Device

if TYPE_CHECKING:
    from gazeplug.hook import GazeHook

TRACKER_COLOUR = (200, 150, 255)
GAZEPLUG_COLOUR = (70, 240, 130)
"""Of `focus.raw` and of `focus.point`, wherever they are drawn. Colour-blind players can tell them apart."""

STEPS = ("picture", "ids", "saliency", "snap", "importance")
"""The papers' steps. Each is a kind of overlay, and the kind "steps" goes through them."""
KINDS = ("debug", "points", "steps", *STEPS)


def draw(
    hook: "GazeHook",
    kind: str,
    focus: Focus,
    snap: Snap,
    device: Callable[[], AbstractContextManager[Device]],
) -> None:
    """`device` makes the host's GL context current, and gives its device."""
    from gazeplug.overlay.kinds import Overlay  # these load Pillow, which a game may not need
    from gazeplug.overlay.surface import paint

    if not isinstance(kind, str) or kind not in KINDS:
        raise InputError(f"kind is {kind!r:.60}; it must be one of {', '.join(KINDS)}.")
    view = hook.view
    if view is None:
        return

    def sprites(size: tuple[int, int]) -> list[Sprite]:
        return getattr(Overlay(hook, view, focus, snap, size), kind)()

    surface = hook.screen.surface()
    if surface is None:
        with device() as current:
            draw_sprites(current, sprites)
    else:
        paint(surface, sprites((surface.shape[1], surface.shape[0])))
