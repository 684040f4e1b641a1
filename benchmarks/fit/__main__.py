"""Fits the parameters of `fused` on half of the people, and writes them as the defaults.

    python -m benchmarks.fit --data FOLDER

It starts from `START`, whatever the present defaults are, and takes about half an hour on two cores.
It takes only those parts of a step with which the tests of behaviour in simulated scenes still pass.
"""

import argparse
import re
import subprocess
import sys
from dataclasses import fields, replace
from pathlib import Path

from benchmarks.accuracy.hosts import Host
from benchmarks.accuracy.sets import Job, Recorded, sets
from benchmarks.accuracy.targets import TARGETS
from benchmarks.fit.eye import fit_filter, fit_wander
from benchmarks.fit.start import START
from benchmarks.fit.surface import fit_surface
from gazeplug.estimate.fused import parameters
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.eye.online import parameters as eye_parameters

_RADII, _TRIALS = [0.25], 110
_BEHAVIOUR = "estimate pipeline/test_markers.py study/fixations/test_drift.py examples/test_pygame_menu.py"


def shortened(name: str, jobs: list[Job]) -> list[Job]:
    """Less of a set, so that the fit ends."""
    if not isinstance(jobs[0], Recorded):
        return jobs[:19]
    seconds = (
        200 if name.startswith(("meteors", "typing, own")) else 20 if name.startswith("interface") else 50
    )
    seconds = 60 if name == "interface: typing" else seconds
    return [replace(job, run=job.run.first(seconds)) for job in jobs[:19]]


def write(p: Parameters) -> None:
    for module in (parameters, eye_parameters):
        source = Path(module.__file__)
        text = re.sub(
            r"(\w+): float = .*",
            lambda found: f"{found[1]}: float = {float(getattr(p, found[1]))}",
            source.read_text("utf-8"),
        )
        source.write_text(text, "utf-8")


def behaves(p: Parameters) -> bool:
    write(p)
    command = [sys.executable, "-B", "-m", "pytest", "-qx", "--numprocesses=auto", "--tb=line"]
    command += [f"tests/{each}" for each in _BEHAVIOUR.split()]
    return subprocess.run(command, stdout=sys.stderr).returncode == 0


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
    names = [each.name for each in fields(p) if not hasattr(eye_parameters.EyeParameters, each.name)]
    write(fit_surface(jobs, p, names, _RADII, _TRIALS, behaves))


if __name__ == "__main__":
    main()
