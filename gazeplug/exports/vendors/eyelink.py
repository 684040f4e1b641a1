"""EyeLink's ASC files, with samples among messages and settings, and Data Viewer's sample reports."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from gazeplug.core.errors import FileError
from gazeplug.exports.export import Export, Mark, Options
from gazeplug.exports.format import EYES, Format
from gazeplug.exports.positions import to_fractions
from gazeplug.exports.samples import checked_text, rebased
from gazeplug.exports.table.numbers import to_numbers
from gazeplug.exports.table.rows import cut
from gazeplug.exports.times import check_rising

ASC_SIGNATURE = re.compile(
    r"\*\* (CONVERTED FROM|TYPE: EDF)|(MSG|START)\t\d+(\.\d+)?\s|SAMPLES\t[GHP]|\d+\t.*\t[.A-Z]{3,5}\s*$"
)
"""How a line that only an ASC file has begins."""

# With one eye, the last two cells are flags, velocities or nothing.
_CELLS = {"time": 0, "left_x": 1, "left_y": 2, "pupil": 3, "right_x": 4, "right_y": 5}
_NUMBER = r"\s+(-?\d{1,6}(?:\.\d+)?)"
_COORDINATES = re.compile(rf"(GAZE|DISPLAY)_COORDS(?:\s*=)?{_NUMBER * 4}")
# A number before a message's text is how long ago its event happened.
_MESSAGE = re.compile(r"\s*(\d{1,15}(?:\.\d+)?)\s+(?:(-?\d{1,9})\s+(?=\S))?(.*)")


@dataclass
class _Notes:
    """What the lines between the samples say. A setting holds from its line on."""

    marks: list[Mark] = field(default_factory=list)
    binocular: dict[int, bool] = field(default_factory=lambda: {0: False})
    screens: dict[str, dict[int, list[float]]] = field(default_factory=lambda: {"GAZE": {}, "DISPLAY": {}})

    def read(self, line: int, keyword: str, *cells: str | None) -> None:
        if keyword == "SAMPLES":
            if cells[0] != "GAZE":
                raise FileError(
                    f"line {line} says that its samples are {cells[0]}, not GAZE positions on the screen. "
                    "Convert the EDF file again with edf2asc -sg."
                )
            self.binocular[line] = cells[1:3] == ("LEFT", "RIGHT")
        elif message := _MESSAGE.match(" ".join(filter(None, cells))):
            time, delay, text = message.groups()
            if not (text.startswith("!") and "\ufffd" in text):  # those are for EyeLink's own software
                self.marks.append((float(time) - int(delay or 0), checked_text(text.strip(), line)))
            if found := _COORDINATES.match(text):
                left, top, right, bottom = map(float, found.groups()[1:])
                if right > left and bottom > top:  # the last pixel is named, not the edge
                    self.screens[found[1]][line] = [left, top, right - left + 1, bottom - top + 1]


def read_asc(blocks: Iterable[bytes], first_line: int, options: Options) -> Export:
    notes, parts = _Notes(), []
    for rows in cut(blocks, first_line, "\t", _CELLS, quote=None):
        time = rows["time"].cast(pl.Float64, strict=False)
        for note in rows.filter(time.is_null()).filter(pl.col("time").is_in(["MSG", "SAMPLES"])).iter_rows():
            notes.read(*note)
        rows = rows.with_columns(time).filter(time.is_between(0, 1e15), pl.col("left_x").is_not_null())
        parts.append(_samples(rows, notes))
    rows = pl.concat(parts, how="diagonal", rechunk=False)
    if rows.is_empty():
        raise FileError(
            "it has no samples. Convert the EDF file again without edf2asc's -e or -ns, with tabs."
        )
    check_rising(rows["time"].to_numpy(), rows["line"], "the time", slack=0)
    screens = {} if options.screen else notes.screens["GAZE"] or notes.screens["DISPLAY"]
    edges = rows["line"].to_numpy().searchsorted(list(screens)[1:]).tolist()
    positions, stated = [], options
    for first, stop, screen in zip([0, *edges], [*edges, None], screens.values() or [None], strict=True):
        part, (left, top, *size) = rows[first:stop], screen or (0, 0)
        stated = options.or_else(screen=size or None, units="pixels", origin="top-left")
        eyes = [
            (part[f"{eye}x"].to_numpy() - left, part[f"{eye}y"].to_numpy() - top)
            for eye in EYES
            if f"{eye}x" in part
        ]
        positions.append(to_fractions(eyes, part["line"], "Gaze", stated))
    x, y = np.concatenate(positions, axis=1)
    return rebased("EyeLink", _half_milliseconds(rows)["time"].to_numpy(), x, y, 1e3, stated, notes.marks)


def _samples(rows: pl.DataFrame, notes: _Notes) -> pl.DataFrame:
    """Line, time and the eyes of sample lines. A single eye counts as the left. A lost one is a dot."""
    setting = np.searchsorted(list(notes.binocular), rows["line"].to_numpy()) - 1
    binocular = pl.Series(np.array(list(notes.binocular.values()))[setting])
    rows = rows.with_columns(pl.when(binocular).then(pl.col("right_x", "right_y")))
    names = ["left_x", "left_y"] + ["right_x", "right_y"] * binocular.any()
    numbers = [to_numbers(rows[name].str.strip_chars(), rows["line"], "a position") for name in names]
    return rows.select("line", "time", *numbers)


def _half_milliseconds(rows: pl.DataFrame) -> pl.DataFrame:
    """At 2000 Hz, whole milliseconds come twice each."""
    time = pl.col("time")
    return rows.with_columns(time + 0.5 * (time == time.shift()).fill_null(False))


DATA_VIEWER = Format(
    "EyeLink Data Viewer",
    signature=["timestamp", "samplemessage|recordingsessionlabel|eyetracked|(left|right)in(blink|saccade)"],
    time=["timestamp"],
    point=["averagegaze{axis}"],
    eye=["{eye}gaze{axis}"],
    missing="it has no LEFT_GAZE_X or RIGHT_GAZE_X. Make a sample report with each eye's GAZE_X and GAZE_Y.",
    texts={"participant": "recordingsessionlabel", "message": "samplemessage"},
    sample_kind=None,  # a message shares the row of a sample
    time_unit="ms",
    defaults={"units": "pixels", "origin": "top-left"},
    mend=lambda table: _half_milliseconds(table.rows),
)
