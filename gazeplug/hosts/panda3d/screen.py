"""A screen that follows Panda3D's window."""

from collections.abc import Callable
from typing import Any

from panda3d import core as panda

from gazeplug.core.errors import InputError
from gazeplug.core.monitor import Monitor
from gazeplug.core.samples import Point
from gazeplug.core.screen import Rect
from gazeplug.hosts.window import Frames, Keys, WindowScreen, WindowState, desktop_monitors, monitor_under


class PandaScreen(WindowScreen):
    """Follows a window, such as `base.win`, and its pointer. The other arguments are `Screen`'s."""

    def __init__(
        self, window: Any, px_per_degree: float | Point | None = None, *, monitor: Monitor | None = None
    ) -> None:
        if not isinstance(window, panda.GraphicsWindow):
            raise InputError(f"window is {window!r}; pass a Panda3D window, such as base.win.")
        super().__init__(px_per_degree, monitor=monitor)
        self._window = window

    def state(self) -> WindowState:
        properties = self._window.get_properties()
        return WindowState(shown=not properties.get_minimized(), focused=properties.get_foreground())

    def follow(self) -> None:
        properties, pipe = self._window.get_properties(), self._window.get_pipe()
        if properties.has_size():
            x, y = properties.origin if properties.has_origin() else (0, 0)
            window = Rect(x, y, *properties.size)
            monitors = desktop_monitors((pipe.get_display_width(), pipe.get_display_height()))
            self.place(window, window if properties.get_fullscreen() else monitor_under(window, monitors))

    def pointer(self) -> Point | None:
        pointer, (width, height) = self._window.get_pointer(0), self._window.size
        return (pointer.x / width, pointer.y / height) if pointer.in_window and width and height else None

    def take_over(self, draw: Callable[[], None]) -> Frames:
        window, for_the_game = self._window, []
        errors: list[Exception] = []
        device, keys = (
            window.get_input_device(0),
            Keys(finish=("enter", "space"), repeat="r", cancel="escape"),
        )
        games_regions = list(window.active_display_regions)
        for region in games_regions:
            region.active = False
        ours = callback_region(window, lambda _: draw(), errors.append)
        try:
            while True:
                window.get_engine().render_frame()
                if errors:
                    raise errors[0]
                for event in device.get_button_events().events if device.has_button_event() else ():
                    if event.type == panda.ButtonEvent.T_down:
                        keys.press(event.button.name)
                    elif event.type == panda.ButtonEvent.T_up and not keys.release(event.button.name):
                        for_the_game.append(panda.ButtonHandle(event.button.index))
                yield "cancel" if window.is_closed() else keys.take()
        finally:
            remove_region(ours)
            for region in games_regions:
                region.active = True
            for button in for_the_game:
                device.button_up(button)


def callback_region(window: Any, draw: Callable[[Any], object], on_error: Callable[[Exception], None]) -> Any:
    """A display region that calls `draw`. Panda3D would only print an error, so `on_error` gets it."""

    def callback(data: Any) -> None:
        try:
            draw(data)
        except Exception as error:
            on_error(error)

    region = window.make_mono_display_region()
    region.set_draw_callback(panda.PythonCallbackObject(callback))
    return region


def remove_region(region: Any) -> None:
    region.clear_draw_callback()
    if window := region.window:
        window.remove_display_region(region)
