"""Every accuracy figure, through the real hook, on the half of the people that the fit has not seen.

    python -m benchmarks.accuracy --data FOLDER [SET ...] [--rates 30 60] [--json]

A set's name may be cut short. Intervals are 95% bootstrap intervals over runs. It takes 15 minutes on two
cores; with --replayed, which reads each scene once and only at 30 frames a second, a quarter of that.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from benchmarks.accuracy.hosts import Host
from benchmarks.accuracy.measure import measure
from benchmarks.accuracy.sets import sets
from benchmarks.accuracy.targets import TARGETS
from gazeplug.cli.output import print_json, print_table

_OTHERS = (
    "error",
    "raw error",
    "right",
    "wrong",
    "asked",
    "seconds",
    "good",
    "false",
    "recall",
    "precision",
    "ECE",
)


def print_figures(name: str, found: dict[str, dict]) -> None:
    *rates, nearest = found.values()
    targets, rows = {each.figure: each for each in TARGETS if each.set == name}, []
    for figure in dict.fromkeys([*targets, *(each for each in _OTHERS if rates[0].get(each, [0])[0])]):
        cells = [
            "{:.3g} ({:.3g} to {:.3g})".format(*each[figure]) if figure in each else "" for each in rates
        ]
        target = targets.get(figure)
        missed = target and any(target.shortfall(each[figure][0]) > 1e-9 for each in rates if figure in each)
        wanted = (
            f"{'≥' if target.unit > 0 else '≤'} {target.bound:g}{' missed' * bool(missed)}" if target else ""
        )
        rows.append([figure, *cells, f"{nearest[figure]:.3g}" if figure in nearest else "", wanted])
    print_table(
        name, ["", *(f"{rate} frames a second" for rate in list(found)[:-1]), "nearest", "target"], rows
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="*", metavar="SET")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--rates", type=int, nargs="+", choices=(30, 60), default=[30, 60])
    parser.add_argument("--replayed", action="store_true")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    every = sets(options.data, 1)
    names = [name for name in every if name.startswith(tuple(options.sets) or "")]
    if not names:
        parser.error(f"the sets are: {'; '.join(every)}")
    hosts = [Host(replayed=True)] if options.replayed else [Host(rate=rate) for rate in options.rates]
    results = {}
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for name, found in zip(names, pool.map(partial(measure, options.data, hosts), names), strict=True):
            results[name] = found
            if not options.json:
                print_figures(name, found)
    if options.json:
        print_json(results)


if __name__ == "__main__":
    main()
