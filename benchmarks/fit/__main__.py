"""Fits the parameters that are marked `fitted`, on half of the people, and writes them as the defaults.

    python -m benchmarks.fit --data FOLDER

It starts from the values in start.py, whatever the present defaults are, and takes about 40 minutes on two
cores. The source changes only once the whole fit has ended.
"""

import argparse
import re
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.accuracy.hosts import Host
from benchmarks.accuracy.sets import Job, Recorded, sets
from benchmarks.accuracy.targets import TARGETS
from benchmarks.fit import following, start, wander
from benchmarks.fit.search import descend
from benchmarks.fit.surface import fit_surface
from gazeplug.estimate.fused import parameters
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.eye.online import parameters as eye_parameters

_RADII, _TRIALS = [0.3, 0.2], 152


def shortened(name: str, jobs: list[Job]) -> list[Job]:
    """Less of a set, so that the fit ends."""
    if not isinstance(jobs[0], Recorded):
        return jobs[:19]
    seconds = 200 if name.startswith(("meteors", "typing, own")) else 60
    return [replace(job, run=job.run.first(seconds)) for job in jobs[:19]]


def write(p: Parameters, sources: list[Path]) -> None:
    """Each file is replaced whole, so an interruption leaves none half written."""
    for source in sources:
        text = re.sub(
            r"(\w+): float = fitted\(.*\)",
            lambda found: f"{found[1]}: float = fitted({float(getattr(p, found[1]))})",
            source.read_text("utf-8"),
        )
        draft = source.with_suffix(".fitted")
        draft.write_text(text, "utf-8")
        draft.replace(source)


def fit(data: Path) -> Parameters:
    p = wander.fit(data, start.START)
    p = descend(p, partial(following.log_loss, following.cases(data, p)), list(start.FOLLOWING), steps=6)
    wanted = {each.set for each in TARGETS}
    jobs = {name: shortened(name, load()) for name, load in sets(data, 0).items() if name in wanted}
    for each in jobs.values():  # so that every process has every view
        for job in each:
            job(Host((("method", "raw"),), replayed=True))
    return fit_surface(jobs, p, list(start.END_TO_END), _RADII, _TRIALS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, required=True)
    write(fit(parser.parse_args().data), [Path(module.__file__) for module in (parameters, eye_parameters)])


if __name__ == "__main__":
    main()
