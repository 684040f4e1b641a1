"""For pyglet 2.1: a screen that follows a window."""

import sys
from collections.abc import Callable

import pyglet

from gazeplug.core.errors import InputError
from gazeplug.core.monitor import Monitor
from gazeplug.core.samples import Point
from gazeplug.core.screen import Rect
from gazeplug.hosts.window import Frames, Keys, WindowScreen, WindowState, monitor_under

_SHOWN = {"on_show": True, "on_hide": False}
_FOCUSED = {"on_activate": True, "on_deactivate": False}


class PygletScreen(WindowScreen):
    """Follows a pyglet window and its pointer. The other arguments are `Screen`'s."""

    def __init__(
        self,
        window: "pyglet.window.BaseWindow",
        px_per_degree: float | Point | None = None,
        *,
        monitor: Monitor | None = None,
    ) -> None:
        if not isinstance(window, pyglet.window.BaseWindow):
            raise InputError(f"window is {window!r}; pass a pyglet.window.Window.")
        super().__init__(px_per_degree, monitor=monitor)
        self._window = window
        # pyglet has no way to ask, and a game's handlers could swallow its events. So they are seen first.
        self._shown = self._focused = True
        dispatch = window.dispatch_event

        def seen(kind: str, *arguments: object) -> object:
            self._shown = _SHOWN.get(kind, self._shown)
            self._focused = _FOCUSED.get(kind, self._focused)
            return dispatch(kind, *arguments)

        window.dispatch_event = seen  # type: ignore[method-assign, assignment]

    def state(self) -> WindowState:
        return WindowState(shown=self._shown and self._window.visible, focused=self._focused)

    def follow(self) -> None:
        window = self._window
        (x, y), pixels = window.get_location(), window.get_framebuffer_size()
        # Only macOS counts its desktop in something other than pixels.
        width, height = (side / (window.scale if sys.platform == "darwin" else 1) for side in pixels)
        area = Rect(x, y, width, height)
        monitors = [Rect(each.x, each.y, each.width, each.height) for each in window.display.get_screens()]
        self.place(area, area if window.fullscreen else monitor_under(area, monitors), framebuffer=pixels)

    def pointer(self) -> Point | None:
        # pyglet's public way is through events, where a game's handlers could replace or swallow ours.
        window = self._window
        if not (window._mouse_in_window and window.width and window.height):
            return None
        if sys.platform == "win32":  # which keeps them in pixels, whatever the window's own units
            width, height = window.get_framebuffer_size()
            return window._mouse_x / width, 1 - window._mouse_y / height
        return window._mouse_x / window.width, (window.height - 1 - window._mouse_y) / window.height

    def take_over(self, draw: Callable[[], None]) -> Frames:
        window, key, closed = self._window, pyglet.window.key, False
        keys = Keys(finish=(key.ENTER, key.NUM_ENTER, key.SPACE), repeat=key.R, cancel=key.ESCAPE)

        def on_key_press(symbol: int, _: int) -> bool:
            keys.press(symbol)
            return True

        def on_close() -> bool:
            nonlocal closed
            closed = True
            return True

        window.push_handlers(
            on_key_press,
            on_close,
            on_key_release=lambda symbol, _: keys.release(symbol),
            **dict.fromkeys(("on_text", "on_text_motion", "on_mouse_press"), lambda *_: True),
        )
        try:
            while True:
                window.switch_to()
                draw()
                window.flip()
                window.dispatch_events()
                yield "cancel" if closed else keys.take()
        finally:
            window.pop_handlers()
            if closed:  # once the game's loop runs again, so that the caller still has a window
                pyglet.clock.schedule_once(lambda _: window.dispatch_event("on_close"), 0)
