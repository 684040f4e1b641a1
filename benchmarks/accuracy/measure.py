"""One set's figures with their intervals."""

from pathlib import Path

import numpy as np

from benchmarks.accuracy.hosts import VIEWS, Host
from benchmarks.accuracy.scoring import Score, figures
from benchmarks.accuracy.sets import baseline_scores, sets, shown

_RESAMPLES = 200

Figures = dict[str, list[float]]
"""Each figure, and the ends of its interval."""


def with_intervals(scores: list[Score], baselines: list[Score]) -> Figures:
    """`baselines` has a score for each run, or none. It is resampled with the runs."""
    random = np.random.default_rng(0)
    thin = [each._replace(errors=each.errors[:, ::5]) for each in scores]

    def of(runs: list[Score], chosen) -> dict[str, float]:
        return figures(
            [runs[at] for at in chosen], figures([baselines[at] for at in chosen]) if baselines else None
        )

    again = [of(thin, random.integers(len(thin), size=len(thin))) for _ in range(_RESAMPLES)]
    return {
        name: [float(value), *np.nanpercentile([each[name] for each in again], (2.5, 97.5)).tolist()]
        for name, value in of(scores, range(len(scores))).items()
        if np.isfinite(value)
    }


def measure(data: Path, host: Host, name: str) -> Figures:
    jobs = sets(data, 1)[name]()
    found = with_intervals([job(host) for job in jobs], baseline_scores(jobs))
    VIEWS.clear()
    return {figure: found[figure] for figure in shown(name) if figure in found}
