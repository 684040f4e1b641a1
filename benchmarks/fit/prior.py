"""Where the eye goes, by maximum likelihood of true gaze, with each person's weights integrated out."""

from collections import defaultdict

import numpy as np
from scipy.special import logsumexp

from benchmarks.fit.search import Sets, descend
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.estimate.fused.player import WEIGHTS, Player
from gazeplug.estimate.fused.prior import Prior

_VIEWS, _POINTS = 110, 700  # of each set


def _sample(runs: list) -> tuple[list, int]:
    """Some of a set's views, each with its gaze points as rows of run, x and y in fractions of the frame."""
    views, points, random = {}, defaultdict(list), np.random.default_rng(0)
    for number, run in enumerate(runs):
        for view, true in zip(run.views, run.true / run.size, strict=True):
            if view and np.isfinite(true[0]):
                views[id(view.grid)] = view
                points[id(view.grid)].append((number, *true))
    keys = random.permutation(list(views))[:_VIEWS].tolist()
    return [(views[key], random.permutation(points[key])[: _POINTS // len(keys)].T) for key in keys], len(
        runs
    )


def log_likelihood(sample: tuple[list, int], p: Parameters) -> float:
    """Nats a fixation, over a flat prior."""
    weights, (views, runs), count = WEIGHTS, sample, 0
    totals = np.zeros((runs, len(weights)))
    for view, (run, x, y) in views:
        prior = Prior(view, p)
        (rows, columns), inside = prior.geometry.shape, (abs(x - 0.5) < 0.5) & (abs(y - 0.5) < 0.5)
        density = prior.components[
            :, (y * rows * inside).astype(int) * columns + (x * columns * inside).astype(int)
        ]
        density = np.vstack([density * (rows * columns) * inside, prior.masses[4] * ~inside])
        np.add.at(totals, run.astype(int), np.log(density.T @ weights.T / (weights @ prior.masses) + 1e-4))
        count += len(run)
    return logsumexp(totals, 1, Player(p.player_spread, p.player_memory).chances).sum() / count


def fit_prior(sets: Sets, p: Parameters) -> Parameters:
    samples = [_sample(runs) for runs in sets.values()]
    positive = "least_area moving_gain centre_spread aim beside beside_spread salient "
    positive += "salient_contrast salient_spread anywhere central off_screen"
    return descend(
        p,
        lambda p: -np.mean([log_likelihood(sample, p) for sample in samples]),
        positive,
        "size_exponent centre_bias clutter_centre_bias",
        steps=6,
    )
