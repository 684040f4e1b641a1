"""Raw, snap, the nearest object and fused, on real gaze and on simulated players.

    python -m benchmarks.accuracy --data FOLDER [SET ...] [--parts] [--json]

A set's name may be cut short. `fused` runs in the real hook, with the parameters that were fitted without
each run's person. With --parts, it is replayed without each of its parts on the first runs of each set.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from benchmarks.accuracy.measure import measure, print_figures
from benchmarks.accuracy.sets import reported
from gazeplug.cli.output import print_json


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="*", metavar="SET")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--parts", action="store_true")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    every = reported(options.data)
    names = [name for name in every if name.startswith(tuple(options.sets) or "")]
    if not names:
        parser.error(f"the sets are {', '.join(every)}")
    results = {}
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for name, found in zip(
            names, pool.map(partial(measure, options.data, options.parts), names), strict=True
        ):
            results[name] = found
            if not options.json:
                print_figures(name, found)
    if options.json:
        print_json(results)


if __name__ == "__main__":
    main()
