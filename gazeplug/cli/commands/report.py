"""`gazeplug report`."""

from pathlib import Path
from typing import Annotated

import typer

from gazeplug.cli import study_options as study
from gazeplug.cli.output import AsJson, print_json, print_notes


def report(
    recordings: study.Recordings,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="PAGE", help="The page to write.")] = Path(
        "report.html"
    ),
    csv: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Also write objects, fixations and more as CSV.")
    ] = None,
    rules: study.Scripts = None,
    map: Annotated[
        Path | None, typer.Option("--map", metavar="MAP", help="Show and score a finished map.")
    ] = None,
    model: Annotated[study.Models, typer.Option(help="The model to learn.")] = study.Models.choice,
    visibility: study.VisibilityName = study.Counts.objects,
    crosshair: study.Crosshair = False,
    filter: study.FilterName = study.Filters.pursuit,
    drift: study.Drift = True,
    exclude: study.Exclude = None,
    jobs: study.Jobs = 0,
    scheduler: study.Scheduler = None,
    cache: study.Cache = True,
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
        **study.options(study.fixation_options(filter, drift, crosshair), exclude, jobs, scheduler, cache),
    )
    doubts = [
        f"{each['file']}: {' '.join(each['doubts'])}" for each in figures["recordings"] if each["doubts"]
    ]
    print_notes(figures["notes"] + doubts)
    if as_json:
        print_json(figures)
    else:
        print(f"Wrote {output}" + (f", and the tables in {csv}." if csv else "."))
