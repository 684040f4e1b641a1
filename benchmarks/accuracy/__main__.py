"""Every accuracy figure, through the real hook, on the half of the people that the fit has not seen.

    python -m benchmarks.accuracy --data FOLDER [SET ...] [--quick] [--rate 60] [--replayed] [--write]

It fails if a figure is outside its interval in figures.json, on the worse side, or if gazeplug is worse than
the tracker alone. A set's name may be cut short. Intervals are 95% bootstrap intervals over runs.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from benchmarks.accuracy import ratchet, tables
from benchmarks.accuracy.hosts import Host
from benchmarks.accuracy.measure import Figures, measure
from benchmarks.accuracy.sets import QUICK, sets
from gazeplug.cli.output import print_json, print_table


def print_figures(name: str, found: Figures, kept: Figures) -> None:
    def cell(figure: list[float] | None) -> str:
        return "{:.3g} ({:.3g} to {:.3g})".format(*figure) if figure else ""

    rows = [[figure, cell(each), cell(kept.get(figure))] for figure, each in found.items()]
    print_table(name, ["", "now", "figures.json"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="*", metavar="SET")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--quick", action="store_true", help="a few sets")
    parser.add_argument("--rate", type=int, choices=(30, 60), default=30, help="frames a second")
    parser.add_argument("--replayed", action="store_true", help="read each scene only once, which is faster")
    parser.add_argument(
        "--write", action="store_true", help="keep these figures, and make the manual's tables"
    )
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    every = sets(options.data, 1)
    names = QUICK if options.quick else [name for name in every if name.startswith(tuple(options.sets) or "")]
    if not names:
        parser.error(f"the sets are: {'; '.join(every)}")

    host = Host(rate=options.rate, replayed=options.replayed)
    kept, results = ratchet.load(), {}
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for name, found in zip(names, pool.map(partial(measure, options.data, host), names), strict=True):
            results[name] = found
            if not options.json:
                print_figures(name, found, kept.get(name, {}))
    if options.json:
        print_json(results)
    if options.write:
        merged = kept | results
        ratchet.save({name: merged[name] for name in every if name in merged})
        tables.write(ratchet.load())
    if faults := ratchet.faults(results, kept):
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
