"""`gazeplug replay`."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gazeplug.cli.options import study, with_options
from gazeplug.cli.output import echo, progress

if TYPE_CHECKING:
    from gazeplug.study.fixations.objects import FixationOptions


@with_options(fixations=study.fixation_options)
def replay(
    recording: Annotated[Path, typer.Argument(help="A recording.", show_default=False)],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="VIDEO", help="A .mp4 or .avi; by default the recording's name."
        ),
    ] = None,
    map: Annotated[
        Path | None,
        typer.Option(
            "--map", metavar="MAP", help="An importance map. Without one, one is learned from this recording."
        ),
    ] = None,
    start: Annotated[float, typer.Option(help="Seconds from the first frame.")] = 0.0,
    end: Annotated[float, typer.Option(help="Seconds from the first frame.", show_default=False)] = math.inf,
    *,
    fixations: "FixationOptions",
) -> None:
    """Write a video of the fixation, importance and saliency, side by side."""
    from gazeplug.importance.map import ImportanceMap
    from gazeplug.study.replay.video import replay as write

    output = output or Path(f"{recording.stem}.mp4")
    importance = ImportanceMap.load(map) if map else None
    frames = write(
        recording, output, importance=importance, fixations=fixations, start=start, end=end, progress=progress
    )
    echo(f"Wrote {output} ({frames} frames).")
