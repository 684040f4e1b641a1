"""What every vendor's reader is given, and what it gives back."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, get_args

import numpy as np

from gazeplug.core.errors import FileError, InputError, pair
from gazeplug.core.grid import Floats
from gazeplug.core.samples import Gaze, Point

Units = Literal["pixels", "fractions"]
TimeUnit = Literal["s", "ms", "us", "ns"]
Origin = Literal["top-left", "bottom-left"]
Mark = tuple[float, str]

TICKS = {"s": 1.0, "ms": 1e3, "us": 1e6, "ns": 1e9}
"""How many of each unit make a second."""


@dataclass(frozen=True)
class Options:
    """What a file may leave unsaid. `read_gaze` describes each."""

    screen: Point | None = None
    units: Units | None = None
    time_unit: TimeUnit | None = None
    origin: Origin | None = None
    columns: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        if self.screen is not None:
            object.__setattr__(self, "screen", pair("screen (pixels)", self.screen, 1, 1e6))
        for name, kind in (("units", Units), ("time_unit", TimeUnit), ("origin", Origin)):
            if (value := getattr(self, name)) not in (None, *get_args(kind)):
                raise InputError(f"{name} is {value!r}; it must be one of {', '.join(get_args(kind))}.")
        if self.columns is not None:
            names = self.columns.split(",") if isinstance(self.columns, str) else self.columns
            if not isinstance(names, tuple | list) or len(names) != 3 or len(set(map(str, names))) != 3:
                raise InputError(f"columns is {self.columns!r}; it must name three columns: time, x and y.")
            object.__setattr__(self, "columns", tuple(str(name).strip() for name in names))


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
    """

    format: str = "CSV"
    name: str = ""
    participant: str = ""
    starts: tuple[datetime, ...] = ()
    marks: tuple[Mark, ...] = field(default=(), repr=False)

    @classmethod
    def of(
        cls,
        format: str,
        time: Floats,
        x: Floats,
        y: Floats,
        *,
        ticks: float = 1.0,
        zeros: Iterable[datetime] = (),
        marks: Iterable[Mark] = (),
        participant: str = "",
    ) -> "Export":
        """Sort and rebase samples and marks whose clock has `ticks` to a second and read 0 at `zeros`."""
        if not len(time):
            raise FileError("it has no gaze samples. Export it again, with the samples in it.")
        if (time[1:] < time[:-1]).any():
            order = time.argsort(kind="stable")
            time, x, y = time[order], x[order], y[order]
        first = time.item(0)
        if np.isnan(x).all() != np.isnan(y).all():
            raise FileError("one of its x and y columns has no values. Export it again, with both.")
        if (lost := np.isnan(x) != np.isnan(y)).any():
            x, y = np.where(lost, np.nan, x), np.where(lost, np.nan, y)
        return cls(
            (time - first) / ticks,
            np.require(x, requirements="W"),
            np.require(y, requirements="W"),
            format,
            participant=participant,
            starts=tuple(start for zero in zeros for start in _later(zero, first / ticks)),
            marks=tuple(((stamp - first) / ticks, text) for stamp, text in marks),
        )


def _later(zero: datetime, seconds: float) -> list[datetime]:
    try:
        return [zero + datetime.resolution * round(seconds * 1e6)]
    except OverflowError:  # stamps this large are not on the calendar
        return []
