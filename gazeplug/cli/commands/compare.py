"""`gazeplug compare`: which method suits this game and this tracker?"""

from pathlib import Path
from typing import Annotated, Any

import typer

from gazeplug.cli.options import exports, with_options
from gazeplug.cli.output import AsJson, print_json, print_table, progress


@with_options(reading=exports.reading)
def compare(
    recording: Annotated[Path, typer.Argument(help="A recording made with the tracker to be judged.")],
    truth: Annotated[Path, typer.Option(metavar="FILE", help="A better tracker's export of the same play.")],
    offset: Annotated[
        float | None,
        typer.Option(
            help="Seconds from the first frame to the truth's first sample. By default it is found."
        ),
    ] = None,
    zone: Annotated[float, typer.Option(help="Degrees from the truth that count as on it.")] = 1.0,
    map: Annotated[Path | None, typer.Option(metavar="FILE", help="An importance map for fused.")] = None,
    pick: exports.Pick = None,
    *,
    reading: dict[str, Any],
    as_json: AsJson = False,
) -> None:
    """Score raw, snap and fused against a better tracker."""
    from gazeplug.exports import read_gaze
    from gazeplug.importance.map import ImportanceMap
    from gazeplug.recording.reader import Recording
    from gazeplug.study.evaluation.compare import compare as score

    importance = ImportanceMap.load(map) if map else None
    with Recording(recording) as opened:
        true = read_gaze(truth, recording=pick, **reading)
        figures = score(opened, true, offset=offset, zone=zone, importance=importance, progress=progress)
    if as_json:
        print_json(figures)
        return
    header = ["median error", f"within {zone:g}°", "same object", "wrong object"]
    rows = [(name.replace("_", " "), *_cells(each)) for name, each in figures["methods"].items()]
    print_table("Methods", ["method", *header], rows)
    rows = [
        (f"{each['window_scale']:g}", f"{each['threshold']:g}", *_cells(each)) for each in figures["sweep"]
    ]
    print_table("Snap's parameters", ["window_scale", "threshold", *header], rows)
    best = figures["best"]
    print(f"{figures['views']} views scored; the truth starts at {figures['offset']:.3f} s.")
    print(f"Best here: gp.Snap(window_scale={best['window_scale']:g}, threshold={best['threshold']:g}).")


def _cells(scores: dict[str, Any]) -> list[str]:
    return [
        f"{scores['error_deg']:.2f}°",
        *(f"{scores[it]:.1%}" for it in ("zone", "object", "wrong_object")),
    ]
