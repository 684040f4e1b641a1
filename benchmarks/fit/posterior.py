"""The posterior, by the log probability of the right answer and the logarithm of the point's error."""

import numpy as np

from benchmarks.accuracy.scoring import is_right
from benchmarks.fit.logs import Log
from benchmarks.fit.search import climb
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.estimate.fused.posterior import posterior
from gazeplug.estimate.fused.targets import targets

CHOICES = {
    "prior_exponent": (0.2, 0.35, 0.5, 0.7, 1),
    "posterior_floor": (0.015, 0.04, 0.1, 0.25),
    "posterior_object_floor": (0, 0.1, 0.2, 0.4, 0.8),
    "sharpness": (1, 2, 3, 4),
    "slip": (0.7, 1.2, 2, 3.5),
    "followed_share": (0.5, 0.7, 0.85),
    "close": (0.9, 1.1, 1.3),
}


def losses(logs: list[Log], p: Parameters) -> np.ndarray:
    found = []
    for log in logs:
        for arguments, fixation, frame, true in log.posteriors:
            weighed = posterior(*arguments, p)
            chances, kept = targets(weighed, arguments[0], fixation, p).chances, log.rows[frame].decided[1]
            chances = {id: chance * kept for id, chance in chances.items()}
            chances[0] = 1 - sum(chances.values())
            right = np.dot(is_right(log.run, np.array(list(chances)), frame), list(chances.values()))
            found.append((-np.log(right + 0.02), np.log(np.hypot(*(true - weighed.point)) + 0.1)))
    return np.mean(found, 0)


def fit_posterior(sets: dict[str, list[Log]], p: Parameters) -> Parameters:
    def loss(p: Parameters) -> float:
        # The truth of "targets" is the middle of a button, which would reward a point that snaps to it.
        return np.mean(
            [losses(logs, p)[: 1 if name == "targets" else 2].sum() for name, logs in sets.items()]
        )

    return climb(p, loss, CHOICES)
