"""The window of `gazeplug calibrate`."""

import contextlib
import time
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import glfw

from gazeplug.calibration.drawing import draw
from gazeplug.calibration.procedure import Calibration
from gazeplug.calibration.step import CalibrationStep
from gazeplug.core.errors import ContextError, InputError
from gazeplug.gpu.canvas import Canvas

# In seconds. An outcome that nobody answers stays this long, so that a script can run the command.
_OUTCOME_STAYS = 10.0
_SHORTEST_FRAME = 1 / 120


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
            glfw.window_hint(glfw.AUTO_ICONIFY, False)  # the system may ask for leave to use the camera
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


def run(window: Any, begin: Callable[[], Calibration], *, pointer: bool) -> CalibrationStep:
    """Calibrate until the player leaves. Returns the last success, or else why there was none."""
    keys: list[int] = []

    def note(_window: Any, key: int, _code: int, action: int, _modifiers: int) -> None:
        if action == glfw.PRESS:
            keys.append(key)

    glfw.set_key_callback(window, note)
    glfw.set_input_mode(window, glfw.CURSOR, glfw.CURSOR_NORMAL if pointer else glfw.CURSOR_HIDDEN)
    canvas, calibration, success = Canvas(), begin(), None
    leave_at = float("inf")
    while True:
        now, size = time.perf_counter(), glfw.get_framebuffer_size(window)
        step = calibration.step(size)
        draw(canvas, step, size)
        glfw.swap_buffers(window)
        time.sleep(max(now + _SHORTEST_FRAME - time.perf_counter(), 0))  # not every driver waits to swap
        keys.clear()
        glfw.poll_events()
        if step.finished:
            success = step if step.phase == "done" else success
            leave_at = min(leave_at, now + _OUTCOME_STAYS)
            if glfw.KEY_R in keys:
                calibration, leave_at = begin(), float("inf")
        answered = step.finished and {glfw.KEY_ENTER, glfw.KEY_KP_ENTER, glfw.KEY_SPACE} & set(keys)
        if answered or glfw.KEY_ESCAPE in keys or glfw.window_should_close(window) or now > leave_at:
            calibration.cancel()
            return success or calibration.step(size)
