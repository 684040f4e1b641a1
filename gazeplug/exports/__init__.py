"""Reads gaze that trackers' own software has exported."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from gazeplug.core.errors import FileError, InputError, require
from gazeplug.core.monitor import Monitor
from gazeplug.core.samples import Point
from gazeplug.exports.export import Export, Options, Origin, PositionUnits, TimeUnit
from gazeplug.exports.table.text import open_text

if TYPE_CHECKING:
    from gazeplug.exports.detect import Part

__all__ = ["Export", "Options", "read_exports", "read_gaze"]


def read_gaze(
    path: str | os.PathLike[str],
    *,
    recording: str | None = None,
    screen: Point | None = None,
    monitor: Monitor | None = None,
    units: PositionUnits | None = None,
    time_unit: TimeUnit | None = None,
    rate: float | None = None,
    origin: Origin | None = None,
    columns: Sequence[str | int] | None = None,
    encoding: str | None = None,
) -> Export:
    """Read an export of Tobii, EyeLink, SMI, Gazepoint, E-Prime or Pupil, a BIDS file, or a plain table.

    The result has arrays of shape (n,): `time` in seconds from the first sample, and `x` and `y` in
    fractions of the screen from its top left, NaN when lost. A name that ends in `.gz` is unpacked.
    An option overrides what the file says.

    Args:
        recording: which to read, of a file that holds several: its name or participant, or their start.
        screen: width and height in pixels.
        monitor: its size and distance, which relate degrees to the screen.
        units: `"pixels"`, `"fractions"`, `"degrees"`, or PsychoPy's `"height"` or `"norm"`.
        time_unit: `"s"`, `"ms"`, `"us"` or `"ns"`, where neither the column's name nor its steps show it.
        rate: samples a second, for a plain table with no usable time.
        origin: `"top-left"`, `"bottom-left"`, `"centre"` with y down, or `"centre-up"`.
        columns: a plain table's time, x and y, or time, left x, left y, right x and right y: by name, or by
            number from 1. With `rate`, time may be left out.
        encoding: of a file that is not UTF-8.
    """
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise InputError(f"path is {path!r}; it must be a file's name.")
    options = Options(screen, monitor, units, time_unit, rate, origin, columns, encoding)  # type: ignore[arg-type]
    with _parts(Path(path), options) as parts:
        export = _pick(parts, recording).read()
        if np.isnan(export.x).all():
            raise FileError(
                "none of its samples has a valid position. Check that the tracker saw the eyes, and that "
                "the right columns were read: --columns TIME,X,Y (columns= in Python) picks others."
            )
        return export


def read_exports(path: Path, options: Options) -> list[Export]:
    """Every recording in a file."""
    with _parts(path, options) as parts:
        return [part.read() for part in parts]


@contextmanager
def _parts(path: Path, options: Options) -> Iterator[list["Part"]]:
    require("polars", "study")
    from gazeplug.exports.detect import read_parts

    with open_text(path, options.encoding) as text:
        yield read_parts(text, path, options)


def _pick(parts: list["Part"], recording: str | None) -> "Part":
    labels = ["/".join(filter(None, (part.participant, part.name))) for part in parts]
    fitting = parts
    if recording is not None:
        wanted = str(recording).casefold()
        names = [
            (part, [name.casefold() for name in (part.name, part.participant, label)])
            for part, label in zip(parts, labels, strict=True)
        ]
        fitting = [part for part, each in names if wanted in each]
        # Pupil's ids are long, but P1 must not pass for P10.
        if not fitting and len(wanted) >= 6:
            fitting = [part for part, each in names if each[0].startswith(wanted)]
    if len(fitting) == 1:
        return fitting[0]
    if not any(labels):
        raise FileError(f"it holds one recording, with no name. Leave out the choice of {recording!r}.")
    listed = ", ".join(map(repr, labels[:20])) + (", ..." if len(labels) > 20 else "")
    problem = "" if recording is None else f"{recording!r} fits {len(fitting) or 'none'} of them. "
    raise FileError(
        f"it holds {len(parts)} recording{'s' * (len(parts) > 1)}: {listed}. {problem}"
        "Pick one with --recording NAME (recording= in Python)."
    )
