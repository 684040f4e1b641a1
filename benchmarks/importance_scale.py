"""How long learning and evaluating a study take through the commands, and how much memory.

python -m benchmarks.importance_scale --data FOLDER [--study FOLDER] [--copies 4] [--json]

The study is simulated: ten recordings of five minutes, with 100 moving objects in view and a tracker at
1000 Hz. Making it takes minutes, so `--study` keeps it for the next run.
"""

import argparse
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks.recording import TRACKER, frames
from gazeplug.cli.output import print_json, print_table, progress
from gazeplug.recording.format import set_meta
from gazeplug.recording.recorder import Recorder
from gazeplug.study.fixations.cache import FOLDER

RECORDINGS, SECONDS = 10, 300


def make(study: Path) -> None:
    study.mkdir(parents=True, exist_ok=True)
    for seed in progress(range(RECORDINGS), "Recording"):
        if not (path := study / f"p{seed:02}.gaze").exists():
            with Recorder(path, tracker=TRACKER) as recorder:
                for number, frame in enumerate(frames(SECONDS, seed=seed, draw_every=6)):
                    recorder.add(*frame)
                    if number % 6000 == 0:
                        recorder.phase(f"level {number // 6000 + 1}")


def run(*arguments: object) -> dict[str, float]:
    """Processor time includes the workers'; memory is the largest single process's."""
    began = time.perf_counter()
    command = [sys.executable, "-m", "gazeplug", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    errors = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(errors.decode())
    seconds = time.perf_counter() - began
    return {
        "seconds": seconds,
        "processor_s": usage.ru_utime + usage.ru_stime,
        "peak_mb": usage.ru_maxrss / 1024,
    }


def measure(study: Path, scripts: Path, scratch: Path, copies: int) -> dict[str, dict[str, float]]:
    first, second, output = scripts / "semantic.rules", scripts / "combined.rules", scratch / "map.json"
    shutil.rmtree(study / FOLDER, ignore_errors=True)
    figures = {
        "learn, first time": run("learn", study, "--rules", first, "-o", output),
        "evaluate": run("evaluate", study, "--rules", first),
        "learn, other rules": run("learn", study, "--rules", second, "-o", output),
        "evaluate, other rules": run("evaluate", study, "--rules", second),
        "evaluate, other rules, table": run("evaluate", study, "--rules", second, "--model", "table"),
    }
    if copies > 1:
        for copy in range(1, copies):
            for path in study.glob("*.gaze"):
                name = f"{path.stem}-{copy}"  # as the same participant's, a copy would be refused
                with closing(sqlite3.connect(shutil.copy(path, scratch / f"{name}.gaze"))) as file, file:
                    set_meta(file, {"participant": name})
        run("learn", study, scratch, "-o", output)
        figures[f"evaluate, {copies} times as many"] = run("evaluate", study, scratch, "--rules", second)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--data", type=Path, required=True, help="the paper's scripts are in ../rules beside it"
    )
    parser.add_argument("--study", type=Path, help="where to keep the simulated recordings")
    parser.add_argument(
        "--copies", type=int, default=1, help="also see how a study so many times as large does"
    )
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as study, tempfile.TemporaryDirectory() as scratch:
        make(arguments.study or Path(study))
        figures = measure(
            arguments.study or Path(study), arguments.data / "../rules", Path(scratch), arguments.copies
        )
    if arguments.json:
        return print_json(figures)
    rows = ((name, *(f"{value:.1f}" for value in each.values())) for name, each in figures.items())
    return print_table("A study of ten recordings", ("Command", "Seconds", "Processor s", "Peak MB"), rows)


if __name__ == "__main__":
    main()
