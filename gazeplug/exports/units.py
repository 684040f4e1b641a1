"""Settles the units of time and position: from an option, a column's name, or values that leave no doubt."""

import re

import numpy as np
import polars as pl

from gazeplug.core.errors import FileError
from gazeplug.core.grid import Floats
from gazeplug.core.samples import Point
from gazeplug.exports.export import TICKS, Options, Units
from gazeplug.exports.header import key
from gazeplug.exports.numbers import check_grouping
from gazeplug.exports.table import floats

TIME_UNITS = {
    "ms": "ms|msec|millis|milliseconds",
    "us": "us|usec|micros|microseconds",
    "ns": "ns|nsec|nanos|nanoseconds",
    "s": "s|sec|secs|seconds",
}
POSITION_UNITS = {
    "pixels": "px|pix|pixels?",
    "fractions": "norm|normali[sz]ed|fractions?",
    "other": "deg|degrees|dva|mm|cm",
}
# Seconds between the samples of any tracker: 2500 Hz to 5 Hz. That is under a thousandfold, so one unit fits.
_PERIODS = (0.0004, 0.2)


def named_unit(column: str, units: dict[str, str]) -> str | None:
    """The unit in a name such as `time_ms`, `timeMs` or `Time (ms)`."""
    words = [key(word) for word in re.split(r"[\s_.\[(（]+|(?<=[a-z])(?=[A-Z])", column)][1:]
    return next((unit for unit, names in units.items() if any(re.fullmatch(names, w) for w in words)), None)


def ticks(rows: pl.DataFrame, column: str, options: Options) -> float:
    """How many of the units of `rows["time"]` make a second."""
    time = floats(rows, "time")
    steps = np.diff(time[:10_000])
    step = float(np.median(steps[steps > 0])) if (steps > 0).any() else 0.0
    unit = options.time_unit or named_unit(column, TIME_UNITS) or _unit_of(step, np.ptp(time), column)
    if not options.time_unit and 0 < step / TICKS[unit] < _PERIODS[0] / 10 and len(time) > 10:
        raise FileError(
            f"{column!r} goes up by {step:g} {unit} a row, faster than any tracker. Save the file without "
            "thousands separators, or give the unit with --time-unit (time_unit= in Python)."
        )
    # Trackers that merge two eyes' streams write them a little out of order.
    check_rising(rows, column, slack=min(TICKS[unit] / 4, 50 * step))
    return TICKS[unit]


def check_rising(rows: pl.DataFrame, column: str, slack: float) -> None:
    """Refuse a clock that starts again, since sorting would shuffle two recordings together."""
    time = floats(rows, "time")
    if len(falls := np.flatnonzero(np.diff(time) < -slack)):
        at = int(falls[0])
        raise FileError(
            f"{column!r} falls from {time[at]:.15g} to {time[at + 1]:.15g} on line {rows['line'][at + 1]}. "
            "Save each recording by itself, in order of time, and without thousands separators."
        )


def fractions(
    rows: pl.DataFrame, column: str, options: Options, units: Units, screen: Point | None = None
) -> tuple[Floats, Floats]:
    """`x` and `y` of `rows` as fractions of the screen from its top left. `screen` is the file's own."""
    x, y = floats(rows, "x"), floats(rows, "y")
    if units == "pixels":
        if not (screen := options.screen or screen):
            raise FileError(
                f"{column!r} is in pixels, and the file does not say how many the screen has. "
                "Give them with --screen 1920x1080 (screen=(1920, 1080) in Python)."
            )
        check_grouping(rows["x"], rows["line"], column)
        check_grouping(rows["y"], rows["line"], "y")
        x, y = x / screen[0], y / screen[1]
    return x, 1 - y if options.origin == "bottom-left" else y


def _unit_of(step: float, span: float, column: str) -> str:
    # Steps of up to 1 could be milliseconds, unless the whole file would then last under a tenth of a second.
    if step < _PERIODS[0] * 1e3 or (step <= 1 and span < 100):
        return "s"
    fitting = [unit for unit in TICKS if _PERIODS[0] <= step / TICKS[unit] <= _PERIODS[1]]
    if fitting and step != 1:  # a counter of frames also goes up by 1
        return fitting[0]
    raise FileError(
        f"{column!r} goes up by {step:g} a row, which does not show its unit. "
        "Give it with --time-unit s, ms, us or ns (time_unit= in Python)."
    )
