"""Following a toolkit's window: what the hosts have in common."""

import math
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Hashable, Sequence
from functools import lru_cache
from time import perf_counter
from typing import Literal, NamedTuple

from gazeplug.core.errors import InputError
from gazeplug.core.monitor import Monitor
from gazeplug.core.samples import Point
from gazeplug.core.screen import Layout, Rect, Screen
from gazeplug.gpu.canvas import Canvas, GLCanvas

# Asking where a window is can be a round trip to the window system, too slow for every frame.
_ASK_EVERY = 0.1

Command = Literal["finish", "repeat", "cancel"]
"""What the player can ask of calibration: by Enter or Space, by R, and by Esc or closing the window."""

Frames = Generator[Command | None, None, None]


class WindowState(NamedTuple):
    shown: bool
    focused: bool


class WindowScreen(Screen, ABC):
    """A `Screen` that follows a toolkit's window. The mouse source reads its pointer."""

    def __init__(self, px_per_degree: float | Point | None = None, *, monitor: Monitor | None = None) -> None:
        super().__init__(px_per_degree, monitor=monitor)
        self._asked = self._state_asked = -math.inf
        self._pointer = self.pointer
        self._had_focus = False

    @abstractmethod
    def follow(self) -> None:
        """Call `place` with where the window is now."""

    def state(self) -> WindowState:
        """Whether the window is in front now."""
        return WindowState(shown=True, focused=True)

    @abstractmethod
    def pointer(self) -> Point | None:
        """The pointer in fractions of the window from its top left, or None while it is elsewhere."""

    def take_over(self, draw: Callable[[], None]) -> Frames:
        """Show frames that `draw` draws in place of the game's, and yield the player's command after each.

        The game gets no key presses meanwhile. Closing the generator gives the window back.
        """
        raise InputError(f"{type(self).__name__} cannot lend its window. Step a gp.Calibration in your loop.")

    def _is_in_front(self) -> bool:
        """Without a window manager no window gets the focus, so only losing it counts."""
        if (now := perf_counter()) - self._state_asked >= _ASK_EVERY:
            self._state_asked = now
            self._state = self.state()
            self._had_focus = self._had_focus or self._state.focused
        is_behind = self.needs_focus and self._had_focus and not self._state.focused
        return self._state.shown and not is_behind

    def canvas(self) -> Canvas:
        """A new canvas that covers the window."""
        return GLCanvas(lambda: self.window_size() or (0, 0))

    def window_size(self) -> tuple[int, int] | None:
        self._refresh()
        return super().window_size()

    def layout(self, size: tuple[int, int], viewport: Rect | None = None) -> Layout:
        self._refresh()
        return super().layout(size, viewport)

    def _refresh(self) -> None:
        if (now := perf_counter()) - self._asked >= _ASK_EVERY:
            self._asked = now
            self.follow()


class Keys:
    """Turns key events into commands. A key counts on release, so the game never finds it still held."""

    def __init__(self, *, finish: Sequence[Hashable], repeat: Hashable, cancel: Hashable) -> None:
        self._commands: dict[Hashable, Command] = {repeat: "repeat", cancel: "cancel"}
        self._commands.update(dict.fromkeys(finish, "finish"))
        self._held: set[Hashable] = set()
        self._command: Command | None = None

    def press(self, key: Hashable) -> None:
        if key in self._commands:
            self._held.add(key)

    def release(self, key: Hashable) -> bool:
        """Whether this was a command. The game must hear of other releases, or its keys would stick."""
        if key not in self._held:
            return False
        self._held.remove(key)
        self._command = self._commands[key]
        return True

    def take(self) -> Command | None:
        """The latest command since the last call."""
        command, self._command = self._command, None
        return command


def monitor_under(window: Sequence[float], monitors: Sequence[Rect]) -> Rect | None:
    """The monitor that holds most of a window, or the first if none holds any."""

    def overlap(monitor: Rect) -> float:
        width, height = (
            min(window[i] + window[i + 2], monitor[i] + monitor[i + 2]) - max(window[i], monitor[i])
            for i in (0, 1)
        )
        return max(width, 0) * max(height, 0)

    return max(monitors, key=overlap, default=None)


@lru_cache(1)
def desktop_monitors(*sizes: tuple[int, int]) -> list[Rect]:
    """The monitors, for toolkits that state only sizes. X11 is asked again when those change.

    Elsewhere only the first, the primary monitor, is known: asking Windows would change the game's scaling.
    """
    if sys.platform == "linux":
        import screeninfo

        try:
            found = screeninfo.get_monitors(screeninfo.Enumerator.Xinerama)
            return [Rect(each.x, each.y, each.width, each.height) for each in found]
        except screeninfo.ScreenInfoError:  # no X server, or one without Xinerama, which has one monitor
            pass
    return [Rect(0, 0, *sizes[0])]
