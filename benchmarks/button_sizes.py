"""How often a simulated player gets a square button of each size, among twelve that are 0.3° apart."""

import argparse
from contextlib import closing
from pathlib import Path

import numpy as np

from benchmarks.accuracy import real
from benchmarks.accuracy.buttons import Player, select_among, with_real_error
from benchmarks.accuracy.hosts import Host
from benchmarks.accuracy.interfaces import CENTRE, DEGREE, picture, tiles
from benchmarks.accuracy.scoring import Score, figures
from gazeplug.cli.output import print_table

SIZES = 1.0, 1.5, 2.0, 3.0, 4.0, 6.0
TRACKERS = {"infrared (simulated)": (0.5, 0.5), **real.ACCURACY}


def select(data: Path, tracker: str, markers: bool, size: float, person: int) -> Score:
    random = np.random.default_rng(person)
    if tracker in real.ACCURACY:
        error = with_real_error(data, tracker, person, 0)
    else:
        offset = random.normal(0, 0.5, 2)
        error = lambda *_: offset + random.normal(0, 0.2, 2)  # noqa: E731
    with closing(Host(replayed=True).open(TRACKERS[tracker], DEGREE, picture, markers=markers)) as game:
        player = Player(game, random, error)
        select_among(player, random, tiles(CENTRE, 4, 3, (size + 0.3,) * 2, 0.3), 24)
    return player.score()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="The folder that holds errors.npz.")
    data, rows = parser.parse_args().data, []
    for tracker in TRACKERS:
        for markers in (True, False):
            people = range(1, real.PEOPLE, 2)
            found = [
                figures([select(data, tracker, markers, size, each) for each in people]) for size in SIZES
            ]
            rows.append((tracker, markers, *(f"{each['right']:.0%}, {each['wrong']:.0%}" for each in found)))
    print_table("Right, wrong", ("tracker", "markers", *(f"{size:g}°" for size in SIZES)), rows)


if __name__ == "__main__":
    main()
