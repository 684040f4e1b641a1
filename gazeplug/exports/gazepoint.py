"""Gazepoint Analysis's `all_gaze.csv`."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import numpy as np
import polars as pl

from gazeplug.core.errors import FileError
from gazeplug.exports import table, units
from gazeplug.exports.export import Export, Options
from gazeplug.exports.header import Header
from gazeplug.exports.table import Wanted


def columns(header: Header, options: Options) -> Wanted | None:
    if not header.has("[bf]pog[xy]"):
        return None
    # FPOG is already filtered into fixations, and is invalid in every saccade.
    numbers = {"time": header.find(r"time\d*s?"), "x": header.find("bpogx"), "y": header.find("bpogy")}
    if None in numbers.values():
        raise FileError("it needs the columns TIME, BPOGX and BPOGY. Export all_gaze.csv with them in it.")
    numbers |= {"valid": header.find("bpogv"), "tick": header.find(r"timetickf[1-9]\d{0,11}")}
    return Wanted(numbers, {"mark": header.find("user(data)?")})


def export(rows: pl.DataFrame, names: dict[str, str], options: Options, path: Path) -> Export:
    time = table.floats(rows, "time")
    if "tick" in rows and not rows["tick"].has_nulls() and (np.diff(time) < 0).any():
        # TIME starts again with each stimulus; the computer's ticks go on. A spreadsheet rounds them away.
        tick = table.floats(rows, "tick")
        if (np.diff(tick) > 0).all():
            frequency = int(re.sub(r"\D", "", names["tick"]))
            time = time[0] + (tick - tick[0]) / frequency
            rows = rows.with_columns(time=time)
    units.check_rising(rows, names["time"], slack=0.1)
    if "valid" in rows:
        rows = rows.with_columns(pl.when(pl.col("valid") != 0).then(pl.col("x", "y")))
    zeros = []
    with suppress(ValueError):  # the header has no date, as in TIME(2022/09/19 13:34:49.156)
        zeros.append(datetime.strptime(" ".join(re.findall(r"\d+", names["time"])), "%Y %m %d %H %M %S %f"))
    x, y = units.fractions(rows, names["x"], options, "fractions")
    return Export.of("Gazepoint", time, x, y, zeros=zeros, marks=table.marks(rows))
