"""The eye filter and the tracker's errors, from runs whose true gaze is known."""

import math

import numpy as np
from scipy.special import logsumexp
from scipy.stats import t

from benchmarks.accuracy.real import tracker_error
from benchmarks.accuracy.runs import Run
from benchmarks.fit.search import Sets, climb, descend
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.estimate.fused.tracker import gain_prior, offset_scales
from gazeplug.eye.online.changepoint import Eye
from gazeplug.eye.online.noise import wander

_ROWS = 6000  # of each set


def _filtered(runs: list[Run], p: Parameters) -> np.ndarray:
    """Rows for x and y of the filter's own error, its variance, jitter and accuracy; then autocorrelation."""
    table = []
    for run in runs:
        eye, count = Eye(run.accuracy, p), max(_ROWS // len(runs), 450)
        aim = (run.raw / run.px_per_degree - tracker_error(run, shear=False)[1])[:count]
        for time, (x, y), (true_x, true_y) in zip(
            run.time.tolist(), (run.raw / run.px_per_degree).tolist(), aim.tolist(), strict=False
        ):
            if x == x and true_x == true_x:
                eye.add(time, x, y)
                seen, noise = eye.fixation, eye.noise
                ahead = seen.moving * (time - seen.mean_time)
                error = (
                    seen.mean[0] + seen.velocity[0] * ahead - true_x,
                    seen.mean[1] + seen.velocity[1] * ahead - true_y,
                )
                table.append(
                    (
                        *error,
                        *seen.variance,
                        *noise.jitter,
                        *[math.prod(run.accuracy) ** 0.5] * 2,
                        noise.autocorrelation,
                    )
                )
    return np.array(table).T


def fit_eye(sets: Sets, p: Parameters) -> Parameters:
    """The least mean log error."""

    def loss(p: Parameters) -> float:
        return np.mean([np.log(np.hypot(*_filtered(runs, p)[:2]) + 0.1).mean() for runs in sets.values()])

    choices = {
        "saccade_rate": (1, 2, 3, 5, 8),
        "saccade_amplitude": (1.5, 2.5, 4, 6, 9),
        "averaging_time": (0.1, 0.14, 0.2, 0.3, 0.45, 0.7),
        "pursuit_share": (0.01, 0.03, 0.1, 0.2, 0.35),
        "pursuit_speed": (2.5, 4, 6, 8, 12),
        "pursuit_acceleration": (2, 4, 7, 12, 20),
        "wander_time": (0.25, 0.5, 1, 2, 4, 8),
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

    return descend(
        p, loss, "wander wander_vertical", "wander_by_jitter wander_by_accuracy wander_by_autocorrelation"
    )


def fit_offsets(sets: Sets, p: Parameters) -> Parameters:
    """Maximum likelihood of each run's offset and gain, which one run gives to about 0.1° and 0.02."""
    tables = []
    for runs in sets.values():
        affine = np.array([tracker_error(run, shear=False)[0] for run in runs])
        slope = affine[:, [0, 1], [0, 1]]
        tables.append(
            (affine[:, 2] / (1 + slope), slope / (1 + slope), np.array([run.accuracy for run in runs]))
        )

    def loss(p: Parameters) -> float:
        total, (shares, scales) = 0.0, np.transpose(offset_scales(p))
        for offset, gain, accuracy in tables:
            each = [
                (
                    t.logpdf(offset, 8, 0, np.hypot(accuracy * scale, 0.1))
                    + t.logpdf(gain, 3, mean, np.hypot(spread, 0.02))
                ).sum(1)
                for scale in scales
                for mean, spread in [gain_prior(accuracy, scale, p)]
            ]
            total -= logsumexp(each, 0, shares[:, None]).mean()
        return total / len(tables)

    return descend(climb(p, loss, {"offset_scale": (0.9, 1.1, 1.25)}), loss, "gain_spread gain_mean")
