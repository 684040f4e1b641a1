"""Finds the stretches of a recording in which the eye rests on something."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from gazeplug.core.errors import InputError, number
from gazeplug.core.grid import Floats, Indices
from gazeplug.core.samples import Gaze
from gazeplug.eye.movements import Movement, segment
from gazeplug.eye.offline.dispersion import find_clusters
from gazeplug.eye.offline.trace import Flags, Trace, checked, pieces, sample_period, without_repeats

Filter = Literal["pursuit", "dispersion"]


@dataclass(frozen=True, eq=False)
class Fixations:
    """Arrays with an entry for each fixation, in order of time.

    Attributes:
        first, stop: its samples are `first:stop`. A brief drop-out among them leaves some NaN.
        duration: seconds, with the last sample's period.
        pursuit: whether the eye moved with its target.
    """

    first: Indices
    stop: Indices
    duration: Floats
    pursuit: Flags

    def __len__(self) -> int:
        return len(self.first)


def find_fixations(gaze: Gaze, method: Filter = "pursuit", *, radius: float | None = None) -> Fixations:
    """The fixations of `gaze`, whose positions are in degrees.

    Args:
        method: `"pursuit"` takes all that lies between saccades, so it keeps an eye that follows a moving
            thing. `"dispersion"` is the filter of Bernhard et al., section 4.2.1.
        radius: of the dispersion filter's circle, in degrees. By default it suits the tracker's noise.
    """
    if method not in get_args(Filter):
        raise InputError(f"The fixation filter is {method!r}; it must be 'pursuit' or 'dispersion'.")
    if radius is not None and method != "dispersion":
        raise InputError(f"radius is {radius!r}, but only the 'dispersion' filter has one. Leave it out.")
    gaze, places = without_repeats(checked(gaze))
    period = sample_period(gaze.time)
    if method == "dispersion":
        trace = Trace.of(gaze, period)
        first, stop = find_clusters(trace, None if radius is None else number("radius", radius, 0.01))
        seen, pursuit = trace.index, np.zeros(len(first), bool)
    else:
        labels, parted = segment(gaze)
        seen = np.flatnonzero(labels)
        labels = labels[seen]
        first, stop = pieces(parted[seen[1:]] | (labels[1:] != labels[:-1])) if len(seen) else (seen, seen)
        resting = np.isin(labels[first], (Movement.FIXATION, Movement.PURSUIT))
        first, stop, pursuit = first[resting], stop[resting], labels[first[resting]] == Movement.PURSUIT
    first, last = seen[first], seen[stop - 1]
    return Fixations(places[first], places[last + 1], gaze.time[last] - gaze.time[first] + period, pursuit)
