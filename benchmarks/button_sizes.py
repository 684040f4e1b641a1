"""How often a player gets a square button of each size, among twelve that are 0.3° apart."""

import argparse
from pathlib import Path

from benchmarks.accuracy import real
from benchmarks.accuracy.buttons import squares
from benchmarks.accuracy.hosts import Host
from benchmarks.accuracy.scoring import figures
from gazeplug.cli.output import print_table

SIZES = 1.0, 1.5, 2.0, 3.0, 4.0, 6.0


def cell(data: Path, tracker: str, markers: bool, side: float) -> str:
    people, host = range(1, real.PEOPLE, 2), Host(replayed=True)
    found = figures([squares(data, tracker, side, markers, person, 0, host) for person in people])
    return f"{found['right']:.0%}, {found['wrong']:.0%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="The folder that holds errors.npz.")
    data = parser.parse_args().data
    rows = [
        (tracker, markers, *(cell(data, tracker, markers, side) for side in SIZES))
        for tracker in ("infrared", *real.ACCURACY)
        for markers in (True, False)
    ]
    print_table("Right, wrong", ("tracker", "markers", *(f"{size:g}°" for size in SIZES)), rows)


if __name__ == "__main__":
    main()
