"""The options of the commands that read a study's recordings."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

from gazeplug.cli.output import progress

if TYPE_CHECKING:
    from gazeplug.study.fixations.objects import FixationOptions


class Filters(StrEnum):
    pursuit = "pursuit"
    dispersion = "dispersion"


class Models(StrEnum):
    choice = "choice"
    table = "table"


class Counts(StrEnum):
    objects = "count"
    frames = "frames"
    area = "area"
    share = "share"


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
FilterName = Annotated[
    Filters,
    typer.Option("--filter", help="The fixation filter: one that follows moving things, or the paper's."),
]
Drift = Annotated[bool, typer.Option("--drift/--no-drift", help="Correct the tracker's drift.")]
Crosshair = Annotated[
    bool,
    typer.Option("--crosshair", help="Take the frame's centre for the gaze, so that no tracker is needed."),
]
Exclude = Annotated[
    list[str] | None,
    typer.Option("--exclude", metavar="NAME", help="Leave out a participant or a file. May be repeated."),
]
Jobs = Annotated[int, typer.Option("--jobs", "-j", min=0, help="Processes to use; 0 for one a core.")]
Scheduler = Annotated[
    str | None,
    typer.Option(
        "--scheduler", metavar="ADDRESS", help="Use a Dask cluster that sees the files at the same paths."
    ),
]
Cache = Annotated[
    bool,
    typer.Option(
        "--cache/--no-cache",
        help="Keep what was read in .gazeplug-cache, beside the recordings. It is as personal as they are.",
    ),
]


def fixation_options(filter: Filters, drift: bool, crosshair: bool) -> "FixationOptions":
    from gazeplug.study.fixations.objects import FixationOptions

    return FixationOptions(cast(Any, filter.value), drift, (0.5, 0.5) if crosshair else None)


def options(
    fixations: "FixationOptions", exclude: list[str] | None, jobs: int, scheduler: str | None, cache: bool
) -> dict[str, Any]:
    """The options as `Study` takes them."""
    work = {"jobs": jobs, "scheduler": scheduler, "cache": cache, "progress": progress}
    return {"fixations": fixations, "exclude": exclude or (), **work}
