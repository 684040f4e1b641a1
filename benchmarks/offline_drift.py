"""Offline drift correction and the fixated object, on real gaze with real trackers' errors.

Each run of the test scenes, and each third of the maze game, becomes a recording. "none" is the true gaze
itself, which shows what the correction costs when there is nothing to correct.
"""

import csv
import gzip
import tempfile
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Annotated, NamedTuple

import cv2
import numpy as np
import typer

import gazeplug as gp
from gazeplug.cli.output import AsJson, print_json, print_table, progress
from gazeplug.core.grid import IdGrid
from gazeplug.recording.recorder import Recorder
from gazeplug.study.fixations.objects import FixationOptions, read_fixations
from gazeplug.study.tables.quality import errors

ACCURACIES = {"none": (0.5, 0.5), "calibrated": (0.7, 1.1), "uncalibrated": (1.8, 3.0)}
FLAT = np.zeros((1, 1), np.float32)


class Run(NamedTuple):
    size: tuple[int, int]
    px_per_degree: float
    time: np.ndarray
    gaze: dict[str, np.ndarray]
    grid: Callable[[int], IdGrid]


def scenes(data: Path) -> Iterator[Run]:
    grid = cache(lambda name: IdGrid.sample(cv2.imread(str(data / f"scenes/{name}.ids.png"), -1)))
    with gzip.open(data / "scenes/runs.csv.gz", "rt") as file:
        for _, run in groupby(csv.DictReader(file), lambda row: row["run"]):
            rows = list(run)
            gaze = {
                name: np.array([[row[f"{column}_{axis}"] for axis in "xy"] for row in rows], float)
                for name, column in zip(ACCURACIES, ("true", "calibrated", "uncalibrated"), strict=True)
            }
            time = np.array([row["t"] for row in rows], float)
            yield Run((800, 600), 24, time, gaze, lambda at, rows=rows: grid(rows[at]["scene"]))


def maze(data: Path) -> Iterator[Run]:
    stored, size = np.load(data / "maze.npz"), (892, 570)
    columns = [np.split(stored[name], 3) for name in ("ids", "true", "calibrated", "uncalibrated")]
    for ids, *gaze in zip(*columns, strict=True):

        def grid(at: int, ids: np.ndarray = ids) -> IdGrid:
            return IdGrid.sample(cv2.resize(ids[at], size, interpolation=cv2.INTER_NEAREST))

        yield Run(size, 20, np.arange(len(ids)) * 0.05, dict(zip(ACCURACIES, gaze, strict=True)), grid)


def measure(run: Run, tracker: str, path: Path) -> dict[str, float]:
    layout, gaze, true = gp.Screen(run.px_per_degree).layout(run.size), run.gaze[tracker], run.gaze["none"]
    under = np.zeros(len(true), int)
    with Recorder(path, tracker=gp.Tracker(tracker, ACCURACIES[tracker])) as recorder:
        for at, time in enumerate(run.time.tolist()):
            view = gp.SceneView(time, layout, FLAT, run.grid(at))
            recorder.add(gp.Focus(time), layout, [gp.Sample(time, *gaze[at])], [view])
            under[at] = view.grid.at(*true[at]) if ((true[at] >= 0) & (true[at] < run.size)).all() else 0
    figures, miss = {}, (gaze - true) / run.px_per_degree
    for name, drift in (("recorded", False), ("corrected", True)):
        fixations = read_fixations(path, FixationOptions(drift=drift))
        if drift and len(fixations.drift.time):
            miss -= fixations.drift.at(run.time - run.time[0], gaze / run.px_per_degree)
        fixation = (fixations.start + run.time[0]).searchsorted(run.time + 1e-6) - 1
        during = (fixation >= 0) & (run.time - run.time[0] < (fixations.start + fixations.duration)[fixation])
        figures[f"error_{name}"] = float(np.nanmean(np.hypot(*miss.T)))
        estimate = errors(fixations.drift)[drift]
        figures[f"estimate_{name}"] = float(estimate.mean()) if len(estimate) else np.nan
        figures[f"right_{name}"] = float((fixations.object[fixation] == under)[during].mean())
    path.unlink()
    return figures


def main(
    data: Annotated[Path, typer.Option(help="The folder of scenes/ and maze.npz.")], as_json: AsJson = False
) -> None:
    results = {}
    with tempfile.TemporaryDirectory() as folder:
        for runs in (scenes, maze):
            for tracker in ACCURACIES:
                name = f"{runs.__name__}, {tracker}"
                each = [
                    measure(run, tracker, Path(folder, "run.gaze"))
                    for run in progress(list(runs(data)), name)
                ]
                table = np.ma.masked_invalid([list(figures.values()) for figures in each])
                results[name] = dict(zip(each[0], table.mean(0).filled(np.nan).tolist(), strict=True))
                results[name]["estimate_miss"] = float(
                    np.ma.filled(abs(table[:, 0] - table[:, 1]).mean(), np.nan)
                )
                results[name]["estimated_share"] = table[:, 1].count() / len(table)
    if as_json:
        print_json(results)
    else:
        rows = [(name, *(f"{it:.3f}" for it in figures.values())) for name, figures in results.items()]
        print_table("Means over runs; errors in degrees", ["runs", *results[name]], rows)


if __name__ == "__main__":
    typer.run(main)
