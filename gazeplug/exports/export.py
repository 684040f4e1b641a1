"""What a reader of exports is given, and what it gives back."""

import codecs
import math
from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from typing import Any, Literal, get_args

import numpy as np

from gazeplug.core.errors import InputError, number, pair, require
from gazeplug.core.monitor import Monitor
from gazeplug.core.samples import Gaze, Point, Units

TimeUnit = Literal["s", "ms", "us", "ns"]
Origin = Literal["top-left", "bottom-left", "centre", "centre-up"]
PositionUnits = Literal[Units, "height", "norm"]
Mark = tuple[float, str]

USUAL_SHAPE = (16, 9)


@dataclass(frozen=True)
class Options:
    """What a file may leave unsaid. `read_gaze` describes each but `shape`: the screen's two sides."""

    screen: Point | None = None
    monitor: Monitor | None = None
    units: PositionUnits | None = None
    time_unit: TimeUnit | None = None
    rate: float | None = None
    origin: Origin | None = None
    columns: tuple[str, ...] | None = None
    encoding: str | None = None
    shape: Point | None = None

    def __post_init__(self) -> None:
        if self.screen is not None:
            object.__setattr__(self, "screen", pair("screen (pixels)", self.screen, 1, 1e6))
        if self.rate is not None:
            number("rate (Hz)", self.rate, 0.1, 1e5)
        if not isinstance(self.monitor, Monitor | None):
            raise InputError(f"monitor is {self.monitor!r}; pass a gp.Monitor(diagonal_mm, distance_mm).")
        if isinstance(self.origin, str):
            object.__setattr__(self, "origin", self.origin.replace("center", "centre"))
        for name, kind in (("units", PositionUnits), ("time_unit", TimeUnit), ("origin", Origin)):
            if (value := getattr(self, name)) not in (None, *get_args(kind)):
                raise InputError(f"{name} is {value!r}; it must be one of {', '.join(get_args(kind))}.")
        if self.columns is not None:
            object.__setattr__(self, "columns", self._checked_columns())
        try:
            codecs.encode("", self.encoding or "utf-8").decode(self.encoding or "utf-8")
        except (LookupError, TypeError, ValueError, AttributeError):
            raise InputError(f"encoding is {self.encoding!r}; it must be one such as cp1252.") from None

    def or_else(self, **defaults: Any) -> "Options":
        """These options, with `defaults` for those that are not set."""
        unset = {each.name for each in fields(self) if getattr(self, each.name) is None}
        return replace(self, **{name: value for name, value in defaults.items() if name in unset})

    def _checked_columns(self) -> tuple[str, ...]:
        names = self.columns.split(",") if isinstance(self.columns, str) else self.columns
        counts = (2, 3, 4, 5) if self.rate else (3, 5)
        if (
            not isinstance(names, tuple | list)
            or len(names) not in counts
            or len({*map(str, names)}) < len(names)
        ):
            raise InputError(
                f"columns is {self.columns!r}; it must name time, x and y, or time and each eye's x and y. "
                "With --rate (rate= in Python), time may be left out."
            )
        return tuple(str(name).strip() for name in names)


@dataclass(frozen=True, eq=False)
class Export(Gaze):
    """Gaze from a tracker's own software: seconds from the first sample, and fractions of the screen.

    Attributes:
        format: whose export it is.
        name: what the file calls this recording, if anything.
        participant: whose gaze it is, if the file says.
        starts: the wall-clock time of the first sample: none if the file does not give it, two if its
            date reads both day first and month first. One without a zone is the lab's local time.
        marks: `(time, text)` of each message or event.
        screen, monitor: the screen's pixels, and its size and distance, if the file or an option gave them.
        shape: its width and height in any length, if the file states them. Pixels need not be square.
        notes: what was left out, and which of several columns gave the time.
    """

    unit: Units = field(default="fractions", kw_only=True)
    format: str = "CSV"
    name: str = ""
    participant: str = ""
    starts: tuple[datetime, ...] = ()
    marks: tuple[Mark, ...] = field(default=(), repr=False)
    screen: Point | None = None
    monitor: Monitor | None = None
    shape: Point | None = None
    notes: tuple[str, ...] = ()

    def in_degrees(self) -> Gaze:
        """Degrees of visual angle from the screen's centre, with y down, for an eye in front of the centre.

        Without `monitor`, it is the one that calibration saved, or 24 inches at 60 cm. Without `screen`, its
        shape is 16:9.
        """
        sides = screen_sides(self.shape or self.screen or USUAL_SHAPE, self.monitor)
        x, y = (
            np.degrees(np.arctan((axis - 0.5) * side))
            for axis, side in zip((self.x, self.y), sides, strict=True)
        )
        return Gaze(self.time, x, y)

    def csv_blocks(self) -> Iterator[str]:
        """`time,x,y` as CSV text, which reads back with no options."""
        columns = {"time": self.time, "x": self.x, "y": self.y}
        rows = require("polars", "study").DataFrame(columns, nan_to_null=True)
        for index, block in enumerate(rows.iter_slices(100_000)):
            yield block.write_csv(include_header=index == 0, float_precision=6, null_value="nan")


def assumed(monitor: Monitor | None) -> Monitor:
    return monitor or Monitor.saved() or Monitor()


def screen_sides(screen: Point, monitor: Monitor | None) -> Point:
    """The screen's width and height, in units of the eye's distance from it."""
    monitor = assumed(monitor)
    scale = monitor.diagonal_mm / math.hypot(*screen) / monitor.distance_mm
    return screen[0] * scale, screen[1] * scale
