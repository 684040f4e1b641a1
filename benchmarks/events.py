"""The offline eye movement filters against two coders' labels and REMoDNaV, and on a webcam's gaze.

    python -m benchmarks.events --data FOLDER [--peer PYTHON] [--json]

PYTHON is an interpreter that has remodnav, and scipy below 1.16, which lets it smooth over lost samples.
docs/validation.md gives the method.
"""

import argparse
import json
import math
import subprocess
import time
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from scipy.signal import lfilter

from gazeplug import Gaze
from gazeplug.cli.output import print_json, print_table
from gazeplug.eye.fixations import Filter, find_fixations
from gazeplug.eye.movements import Movement, classify

DEGREES_PER_PIXEL = math.degrees(2 * math.atan(380 / 2 / 670)) / 1024
SCORED = (Movement.FIXATION, Movement.SACCADE, Movement.PURSUIT)  # the coders use the same numbers
TUNING_PEOPLE = ("TH20", "TH34", "TH38", "TL22", "TL28", "UL23", "UL27")
DRIFTS = (0.4, 0.6, 0.8, 1.0, 1.2)
TUNING_RUNS = 8
REPEATS = 5

# Its defaults, but for the smoothing window, which must be an odd number of samples above 2.
REMODNAV = """
import json, logging, sys, time, numpy as np
from remodnav.clf import EyegazeClassifier
logging.disable()
codes = {"FIXA": 1, "SACC": 2, "ISAC": 2, "PURS": 4}
recordings, repeats = json.load(sys.stdin)
def label(data, rate):
    classifier = EyegazeClassifier(px2deg=1.0, sampling_rate=rate)
    return classifier(classifier.preproc(data, savgol_length=0.019 if rate > 400 else 0.0251))
seconds = []
for _ in range(repeats):
    inputs = [(np.rec.fromarrays([x, y], names="x,y"), rate) for x, y, rate in recordings]
    began = time.process_time()
    events = [label(*each) for each in inputs]
    seconds.append(time.process_time() - began)
labels = [np.zeros(len(x), int) for x, _, _ in recordings]
for each, found, (_, _, rate) in zip(labels, events, recordings):
    for event in found:
        first, stop = round(event["start_time"] * rate), round(event["end_time"] * rate)
        each[first:stop] = codes.get(event["label"], 3)
print(json.dumps([[each.tolist() for each in labels], min(seconds)]))
"""


class Labelled(NamedTuple):
    person: str
    gaze: Gaze
    coders: np.ndarray


def load_labelled(path: Path) -> list[Labelled]:
    recordings = []
    for rows in pl.read_csv(path, schema_overrides={"t_ms": pl.Float64}).partition_by("recording"):
        point = rows.select("x", "y").to_numpy().T * DEGREES_PER_PIXEL
        point[:, (point == 0).all(0)] = np.nan
        gaze = Gaze(rows["t_ms"].to_numpy() / 1000, *point)
        coders = rows.select("label_mn", "label_ra").to_numpy().T
        recordings.append(Labelled(rows["recording"][0][:4], gaze, coders))
    return recordings


def kappa(a: np.ndarray, b: np.ndarray) -> float:
    """Cohen's kappa of two arrays of flags."""
    chance = a.mean() * b.mean() + (1 - a.mean()) * (1 - b.mean())
    return float(((a == b).mean() - chance) / (1 - chance))


def agreement(
    labels: list[np.ndarray], recordings: list[Labelled], without: Collection[str]
) -> dict[str, float]:
    """Each movement against all else, over the samples of all but some people; the mean of the coders."""
    chosen = [at for at, each in enumerate(recordings) if each.person not in without]
    found = np.concatenate([labels[at] for at in chosen])
    coders = np.concatenate([recordings[at].coders for at in chosen], axis=1)
    return {
        m.name.lower(): float(np.mean([kappa(found == m, coder == m) for coder in coders])) for m in SCORED
    }


def cross_validated(recordings: list[Labelled]) -> list[np.ndarray]:
    """Each recording's labels, with the limit of pursuit that suits the other people best."""
    tried = [[classify(each.gaze, drift=drift) for each in recordings] for drift in DRIFTS]
    return [
        max(tried, key=lambda labels: agreement(labels, recordings, [each.person])["pursuit"])[at]
        for at, each in enumerate(recordings)
    ]


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    seconds = []
    for _ in range(REPEATS):
        began = time.process_time()
        result = work()
        seconds.append(time.process_time() - began)
    return result, min(seconds)


