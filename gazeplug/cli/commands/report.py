"""`gazeplug report`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from gazeplug.cli.options import study, with_options
from gazeplug.cli.output import AsJson, echo, print_json, print_notes


@with_options(options=study.options)
def report(
    recordings: study.Recordings,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="PAGE", help="The page to write.")] = Path(
        "report.html"
    ),
    csv: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Also write the tables of gazeplug tables.")
    ] = None,
    rules: study.Scripts = None,
    map: Annotated[
        Path | None, typer.Option("--map", metavar="MAP", help="Show and score a finished map.")
    ] = None,
    model: study.ModelName = study.Models.choice,
    visibility: study.VisibilityName = study.Counts.objects,
    *,
    options: dict[str, Any],
    as_json: AsJson = False,
) -> None:
    """Write one HTML page on what drew the eye."""
    from gazeplug.study.report import report as write

    figures = write(
        recordings,
        output,
        rules=rules or (),
        model=model.value,
        visibility=visibility.value,
        map=map,
        csv=csv,
        **options,
    )
    doubts = [
        f"{each['file']}: {' '.join(each['doubts'])}" for each in figures["recordings"] if each["doubts"]
    ]
    print_notes(dict.fromkeys(figures["notes"] + doubts))
    if as_json:
        print_json(figures)
    else:
        echo(f"Wrote {output}" + (f", and the tables in {csv}." if csv else "."))
