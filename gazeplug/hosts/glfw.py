"""For glfw: a screen that follows a window, and the full-screen window of `gazeplug calibrate`."""

import contextlib
import ctypes
import math
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import glfw

from gazeplug.core.errors import ContextError, InputError
from gazeplug.core.monitor import Monitor
from gazeplug.core.samples import Point
from gazeplug.core.screen import Rect
from gazeplug.hosts.window import Frames, Keys, WindowScreen, WindowState, monitor_under
from gazeplug.sources.mouse import glfw_pointer

# Projectors and virtual displays report sizes far outside this.
_PLAUSIBLE_MM = (250.0, 1300.0)


class GlfwScreen(WindowScreen):
    """What `Screen.from_glfw` makes. Unless a monitor is given or saved, its size comes from glfw."""

    def __init__(
        self, window: Any, px_per_degree: float | Point | None = None, *, monitor: Monitor | None = None
    ) -> None:
        if not isinstance(window, ctypes._Pointer) or not window:
            raise InputError(f"window is {window!r}; pass what glfw.create_window returned.")
        super().__init__(px_per_degree, monitor=monitor)
        self._window = window
        self._asks_size = monitor is None and Monitor.saved() is None

    def state(self) -> WindowState:
        visible, iconified, focused = (
            bool(glfw.get_window_attrib(self._window, name))
            for name in (glfw.VISIBLE, glfw.ICONIFIED, glfw.FOCUSED)
        )
        return WindowState(shown=visible and not iconified, focused=focused)

    def follow(self) -> None:
        pixels = glfw.get_framebuffer_size(self._window)
        monitors = {_rect(each): each for each in glfw.get_monitors()}
        whole: Rect | None
        if hasattr(glfw, "get_platform") and glfw.get_platform() == glfw.PLATFORM_WAYLAND:
            # Wayland's window sizes are scaled where its video modes are not, so count in pixels. It tells
            # no window where it is: one that is not full screen is taken to be centred on the first monitor.
            filled = glfw.get_window_monitor(self._window)
            whole = _rect(filled) if filled else next(iter(monitors), Rect(0, 0, *pixels))
            corner = whole.x + (whole.width - pixels[0]) / 2, whole.y + (whole.height - pixels[1]) / 2
            window = whole if filled else Rect(*corner, *pixels)
        else:
            window = Rect(*glfw.get_window_pos(self._window), *glfw.get_window_size(self._window))
            whole = monitor_under(window, list(monitors))
        self.place(window, whole, framebuffer=pixels)
        if self._asks_size and whole in monitors:
            diagonal = math.hypot(*glfw.get_monitor_physical_size(monitors[whole]))
            self._assumed = Monitor(diagonal) if _PLAUSIBLE_MM[0] < diagonal < _PLAUSIBLE_MM[1] else Monitor()

    def pointer(self) -> Point | None:
        return glfw_pointer(self._window)

    def take_over(self, draw: Callable[[], None]) -> Frames:
        window = self._window
        finish = glfw.KEY_ENTER, glfw.KEY_KP_ENTER, glfw.KEY_SPACE
        keys = Keys(finish=finish, repeat=glfw.KEY_R, cancel=glfw.KEY_ESCAPE)

        def on_key(_: Any, key: int, code: int, action: int, modifiers: int) -> None:
            if action == glfw.PRESS:
                keys.press(key)
            elif action == glfw.RELEASE and not keys.release(key) and games_keys:
                games_keys(window, key, code, action, modifiers)

        games_keys: Any = glfw.set_key_callback(window, on_key)
        games_text: Any = glfw.set_char_callback(window, lambda *_: None)
        try:
            while True:
                draw()
                glfw.swap_buffers(window)
                glfw.poll_events()
                yield "cancel" if glfw.window_should_close(window) else keys.take()
        finally:
            glfw.set_key_callback(window, games_keys)
            glfw.set_char_callback(window, games_text)


@contextlib.contextmanager
def full_screen(display: int) -> Iterator[Any]:
    """A glfw window that fills the monitor of that number, with its context current."""
    with warnings.catch_warnings(action="ignore", category=glfw.GLFWError):
        if not glfw.init() or not (monitors := glfw.get_monitors()):
            raise ContextError("Calibration needs a display, and there is none. Run it on your desktop.")
        try:
            if display > len(monitors):
                raise InputError(f"--display is {display}; it must be from 1 to {len(monitors)}.")
            glfw.window_hint(glfw.CONTEXT_VERSION_MAJOR, 3)
            glfw.window_hint(glfw.CONTEXT_VERSION_MINOR, 3)
            glfw.window_hint(glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE)
            glfw.window_hint(glfw.OPENGL_FORWARD_COMPAT, True)
            glfw.window_hint(glfw.AUTO_ICONIFY, False)  # the system may ask to allow the camera
            monitor = monitors[display - 1]
            window = glfw.create_window(
                *glfw.get_video_mode(monitor).size, "gazeplug calibrate", monitor, None
            )
            if not window:
                raise ContextError("No OpenGL 3.3 window could be opened. Run gazeplug doctor to see why.")
            glfw.make_context_current(window)
            glfw.swap_interval(1)
            yield window
        finally:
            glfw.terminate()


def hide_pointer(window: Any) -> None:
    glfw.set_input_mode(window, glfw.CURSOR, glfw.CURSOR_HIDDEN)


def _rect(monitor: Any) -> Rect:
    return Rect(*glfw.get_monitor_pos(monitor), *glfw.get_video_mode(monitor).size)
