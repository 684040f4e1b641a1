"""`gazeplug tables`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from gazeplug.cli.options import study, with_options
from gazeplug.cli.output import echo


@with_options(options=study.options)
def tables(
    recordings: study.Recordings,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="Where to write them.")],
    rules: study.Script = None,
    gaze: Annotated[bool, typer.Option("--gaze", help="Also write every raw sample.")] = False,
    *,
    options: dict[str, Any],
) -> None:
    """Write fixations, saccades, blinks, visits, transitions and data quality as CSV, for pandas or R."""
    from gazeplug.study.tables import write_tables

    names = write_tables(recordings, output, study.one_script(rules), gaze=gaze, **options)
    echo(f"Wrote {', '.join(names)} in {output}.")
