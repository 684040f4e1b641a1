"""Fits the parameters of `fused` on photographs, games and scripted interfaces together.

    python -m benchmarks.fit --data FOLDER

It fits three times: on everyone, which gives the defaults in gazeplug/estimate/fused/parameters.py, and
without the even and the odd people, which gives benchmarks/fit/left_out.json. Each search starts from the
present defaults. It takes about a quarter of an hour on two cores.
"""

import argparse
import dataclasses
import json
import re
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks.accuracy.interfaces import NO_OFFSET, TRACKER_OFF
from benchmarks.accuracy.runs import Run, with_views
from benchmarks.accuracy.sets import for_fitting
from benchmarks.fit.calibration import fit_calibration
from benchmarks.fit.decision import fit_decision
from benchmarks.fit.logs import Log, log
from benchmarks.fit.posterior import fit_posterior
from benchmarks.fit.prior import fit_prior
from benchmarks.fit.search import LEFT_OUT, Sets
from benchmarks.fit.tracker import fit_eye, fit_offsets, fit_wander
from gazeplug.estimate.fused import parameters
from gazeplug.estimate.fused.parameters import DEFAULTS, Parameters

_REAL_ERRORS = ("billiards", "fortress", "targets")


def _named(sets: Sets, *beginnings: str) -> Sets:
    return {name: runs for name, runs in sets.items() if name.startswith(beginnings)}


def _logs(sets: Sets, p: Parameters, seconds: float) -> dict[str, list[Log]]:
    """Of at most about `seconds` of each set: a half of that for an interface, and of a lone crosshair less."""

    def some(name: str, runs: list[Run]) -> list[Run]:
        budget = seconds / (6 if name in NO_OFFSET else 3 if name.startswith("good") else 1)
        count = min(max(round(budget / min(runs[0].time[-1] - runs[0].time[0], 45)), 3), len(runs))
        return [runs[at * len(runs) // count].first(budget / count) for at in range(count)]

    return {name: [log(run, p) for run in some(name, runs)] for name, runs in sets.items()}


def fit(data: Path, left_out: int | None) -> dict[str, float]:
    sets, known = {}, {}
    for name, load in for_fitting(data).items():
        sets[name] = [with_views(run, known) for run in load() if run.person % 2 != left_out]
    share, p = 1 if left_out is None else 0.5, DEFAULTS
    noisy = _named(sets, *_REAL_ERRORS, "photographs", "good", "menu", "typing", "caption")
    p = fit_eye(_named(sets, "billiards cal", "fortress cal", "photographs", "good tracker told"), p)
    p = fit_offsets(_named(sets, *_REAL_ERRORS), fit_wander(noisy, p))
    gaze = {name: runs for name, runs in sets.items() if name.endswith(" calibrated")}
    gaze["scripted"] = [run for name in NO_OFFSET | TRACKER_OFF for run in sets[name]]
    p = fit_prior(gaze | {"simulated": sets["fps"] + sets["ships"]}, p)
    p = fit_calibration(_logs(sets, p, 200 * share), p)
    p = fit_posterior(_logs(sets, p, 300 * share), p)
    return dataclasses.asdict(fit_decision(_logs(sets, p, 1300 * share), p))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        everyone, *folds = pool.map(fit, [data] * 3, (None, 0, 1))
    LEFT_OUT.write_text(json.dumps(folds, indent=1) + "\n", encoding="utf-8")
    source = Path(parameters.__file__)
    text = source.read_text(encoding="utf-8")
    text = re.sub(
        r"(\w+): float = .*", lambda found: f"{found[1]}: float = {float(everyone[found[1]])}", text
    )
    source.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
