"""How far simulated players get in the arcade mode of Ships, with each method and with a still gaze.

python -m benchmarks.arcade [--players 6] [--tracker webcam] [--json]
"""

from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer

from demo_game.engine import Session
from demo_game.options import METHODS, Options, TrackerName
from demo_game.ships import ARCADE
from gazeplug.cli.output import AsJson, print_json, print_table, progress

SIZE = (400, 225)
STILL = ((0.5, 0.5), (0.5, 0.25), (0.32, 0.42), (0.68, 0.22), (0.5, 0.8))
"""Where a still gaze rests, in fractions of the frame: the middle, on enemies' posts, near the shield."""


def play(options: Options, still: tuple[float, float] | None = None) -> dict[str, Any]:
    """One game's score. With `still`, the eye stays there."""
    with Session(ARCADE, options) as session:
        if still:
            look, (x, y) = session.player.look, np.multiply(still, options.size).tolist()
            session.player.look = lambda time: [sample._replace(x=x, y=y) for sample in look(time)]
        for _ in session:
            pass
        return session.game.score()


def main(
    players: int = 6,
    tracker: TrackerName = "webcam",
    data: Annotated[Path | None, typer.Option(help="For the trackers calibrated and uncalibrated.")] = None,
    as_json: AsJson = False,
) -> None:
    figures = {}
    for name in (*METHODS, "fused, still gaze"):
        method, _, still = name.partition(",")
        scores = [
            play(
                Options(tracker=tracker, data=data, method=method, seed=seed, size=SIZE),
                STILL[seed % len(STILL)] if still else None,
            )
            for seed in progress(range(players), name)
        ]
        figures[name] = {key: [score[key] for score in scores] for key in scores[0]}
    if as_json:
        print_json({"simulated": True, "tracker": tracker, **figures})
        return
    rows = (
        [name, *(f"{np.mean(values):.1f} ({min(values):g} to {max(values):g})" for values in each.values())]
        for name, each in figures.items()
    )
    print_table(f"{players} simulated players, {tracker} tracker: mean (range)", ["", *figures["raw"]], rows)


if __name__ == "__main__":
    typer.run(main)
