"""One set's figures with their intervals."""

from pathlib import Path

import numpy as np

from benchmarks.accuracy.hosts import VIEWS, Host
from benchmarks.accuracy.scoring import Score, figures
from benchmarks.accuracy.sets import baseline, sets

_RESAMPLES = 200


def with_intervals(scores: list[Score], nearest: dict[str, float] | None) -> dict[str, list[float]]:
    """Each figure, and the ends of its interval."""
    random, thin = np.random.default_rng(0), [each._replace(errors=each.errors[:, ::5]) for each in scores]
    again = [
        figures([thin[at] for at in random.integers(len(thin), size=len(thin))], nearest)
        for _ in range(_RESAMPLES)
    ]
    return {
        name: [float(value), *np.nanpercentile([each[name] for each in again], (2.5, 97.5)).tolist()]
        for name, value in figures(scores, nearest).items()
        if np.isfinite(value)
    }


def measure(data: Path, hosts: list[Host], name: str) -> dict[str, dict]:
    jobs = sets(data, 1)[name]()
    nearest = baseline(jobs)
    found = {str(host.rate): with_intervals([job(host) for job in jobs], nearest) for host in hosts}
    VIEWS.clear()
    return found | {
        "nearest": {key: float(each) for key, each in (nearest or {}).items() if np.isfinite(each)}
    }
