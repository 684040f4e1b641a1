"""Tobii Pro Lab's data export: a row for each gaze sample, mouse move and event."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import polars as pl

from gazeplug.core.errors import FileError
from gazeplug.core.samples import Point
from gazeplug.exports import table, units
from gazeplug.exports.export import Export, Options
from gazeplug.exports.header import Header
from gazeplug.exports.numbers import to_numbers
from gazeplug.exports.table import Wanted

_TEXTS = {
    "recording": "recordingname",
    "participant": "participantname",
    "sensor": "sensor",
    "mark": "event",
    "value": "eventvalue",
    "width": "recordingresolutionwidth(px)?",
    "height": "recordingresolutionheight(px)?",
}


def columns(header: Header, options: Options) -> Wanted | None:
    time = header.find("recordingtimestamp([mu]s)?")
    if time is None:
        return None
    if header.has("gazepoint3dx.*"):
        raise FileError(
            "it is from Tobii's glasses, so its gaze is relative to a head-worn camera. Map the gaze onto a "
            "snapshot of the screen, and pick the mapped columns with --columns (columns= in Python)."
        )
    # DACS is the display. The MCS columns are relative to a stimulus, wherever that lay.
    numbers = {axis: header.find(f"gazepoint{axis}(dacspx)?") for axis in "xy"}
    if None in numbers.values():
        eyes = [(eye, axis) for eye in ("left", "right") for axis in "xy"]
        numbers = {f"{eye}_{axis}": header.find(f"gazepoint{eye}{axis}(dacspx)?") for eye, axis in eyes}
    if None in numbers.values():
        raise FileError(
            "it has no 'Gaze point X' and 'Y' in DACS px. Tick Gaze point 2D, and export it again."
        )
    texts = {name: header.find(pattern) for name, pattern in _TEXTS.items()}
    zone = "utc" if header.has("recordingdateutc") and header.has("recordingstarttimeutc") else ""
    texts |= {"date": header.find(f"recordingdate{zone}"), "clock": header.find(f"recordingstarttime{zone}")}
    return Wanted({"time": time, **numbers}, texts)


def export(rows: pl.DataFrame, names: dict[str, str], options: Options, path: Path) -> Export:
    gaze = rows.select(name for name in rows.columns if name not in (*_TEXTS, "date", "clock"))
    if "sensor" in rows:
        eyes = [name for name in rows["sensor"].unique() if name and name.strip().lower().startswith("eye")]
        gaze = gaze.filter(rows["sensor"].is_in(eyes))
    elif "mark" in rows:
        gaze = gaze.filter(rows["mark"].is_null())
    if gaze.is_empty():
        raise FileError("it has no rows from the eye tracker. Export it again, with the gaze data in it.")
    gaze = gaze if "x" in gaze else table.both_eyes(gaze)
    ticks = units.ticks(gaze, names["time"], options)
    column = names.get("x") or names["left_x"]
    return Export.of(
        "Tobii Pro Lab",
        table.floats(gaze, "time"),
        *units.fractions(gaze, column, options, "pixels", options.screen or _screen(rows, names)),
        ticks=ticks,
        zeros=_zeros(rows, utc="utc" in names.get("date", "").lower()),
        marks=sorted(table.marks(rows) + table.marks(rows, "value")),
    )


def _screen(rows: pl.DataFrame, names: dict[str, str]) -> Point | None:
    cells = {name: table.first_text(rows, name) for name in ("width", "height")}
    width, height = (
        to_numbers(pl.Series(name, [cell]), rows["line"], names.get(name, name))[0] or 0
        for name, cell in cells.items()
    )
    # Anything smaller is 1.920 with a thousands point.
    return (width, height) if min(width, height) >= 100 else None


def _zeros(rows: pl.DataFrame, utc: bool) -> list[datetime]:
    """When the recording began. The date is written as the exporting computer's language has it."""
    date = re.findall(r"\d{1,4}", table.first_text(rows, "date"))
    clock = re.fullmatch(r"(\d\d?)[:.](\d\d)[:.](\d\d)[.,](\d{1,6})", table.first_text(rows, "clock"))
    if len(date) != 3 or not clock:
        return []
    a, b, c = map(int, date)
    days = [(a, b, c)] if a > 31 else [(c, b, a)]
    if a <= 31 and a != b and "/" in table.first_text(rows, "date"):
        days.append((c, a, b))
    hour, minute, second = map(int, clock.groups()[:3])
    micro = int(clock[4].ljust(6, "0"))
    zeros = []
    for year, month, day in days:
        with suppress(ValueError):  # no such day
            year += 2000 * (year < 100)
            zeros.append(datetime(year, month, day, hour, minute, second, micro, UTC if utc else None))
    return zeros
