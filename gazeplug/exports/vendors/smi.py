"""SMI's samples, as the IDF Converter of iView X and BeGaze's raw data export write them.

A lost eye is at (0, 0). The `Validity` columns are not read, since that says it already.
"""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import polars as pl

from gazeplug.core.errors import InputError, pair
from gazeplug.core.monitor import Monitor
from gazeplug.exports.format import HEAD_WORN, Format, Table
from gazeplug.exports.table.header import Header
from gazeplug.exports.table.rows import Wanted
from gazeplug.exports.vendors.plain import screen_in

_PIXELS = {"units": "pixels", "origin": "top-left"}


@dataclass(frozen=True)
class _IView(Format):
    def with_others(self, header: Header, numbers: dict[str, int]) -> Wanted:
        """A message lies in the cell after its time, type and trial, whatever that column is."""
        wanted = super().with_others(header, numbers)
        wanted.texts["message"] = min((header.find("trial", "type") or 0) + 1, len(header.names) - 1)
        return wanted


def _messages(cells: pl.DataFrame) -> pl.DataFrame:
    message = pl.col("kind").str.strip_chars().str.to_uppercase() == "MSG"
    text = pl.col("message").str.replace(r"(?i)^\s*# Message:", "")
    return cells.with_columns(pl.when(~message).then(pl.col(r"^(\w+_)?[xy]$")), pl.when(message).then(text))


def _without_blinks(cells: pl.DataFrame) -> pl.DataFrame:
    """BeGaze goes on giving a position in a blink."""
    blink = pl.col(r"^(\w+_)?valid$").str.contains("(?i)blink").fill_null(False)
    return cells.with_columns(blink.not_().cast(pl.String))


def _stated(table: Table) -> dict[str, Any]:
    def setting(name: str) -> str:
        found = re.search(rf"(?i){name}[^:\n]*:(.*)", table.above)
        return found[1] if found else ""

    stated = screen_in(setting("Calibration Area"))
    with suppress(ValueError, InputError):  # they are missing, or 0
        width, height, distance = map(
            float, re.findall(r"\d+(?:\.\d+)?", f"{setting('Stimulus Dimension')} {setting('Head Distance')}")
        )
        stated |= {
            "monitor": Monitor(math.hypot(width, height), distance),
            "shape": pair("size", (width, height), 1),
        }
    return stated


IVIEW = _IView(
    "SMI",
    signature=["time", "type", "[lrb](por|raw|dia)xpx"],
    time=["time"],
    eye=["{eye}por{axis}px"],
    missing="it has no 'L POR X [px]' or 'R POR X [px]'. Tick Gaze Position, and export it again.",
    texts={"kind": "type"},
    sample_kind="smp",
    time_unit="us",
    defaults=_PIXELS,
    stated=_stated,
    prepare=_messages,
)

BEGAZE = Format(
    "SMI BeGaze",
    signature=["recordingtimems", "pointofregard.*"],
    time=["recordingtimems"],
    point=["pointofregardbinocular{axis}px"],
    eye=["pointofregard{eye}{axis}px"],
    missing="it has no 'Point of Regard' in px. Tick it, and export it again.",
    refusals={"videotime.*": HEAD_WORN},
    valid=["category(binocular)?"],
    eye_valid=["category{eye}"],
    texts={"participant": "participant", "kind": "categorygroup"},
    coding="flag",
    prepare=_without_blinks,
    defaults=_PIXELS,
)
