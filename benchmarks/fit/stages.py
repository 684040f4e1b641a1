"""The stages of the fit, in their order."""

import dataclasses
from pathlib import Path

from benchmarks.accuracy.interfaces import NO_OFFSET, TRACKER_OFF
from benchmarks.accuracy.runs import Run, with_views
from benchmarks.accuracy.sets import for_fitting
from benchmarks.fit.calibration import fit_calibration
from benchmarks.fit.decision import fit_decision
from benchmarks.fit.logs import Log, log
from benchmarks.fit.posterior import fit_posterior
from benchmarks.fit.prior import fit_prior
from benchmarks.fit.search import Sets
from benchmarks.fit.tracker import fit_eye, fit_offsets, fit_wander
from gazeplug.estimate.fused.parameters import DEFAULTS, Parameters

_FEW_PLACES = ("crosshair", "below", "large", "caption")
_REAL_ERRORS = ("billiards", "fortress", "targets")


def _named(sets: Sets, *beginnings: str) -> Sets:
    return {name: runs for name, runs in sets.items() if name.startswith(beginnings)}


def _logs(sets: Sets, p: Parameters, seconds: float, rows_only: bool = False) -> dict[str, list[Log]]:
    """Logs of about `seconds` of each set, and of less where one run is much like another."""

    def some(name: str, runs: list[Run]) -> list[Run]:
        if name in (*NO_OFFSET, "caption"):  # every kind of tracker; fixations that repeat cost little
            return [run.first(20) for run in runs[:: 1 if name in _FEW_PLACES or len(runs) < 12 else 2]]
        budget = seconds / (3 if name.startswith("good") else 1)
        count = min(max(round(budget / min(runs[0].time[-1] - runs[0].time[0], 40)), 3), len(runs))
        return [runs[at * len(runs) // count].first(budget / count) for at in range(count)]

    return {name: [log(run, p, rows_only) for run in some(name, runs)] for name, runs in sets.items()}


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
    return dataclasses.asdict(fit_decision(_logs(sets, p, 1000 * share, rows_only=True), p))
