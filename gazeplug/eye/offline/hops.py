"""Takes out the saccades that are a tracker's hops: steps of its error, between which it holds still."""

import numpy as np

from gazeplug.eye.offline.trace import Flags, Trace, runs, sums

_BRIEF = 0.03, 0.12  # seconds of a rest that is no part of a saccade, and yet too short to lie between two
_LARGEST = 3.0  # degrees
_HOPPING, _FEWEST = 0.3, 3  # such rests a second, and in all, that show a tracker that hops
_EVIDENCE = 9.2  # chi-square with two degrees of freedom, at 1%
_RAYLEIGH_MEDIAN = 1.177


def find_hops(trace: Trace, cut: Flags) -> Flags:
    """The edges of `cut` that the tracker made. The size of a hop is measured where no eye could have.

    Neighbouring rests are merged, the most alike first, until all differ by more than hops do (Ward 1963).
    """
    launch, landing = runs(cut)
    first, stop = np.r_[0, landing], np.r_[launch, len(cut)] + 1
    total, lost = sums(trace.point), sums(trace.gap)
    means, seen = (total[:, stop] - total[:, first]) / (stop - first), lost[landing] == lost[launch]
    steps = np.hypot(*np.diff(means))
    sudden, lasted = seen & (landing - launch == 1) & (steps < _LARGEST), (stop - first)[1:-1] * trace.period
    brief = (lasted > _BRIEF[0]) & (lasted < _BRIEF[1]) & sudden[1:] & sudden[:-1]
    hops = np.zeros_like(cut)
    if brief.sum() < max(_HOPPING * len(trace) * trace.period, _FEWEST):
        return hops
    # A step is the difference of two errors, so it has twice their variance.
    variance = (np.median([steps[1:][brief], steps[:-1][brief]]) / _RAYLEIGH_MEDIAN) ** 2 / 2
    total, kept = sums(means), np.arange(len(first) + 1)
    while len(kept) > 2:
        counts = np.diff(kept)
        apart = np.square(np.diff(np.diff(total[:, kept]) / counts)).sum(0)
        cost = np.where(seen[kept[1:-1] - 1], apart / variance / (1 / counts[1:] + 1 / counts[:-1]), np.inf)
        least = (cost <= np.r_[np.inf, cost[:-1]]) & (cost < np.r_[cost[1:], np.inf]) & (cost < _EVIDENCE)
        if not least.any():
            break
        kept = np.delete(kept, 1 + least.nonzero()[0])
    hops[cut] = ~np.isin(np.arange(1, len(first)), kept).repeat(landing - launch)
    return hops
