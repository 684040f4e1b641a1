"""The eye filter and the tracker's wander, from runs whose true gaze is known."""

import math

import numpy as np
from scipy.stats import t

from benchmarks.accuracy.runs import Run
from benchmarks.fit.search import climb, descend
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.eye.online.changepoint import Eye
from gazeplug.eye.online.noise import wander

_ROWS = 6000  # of each set
Sets = dict[str, list[Run]]


def _aim(run: Run) -> np.ndarray:
    """In degrees, what the tracker would read with its offset and gain but no noise."""
    seen, aim = np.isfinite(run.true[:, 0] + run.raw[:, 0]), []
    for true, raw in zip(run.true.T, run.raw.T, strict=True):
        aim.append(np.polyval(np.polyfit(true[seen], raw[seen], 1), true))
    return np.transpose(aim) / run.px_per_degree


def _filtered(runs: list[Run], p: Parameters) -> np.ndarray:
    """Rows for x and y of the filter's own error, its variance, jitter and accuracy; then autocorrelation."""
    table = []
    for run in runs:
        eye, accuracy = Eye(run.accuracy, p), math.prod(run.accuracy) ** 0.5
        rows = np.column_stack([run.time, run.raw / run.px_per_degree, _aim(run)])
        for time, x, y, *aim in rows[np.isfinite(rows.sum(1))][: max(_ROWS // len(runs), 450)].tolist():
            eye.add(time, x, y)
            seen, noise = eye.fixation, eye.noise
            ahead = seen.moving * (time - seen.mean_time)
            error = (seen.mean[axis] + seen.velocity[axis] * ahead - aim[axis] for axis in (0, 1))
            table.append((*error, *seen.variance, *noise.jitter, accuracy, accuracy, noise.autocorrelation))
    return np.array(table).T


def fit_filter(sets: Sets, p: Parameters) -> Parameters:
    """The least mean log error."""

    def loss(p: Parameters) -> float:
        return np.mean([np.log(np.hypot(*_filtered(runs, p)[:2]) + 0.1).mean() for runs in sets.values()])

    choices = {
        "saccade_rate": (1, 2, 3, 5, 8),
        "saccade_amplitude": (1, 1.5, 2.5, 4, 6),
        "averaging_time": (0.1, 0.14, 0.2, 0.3, 0.45, 0.7),
        "pursuit_share": (0.01, 0.03, 0.1, 0.2, 0.35),
        "pursuit_speed": (2.5, 4, 6, 8, 12),
    }
    return climb(p, loss, choices)


def fit_wander(sets: Sets, p: Parameters) -> Parameters:
    """Maximum likelihood of what the filter leaves."""
    tables = [_filtered(runs, p)[:, ::3] for runs in sets.values()]

    def loss(p: Parameters) -> float:
        total = 0.0
        for table in tables:
            slow = wander(table[4:6], table[6:8], table[8], p) * [[1], [p.wander_vertical]]
            total -= t.logpdf(table[:2], 5, scale=np.sqrt(0.8 * (table[2:4] + slow))).mean()
        return total / len(tables)

    return descend(p, loss, "wander wander_vertical", "wander_by_autocorrelation")
