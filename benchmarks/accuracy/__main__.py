"""Raw, snap, the nearest object and fused, on real gaze and on simulated players.

    python -m benchmarks.accuracy --data FOLDER [SET ...] [--parts] [--json]

A set's name may be cut short. `fused` runs in the real hook, with the parameters that were fitted without
each run's person. With --parts, it is replayed without each of its parts on the first runs of each set.
"""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np

import gazeplug as gp
from benchmarks.accuracy.parts import WITHOUT
from benchmarks.accuracy.runs import Run, with_views
from benchmarks.accuracy.scoring import Answers, figures, nearest, play, replay
from benchmarks.accuracy.sets import FITTED_ON, SHIFT_AT, reported
from benchmarks.fit.search import LEFT_OUT
from gazeplug.cli.output import print_json, print_table
from gazeplug.estimate.fused.parameters import DEFAULTS, Parameters

_DURING = {"good tracker told worse": (10, np.inf), "head shift": (SHIFT_AT + 15, np.inf)}
_COLUMNS = {
    "error": ("error °", ".2f"),
    "right": ("right %", ".1f"),
    "wrong": ("wrong %", ".1f"),
    "good": ("good dwells", "d"),
    "false": ("false dwells", "d"),
    "calibration_error": ("ECE", ".3f"),
}


def parameters_for(name: str, run: Run) -> Parameters:
    if not name.startswith(FITTED_ON):
        return DEFAULTS
    return Parameters(**json.loads(LEFT_OUT.read_text(encoding="utf-8"))[run.person % 2])


def _methods(name: str, run: Run, known: dict) -> dict[str, Answers]:
    p, dense = parameters_for(name, run), with_views(run, known, every_frame=True)
    found = {
        method: Answers.of(replay(dense, gp.Pipeline(run.tracker, method=method)))
        for method in ("raw", "snap")
    }
    fused = (
        play(run, p) if run.draw else replay(with_views(run, known), gp.Pipeline(run.tracker, parameters=p))
    )
    return found | {"nearest": nearest(dense), "fused": Answers.of(fused)}


def _parts(name: str, run: Run, known: dict) -> dict[str, Answers]:
    p, run = parameters_for(name, run), with_views(run, known)
    variants = {"fused": p} | {f"without {part}": replace(p, **off) for part, off in WITHOUT.items()}
    return {
        key: Answers.of(replay(run, gp.Pipeline(run.tracker, parameters=p))) for key, p in variants.items()
    }


def measure(data: Path, parts: bool, name: str) -> dict[str, dict[str, float]]:
    runs, known = reported(data)[name](), {}
    if parts:
        runs = [run.first(60) for run in runs[:: max(len(runs) // 6, 1)]]
    answers = [(_parts if parts else _methods)(name, run, known) for run in runs]
    during = _DURING.get(name, (0, np.inf))
    return {method: figures(runs, [each[method] for each in answers], during) for method in answers[0]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="*", metavar="SET")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--parts", action="store_true")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    every = reported(options.data)
    names = [name for name in every if name.startswith(tuple(options.sets) or "")]
    if not names:
        parser.error(f"the sets are {', '.join(every)}")
    results = {}
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for name, found in zip(
            names, pool.map(partial(measure, options.data, options.parts), names), strict=True
        ):
            results[name] = found
            if not options.json:
                rows = (
                    [method, *(format(row[key], form) for key, (_, form) in _COLUMNS.items())]
                    for method, row in found.items()
                )
                print_table(name, ["method", *(title for title, _ in _COLUMNS.values())], rows)
    if options.json:
        print_json(results)


if __name__ == "__main__":
    main()
