"""Runs the methods on one set."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np

import gazeplug as gp
from benchmarks.accuracy.parts import WITHOUT
from benchmarks.accuracy.runs import Run, with_views
from benchmarks.accuracy.scoring import Answers, figures, nearest, play, replay
from benchmarks.accuracy.sets import FITTED_ON, SHIFT_AT, reported
from benchmarks.fit.search import LEFT_OUT
from gazeplug.cli.output import print_table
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


def print_figures(title: str, found: dict[str, dict[str, float]]) -> None:
    rows = (
        [method, *(format(row[key], form) for key, (_, form) in _COLUMNS.items())]
        for method, row in found.items()
    )
    print_table(title, ["method", *(heading for heading, _ in _COLUMNS.values())], rows)
