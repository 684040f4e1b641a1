"""Time and memory of reading a long export, against pandas and pymovements.

    python -m benchmarks.exports --data FOLDER [--peer PYTHON] [--minutes 60] [--json]

PYTHON is an interpreter that has pandas and pymovements. The files are the real exports' rows, repeated with
new stamps at 1000 Hz. Each reader runs in a process of its own; its imports are not timed. pandas is told the
separator, the decimal mark and the columns, and checks nothing.
"""

import argparse
import itertools
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from gazeplug.cli.output import print_json, print_table

TIMER = """
import json, os, sys, time, warnings
warnings.simplefilter("ignore")
path, sink = sys.argv[1], open(os.devnull, "w")
exec(sys.argv[2])
wall, processor = time.perf_counter(), time.process_time()
exec(sys.argv[3])
figures = {"seconds": time.perf_counter() - wall, "processor seconds": time.process_time() - processor}
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(json.dumps(figures | {"peak MB": int(peak.split()[1]) / 1024}))
"""
OURS = "from gazeplug.exports import detect, read_gaze"
PANDAS, PYMOVEMENTS = "import pandas", "import pymovements"
TOBII = (
    "pandas.read_csv(path, sep='\\t', decimal=',', usecols=[0, 2, 5, 6, 8, 10, 15, 16, 37, 38, 39, 40])"
    ".query('Sensor == \"Eye Tracker\"')"
)
PEERS = {
    "plain": {
        "pandas": (PANDAS, "pandas.read_csv(path)"),
        "pymovements": (
            PYMOVEMENTS,
            "pymovements.gaze.from_csv(path, time_column='time', time_unit='s', pixel_columns=['x', 'y'])",
        ),
    },
    "tobii": {"pandas": (PANDAS, TOBII)},
    "gazepoint": {"pandas": (PANDAS, "pandas.read_csv(path, usecols=[3, 4, 11, 12, 13, 17])")},
    "eyelink": {"pymovements": (PYMOVEMENTS, "pymovements.gaze.from_asc(path)")},
}


def retimed(lines: list[str], separator: str, column: int, stamp: Callable[[int], str]) -> Iterator[str]:
    rows = [line.split(separator) for line in lines]
    parts = [
        ("".join(c + separator for c in row[:column]), separator.join(row[column + 1 :])) for row in rows
    ]
    for tick, (before, after) in enumerate(itertools.cycle(parts)):
        yield f"{before}{stamp(tick)}{separator}{after}"


def write_long(kind: str, formats: Path, path: Path, rows: int) -> None:
    name = {"tobii": "tobii_pro_lab.tsv", "eyelink": "eyelink_bino250.asc"}.get(
        kind, "gazepoint_all_gaze.csv"
    )
    lines = [f"{line}\n" for line in (formats / name).read_text(encoding="utf-8").splitlines()]
    head = lines[:1]
    if kind == "tobii":
        body = retimed(lines[2:], "\t", 0, str)
    elif kind == "eyelink":
        head = list(itertools.takewhile(lambda line: not line.startswith("SFIX"), lines))
        samples = [line for line in lines[len(head) :] if line[0].isdigit()]
        body = retimed(samples, "\t", 0, lambda tick: str(6_000_000 + tick))
    elif kind == "gazepoint":
        body = retimed(lines[1:], ",", 3, lambda tick: f"{tick / 1000:.5f}")
    else:
        head, points = ["time,x,y\n"], ["0,{11},{12}\n".format(*line.split(",")) for line in lines[1:]]
        body = retimed(points, ",", 0, lambda tick: f"{tick / 1000:.3f}")
    with path.open("w", encoding="utf-8") as file:
        file.writelines(itertools.chain(head, itertools.islice(body, rows)))


def run(python: str, path: Path, imports: str, work: str) -> dict[str, float]:
    command = [python, "-c", TIMER, str(path), imports, work]
    runs = [json.loads(subprocess.check_output(command, text=True).splitlines()[-1]) for _ in range(2)]
    return min(runs, key=lambda figures: figures["seconds"])


def measure(data: Path, peer: str | None, minutes: float) -> dict[str, Any]:
    figures = {}
    with tempfile.TemporaryDirectory() as folder:
        for kind, peers in PEERS.items():
            path = Path(folder, "long.asc" if kind == "eyelink" else "long.csv")
            write_long(kind, data / "formats", path, round(minutes * 60_000))
            jobs = {"gazeplug": (sys.executable, OURS, "read_gaze(path)")}
            jobs |= {name: (peer, *job) for name, job in peers.items() if peer}
            if kind == "plain":
                convert = "sink.writelines(read_gaze(path).csv_blocks())"
                jobs["gazeplug convert"] = (sys.executable, OURS, convert)
                if peer:
                    jobs["pandas to_csv"] = (peer, PANDAS, "pandas.read_csv(path).to_csv(sink, index=False)")
            size = f"{kind}, {path.stat().st_size / 1e6:.0f} MB"
            figures |= {f"{size}: {name}": run(python, path, *job) for name, (python, *job) in jobs.items()}
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--peer", help="a Python that has pandas and pymovements")
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    figures = measure(arguments.data, arguments.peer, arguments.minutes)
    if arguments.json:
        print_json(figures)
        return
    cells = ([name, *(f"{value:.2f}" for value in row.values())] for name, row in figures.items())
    print_table("Reading exports", ["", *next(iter(figures.values()))], cells)


if __name__ == "__main__":
    main()
