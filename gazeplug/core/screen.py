"""Where the frame lies on the desktop, and how many of its pixels make a degree."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, NamedTuple, Protocol

from gazeplug.core.errors import InputError, number, pair
from gazeplug.core.monitor import Monitor
from gazeplug.core.samples import Point, Sample

Space = Literal["frame", "window", "monitor"]
"""What a source's positions count: frame pixels, or fractions of the window or of the monitor."""

Pointer = Callable[[], Point | None]
"""Gives the mouse pointer in fractions of the window from its top left, or None while it is elsewhere."""


class Rect(NamedTuple):
    """A rectangle with its origin at the top left."""

    x: float
    y: float
    width: float
    height: float

    def part(self, fractions: "Rect") -> "Rect":
        """The rectangle that lies at `fractions` of this one."""
        return Rect(
            self.x + fractions.x * self.width,
            self.y + fractions.y * self.height,
            fractions.width * self.width,
            fractions.height * self.height,
        )


class _Unplaced(Rect):
    """A frame whose place is not known. It is taken to fill whichever monitor is tracked."""


@dataclass(frozen=True)
class Layout:
    """A `Screen` at one moment. `area` (the frame), `window` and `monitor` are in desktop units.

    `pointer` is the window's mouse pointer, if the screen follows a window. It is not recorded.
    """

    size: tuple[int, int]
    px_per_degree: Point
    area: Rect
    window: Rect
    monitor: Rect
    pointer: Pointer | None = field(default=None, compare=False, repr=False)

    def to_frame(self, samples: list[Sample], space: Space, monitor: Rect | None = None) -> list[Sample]:
        """Convert samples to frame pixels. `monitor` is the tracker's own, if it knows which that is."""
        if space == "frame":
            return samples
        if monitor is None or isinstance(self.monitor, _Unplaced) or _rescaled(monitor, self.monitor):
            monitor = self.monitor
        rect = self.window if space == "window" else monitor
        scale_x, scale_y = self.size[0] / self.area.width, self.size[1] / self.area.height
        left, top = (rect.x - self.area.x) * scale_x, (rect.y - self.area.y) * scale_y
        width, height = rect.width * scale_x, rect.height * scale_y
        return [Sample(time, left + x * width, top + y * height) for time, x, y in samples]


