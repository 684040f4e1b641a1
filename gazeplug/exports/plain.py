"""Any table with a column each for time, x and y."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import polars as pl

from gazeplug.core.errors import FileError
from gazeplug.core.grid import Floats
from gazeplug.core.samples import Gaze
from gazeplug.exports import table, units
from gazeplug.exports.export import Export, Options, Units
from gazeplug.exports.header import Header, key
from gazeplug.exports.table import Wanted

_TIME_UNIT = f"({'|'.join(units.TIME_UNITS.values())})?"
_UNIT = f"({'|'.join(units.POSITION_UNITS.values())})?"
_UNIX_TIMES = (1e9, 4e9)  # the years 2001 to 2096


def columns(header: Header, options: Options) -> Wanted | None:
    if options.columns:
        places = (_chosen(header, name) for name in options.columns)
        numbers = dict(zip(("time", "x", "y"), places, strict=True))
    else:
        time = header.find(f"time{_TIME_UNIT}", f"(gaze|unix|epoch)?(timestamp|time|t){_TIME_UNIT}")
        numbers = {"time": time, **_position(header)}
    if None in numbers.values():
        return None
    participant = header.find("(participant|subject)(id|name)?")
    texts = {
        "recording": header.find("(recording|run|session)(id|name)?"),
        "participant": participant,
        "mark": header.find("mark(er)?", "message", "event"),
        "valid": header.find("(is)?valid"),
    }
    return Wanted(numbers, texts)


def export(rows: pl.DataFrame, names: dict[str, str], options: Options, path: Path) -> Export:
    ticks = units.ticks(rows, names["time"], options)
    column = names.get("x") or names["left_x"]
    rows = _without_lost(rows)
    unit = options.units or _units(rows, column)
    x, y = units.fractions(rows, column, options, unit)
    if not options.origin:
        _check_origin(x, y)
    time = table.floats(rows, "time")
    unix = _UNIX_TIMES[0] < time[0] / ticks < _UNIX_TIMES[1]
    return Export.of(
        "CSV",
        time,
        x,
        y,
        ticks=ticks,
        zeros=[datetime.fromtimestamp(0, UTC)] if unix else [],
        marks=table.marks(rows),
    )


def csv_blocks(gaze: Gaze) -> Iterator[str]:
    """`gaze` as CSV text, which reads back with no options."""
    rows = pl.DataFrame({"time": gaze.time, "x": gaze.x, "y": gaze.y}, nan_to_null=True)
    for index, block in enumerate(rows.iter_slices(100_000)):
        yield block.write_csv(include_header=index == 0, float_precision=6, null_value="nan")


def _chosen(header: Header, name: str) -> int | None:
    return next((at for at, found in enumerate(header.keys) if found == key(name)), None)


def _position(header: Header) -> dict[str, int | None]:
    # A game's log may have x and y for the player as well, so a name that says "gaze" goes first.
    one = {
        axis: header.find(
            f"gaze(point|pos|position)?{axis}{_UNIT}",
            f"{axis}gaze{_UNIT}",
            f"(eye|screen)?{axis}(pos|position)?{_UNIT}",
        )
        for axis in "xy"
    }
    if None not in one.values():
        return one
    return {
        f"{eye}_{axis}": header.find(f"(gaze)?({eye}(eye|gaze)?{axis}|{axis}{eye}){_UNIT}")
        for eye in ("left", "right")
        for axis in "xy"
    }


def _without_lost(rows: pl.DataFrame) -> pl.DataFrame:
    """Empty the positions that are flagged, or parked at (0, 0) or (-1, -1) as many trackers do."""
    for prefix in ("",) if "x" in rows else ("left_", "right_"):
        x, y = pl.col(f"{prefix}x"), pl.col(f"{prefix}y")
        parked = ((x == y) & ((x == 0) | (x == -1))).fill_null(False)
        # One row alone may be the screen's corner, in a file made by hand.
        lost = parked & (parked.shift(1, fill_value=False) | parked.shift(-1, fill_value=False))
        if "valid" in rows:
            flag = pl.col("valid").cast(pl.String)
            lost |= flag.str.contains(r"(?i)^\s*(0([.,]0*)?|false|no|invalid)\.?\s*$").fill_null(False)
        rows = rows.with_columns(pl.when(~lost).then(x), pl.when(~lost).then(y))
    return rows if "x" in rows else table.both_eyes(rows)


def _units(rows: pl.DataFrame, column: str) -> Units:
    named = units.named_unit(column, units.POSITION_UNITS)
    if named == "other":
        raise FileError(f"{column!r} is neither pixels nor fractions of the screen. Export one of those.")
    if named:
        return "pixels" if named == "pixels" else "fractions"
    far = rows.select(((pl.col("x").abs() > 3) | (pl.col("y").abs() > 3)).mean()).item()
    return "pixels" if far and far > 0.25 else "fractions"


def _check_origin(x: Floats, y: Floats) -> None:
    seen = np.count_nonzero(x == x)
    if seen > 50 and min(np.count_nonzero(x < 0), np.count_nonzero(y < 0)) > seen / 4:
        raise FileError(
            "over a quarter of x and of y is below 0, as if measured from the screen's centre. Export "
            "positions from a corner; if they are, say which with --origin (origin= in Python)."
        )
