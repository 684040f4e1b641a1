"""Where a client's frame is on the desktop."""

from collections.abc import Mapping
from typing import Any

from gazeplug.core.errors import InputError, pair
from gazeplug.core.samples import Point, Sample
from gazeplug.core.screen import Layout, Rect, Screen

FIELDS = {"size", "window", "monitor", "placed"}
_FARTHEST = 1e6  # desktop units


class Placement:
    """
    Attributes:
        size: the frame's.
        pointer: in fractions of the monitor, as the client last gave it.
    """

    def __init__(self, size: object) -> None:
        self.screen = Screen()
        self.size = _size(size)
        self.pointer: Point | None = None
        self._window: Rect | None = None
        self._monitor: Rect | None = None
        self._sure = True
        self._has_strayed = False
        self._found: Point | None = None  # how far the window really is from where the client guesses it

    @property
    def is_known(self) -> bool:
        return not self._has_strayed and (self._sure or self._found is not None)

    @property
    def is_guessed(self) -> bool:
        """Whether the client itself does not know it."""
        return not self._sure

    @property
    def layout(self) -> Layout:
        return self.screen.layout(self.size)

    def take(self, message: Mapping[str, Any]) -> None:
        """Apply a message's `FIELDS`. They belong together, so if one is bad, none is applied."""
        if self._window and "window" in message:
            self._has_strayed = True  # it has moved, and only a good message says where to
        sure = message.get("placed", self._sure)
        if type(sure) is not bool:
            raise InputError("placed must be true or false.")
        size = _size(message["size"]) if "size" in message else self.size
        window = _rect("window", message["window"]) if "window" in message else self._window
        monitor = self._monitor if message.get("monitor") is None else _rect("monitor", message["monitor"])

        if sure or (window, monitor) != (self._window, self._monitor):
            self._found = None
        self.size = size
        self._window = window
        self._monitor = monitor
        self._sure = sure
        self._has_strayed = self._has_strayed and "window" not in message
        self._place()

    def point_at(self, pointer: object) -> None:
        """Take in the pointer, in the frame's pixels."""
        self.pointer = None
        if pointer is not None:
            low, high = self.layout.to_frame([Sample(0, 0, 0), Sample(0, 1, 1)], "monitor")
            x, y = pair("pointer", pointer, -_FARTHEST, _FARTHEST)
            self.pointer = (x - low.x) / (high.x - low.x), (y - low.y) / (high.y - low.y)

    def locate(self, target: Point, reading: Point) -> None:
        """Take in that a look at `target` was read at `reading`, both in the frame's pixels."""
        area, (x, y) = self.layout.area, self._found or (0.0, 0.0)
        x += (reading[0] - target[0]) * area.width / self.size[0]
        y += (reading[1] - target[1]) * area.height / self.size[1]
        self._found = x, y
        self._place()

    def _place(self) -> None:
        if self._window or self._found:
            window = self._window or self._monitor or Rect(0, 0, *self.size)
            x, y = self._found or (0.0, 0.0)
            self.screen.place(window._replace(x=window.x + x, y=window.y + y), self._monitor or window)


def _size(size: object) -> tuple[int, int]:
    width, height = pair("size", size, 1, 16_384)
    return round(width), round(height)


def _rect(name: str, value: Any) -> Rect:
    if not (isinstance(value, list) and len(value) == 4):
        raise InputError(f"{name} must be [x, y, width, height].")
    corner = pair(f"{name}'s corner", value[:2], -_FARTHEST, _FARTHEST)
    width, height = pair(f"{name}'s size", value[2:], 0, _FARTHEST)
    return Rect(*corner, width * (width >= 1), height * (height >= 1))
