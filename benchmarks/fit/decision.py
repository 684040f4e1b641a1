"""The decision rule, by what its answers would cost a game."""

import functools
from dataclasses import replace

import numpy as np

from benchmarks.accuracy.interfaces import NO_OFFSET, TRACKER_OFF
from benchmarks.accuracy.runs import Run
from benchmarks.accuracy.scoring import DWELL, Answers, figures, nearest
from benchmarks.fit.logs import Log
from benchmarks.fit.search import climb
from gazeplug.estimate.fused.decision import Decision
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.estimate.fused.targets import targets

CLAIMS = {
    "claim": (1, 2, 3, 4.5, 6, 8),
    "claim_by_clutter": (-160, -110, -75, -55, -40, -25),
    "claim_by_area": (-1.5, -0.8, -0.3, 0),
    "claim_by_motion": (0, 1.5, 3, 5),
    "claim_by_spread": (0, 1, 2, 3.5),
}
RULE = {
    "leaving_rate": (0.3, 0.8, 1.5, 2.5),
    "hold_rate": (0, 1, 2.5, 5, 9),
    "naming_odds": (0.7, 0.9, 1.1, 1.35, 1.7),
    "switch_threshold": (0.002, 0.01, 0.03, 0.06, 0.12),
    "rival_cost": (1, 2, 3, 4.5, 7, 10),
    "evidence_time": (0.1, 0.17, 0.3, 0.6, 1.2),
    "dwell_gap": (0.7, 1, 1.4, 2, 3, 6),
    "certainty": (0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.7),
}


def chances_of(log: Log, p: Parameters) -> list[dict[int, float] | None]:
    found, last, chances = [], None, {}
    for *_, decided in log.rows:
        if decided and decided[0] is not last:
            last, chances = decided[0], targets(*decided[0], p).chances
        kept = decided[1] if decided else 1
        found.append(chances if kept == 1 else {id: chance * kept for id, chance in chances.items()})
    return found


def answers(log: Log, chances_by_row: list, p: Parameters) -> Answers:
    """The logged run under another rule."""
    decision, visited, dwell, confidence, rows = Decision(p), None, 0.0, 0.0, []
    for (held, seen, decided), chances in zip(log.rows, chances_by_row, strict=True):
        if decided:
            decision.step(decided[2], chances, *decided[3:])
            confidence = chances[decision.object] if decision.object else 1 - sum(chances.values())
        elif not held:
            decision, confidence = Decision(p), 0.0
        dwell, visited = dwell + seen if decision.object == visited else 0.0, decision.object
        if fired := bool(visited and seen and dwell >= DWELL - 1e-9 and decision.evidence >= p.certainty):
            dwell = -np.inf
        rows.append((visited or 0, confidence, fired))
    objects, confidences, fired = np.array(rows).T
    return Answers(log.points, objects.astype(int), confidences, fired > 0)


# For each kind of set: the share of false dwells that a game can bear, the share of the nearest object's
# good dwells that it needs, and the set's weight. A false dwell costs four missed ones.
_DWELLS = {"calibrated": (0.04, 1, 2), "uncalibrated": (0.1, 0.85, 1), "targets": (0.08, 0.65, 0.5)}
_NO_OFFSET, _TRACKER_OFF = (0, 0.96, 2), (0.07, 0.6, 1)


def cost(name: str, run: Run, found: dict[str, float], good_of_nearest: int) -> float:
    # Flicker from one object to the next costs too: it restarts rings, and fires an object twice.
    miscalibrated = 2 * max(found["calibration_error"] - 0.04, 0) + 0.05 * found["changes"]
    if run.boxes is None:
        return 2 * (max(found["wrong"] - 12, 0) * (name != "ships") - found["right"]) / 100 + miscalibrated
    scripted = _NO_OFFSET if name in NO_OFFSET else _TRACKER_OFF if name in TRACKER_OFF else None
    bearable, needed, weight = scripted or _DWELLS[name.split()[-1]]
    false = found["false"] / max(found["good"] + found["false"], 100)
    missed = max(needed - found["good"] / good_of_nearest, 0) if good_of_nearest else 0
    return weight * (4 * max(false - bearable, 0) + missed) + miscalibrated * (not scripted)


def fit_decision(sets: dict[str, list[Log]], p: Parameters) -> Parameters:
    runs = {name: [log.run for log in logs] for name, logs in sets.items()}
    baseline = {
        name: figures(each, [nearest(run) for run in each])["good"] if each[0].boxes is not None else 0
        for name, each in runs.items()
    }

    @functools.lru_cache(2)
    def chances(*claims: float) -> dict[str, list]:
        trial = replace(p, **dict(zip(CLAIMS, claims, strict=True)))
        return {name: [chances_of(log, trial) for log in logs] for name, logs in sets.items()}

    def loss(p: Parameters) -> float:
        total, by_name = 0.0, chances(*(getattr(p, name) for name in CLAIMS))
        for name, logs in sets.items():
            found = figures(runs[name], [answers(*pair, p) for pair in zip(logs, by_name[name], strict=True)])
            total += cost(name, runs[name][0], found, baseline[name])
        return total

    return climb(climb(p, loss, RULE | CLAIMS), loss, RULE)
