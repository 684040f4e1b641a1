"""Settles the unit of time: from an option, a column's name, or steps that leave no doubt."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime

import numpy as np
import polars as pl

from gazeplug.core.errors import FileError
from gazeplug.core.grid import Floats
from gazeplug.exports.export import TimeUnit
from gazeplug.exports.table.header import named_unit

TICKS = {"s": 1.0, "ms": 1e3, "us": 1e6, "ns": 1e9}
"""How many of each unit make a second."""
TIME_UNITS = {
    "ms": "ms|msecs?|millis|millisec(ond)?s?",
    "us": "us|usecs?|micros|microsec(ond)?s?",
    "ns": "ns|nsecs?|nanos|nanosec(ond)?s?",
    "s": "s|sec|secs|seconds?",
}
UNIX = datetime.fromtimestamp(0, UTC)

# Seconds between the samples of any tracker: 2500 Hz to 5 Hz. That is under a thousandfold, so one unit fits.
_PERIODS = (0.0004, 0.2)
_BURST = 10  # samples that may share a stamp because they arrived together
_GIVE_UNIT = "--time-unit s, ms, us or ns (time_unit= in Python)"
_GIVE_RATE = "--rate HZ (rate= in Python)"


def usual_step(time: Floats) -> float:
    steps = np.diff(time[:10_000])
    return float(np.median(steps[steps > 0])) if (steps > 0).any() else 0.0


def ticks_of(time: Floats, column: str, given: TimeUnit | None, usual: TimeUnit | None) -> float:
    """How many of the units of `time` make a second. `usual` is the format's; a script may change it."""
    if len(time) > _BURST and time[0] == time[-1] and not np.diff(time).any():
        raise FileError(
            f"{column!r} is the same in every row. Pick the column of time with --columns TIME,X,Y "
            f"(columns= in Python), or give the tracker's rate with {_GIVE_RATE}."
        )
    if given:
        return TICKS[given]
    step, unit = usual_step(time), named_unit(column, TIME_UNITS)
    if not unit and usual and (not step or _PERIODS[0] <= step / TICKS[usual] <= 1):
        unit = usual
    unit = unit or _unit_of(step, column)
    if 0 < step / TICKS[unit] < _PERIODS[0] / 10:
        raise FileError(
            f"{column!r} goes up by {step:g} {unit} a row, faster than any tracker. Save the file without "
            f"thousands separators, or give the unit with {_GIVE_UNIT}."
        )
    if step / TICKS[unit] > _PERIODS[1] and (np.diff(time[:10_000]) == 0).mean() > 0.5:
        raise FileError(
            f"{column!r} is rounded to {step:g} {unit}, so most rows share a time. Export it with more "
            f"digits, or give the tracker's rate with {_GIVE_RATE}."
        )
    return TICKS[unit]


def check_rising(time: Floats, lines: pl.Series, column: str, slack: float) -> bool:
    """Refuse a clock that starts again, since sorting would shuffle two recordings together.

    Gives whether `time` is in order as it is.
    """
    falls = np.flatnonzero(time[1:] < time[:-1])
    for at in falls[time[falls] - time[falls + 1] > slack][:1].tolist():
        raise FileError(
            f"{column!r} falls from {time[at]:.15g} to {time[at + 1]:.15g} on line {lines[at + 1]}. "
            "Save each recording by itself, in order of time, and without thousands separators."
        )
    return not len(falls)


def moments(date: str, clock: str = "0:00:00", *, utc: bool = False) -> list[datetime]:
    """A date as any language writes it, at a time of day. One such as 5/6/2025 has two readings."""
    parts = re.findall(r"\d{1,4}", date)
    found = re.fullmatch(r"(\d\d?)[:.](\d\d)[:.](\d\d)(?:[.,](\d{1,6})\d*)?", clock)
    if len(parts) != 3 or not found:
        return []
    a, b, c = map(int, parts)
    days = [(a, b, c)] if a > 31 else [(c, b, a), *[(c, a, b)] * (a != b and "/" in date)]
    hour, minute, second = map(int, found.groups()[:3])
    micro, readings = int((found[4] or "").ljust(6, "0")), []
    for year, month, day in days:
        with suppress(ValueError):  # no such day
            year += 2000 * (year < 100)
            readings.append(datetime(year, month, day, hour, minute, second, micro, UTC if utc else None))
    return readings


def later(zero: datetime, seconds: float) -> Iterator[datetime]:
    """The moment `seconds` after `zero`, if that is on the calendar."""
    with suppress(OverflowError):
        yield zero + datetime.resolution * round(seconds * 1e6)


def _unit_of(step: float, column: str) -> str:
    if step < _PERIODS[0] * 1e3:
        return "s"
    fitting = [unit for unit in TICKS if _PERIODS[0] <= step / TICKS[unit] <= _PERIODS[1]]
    if fitting and step != 1:  # a counter of frames also goes up by 1
        return fitting[0]
    raise FileError(
        f"{column!r} goes up by {step:g} a row, which does not show its unit. Give it with {_GIVE_UNIT}, "
        f"or, if it counts samples, give their rate with {_GIVE_RATE}."
    )
