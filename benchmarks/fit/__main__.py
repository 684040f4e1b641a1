"""Fits the parameters of `fused` on half of the people, and writes them as the defaults.

    python -m benchmarks.fit --data FOLDER

It starts from `START`, whatever the present defaults are, and takes about two hours on two cores.
"""

import argparse
import re
from dataclasses import fields, replace
from pathlib import Path

from benchmarks.accuracy.hosts import Host
from benchmarks.accuracy.sets import Job, Recorded, sets
from benchmarks.accuracy.targets import TARGETS
from benchmarks.fit.eye import fit_filter, fit_wander
from benchmarks.fit.start import START
from benchmarks.fit.surface import fit_surface
from gazeplug.estimate.fused import parameters
from gazeplug.eye.online import parameters as eye_parameters

_RADII, _TRIALS = [0.4, 0.35, 0.3, 0.2], 130


def shortened(name: str, jobs: list[Job]) -> list[Job]:
    """Less of a set, so that the fit ends."""
    if not isinstance(jobs[0], Recorded):
        return jobs[:19]
    seconds = (
        200 if name.startswith(("meteors", "typing, own")) else 20 if name.startswith("interface") else 50
    )
    seconds = 60 if name == "interface: typing" else seconds
    return [replace(job, run=job.run.first(seconds)) for job in jobs[:19]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, required=True)
    wanted = {each.set for each in TARGETS}
    jobs = {
        name: shortened(name, load())
        for name, load in sets(parser.parse_args().data, 0).items()
        if name in wanted
    }

    def runs(*beginnings: str) -> dict[str, list]:
        return {name: [job.run for job in each] for name, each in jobs.items() if name.startswith(beginnings)}

    p = fit_filter(runs("billiards, cal", "fortress, cal", "photographs", "good tracker, stated"), START)
    p = fit_wander(
        runs("billiards", "fortress", "photographs", "targets", "good tracker", "interface: menu"), p
    )
    for each in jobs.values():  # so that every process has every view
        for job in each:
            job(Host((("method", "raw"),), replayed=True))
    filtering = [each.name for each in fields(eye_parameters.EyeParameters) if "wander" not in each.name]
    p = fit_surface(jobs, p, [each.name for each in fields(p) if each.name not in filtering], _RADII, _TRIALS)
    for module in (parameters, eye_parameters):
        source = Path(module.__file__)
        text = re.sub(
            r"(\w+): float = .*",
            lambda found: f"{found[1]}: float = {float(getattr(p, found[1]))}",
            source.read_text("utf-8"),
        )
        source.write_text(text, "utf-8")


if __name__ == "__main__":
    main()
