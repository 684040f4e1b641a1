"""EyeLink's ASC files, as edf2asc writes them: samples among lines of messages, events and settings."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from gazeplug.core.errors import FileError
from gazeplug.exports import table, units
from gazeplug.exports.export import Export, Mark, Options
from gazeplug.exports.numbers import to_numbers

SIGNATURE = re.compile(
    r"\*\* (CONVERTED FROM|TYPE: EDF)|(MSG|START|SAMPLES)\t[\dGHP]|\d+\t.*\t[.A-Z]{3,5}\s*$"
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
            self.marks.append((float(time) - int(delay or 0), text.strip()))
            if found := _COORDINATES.match(text):
                left, top, right, bottom = map(float, found.groups()[1:])
                if right > left and bottom > top:  # the last pixel is named, not the edge
                    self.screens[found[1]][line] = [left, top, right - left + 1, bottom - top + 1]


def export(blocks: Iterable[bytes], first_line: int, options: Options) -> Export:
    notes, parts = _Notes(), []
    for rows in table.cut(blocks, first_line, "\t", _CELLS, quote=None):
        time = rows["time"].cast(pl.Float64, strict=False)
        for note in rows.filter(time.is_null()).filter(pl.col("time").is_in(["MSG", "SAMPLES"])).iter_rows():
            notes.read(*note)
        rows = rows.with_columns(time).filter(time.is_between(0, 1e15), pl.col("left_x").is_not_null())
        parts.append(_samples(rows, notes))
    rows = pl.concat(parts, rechunk=False)
    if rows.is_empty():
        raise FileError(
            "it has no samples. Convert the EDF file again without edf2asc's -e or -ns, with tabs."
        )
    units.check_rising(rows, "the time", slack=0)
    stamps = table.floats(rows, "time")
    # At 2000 Hz, whole milliseconds come twice each.
    stamps = stamps + 0.5 * np.r_[False, stamps[1:] == stamps[:-1]]
    screens = notes.screens["GAZE"] or notes.screens["DISPLAY"]
    if screens and not options.screen:
        x, y = np.array(table.floats(rows, "x")), np.array(table.floats(rows, "y"))
        edges = rows["line"].to_numpy().searchsorted(list(screens)[1:])
        for first, stop, screen in zip([0, *edges], [*edges, None], screens.values(), strict=True):
            for axis, corner, length in zip((x, y), screen[:2], screen[2:], strict=True):
                axis[first:stop] = (axis[first:stop] - corner) / length
    else:
        x, y = units.fractions(rows, "Gaze", options, "pixels")
    return Export.of("EyeLink", stamps, x, y, ticks=1e3, marks=notes.marks)


def _samples(rows: pl.DataFrame, notes: _Notes) -> pl.DataFrame:
    """Line, time, x and y of sample lines. A lost eye is a full stop."""
    setting = np.searchsorted(list(notes.binocular), rows["line"].to_numpy()) - 1
    binocular = pl.Series(np.array(list(notes.binocular.values()))[setting])
    rows = rows.with_columns(pl.when(binocular).then(pl.col("right_x", "right_y")))
    names = ["left_x", "left_y"] + ["right_x", "right_y"] * binocular.any()
    numbers = [to_numbers(rows[name].str.strip_chars(), rows["line"], "a position") for name in names]
    return table.both_eyes(rows.select("line", "time", *numbers))
