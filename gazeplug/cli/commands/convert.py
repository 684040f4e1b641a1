"""`gazeplug convert`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from gazeplug.cli.export_options import Columns, Origin, Screen, TimeUnit, Units, reading


def convert(
    file: Annotated[
        Path, typer.Argument(help="An export of Tobii, Gazepoint, EyeLink or Pupil, or a table.")
    ],
    recording: Annotated[str | None, typer.Option(metavar="NAME", help="Which, if it holds several.")] = None,
    screen: Screen = None,
    units: Units = None,
    time_unit: TimeUnit = None,
    origin: Origin = None,
    columns: Columns = None,
) -> None:
    """Print a tracker's export as CSV: time,x,y.

    Time is in seconds from the first sample. Positions are fractions of the screen from its top left,
    and nan where the eye is lost.
    """
    from gazeplug.exports import read_gaze
    from gazeplug.exports.plain import csv_blocks

    options = reading(screen, units=units, time_unit=time_unit, origin=origin, columns=columns)
    sys.stdout.writelines(csv_blocks(read_gaze(file, recording=recording, **options)))
