"""Gazepoint Analysis's `all_gaze.csv`."""

import re
from datetime import datetime

import numpy as np
import polars as pl

from gazeplug.exports.format import Format, Table
from gazeplug.exports.times import moments


def _by_ticks(table: Table) -> pl.DataFrame:
    """TIME starts again with each stimulus; the computer's ticks go on, unless a spreadsheet rounded them."""
    rows, time = table.rows, table.rows["time"].to_numpy()
    if "tick" in rows and (np.diff(time) < 0).any() and (np.diff(tick := rows["tick"].to_numpy()) > 0).all():
        frequency = int(re.sub(r"\D", "", table.titles["tick"]))
        return rows.with_columns(time=time[0] + (tick - tick[0]) / frequency)
    return rows


def _zeros(table: Table) -> list[datetime]:
    """The header has it, as in `TIME(2022/09/19 13:34:49.156)`."""
    found = re.search(r"(\d\S*)\s+(\d[\d:.,]*)", table.titles["time"])
    return moments(*found.groups()) if found else []


ALL_GAZE = Format(
    "Gazepoint",
    signature=["[bf]pog[xy]"],
    time=[r"time\d*s?"],
    point=["bpog{axis}"],  # FPOG is already filtered into fixations, and is invalid in every saccade
    valid=["bpogv"],
    missing="it needs the columns TIME, BPOGX and BPOGY. Export all_gaze.csv with them in it.",
    numbers={"tick": r"timetickf[1-9]\d{0,11}"},
    texts={"mark": "user(data)?"},
    coding="flag",
    defaults={"units": "fractions", "origin": "top-left", "time_unit": "s"},
    mend=_by_ticks,
    zeros=_zeros,
)
