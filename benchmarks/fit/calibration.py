"""Self-calibration, by how well it predicts the true gaze of each fixation before learning from it."""

import numpy as np

from benchmarks.accuracy.interfaces import NO_OFFSET
from benchmarks.fit.logs import Log
from benchmarks.fit.search import climb
from gazeplug.estimate.fused.calibration import Calibration
from gazeplug.estimate.fused.parameters import Parameters

_SIDE = np.array([-0.6, 0.6])  # degrees round the true gaze
_ENOUGH = 0.5  # degrees; a smaller error hardly matters
CHOICES = {
    "likelihood_exponent": (0.35, 0.55, 0.8, 1.1, 1.5),
    "exponent_by_accuracy": (0, 0.25, 0.5, 0.75),
    "bias": (0, 0.3, 0.6, 0.9, 1.3),
    "better_odds": (0.45, 0.7, 1, 1.4),
    "outlier_share": (0.01, 0.03, 0.06, 0.12, 0.25),
    "object_floor": (0, 0.3, 0.6, 1.2),
    "revisit_count": (1, 2, 3.5),
    "revisit_by_surprise": (0.8, 1.3, 2, 3),
    "revisit_radius": (0.6, 0.9, 1.3, 2),
    "pursuit_count": (0, 1.5, 3, 6),
    "drift": (0.02, 0.06, 0.12, 0.2),
    "shift_rate": (0.005, 0.012, 0.03, 0.07),
    "shift_size": (1.5, 2.5, 4),
    "better_scale": (0.12, 0.2, 0.35),
    "revisit_object_radius": (0.7, 1.5, 3),
    "pursuit_memory": (1, 2, 4),
    "player_spread": (0.3, 1, 2.5),
}


def predictions(log: Log, p: Parameters) -> list[tuple[float, float]]:
    """For each segment, the log probability of the true gaze, and the corrected reading's error."""
    calibration, found = Calibration(log.run.accuracy, p), []
    for (reading, variance, *rest), true in log.segments:
        if np.isfinite(true[0]):
            edges = (true[:, None] + _SIDE).astype(np.float32)
            cumulative = calibration.tracker.cumulative(reading, variance, edges, calibration.unbiased)
            across, down = (cumulative[..., 1] - cumulative[..., 0]) / 2
            error = np.hypot(*(calibration.correct(reading)[0] - true))
            found.append((np.log(down @ calibration.table @ across + 1e-4), error))
        calibration.learn(reading, variance, *rest)
    return found


def fit_calibration(sets: dict[str, list[Log]], p: Parameters) -> Parameters:
    def loss(p: Parameters) -> float:
        total = 0.0
        for name, logs in sets.items():
            log_chance, error = np.transpose([row for log in logs for row in predictions(log, p)])
            # Real gaze counts most, and a tracker that is right before a poor one. Where there is no offset,
            # one run that is degrees off means wrong actions, which a mean of logarithms would hardly show.
            weight = 3 if name.endswith(" calibrated") else 1.5 if name.endswith("uncalibrated") else 0.4
            total += weight * (4 * np.log(np.median(error) + _ENOUGH) - log_chance.mean())
            total += 5 * np.mean(error**2) * (name in NO_OFFSET)
        return total / len(sets)

    return climb(p, loss, CHOICES, 0.01)
