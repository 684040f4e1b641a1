"""Labels each sample of a recording with what the eye was doing, at any rate and any noise."""

from dataclasses import replace
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.errors import number
from gazeplug.core.samples import Gaze
from gazeplug.eye.offline.hops import find_hops
from gazeplug.eye.offline.pursuit import DRIFT, find_pursuit
from gazeplug.eye.offline.saccades import find_bursts
from gazeplug.eye.offline.spikes import without_spikes
from gazeplug.eye.offline.steps import find_steps
from gazeplug.eye.offline.trace import (
    Flags,
    Trace,
    checked,
    covered,
    pieces,
    sample_period,
    sums,
    without_repeats,
)

Labels = NDArray[np.uint8]

_SHORTEST = 0.05  # seconds of a fixation
# Samples labelled at once: few enough to stay in the processor's cache. Each chunk sees a margin beyond it.
_CHUNK, _MARGIN_SECONDS = 1 << 16, 3.0


class Movement(IntEnum):
    """`OTHER` is the post-saccadic oscillation, the edge of a blink, or a rest too short to be a fixation."""

    LOST = 0
    FIXATION = 1
    SACCADE = 2
    OTHER = 3
    PURSUIT = 4


def classify(gaze: Gaze, *, drift: float = DRIFT) -> Labels:
    """The `Movement` of each sample of `gaze`, whose positions are in degrees.

    An eye that travels more than `drift` degrees between two saccades, or in a second, is in pursuit.
    """
    readings, places = without_repeats(checked(gaze))
    return np.repeat(segment(readings, number("drift", drift, 0.01))[0], np.diff(places))


def segment(gaze: Gaze, drift: float = DRIFT) -> tuple[Labels, Flags]:
    """Each sample's label, and whether a saccade or a gap lies just before it.

    At a webcam's rate a saccade fits between two samples, so labels alone do not show where fixations part.
    """
    labels, parted = np.zeros(len(gaze), np.uint8), np.zeros(len(gaze), bool)
    period = sample_period(gaze.time)
    margin = round(_MARGIN_SECONDS / period) + 1
    for first in range(0, len(gaze), _CHUNK):
        begin = max(first - margin, 0)
        trace = Trace.of(gaze, period, slice(begin, first + _CHUNK + margin))
        if len(trace):
            found, cut = _label(without_spikes(trace), drift)
            own = slice(*trace.index.searchsorted([first - begin, first - begin + _CHUNK]))
            labels[begin + trace.index[own]] = found[own]
            parted[begin + trace.index[own]] = np.r_[True, cut][own]
    return labels, parted


def _label(trace: Trace, drift: float) -> tuple[Labels, Flags]:
    labels = np.full(len(trace), Movement.OTHER, np.uint8)
    if len(trace) < 2:
        return labels, trace.gap
    fast, saccade = find_bursts(trace)
    cut = fast | trace.gap
    cut |= find_steps(trace, cut)
    hops = find_hops(trace, cut)
    cut, saccade = cut & ~hops, saccade & ~hops
    labels[1:-1][saccade[1:] & saccade[:-1]] = Movement.SACCADE
    first, stop = pieces(cut)
    long = stop - first >= trace.samples(_SHORTEST, least=2)
    first, stop = first[long], stop[long]
    if hops.any():  # they would pass for pursuit
        trace = replace(trace, point=trace.point - sums(np.diff(trace.point) * hops))
    follows = find_pursuit(trace, first, stop, drift)
    labels[covered(first, stop, len(trace))] = np.where(follows, Movement.PURSUIT, Movement.FIXATION)
    return labels, cut
