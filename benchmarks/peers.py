"""The hook against what a developer would write instead, one peer at a time.

    python -m benchmarks.peers [--heights 720 1080 2160] [--runs 5] [--frames 600] [--json]

The two take turns frame by frame, at 60 frames a second with a 60 Hz tracker and 100 moving objects.
OpenCV's SpectralResidual joins in where opencv-contrib is installed, which cannot share an environment with
opencv-python:

    python -m venv .venv-contrib
    .venv-contrib/bin/pip install opencv-contrib-python-headless moderngl platformdirs typer rich pygame-ce
    .venv-contrib/bin/pip install --no-deps -e .
"""

import argparse
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

import gazeplug as gp
from benchmarks.routes import PlainRoute, Route, SpectralResidual, WholeJob
from gazeplug.cli.output import print_json, print_table
from gazeplug.diagnostics.bench import WARM_UP, Case, Scene, hooked, timed


class Race(NamedTuple):
    """The hook's method, whether it gets ids, and what makes its peer."""

    method: str
    with_ids: bool
    peer: Callable[[Scene], Route]


RACES = {
    "default / plain route": Race("fused", True, PlainRoute),
    "default / plain route, shrunk first": Race("fused", True, partial(PlainRoute, shrunk=True)),
    "default / whole job, shrunk first": Race("fused", True, WholeJob),
    "snap without ids / plain route": Race("snap", False, PlainRoute),
}
if hasattr(cv2, "saliency"):
    RACES["default / SpectralResidual, shrunk first"] = Race("fused", True, SpectralResidual)


def run_once(scene: Scene, race: Race, frames: int) -> np.ndarray:
    """The milliseconds of the hook and of its peer in each frame, until GL has finished, as (2, frames)."""
    seconds = []
    with (
        hooked(scene, Case(scene.size, scene.objects, race.method)) as (_, run_hook),
        closing(race.peer(scene)) as peer,
    ):
        for frame in range(WARM_UP + frames):
            ours = run_hook(frame)
            its = timed(partial(peer, frame), scene.ctx.finish)
            seconds.append((ours.whole, its.whole))
    return 1000 * np.transpose(seconds[WARM_UP:])


def figures(runs: list[np.ndarray]) -> dict[str, list[float]]:
    """Each figure's median, least and greatest value over the runs. A ratio is taken within each run."""
    hook, peer = np.mean(runs, 2).T
    slowest = np.percentile(runs, 99, axis=2)[:, 0]
    each = {
        "hook, ms": hook,
        "peer, ms": peer,
        "ratio": hook / peer,
        "99th percentile / peer": slowest / peer,
    }
    return {name: np.percentile(values, (50, 0, 100)).tolist() for name, values in each.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--heights", type=int, nargs="+", default=[720, 1080, 2160])
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--frames", type=int, default=600)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    ctx = gp.headless_context()

    results = {}
    for height in options.heights:
        for shape in ("discs", "boxes"):
            found = results[f"{height}p, {shape}"] = {}
            for name, race in RACES.items():
                size = height * 16 // 9, height
                with closing(Scene(ctx, size, 100 * race.with_ids, shape == "discs")) as scene:
                    found[name] = figures(
                        [run_once(scene, race, options.frames) for _ in range(options.runs)]
                    )

    renderer = ctx.info["GL_RENDERER"]
    if options.json:
        print_json({"renderer": renderer, "races": results})
        return
    for title, found in results.items():
        columns = next(iter(found.values()))
        cell = "{:.2f} ({:.2f} to {:.2f})".format
        rows = [[name, *(cell(*figure) for figure in each.values())] for name, each in found.items()]
        print_table(f"{title}, on {renderer}", ["", *columns], rows)


if __name__ == "__main__":
    main()
