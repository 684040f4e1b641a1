"""One set's figures with their intervals."""

from pathlib import Path

import numpy as np

from benchmarks.accuracy.hosts import VIEWS, Host
from benchmarks.accuracy.scoring import Score, figures
from benchmarks.accuracy.sets import baseline_scores, sets, shown

_RESAMPLES = 200
_STRIDE = 5  # a resample takes one error in so many, from a random start

Figures = dict[str, list[float]]
"""Each figure, and the ends of its interval."""


def with_intervals(scores: list[Score], baselines: list[Score]) -> Figures:
    """`baselines` has a score for each run, or none. It is resampled with the runs."""
    random = np.random.default_rng(0)
    thinned = [
        [each._replace(errors=each.errors[:, start::_STRIDE]) for each in scores] for start in range(_STRIDE)
    ]

    def of(runs: list[Score], chosen) -> dict[str, float]:
        return figures(
            [runs[at] for at in chosen], figures([baselines[at] for at in chosen]) if baselines else None
        )

    again = [
        of(thinned[start], random.integers(len(scores), size=len(scores)))
        for start in random.integers(_STRIDE, size=_RESAMPLES)
    ]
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
