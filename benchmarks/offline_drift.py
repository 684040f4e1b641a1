"""Offline drift correction and the fixated object, on real gaze with real trackers' errors.

python -m benchmarks.offline_drift --data FOLDER [--json]

Eight runs of each set, on people that the fit has not seen, become recordings.
"""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

import gazeplug as gp
from benchmarks.accuracy import real
from benchmarks.accuracy.hosts import view_of
from benchmarks.accuracy.runs import Run
from gazeplug.cli.output import AsJson, print_json, print_table, progress
from gazeplug.recording.recorder import Recorder
from gazeplug.study.fixations.objects import FixationOptions, read_fixations


def measure(run: Run, path: Path) -> dict[str, float]:
    """The mean error in degrees, and the share of fixated time that is given to the right object."""
    with Recorder(path, tracker=gp.Tracker("data", run.accuracy)) as recorder:
        before = None
        for time, (x, y), scene in zip(run.time.tolist(), run.raw.tolist(), run.scenes, strict=True):
            view = replace(view_of(scene, run.draw, run.px_per_degree), time=time, before=before)
            recorder.add(gp.Focus(time), view.layout, [gp.Sample(time, x, y)], [view])
            before = time, view.grid
    figures, since, miss = {}, run.time - run.time[0], (run.raw - run.true) / run.px_per_degree
    for name, drift in (("recorded", False), ("corrected", True)):
        fixations = read_fixations(path, FixationOptions(drift=drift))
        if drift and len(fixations.drift.time):
            miss -= fixations.drift.at(since, run.raw / run.px_per_degree)
        fixation = fixations.start.searchsorted(since + 1e-6) - 1
        during = (fixation >= 0) & (since < (fixations.start + fixations.duration)[fixation])
        figures[f"error_{name}"] = float(np.nanmean(np.hypot(*miss.T)))
        figures[f"right_{name}"] = float((fixations.object[fixation] == run.under)[during].mean())
    path.unlink()
    return figures


def main(
    data: Annotated[Path, typer.Option(help="The folder of scenes/ and maze.npz.")], as_json: AsJson = False
) -> None:
    results = {}
    with tempfile.TemporaryDirectory() as folder:
        for runs in (real.photographs, real.maze):
            for tracker in real.ACCURACY:
                name = f"{runs.__name__}, {tracker}"
                each = [
                    measure(run, Path(folder, "run.gaze"))
                    for run in progress(real.with_errors(runs(data, 1), data, tracker, 1)[:8], name)
                ]
                results[name] = {key: float(np.mean([row[key] for row in each])) for key in each[0]}
    if as_json:
        print_json(results)
    else:
        rows = [(name, *(f"{it:.3f}" for it in figures.values())) for name, figures in results.items()]
        print_table("Means over runs; errors in degrees", ["runs", *results[name]], rows)


if __name__ == "__main__":
    typer.run(main)
