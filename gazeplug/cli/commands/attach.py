"""`gazeplug attach`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from gazeplug.cli.options import exports, with_options
from gazeplug.cli.output import AsJson, print_json, print_notes, print_table, progress
from gazeplug.core.errors import FileError


@with_options(reading=exports.reading)
def attach(
    files: Annotated[list[Path], typer.Argument(help="Recordings and exports, or folders of them.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the new recordings.")],
    accuracy: Annotated[float, typer.Option(help="The tracker's mean error in degrees.")] = 0.5,
    offset: Annotated[
        float | None, typer.Option(help="Seconds from the recording's start to the export's first sample.")
    ] = None,
    *,
    reading: dict[str, Any],
    as_json: AsJson = False,
) -> None:
    """Join trackers' exports to recordings, into new files.

    They are paired by name, wall clock and marks. Marks of the same name give the time offset, or else
    the wall clock does.
    """
    from gazeplug.exports import Options
    from gazeplug.exports.attach.files import sort_files
    from gazeplug.exports.attach.join import attach

    options = Options(**reading)
    recordings, tables = sort_files(files, output)
    outcome = attach(
        recordings, tables, output, options=options, accuracy=accuracy, offset=offset, progress=progress
    )
    if as_json:
        print_json(vars(outcome) | {"attached": [each._asdict() for each in outcome.attached]})
    elif outcome.attached:
        rows = (
            (it.output, it.export, it.basis, f"{it.offset:+z.3f} s", f"{it.covered:.0%}", f"{it.valid:.0%}")
            for it in outcome.attached
        )
        print_table("Attached", ("New recording", "Export", "Timed by", "Offset", "Covered", "Valid"), rows)
    print_notes(f"Not used: {note}" for note in outcome.unused)
    if outcome.failed:
        count = f"{len(outcome.failed)} of {len(recordings)} recordings got no gaze."
        raise FileError("\n".join([count, *outcome.failed]))
