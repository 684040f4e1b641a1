"""`gazeplug fixations`."""

import sys
from enum import StrEnum
from typing import Annotated, Any

import typer

from gazeplug.cli.options import exports, study, with_options
from gazeplug.cli.output import AsJson, print_json, print_notes


class Tables(StrEnum):
    fixations = "fixations"
    saccades = "saccades"
    blinks = "blinks"
    quality = "quality"


def _settings(
    velocity: Annotated[float | None, typer.Option(help="ivt: degrees a second; else 20.")] = None,
    shortest: Annotated[float | None, typer.Option(help="ivt: seconds of a fixation; else 0.1.")] = None,
    difference: Annotated[
        str | None, typer.Option(metavar="fivepoint|neighbors|preceding", help="ivt: how velocity is taken.")
    ] = None,
    radius: Annotated[float | None, typer.Option(help="dispersion: degrees; else by the noise.")] = None,
) -> dict[str, Any]:
    return {"velocity": velocity, "shortest": shortest, "difference": difference, "radius": radius}


@with_options(settings=_settings, reading=exports.reading)
def fixations(
    file: exports.File,
    *,
    table: Annotated[Tables, typer.Option(help="Which to print. --json prints all.")] = Tables.fixations,
    filter: Annotated[study.Filters, typer.Option(help=study.FILTER_HELP)] = study.Filters.pursuit,
    settings: dict[str, Any],
    recording: exports.Pick = None,
    reading: dict[str, Any],
    as_json: AsJson = False,
) -> None:
    """Print the fixations in a tracker's export as CSV, with no recording of the game.

    Times are seconds from the first sample. x and y are fractions of the screen from its top left, and
    degrees are from its centre.
    """
    from gazeplug.exports import read_gaze
    from gazeplug.exports.export import assumed
    from gazeplug.study.tables.export import export_tables
    from gazeplug.study.tables.sheets import csv_text

    export = read_gaze(file, recording=recording, **reading)
    tables = export_tables(export, filter.value, **settings)
    print_notes(export.notes)
    if not export.monitor:
        monitor = assumed(None)
        size = f"{monitor.diagonal_mm / 25.4:.1f} inches at {monitor.distance_mm / 10:.0f} cm"
        print_notes([f"Degrees are for a screen of {size}. Give the lab's with --diagonal and --distance."])
    if not (export.screen or export.shape):
        print_notes(["The screen is taken to be 16:9. Give another with --screen."])
    if as_json:
        print_json({name: rows.to_dicts() for name, rows in tables.items()})
    else:
        sys.stdout.write(csv_text(tables[table]))
