"""What `GazeHook.draw_overlay` draws."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

import numpy as np

from gazeplug.core.focus import Focus
from gazeplug.estimate.snap import Snap
from gazeplug.gpu.device import Device
from gazeplug.gpu.overlay import draw_overlay

if TYPE_CHECKING:
    from gazeplug.hook import GazeHook


def draw(
    hook: "GazeHook",
    kind: str,
    focus: Focus,
    snap: Snap,
    device: Callable[[], AbstractContextManager[Device]],
) -> None:
    """`device` makes the host's GL context current, and gives its device."""
    with device() as current:
        if view := hook.view:
            accuracy = hook.source.accuracy if hook.source else (0, 0)
            x, y = np.multiply(accuracy, view.layout.px_per_degree) * snap.window_scale
            draw_overlay(current, view, focus, (x, y))
