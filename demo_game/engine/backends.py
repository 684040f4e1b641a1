"""Where frames go and input comes from: a glfw window, or nowhere."""

import time
import warnings
from typing import Any

import glfw
import moderngl

import gazeplug as gp
from demo_game.engine.input import Input
from demo_game.engine.target import Target

STEP = 1 / 30
"""Seconds between headless frames."""
_SHORTEST_FRAME = 1 / 125
_KEYS = {code: name[4:].lower() for name, code in vars(glfw).items() if name.startswith("KEY_")}
_KEYS[glfw.KEY_KP_ENTER] = "enter"
_BUTTONS = dict(enumerate(("mouse_left", "mouse_right", "mouse_middle")))


class Headless:
    """No window, and a clock of its own that steps evenly, so that a run repeats exactly."""

    framebuffer = None
    closing = fullscreen = False

    def __init__(self, size: tuple[int, int]) -> None:
        self.ctx = gp.headless_context()
        self.size = size
        self.screen = gp.Screen(monitor=gp.Monitor())
        self.time, self._frames = 0.0, 0

    def poll(self) -> tuple[float, Input]:
        """The next frame's time and input."""
        self._frames += 1
        self.time = self._frames * STEP
        return self.time, Input()

    def capture(self, captured: bool) -> None:
        """There is no mouse."""

    def present(self, target: Target) -> None:
        """The frame stays in the target."""

    def close(self) -> None:
        self.ctx.release()


class Window:
    """A glfw window in real time."""

    def __init__(self, title: str, size: tuple[int, int], fullscreen: bool = False) -> None:
        self.handle = _open(title, size)
        self._windowed = 0, 0, *size
        self.fullscreen = fullscreen
        glfw.make_context_current(self.handle)
        glfw.swap_interval(1)
        moderngl.init_context()
        self.ctx = moderngl.get_context()
        self.framebuffer = self.ctx.screen
        self.screen = gp.Screen.from_glfw(self.handle)
        self._held: set[str] = set()
        self._pressed: set[str] = set()
        self._captured = False
        self._cursor = glfw.get_cursor_pos(self.handle)
        self.time = 0.0
        glfw.set_key_callback(self.handle, lambda _, key, __, action, ___: self._note(_KEYS.get(key), action))
        glfw.set_mouse_button_callback(
            self.handle, lambda _, button, action, __: self._note(_BUTTONS.get(button), action)
        )

    @property
    def size(self) -> tuple[int, int]:
        return glfw.get_framebuffer_size(self.handle)

    @property
    def fullscreen(self) -> bool:
        return bool(glfw.get_window_monitor(self.handle))

    @fullscreen.setter
    def fullscreen(self, on: bool) -> None:
        if on and not self.fullscreen:
            self._windowed = *glfw.get_window_pos(self.handle), *glfw.get_window_size(self.handle)
            monitor = glfw.get_primary_monitor()
            mode = glfw.get_video_mode(monitor)
            glfw.set_window_monitor(self.handle, monitor, 0, 0, *mode.size, mode.refresh_rate)
        elif self.fullscreen and not on:
            glfw.set_window_monitor(self.handle, None, *self._windowed, glfw.DONT_CARE)  # type: ignore[arg-type]

    @property
    def closing(self) -> bool:
        return bool(glfw.window_should_close(self.handle))

    def poll(self) -> tuple[float, Input]:
        """The next frame's time and input."""
        time.sleep(max(self.time + _SHORTEST_FRAME - time.perf_counter(), 0))  # where vsync does nothing
        glfw.poll_events()
        (x, y), (old_x, old_y) = glfw.get_cursor_pos(self.handle), self._cursor
        scale = self.size[0] / max(glfw.get_window_size(self.handle)[0], 1)
        motion = (x - old_x, y - old_y) if self._captured else (0.0, 0.0)
        input = Input(self._held | self._pressed, self._pressed, (x * scale, y * scale), motion)
        self._cursor, self._pressed, self.time = (x, y), set(), time.perf_counter()
        return self.time, input

    def capture(self, captured: bool) -> None:
        """Hide the cursor and report its motion, for mouse look."""
        if captured != self._captured:
            glfw.set_input_mode(
                self.handle, glfw.CURSOR, glfw.CURSOR_DISABLED if captured else glfw.CURSOR_NORMAL
            )
            self._captured, self._cursor = captured, glfw.get_cursor_pos(self.handle)

    def present(self, target: Target) -> None:
        target.resolve()
        glfw.swap_buffers(self.handle)

    def close(self) -> None:
        glfw.terminate()

    def _note(self, name: str | None, action: int) -> None:
        if name and action == glfw.PRESS:
            self._held.add(name)
            self._pressed.add(name)
        elif action == glfw.RELEASE:
            self._held.discard(name or "")


def _open(title: str, size: tuple[int, int]) -> Any:
    with warnings.catch_warnings(record=True) as reasons:  # the glfw package reports errors as warnings
        warnings.simplefilter("always")
        if glfw.init():
            glfw.window_hint(glfw.CONTEXT_VERSION_MAJOR, 3)
            glfw.window_hint(glfw.CONTEXT_VERSION_MINOR, 3)
            glfw.window_hint(glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE)
            glfw.window_hint(glfw.OPENGL_FORWARD_COMPAT, True)
            glfw.window_hint(glfw.DEPTH_BITS, 0)
            glfw.window_hint(glfw.STENCIL_BITS, 0)
            glfw.window_hint(glfw.SCALE_TO_MONITOR, True)
            if handle := glfw.create_window(*size, title, None, None):
                _, _, *room = glfw.get_monitor_workarea(glfw.get_primary_monitor())
                if any(side > most for side, most in zip(glfw.get_window_size(handle), room, strict=True)):
                    glfw.maximize_window(handle)
                return handle
            glfw.terminate()
    raise gp.ContextError(f"No window can be opened: {reasons[-1].message if reasons else 'no display'}")


Backend = Headless | Window
