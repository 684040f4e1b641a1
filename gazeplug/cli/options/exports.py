"""The options of the commands that read trackers' exports."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from gazeplug.core.errors import InputError
from gazeplug.core.monitor import Monitor

File = Annotated[
    Path,
    typer.Argument(help="An export of Tobii, EyeLink, SMI, Gazepoint or Pupil, a BIDS file, or a table."),
]
Pick = Annotated[
    str | None,
    typer.Option("--recording", metavar="NAME", help="Which to read, if the export holds several."),
]


def _option(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


def reading(
    screen: Annotated[str | None, _option("WxH", "The screen in pixels, if a file omits it.")] = None,
    diagonal: Annotated[
        float | None, _option("INCHES", "The screen's diagonal; else as saved, or 24.")
    ] = None,
    distance: Annotated[
        float | None, _option("CM", "From the eyes to the screen; else as saved, or 60.")
    ] = None,
    units: Annotated[
        str | None,
        _option("pixels|fractions|degrees|height|norm", "What x and y count. The last two are PsychoPy's."),
    ] = None,
    origin: Annotated[
        str | None,
        _option("top-left|bottom-left|centre|centre-up", "Where x and y are 0. At centre, y is down."),
    ] = None,
    time_unit: Annotated[str | None, _option("s|ms|us|ns", "What the time column counts.")] = None,
    rate: Annotated[float | None, _option("HZ", "Samples a second, for a plain table with no time.")] = None,
    columns: Annotated[
        str | None, _option("TIME,X,Y", "By name, or by number from 1. For two eyes: TIME,LX,LY,RX,RY.")
    ] = None,
    encoding: Annotated[str | None, _option("NAME", "Such as cp1252 or utf-16, if not UTF-8.")] = None,
) -> dict[str, Any]:
    """The keywords of `read_gaze`."""
    size = re.fullmatch(r"\s*(\d+)\s*[xX×,*]\s*(\d+)\s*", screen or "")
    if screen is not None and not size:
        raise InputError(f"--screen is {screen!r}; it must be a width and a height, such as 1920x1080.")
    geometry = {
        name: value * millimetres
        for name, value, millimetres in (("diagonal_mm", diagonal, 25.4), ("distance_mm", distance, 10))
        if value is not None
    }
    return {
        "screen": (float(size[1]), float(size[2])) if size else None,
        "monitor": replace(Monitor.saved() or Monitor(), **geometry) if geometry else None,
        "units": units,
        "origin": origin,
        "time_unit": time_unit,
        "rate": rate,
        "columns": columns,
        "encoding": encoding,
    }
