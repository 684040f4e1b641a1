"""The options of the commands that read a study's recordings."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

from gazeplug.cli.options import with_options
from gazeplug.cli.output import progress
from gazeplug.core.errors import InputError

if TYPE_CHECKING:
    from gazeplug.study.fixations.objects import FixationOptions


class Filters(StrEnum):
    pursuit = "pursuit"
    dispersion = "dispersion"
    ivt = "ivt"


class Models(StrEnum):
    choice = "choice"
    table = "table"


class Counts(StrEnum):
    objects = "count"
    frames = "frames"
    area = "area"
    share = "share"


FILTER_HELP = "The fixation filter: one that follows moving things, the paper's, or a velocity threshold."

Recordings = Annotated[
    list[Path],
    typer.Argument(metavar="RECORDING...", help="Recordings, or folders of them.", show_default=False),
]
Scripts = Annotated[
    list[Path] | None,
    typer.Option("--rules", metavar="FILE", help="A rule script. Repeat it to compare several."),
]
VisibilityName = Annotated[
    Counts,
    typer.Option(
        "--visibility",
        help="How the table counts the visible: each object, once a frame, by area, or by its share.",
    ),
]
ModelName = Annotated[Models, typer.Option(help="Visible objects compete, or the paper's table.")]
Script = Annotated[
    list[Path] | None,
    typer.Option("--rules", metavar="FILE", help="A rule script. Without one, the tags are used."),
]


def one_script(rules: list[Path] | None) -> Path | None:
    if rules and len(rules) > 1:
        raise InputError(
            f"This command takes one rule script, not {len(rules)}. gazeplug evaluate compares several."
        )
    return rules[0] if rules else None


def fixation_options(
    crosshair: Annotated[
        bool,
        typer.Option(
            "--crosshair", help="Take the frame's centre for the gaze, so that no tracker is needed."
        ),
    ] = False,
    filter: Annotated[Filters, typer.Option(help=FILTER_HELP)] = Filters.pursuit,
    drift: Annotated[bool, typer.Option("--drift/--no-drift", help="Correct the tracker's drift.")] = True,
    tolerance: Annotated[
        float | None,
        typer.Option(
            min=0,
            max=45,
            help="Degrees within which a fixation is on an object; else the tracker's accuracy.",
        ),
    ] = None,
) -> "FixationOptions":
    from gazeplug.study.fixations.objects import FixationOptions

    return FixationOptions(
        cast(Any, filter.value), drift, (0.5, 0.5) if crosshair else None, tolerance=tolerance
    )


@with_options(fixations=fixation_options)
def options(
    fixations: "FixationOptions",
    participants: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A CSV file of each participant's attributes.")
    ] = None,
    by: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Compare the levels of an attribute, or of phase.")
    ] = None,
    phase: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Keep only this phase. May be repeated.")
    ] = None,
    between: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="START END", help="Keep only the windows between these marks. * is any text."),
    ] = None,
    exclude: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Leave out a participant or a file. May be repeated."),
    ] = None,
    jobs: Annotated[int, typer.Option("--jobs", "-j", min=0, help="Processes to use; 0 for one a core.")] = 0,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Use a Dask cluster that sees the files at the same paths."),
    ] = None,
    cache: Annotated[
        bool,
        typer.Option(
            help="Keep what was read in .gazeplug-cache, beside the recordings. It is personal data too."
        ),
    ] = True,
) -> dict[str, Any]:
    """The keywords of `Study`."""
    work = {"jobs": jobs, "scheduler": scheduler, "cache": cache, "progress": progress}
    chosen = {"phases": phase or (), "between": between, "exclude": exclude or ()}
    return {"fixations": fixations, "participants": participants, "by": by, **chosen, **work}
