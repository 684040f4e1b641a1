"""Pupil Labs' exports of gaze on a surface, from Pupil Cloud, Neon Player and Pupil Player."""

import json
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import polars as pl

from gazeplug.core.errors import FileError
from gazeplug.exports import table, units
from gazeplug.exports.export import TICKS, Export, Options
from gazeplug.exports.header import Header, key
from gazeplug.exports.table import Wanted

_LEAST_CONFIDENCE = 0.6  # Pupil Player's own default


def columns(header: Header, options: Options) -> Wanted | None:
    time = header.find("timestampns", "gazetimestamp")
    if time is None:
        return None
    numbers = {"time": time} | {
        axis: header.find(f"gazepositiononsurface{axis}(normalized)?") for axis in ("x", "y")
    }
    if None not in numbers.values():
        return Wanted(numbers, {"recording": header.find("recordingid")})
    numbers = {"time": time} | {name: header.find(f"{name}norm") for name in ("x", "y")}
    if None not in numbers.values() and header.keys[time] == "gazetimestamp":
        return Wanted(numbers | {"confidence": header.find("confidence")}, {})
    if header.has("normposx") or (header.has("gazexpx") and header.has("worn|azimuthdeg|recordingid")):
        raise FileError(
            "its gaze is relative to the head-worn camera, not to the screen, so it needs a surface export. "
            "Define the screen as a surface with Pupil's Surface Tracker or Marker Mapper, and use the file "
            "that it exports (gaze_positions_on_surface_NAME.csv or gaze.csv)."
        )
    return None


def export(rows: pl.DataFrame, names: dict[str, str], options: Options, path: Path) -> Export:
    # A sample is written again for each video frame or section that it falls in.
    if not (rows["time"].diff() > 0).all():
        rows = rows.unique("time", keep="first").sort("time")
    if "confidence" in rows:
        sure = pl.col("confidence").fill_null(1) >= _LEAST_CONFIDENCE
        rows = rows.with_columns(pl.when(sure).then(pl.col("x", "y")))
    if key(names["time"]) == "gazetimestamp":
        options = replace(options, origin=options.origin or "bottom-left")
        format, ticks, zeros = "Pupil Player", 1.0, _zeros(path)
    else:
        format, ticks, zeros = "Pupil Cloud", TICKS["ns"], [datetime.fromtimestamp(0, UTC)]
    x, y = units.fractions(rows, names["x"], options, "fractions")
    return Export.of(format, table.floats(rows, "time"), x, y, ticks=ticks, zeros=zeros)


def _zeros(path: Path) -> list[datetime]:
    """When Pupil's clock read 0, if the file still lies in `exports/NUMBER/surfaces` of its recording."""
    try:
        info = json.loads((path.resolve().parents[3] / "info.player.json").read_bytes())
        return [datetime.fromtimestamp(info["start_time_system_s"] - info["start_time_synced_s"], UTC)]
    except (OSError, LookupError, ValueError, TypeError, OverflowError):
        return []
