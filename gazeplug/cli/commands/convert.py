"""`gazeplug convert`."""

import sys
from typing import Any

from gazeplug.cli.options import exports, with_options
from gazeplug.cli.output import print_notes


@with_options(reading=exports.reading)
def convert(file: exports.File, *, recording: exports.Pick = None, reading: dict[str, Any]) -> None:
    """Print a tracker's export as CSV: time,x,y.

    Time is in seconds from the first sample. Positions are fractions of the screen from its top left,
    and nan where the eye is lost.
    """
    from gazeplug.exports import read_gaze

    export = read_gaze(file, recording=recording, **reading)
    sys.stdout.writelines(export.csv_blocks())
    print_notes(export.notes)