class Screen:
    """Relates frame pixels to degrees of visual angle and to the desktop.

    Args:
        px_per_degree: frame pixels in one degree, or a pair of them. It overrides `monitor`.
        monitor: size and distance; by default those in the profile of the hook's source, or else the last
            that calibration saved, or 24 inches at 60 cm.

    Attributes:
        calibrated: the size and distance at which the source's accuracy was measured. The hook sets it.
        needs_focus: set it to False for a game that sits beside other programs, so that it stays `active`.
        interruptions: how often the window was said to be out of sight, which may be between two frames.

    Until it is placed, the frame is taken to fill the monitor.
    """

    from_glfw: ClassVar["FollowWindow"]
    """A screen that follows a glfw window. The package supplies it, since the core knows no toolkit."""

    def __init__(self, px_per_degree: float | Point | None = None, *, monitor: Monitor | None = None) -> None:
        if not isinstance(monitor, Monitor | None):
            raise InputError(f"monitor is {monitor!r}; pass a gp.Monitor. Its rectangle goes to place.")
        self._px_per_degree = None if px_per_degree is None else pair("px_per_degree", px_per_degree, 0.01)
        self._given = monitor
        self.calibrated: Monitor | None = None
        self._assumed = monitor or (Monitor.saved() if px_per_degree is None else None) or Monitor()
        self._active = True
        self.needs_focus = True
        self.interruptions = 0
        self._pointer: Pointer | None = None
        self._placed: tuple[Rect, Rect, Point | None] | None = None
        self._latest: tuple[object, Layout] | None = None

    @property
    def active(self) -> bool:
        """False while the window is hidden or behind another program's. The hook then takes in no gaze.

        A screen that follows a window knows that. On any other, set it.
        """
        return self._active and self._is_in_front()

    @active.setter
    def active(self, active: bool) -> None:
        self._active = active
        self.interruptions += not active

    def _is_in_front(self) -> bool:
        return True

    @property
    def monitor(self) -> Monitor:
        """The size and distance in use."""
        return self._given or self.calibrated or self._assumed

    @monitor.setter
    def monitor(self, monitor: Monitor) -> None:
        self._given = monitor

    @property
    def uses_gl(self) -> bool:
        """False if the window is known to be drawn without OpenGL, whatever context is current."""
        return True

    def surface(self) -> Any:
        """Get the window ready to be drawn over. Gives its pixels as an array if it does not use OpenGL."""

    def place(
        self,
        window: Sequence[float],
        monitor: Sequence[float] | None = None,
        *,
        framebuffer: Sequence[float] | None = None,
    ) -> None:
        """Say where the window is. Call it again whenever that changes.

        Args:
            window: `(x, y, width, height)` of the window's content, in desktop units.
            monitor: the same for the monitor that it is on; by default the window fills it.
            framebuffer: the window's size in pixels, where that differs from desktop units.
        """
        where = _rect("window", window)
        whole = where if monitor is None else _rect("monitor", monitor)
        pixels = None if framebuffer is None else pair("framebuffer", framebuffer, 0)
        if min(*where[2:], *whole[2:], *(pixels or ())) > 0:  # a minimised window keeps its last place
            self._placed = (where, whole, pixels)

    def window_size(self) -> tuple[int, int] | None:
        """The window's size in pixels, once it is placed."""
        if self._placed is None:
            return None
        window, _, pixels = self._placed
        width, height = pixels or window[2:]
        return round(width), round(height)

    def layout(self, size: tuple[int, int], viewport: Rect | None = None) -> Layout:
        """The layout of a frame of `size` pixels, which fills the window unless it has a `viewport`.

        `viewport` is as GL has it: in the window's pixels, from the bottom left.
        """
        key = (size, viewport, self._placed, self.monitor)
        if self._latest is None or self._latest[0] != key:
            self._latest = key, self._measure(size, viewport)
        return self._latest[1]

    def _measure(self, size: tuple[int, int], viewport: Rect | None) -> Layout:
        whole = _Unplaced(0, 0, *size)
        window, monitor, pixels = self._placed or (whole, whole, None)
        area = window
        if viewport and self._placed:
            width, height = pixels or window[2:]
            top = height - viewport.y - viewport.height
            area = window.part(
                Rect(viewport.x / width, top / height, viewport.width / width, viewport.height / height)
            )
        units = self.monitor.px_per_degree(monitor.width, monitor.height)
        density = self._px_per_degree or (units * size[0] / area.width, units * size[1] / area.height)
        return Layout(size, density, area, window, monitor, self._pointer)


class FollowWindow(Protocol):
    def __call__(
        self, window: Any, px_per_degree: float | Point | None = None, *, monitor: Monitor | None = None
    ) -> Screen: ...


def _rescaled(a: Rect, b: Rect) -> bool:
    """Whether two rectangles are one monitor, counted in pixels and in a scaled desktop's units."""
    scale = a.width / b.width
    # Some systems scale a monitor's corner with its size, and others leave it in pixels.
    apart = min(math.dist(a[:2], (b.x * factor, b.y * factor)) for factor in (1, scale))
    return apart <= 2 * scale and math.isclose(a.height, b.height * scale, rel_tol=0.005)


def _rect(name: str, value: Sequence[float]) -> Rect:
    try:
        x, y, width, height = value
    except (TypeError, ValueError):
        raise InputError(f"{name} is {value!r}; it must be (x, y, width, height).") from None
    return Rect(
        number(f"{name}'s x", x),
        number(f"{name}'s y", y),
        number(f"{name}'s width", width, 0),
        number(f"{name}'s height", height, 0),
    )
