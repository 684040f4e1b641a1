"""The rest of the parameters, by the figures that they give end to end.

Figures are counts, which have no gradient. So each round fits a linear response surface to runs with
randomly perturbed parameters, and minimises the loss on it within a trust region (Box and Wilson 1951).
"""

import multiprocessing
import sys
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit

from benchmarks.accuracy.hosts import Host
from benchmarks.accuracy.scoring import Score, figures
from benchmarks.accuracy.sets import Job, baseline
from benchmarks.accuracy.targets import TARGETS
from gazeplug.estimate.fused.parameters import Parameters

_SHARES = "centred", "shift_share"
_RIDGE, _CAUTION = 8.0, 0.15
_jobs: dict[str, list[Job]] = {}


def moved(p: Parameters, names: list[str], steps: np.ndarray) -> Parameters:
    """Steps are in logarithms, or in log odds for shares."""
    values = {}
    for name, step in zip(names, steps, strict=True):
        value = getattr(p, name)
        values[name] = float(f"{expit(logit(value) + step) if name in _SHARES else value * np.exp(step):.3g}")
    return replace(p, **values)


def _run(name: str, job: int, p: Parameters) -> Score:
    return _jobs[name][job](Host((("parameters", p),), replayed=True))


def loss(shortfalls: np.ndarray) -> float:
    """A soft hinge, so that a figure which only just reaches its target still counts."""
    return float(np.logaddexp(0, 2 * shortfalls).sum() / 2)


def fit_surface(
    jobs: dict[str, list[Job]],
    p: Parameters,
    names: list[str],
    radii: list[float],
    trials: int,
) -> Parameters:
    """One round for each of `radii`, with `trials` perturbed runs of each set."""
    _jobs.update(jobs)
    random, nearest = np.random.default_rng(0), {name: baseline(each) for name, each in jobs.items()}
    targets = {name: [each for each in TARGETS if each.set == name] for name in jobs}

    def shortfalls(name: str, scores: list[Score]) -> np.ndarray:
        found = figures(scores, nearest[name])
        return np.nan_to_num([each.shortfall(found[each.figure]) for each in targets[name]])

    with multiprocessing.get_context("fork").Pool() as pool:

        def evaluate(p: Parameters) -> tuple[dict[str, list[Score]], np.ndarray]:
            scores = {
                name: pool.starmap(_run, [(name, at, p) for at in range(len(jobs[name]))], 1) for name in jobs
            }
            found = np.concatenate([shortfalls(*each) for each in scores.items()])
            print(
                f"loss {loss(found):.2f}:",
                *(f"{name}={getattr(p, name):g}" for name in names),
                file=sys.stderr,
                flush=True,
            )
            return scores, found

        scores, now = evaluate(p)
        for radius in radii:
            slopes = []
            for name, before in scores.items():
                steps = random.choice([-1.0, 1.0], (trials // 2, len(names)))
                steps, which = np.stack([steps, -steps]), np.arange(trials // 2) % len(before)
                tried = [
                    (name, at, moved(p, names, radius * step))
                    for side in steps
                    for at, step in zip(which, side, strict=True)
                ]
                changed = [
                    shortfalls(name, [*before[:at], score, *before[at + 1 :]])
                    for (_, at, _), score in zip(tried, pool.starmap(_run, tried, 1), strict=True)
                ]
                # One run was changed at a time, and a step will change them all.
                effects = np.subtract(*np.split(np.array(changed), 2)) * len(before) / 2
                slopes.append(
                    np.linalg.solve(steps[0].T @ steps[0] + _RIDGE * np.eye(len(names)), steps[0].T @ effects)
                )
            surface = np.hstack(slopes)
            best = minimize(
                lambda step, now=now, surface=surface: loss(now + step @ surface) + _CAUTION * step @ step,
                np.zeros(len(names)),
                bounds=[(-2, 2)] * len(names),
            ).x
            trial = moved(p, names, radius * best)
            if loss((found := evaluate(trial))[1]) < loss(now):
                p, (scores, now) = trial, found
    return p