def remodnav(python: str, recordings: list[Labelled]) -> tuple[list[np.ndarray], float]:
    inputs = [(g.x.tolist(), g.y.tolist(), round(1 / (g.time[1] - g.time[0]))) for _, g, _ in recordings]
    done = subprocess.run(
        [python, "-c", REMODNAV],
        input=json.dumps([inputs, REPEATS]),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    labels, seconds = json.loads(done.stdout)
    return [np.array(each) for each in labels], seconds


def webcam(runs: list[pl.DataFrame], tracker: str, every: int, method: Filter) -> dict[str, float]:
    """A real scan path with a real camera tracker's error added, at 30 Hz or at every second sample."""
    covered = pure = pursuit = samples = found_count = true_count = 0
    for run in runs:
        rows = run[::every]
        true = rows.select("true_x", "true_y").to_numpy() / 24
        gaze = Gaze(rows["t"].to_numpy(), *rows.select(f"{tracker}_x", f"{tracker}_y").to_numpy().T / 24)
        found = find_fixations(gaze, method)
        for first, stop, follows in zip(found.first, found.stop, found.pursuit, strict=True):
            place = true[(first + stop) // 2]
            pure += np.count_nonzero(np.hypot(*(true[first:stop] - place).T) < 1.5)
            covered += stop - first
            pursuit += (stop - first) * follows
        samples, found_count = samples + len(gaze), found_count + len(found)
        true_count += 1 + np.count_nonzero(np.hypot(*np.diff(true, axis=0).T) > 1.5)
    return {
        "covered": covered / samples,
        "in place": pure / covered,
        "called pursuit": pursuit / covered,
        "count": found_count / true_count,
    }


def smoothed(recordings: list[Labelled], seconds: float) -> dict[str, float]:
    """The labelled gaze with simulated noise of 0.3°, low-pass filtered over `seconds`."""
    random, labels = np.random.default_rng(0), []
    for _, gaze, _ in recordings:
        noise = lfilter(
            [1], [1, -math.exp(-np.median(np.diff(gaze.time)) / seconds)], random.normal(size=(2, len(gaze)))
        )
        labels.append(classify(Gaze(gaze.time, *((gaze.x, gaze.y) + 0.3 * noise / noise.std()))))
    called, coders = np.concatenate(labels) == Movement.PURSUIT, np.hstack([it.coders for it in recordings])
    return {f"of {it.name.lower()}": float(called[(coders == it).all(0)].mean()) for it in SCORED[::2]}


def measure(data: Path, peer: str | None) -> dict[str, Any]:
    recordings = load_labelled(data / "events.csv.gz")
    results = {"gazeplug": timed(lambda: [classify(each.gaze) for each in recordings])}
    if peer:
        results["REMoDNaV"] = remodnav(peer, recordings)
    labels = {"gazeplug, cross-validated": cross_validated(recordings)}
    labels |= {name: found for name, (found, _) in results.items()}
    runs = pl.read_csv(data / "scenes/runs.csv.gz").partition_by("run")[TUNING_RUNS:]
    hour = np.concatenate([[each.gaze.x, each.gaze.y] for each in recordings], axis=1)
    long = Gaze(np.arange(1_800_000) / 500, *(np.resize(axis, 1_800_000) for axis in hour))
    methods: tuple[Filter, ...] = ("pursuit", "dispersion")
    return {
        "kappa": {
            f"{part}, {name}": agreement(found, recordings, without)
            for part, without in (("all 14 people", ()), ("the other 7", TUNING_PEOPLE))
            for name, found in labels.items()
        },
        "called pursuit, with smoothed noise": {
            f"{ms} ms": smoothed(recordings, ms / 1e3) for ms in (10, 20, 50)
        },
        "webcam": {
            f"{tracker}, {30 // every} Hz, {method}": webcam(runs, tracker, every, method)
            for tracker in ("calibrated", "uncalibrated")
            for every in (1, 2)
            for method in methods
        },
        "processor seconds": {
            **{f"17 recordings, {name}": {"seconds": seconds} for name, (_, seconds) in results.items()},
            **{
                f"an hour at 500 Hz, {method}": {
                    "seconds": timed(lambda m=method: find_fixations(long, m))[1]
                }
                for method in methods
            },
        },
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--peer", help="a Python that has remodnav")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    figures = measure(arguments.data, arguments.peer)
    if arguments.json:
        print_json(figures)
        return
    for title, rows in figures.items():
        cells = ([name, *(f"{value:.3f}" for value in row.values())] for name, row in rows.items())
        print_table(title, ["", *next(iter(rows.values()))], cells)


if __name__ == "__main__":
    main()
