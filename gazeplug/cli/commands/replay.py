"""`gazeplug replay`."""

import math
from pathlib import Path
from typing import Annotated

import typer

from gazeplug.cli import study_options as study
from gazeplug.cli.output import progress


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
            "--map", metavar="MAP", help="An importance map. Without one, this recording teaches one."
        ),
    ] = None,
    start: Annotated[float, typer.Option(help="Seconds from the first frame.")] = 0.0,
    end: Annotated[float, typer.Option(help="Seconds from the first frame.", show_default=False)] = math.inf,
    crosshair: study.Crosshair = False,
    filter: study.FilterName = study.Filters.pursuit,
    drift: study.Drift = True,
) -> None:
    """Write a video of the fixation, importance and saliency, side by side."""
    from gazeplug.importance.map import ImportanceMap
    from gazeplug.study.replay.video import replay as write

    output = output or Path(f"{recording.stem}.mp4")
    importance, fixations = (
        ImportanceMap.load(map) if map else None,
        study.fixation_options(filter, drift, crosshair),
    )
    frames = write(
        recording, output, importance=importance, fixations=fixations, start=start, end=end, progress=progress
    )
    print(f"Wrote {output} ({frames} frames).")
