"""The mouse as a stand-in for the eyes."""

import math
import sys
import weakref
from typing import Any

from gazeplug.core.samples import Point
from gazeplug.core.screen import Layout, Pointer
from gazeplug.sources.base import Source, Status

_NO_WINDOW = (
    "The mouse source has no window. Outside glfw, give the hook a screen from gazeplug.hosts, "
    "or give gp.MouseSource a function that returns the pointer in fractions of the window."
)


class MouseSource(Source):
    """The pointer in a window. Wrap it with `degrade`.

    Args:
        window: a glfw window, or a `Pointer` for any other toolkit. By default it is the window that the
            hook's screen follows or, without one, the glfw window whose context is current.
    """

    name = "mouse"
    space = "window"
    is_tracker = False

    def __init__(self, window: Any = None) -> None:
        super().__init__(accuracy=0.1)
        self._window = window
        self._followed: weakref.WeakMethod[Pointer] | None = None

    def poll(self, now: float, layout: Layout) -> None:
        if self.status.state == "closed":
            return
        if layout.pointer:  # kept, for a second hook or a calibration that was given no screen
            self._followed = weakref.WeakMethod(layout.pointer)
        followed = self._followed and self._followed()
        glfw = sys.modules.get("glfw")  # a game that never imported it has no glfw window
        window = self._window or followed or (glfw and glfw.get_current_context())
        if not window:
            self.status = Status("failed", _NO_WINDOW)
            return
        point = window() if callable(window) else glfw_pointer(window)
        self.status = Status("tracking")
        self.emit(now, *(point or (math.nan, math.nan)))


def glfw_pointer(window: Any) -> Point | None:
    """The pointer in fractions of a glfw window."""
    import glfw

    (x, y), (width, height) = glfw.get_cursor_pos(window), glfw.get_window_size(window)
    return (x / width, y / height) if width and height else None
