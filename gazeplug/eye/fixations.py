"""Finds the fixations and saccades of a recording."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

import numpy as np

from gazeplug.core.errors import InputError, number
from gazeplug.core.grid import Floats, Indices
from gazeplug.core.samples import Gaze
from gazeplug.eye.movements import Labels, Movement, segment
from gazeplug.eye.offline import ivt
from gazeplug.eye.offline.dispersion import find_clusters
from gazeplug.eye.offline.trace import (
    Flags,
    Trace,
    checked,
    gaps,
    pieces,
    runs,
    sample_period,
    sums,
    without_repeats,
)

Filter = Literal["pursuit", "dispersion", "ivt"]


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


class Events(NamedTuple):
    """The fixations, and the sample from which each saccade sets out and the one at which it lands."""

    fixations: Fixations
    launch: Indices
    landing: Indices


def find_fixations(gaze: Gaze, method: Filter = "pursuit", **settings: Any) -> Fixations:
    """The fixations of `gaze`, whose positions are in degrees. The arguments are those of `find_events`."""
    return find_events(gaze, method, **settings).fixations


def find_events(
    gaze: Gaze,
    method: Filter = "pursuit",
    *,
    radius: float | None = None,
    velocity: float | None = None,
    shortest: float | None = None,
    difference: ivt.Difference | None = None,
) -> Events:
    """The fixations and saccades of `gaze`, whose positions are in degrees.

    Args:
        method: `"pursuit"` takes all that lies between saccades, so it keeps an eye that follows a moving
            thing. `"dispersion"` is the filter of Bernhard et al., section 4.2.1, with the saccades of
            `"pursuit"`. `"ivt"` is a velocity threshold (Salvucci and Goldberg 2000).
        radius: of the dispersion filter's circle, in degrees. By default it suits the tracker's noise.
        velocity, shortest, difference: I-VT's threshold (20° a second), its shortest fixation (0.1 s), and
            the samples that give a velocity: `"fivepoint"`, `"neighbors"` or `"preceding"`.
    """
    if method not in get_args(Filter):
        raise InputError(
            f"The fixation filter is {method!r}; it must be one of {', '.join(get_args(Filter))}."
        )
    settings = {"radius": radius, "velocity": velocity, "shortest": shortest, "difference": difference}
    given: dict[str, Any] = {name: value for name, value in settings.items() if value is not None}
    for name, value in given.items():
        if method != (owner := "dispersion" if name == "radius" else "ivt"):
            raise InputError(f"{name} is {value!r}, but only the {owner!r} filter has one. Leave it out.")
    gaze = checked(gaze)
    gaze, places = (gaze, np.arange(len(gaze) + 1)) if method == "ivt" else without_repeats(gaze)
    period = sample_period(gaze.time)
    if method == "ivt":
        first, last, launch, landing = ivt.find_runs(gaze, period, **given)
        pursuit = np.zeros(len(first), bool)
    else:
        labels, parted = segment(gaze)
        seen = np.flatnonzero(labels)
        launch, landing = (
            seen[it] for it in _saccades(labels[seen], parted[seen[1:]], gaps(gaze.time[seen], period))
        )
        if method == "dispersion":
            trace = Trace.of(gaze, period)
            first, stop = find_clusters(trace, None if radius is None else number("radius", radius, 0.01))
            pursuit = np.zeros(len(first), bool)
        else:
            first, stop, pursuit = _between_saccades(labels[seen], parted[seen[1:]])
        first, last = seen[first], seen[stop - 1]
    duration = gaze.time[last] - gaze.time[first] + period
    return Events(
        Fixations(places[first], places[last + 1], duration, pursuit), places[launch], places[landing]
    )


def _between_saccades(labels: Labels, cut: Flags) -> tuple[Indices, Indices, Flags]:
    first, stop = (ends[: len(labels)] for ends in pieces(cut | (labels[1:] != labels[:-1])))
    resting = np.isin(labels[first], (Movement.FIXATION, Movement.PURSUIT))
    return first[resting], stop[resting], labels[first[resting]] == Movement.PURSUIT


def _saccades(labels: Labels, cut: Flags, gap: Flags) -> tuple[Indices, Indices]:
    """Each run of `cut` edges that is no blink, without its post-saccadic oscillation."""
    launch, landing = runs(cut)
    begins, ends = runs(labels == Movement.SACCADE)
    holder = launch.searchsorted(begins, "right") - 1
    whole = sums(gap)[landing] == sums(gap)[launch]
    launch[holder], landing[holder] = begins - 1, ends
    return launch[whole], landing[whole]
