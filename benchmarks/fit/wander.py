"""The tracker's wander, by maximum likelihood on runs whose true gaze is known."""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.signal import lfilter
from scipy.stats import t

from benchmarks.accuracy import interfaces, real
from benchmarks.accuracy.runs import Run
from benchmarks.fit.search import descend
from benchmarks.fit.start import WANDER
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.eye.online.changepoint import Eye
from gazeplug.eye.online.noise import wander

_ROWS = 6000  # of each set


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


def _sets(data: Path) -> list[list[Run]]:
    """Resting, scanning and pursuing eyes, seen by cameras, by smoothed cameras and by better trackers."""
    resting = [interfaces.perfect(interfaces.buttons, seed, 40)[0] for seed in range(19)]
    scanning, pursuing = real.photographs(data, 0), real.game(data, "billiards", 0)
    cameras = [
        real.with_errors(runs, data, kind, 0)
        for runs in (resting, scanning, pursuing)
        for kind in real.ACCURACY
    ]
    smoothed = [
        [replace(run, raw=run.true + lfilter([0.3], [1, -0.7], run.raw - run.true, axis=0)) for run in runs]
        for runs in cameras[:2]
    ]
    lab = [replace(run, accuracy=(0.5, 0.5)) for run in pursuing]
    white = [real.with_good_tracker(scanning, accuracy) for accuracy in ((0.24, 0.24), (0.7, 1.1))]
    white.append([interfaces.NO_OFFSET["menu"](seed) for seed in range(12)])
    return [*cameras, *smoothed, lab, *white, real.targets(data, 0)]


def fit(data: Path, p: Parameters) -> Parameters:
    """The likelihood is of what the eye filter leaves."""
    tables = [_filtered(runs, p)[:, ::3] for runs in _sets(data)]

    def loss(p: Parameters) -> float:
        total = 0.0
        for table in tables:
            slow = wander(table[4:6], table[6:8], table[8], p) * [[1], [p.wander_vertical]]
            total -= t.logpdf(table[:2], 5, scale=np.sqrt(0.8 * (table[2:4] + slow))).mean()
        return total / len(tables)

    return descend(p, loss, list(WANDER))
