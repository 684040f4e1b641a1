"""Finding a frozen tracker in real gaze: how soon, and at what cost to gaze that is good.

    python -m benchmarks.frozen_trackers DATA [--json]

Each recording is pushed whole, to count the samples that are newly lost. Then it is frozen on its last value
after each second, from the second on.
"""

import argparse
import copy
import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from gazeplug.cli.output import print_json, print_table
from gazeplug.sources.freeze import FreezeDetector


def recordings(data: Path) -> Iterator[tuple[str, np.ndarray]]:
    """Rows of seconds, x and y."""
    for rows in pl.read_csv(data / "events.csv.gz").partition_by("recording", "stimulus"):
        yield "events: lab, 200 and 500 Hz", rows.select(pl.col("t_ms") / 1000, "x", "y").to_numpy()
    for rows in pl.read_csv(data / "targets.csv.gz").partition_by("run"):
        yield "targets: WebGazer", rows.select("t", "x", "y").to_numpy()
    for game in ("billiards", "fortress"):
        for kind in ("true", "calibrated"):
            for points in np.load(data / f"{game}.npz")[kind]:
                yield f"{game}: {kind}, 30 Hz", np.column_stack([np.arange(len(points)) / 30, points])


def delay(detector: FreezeDetector, time: float, x: float, y: float, interval: float) -> float:
    """Seconds of repeats until the first is lost."""
    held = (step * interval for step in range(1, math.ceil(1 / interval)))
    return next((seconds for seconds in held if detector.lost(time + seconds, x, y)), math.inf)


def measure(data: Path) -> dict[str, dict[str, float]]:
    sets: dict[str, tuple[list[bool], list[float]]] = {}
    for name, rows in recordings(data):
        lost, delays = sets.setdefault(name, ([], []))
        detector, due, interval = FreezeDetector(), rows[0, 0] + 1, float(np.median(np.diff(rows[:, 0])))
        for time, x, y in rows[np.isfinite(rows).all(1) & rows[:, 1:].any(1)].tolist():
            lost.append(detector.lost(time, x, y))
            if time >= due:
                due = time + 1
                delays.append(delay(copy.copy(detector), time, x, y, interval))
    return {
        name: {
            "newly lost, %": 100 * float(np.mean(lost)),
            "freezes": len(delays),
            "found, %": 100 * float(np.isfinite(delays).mean()),
            "median delay, s": float(np.median(delays)),
        }
        for name, (lost, delays) in sets.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    figures = measure(options.data)
    if options.json:
        print_json(figures)
    else:
        rows = [[name, *(f"{value:.4g}" for value in row.values())] for name, row in figures.items()]
        print_table("Frozen trackers", ["set", *next(iter(figures.values()))], rows)


if __name__ == "__main__":
    main()
