"""The decision rule, by what its answers would cost a game."""

import functools
from dataclasses import replace

import numpy as np

from benchmarks.accuracy.interfaces import NO_OFFSET, TRACKER_OFF
from benchmarks.accuracy.scoring import DWELL, Answers, figures, is_good, nearest
from benchmarks.fit.logs import Log
from benchmarks.fit.search import climb
from gazeplug.estimate.fused.decision import Decision
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.estimate.fused.targets import targets

RULE = {
    "rival_cost": (1, 2, 3, 4.5, 7),
    "dwell_sweep": (0.7, 1, 1.4, 2, 3, 6),
    "dwell_gap": (0.7, 1, 1.4, 2, 3, 6),
    "evidence_time": (0.17, 0.3, 0.6, 1.2),
    "hold_rate": (0, 1, 2.5, 5, 9),
    "naming_odds": (0.7, 0.9, 1.1, 1.35, 1.7),
    "switch_threshold": (0.002, 0.01, 0.03, 0.06),
}
CLAIMS = {
    "claim": (1, 2, 3, 4.5, 6, 8),
    "claim_by_clutter": (-160, -110, -75, -55, -40, -25),
    "claim_by_area": (-1.5, -0.8, -0.3, 0),
    "claim_by_motion": (0, 1.5, 3, 5),
    "claim_by_spread": (0, 2, 3.5, 5),
}
CERTAINTIES = np.arange(0.15, 0.71, 0.025)
# For each kind of set: the share of false dwells that a game can bear, the share of the nearest object's
# good dwells that it needs, and the set's weight. Beyond those, a false dwell costs four missed ones.
_REAL = {"calibrated": (0.04, 1, 2), "uncalibrated": (0.1, 0.85, 1), "targets": (0.08, 0.65, 0.5)}
_NO_OFFSET, _TRACKER_OFF = (0, 0.96, 2), (0.07, 0.5, 1)
_FLICKER = 0.05  # the cost of a change of object a second, which restarts rings and fires an object twice


def chances_of(log: Log, p: Parameters) -> list[dict[int, float]]:
    found, last, chances = [], None, {}
    for *_, decided in log.rows:
        if decided and decided[0] is not last:
            last, chances = decided[0], targets(*decided[0], p).chances
        kept = decided[1] if decided else 1
        found.append(chances if kept == 1 else {id: chance * kept for id, chance in chances.items()})
    return found


def answers(log: Log, chances_by_row: list, p: Parameters) -> tuple[Answers, list[list[tuple[int, float]]]]:
    """The logged run under another rule, without dwells; and each visit's due rows with their evidence."""
    decision, visited, dwell, confidence, rows, visits = Decision(p), None, 0.0, 0.0, [], []
    for row, ((held, seen, decided), chances) in enumerate(zip(log.rows, chances_by_row, strict=True)):
        if decided:
            decision.step(decided[2], chances, *decided[3:])
            confidence = chances[decision.object] if decision.object else 1 - sum(chances.values())
        elif not held:
            decision, confidence = Decision(p), 0.0
        if decision.object != visited:
            visited, dwell, due = decision.object, 0.0, []
        elif visited and seen and (dwell := dwell + seen) >= DWELL - 1e-9:
            if not due:
                visits.append(due)
            if not due or decision.evidence > due[-1][1]:
                due.append((row, decision.evidence))
        rows.append((visited or 0, confidence))
    objects, confidences = np.array(rows).T
    return Answers(log.points, objects.astype(int), confidences, np.zeros(len(rows), bool)), visits


def dwells(log: Log, found: Answers, visits: list[list[tuple[int, float]]]) -> np.ndarray:
    """The false and the good dwells at each of `CERTAINTIES`."""
    counts = np.zeros((2, len(CERTAINTIES)))
    for due in visits:
        reached = 0
        for row, evidence in due:
            if (now := CERTAINTIES.searchsorted(evidence, "right")) > reached:
                counts[int(is_good(log.run, row, found.object[row])), reached:now] += 1
                reached = now
    return counts


def costs(name: str, logs: list[Log], chances: list, good_of_nearest: int, p: Parameters) -> np.ndarray:
    """One set's cost at each of `CERTAINTIES`."""
    replays = [answers(*pair, p) for pair in zip(logs, chances, strict=True)]
    found = figures([log.run for log in logs], [each for each, _ in replays])
    naming = 2 * max(found["calibration_error"] - 0.04, 0) + _FLICKER * found["changes"]
    if logs[0].run.boxes is None:
        wrong = max(found["wrong"] - 12, 0) * (name != "ships")
        return np.full(len(CERTAINTIES), naming + 2 * (wrong - found["right"]) / 100)
    scripted = (
        _NO_OFFSET if name in (*NO_OFFSET, "caption") else _TRACKER_OFF if name in TRACKER_OFF else None
    )
    bearable, needed, weight = scripted or _REAL[name.split()[-1]]
    false, good = sum(dwells(log, *each) for log, each in zip(logs, replays, strict=True))
    missed = np.maximum(needed - good / good_of_nearest, 0) if good_of_nearest else 0
    excess = np.maximum(false / np.maximum(good + false, 100) - bearable, 0)
    return weight * (4 * excess + missed) + naming * (not scripted)


def fit_decision(sets: dict[str, list[Log]], p: Parameters) -> Parameters:
    baseline = {}
    for name, logs in sets.items():
        runs = [log.run for log in logs]
        baseline[name] = runs[0].boxes is not None and figures(runs, list(map(nearest, runs)))["good"]

    @functools.lru_cache(2)
    def chances(*claims: float) -> dict[str, list]:
        trial = replace(p, **dict(zip(CLAIMS, claims, strict=True)))
        return {name: [chances_of(log, trial) for log in logs] for name, logs in sets.items()}

    def total(p: Parameters) -> np.ndarray:
        by_name = chances(*(getattr(p, name) for name in CLAIMS))
        return sum(costs(name, logs, by_name[name], baseline[name], p) for name, logs in sets.items())

    fitted = climb(p, lambda p: total(p).min(), RULE | CLAIMS, 0.05)
    return replace(fitted, certainty=round(float(CERTAINTIES[total(fitted).argmin()]), 3))
