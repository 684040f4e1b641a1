"""Means, differences and 95% intervals over participants, who are the independent units of a study."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from gazeplug.core.errors import require

Values = Mapping[tuple[str, str], float]
"""One measure's value for each `(level, participant)`."""

FEWEST_PARTICIPANTS = 3
"""For a test or an interval. The spread of two people is one difference, which chance often makes tiny."""
_FEW_PARTICIPANTS = 6  # with fewer, no test that is free of a distribution can reach 5%
_NONE = 1e-12


class TTest(NamedTuple):
    """Student's test that a mean is 0. `p` is two-sided."""

    t: float
    df: float
    p: float


def t_test(values: Sequence[float], *, left_out: bool = False) -> TTest:
    """`left_out` says that each value scores a model that was learned from all the other participants.

    Such values agree more than independent ones, so their variance is corrected (Nadeau and Bengio 2003).
    """
    mean, error, df = _mean(values)
    if left_out and df:
        error *= math.sqrt(1 + len(values) / df)
    return _tested(mean, error, df)


def cautions(participants: int) -> list[str]:
    """What a reader must know of tests over so many."""
    if participants < FEWEST_PARTICIPANTS:
        return [f"No p-values are given: tests need at least {FEWEST_PARTICIPANTS} participants."]
    if participants < _FEW_PARTICIPANTS:
        return [
            f"With only {participants} participants, the p-values are rough: they assume a normal spread."
        ]
    return []


def compare_levels(by: str, measures: Iterable[tuple[str, str, Values]]) -> dict[str, Any]:
    """For each `(measure, subject, values)`: every level's mean, and the difference of every two levels.

    Two levels that the same people took are compared pairwise, and others by Welch's test. No correction is
    made for the number of tests.
    """
    means, differences = [], []
    for measure, subject, values in measures:
        about, levels = {"measure": measure, "of": subject}, dict[str, dict[str, float]]()
        for (level, participant), value in sorted(values.items()):
            if math.isfinite(value):
                levels.setdefault(level, {})[participant] = value
        for level, own in levels.items():
            estimate = _mean(list(own.values()))
            means.append(
                {
                    **about,
                    "level": level,
                    "participants": len(own),
                    "mean": estimate[0],
                    **_interval(*estimate),
                }
            )
        differences += [
            {**about, "first": first, "second": second, **_difference(levels[first], levels[second])}
            for first, second in itertools.combinations(levels, 2)
        ]
    return {"by": by, "means": means, "differences": differences}


def _difference(first: Mapping[str, float], second: Mapping[str, float]) -> dict[str, Any]:
    if both := sorted(first.keys() & second.keys()):
        estimate = _mean([first[name] - second[name] for name in both])
    else:
        (mean, error, df), (other, other_error, other_df) = (
            _mean(list(it.values())) for it in (first, second)
        )
        variance, scatter = (
            error**2 + other_error**2,
            error**4 / max(df, 1) + other_error**4 / max(other_df, 1),
        )
        estimate = mean - other, math.sqrt(variance), variance**2 / scatter if scatter > 0 else df + other_df
    return {
        "difference": estimate[0],
        **_interval(*estimate),
        **_tested(*estimate)._asdict(),
        "test": "paired" if both else "Welch",
        "participants": len(both) or len(first) + len(second),
    }


def _mean(values: Sequence[float]) -> tuple[float, float, float]:
    """The mean, its standard error and the degrees of freedom."""
    count = len(values)
    error = float(np.std(values, ddof=1)) / math.sqrt(count) if count >= FEWEST_PARTICIPANTS else math.nan
    return float(np.mean(values)) if count else math.nan, error, max(count - 1, 0)


def _interval(mean: float, error: float, df: float) -> dict[str, float]:
    """Equal values show nothing of the spread, and so give no interval."""
    reach = float(_special().stdtrit(df, 0.975)) * error if error > _NONE else math.nan
    return {"low": mean - reach, "high": mean + reach}


def _tested(mean: float, error: float, df: float) -> TTest:
    t = mean / error if error > _NONE else math.nan
    return TTest(t, df, float(2 * _special().stdtr(df, -abs(t))))


def _special() -> Any:
    return require("scipy.special", "study")  # scipy.stats takes several times as long to import
