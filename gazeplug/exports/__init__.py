"""Reads gaze that trackers' own software has exported."""

import os
from collections.abc import Sequence
from pathlib import Path

from gazeplug.core.errors import FileError, InputError
from gazeplug.core.samples import Point
from gazeplug.exports.export import Export, Options, Origin, TimeUnit, Units
from gazeplug.exports.formats import Part, read_parts
from gazeplug.exports.text import open_text

__all__ = ["Export", "Options", "read_exports", "read_gaze"]


def read_gaze(
    path: str | os.PathLike[str],
    *,
    recording: str | None = None,
    screen: Point | None = None,
    units: Units | None = None,
    time_unit: TimeUnit | None = None,
    origin: Origin | None = None,
    columns: Sequence[str | int] | None = None,
) -> Export:
    """Read an export of Tobii Pro Lab, Gazepoint, EyeLink (ASC) or a Pupil surface, or a plain table.

    The result has arrays of shape (n,): `time` in seconds from the first sample, and `x` and `y` in
    fractions of the screen from its top left, NaN when lost. A name that ends in `.gz` is unpacked.

    Args:
        recording: which to read, of a file that holds several: its name or participant, or their start.
        screen: width and height in pixels, where positions are pixels and the file does not say.
        units: `"pixels"` or `"fractions"`, for a plain table.
        time_unit: `"s"`, `"ms"`, `"us"` or `"ns"`, where neither the column's name nor its steps show it.
        origin: `"bottom-left"` if y points up.
        columns: the names, or the numbers from 1, of a plain table's time, x and y.
    """
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise InputError(f"path is {path!r}; it must be a file's name.")
    options = Options(screen, units, time_unit, origin, columns)  # type: ignore[arg-type]
    with open_text(Path(path)) as text:
        return _pick(read_parts(text, Path(path), options), recording).read()


def read_exports(path: Path, options: Options) -> list[Export]:
    """Every recording in a file."""
    with open_text(path) as text:
        return [part.read() for part in read_parts(text, path, options)]


def _pick(parts: list[Part], recording: str | None) -> Part:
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
