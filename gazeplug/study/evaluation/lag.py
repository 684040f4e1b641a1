"""Finds the time offset between two trackers that watched the same eye, from the eye's own movements."""

import cv2
import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.core.samples import Gaze

_STEP = 0.005
_LONGEST = 6 * 3600
_GAP = 0.25  # seconds without a sample that count as a lost eye
_SLOW = 2.0  # seconds; slower changes are drift, which the two trackers do not share
_INDEPENDENT = 5  # independent figures in a second of gaze: two axes, at 2.5 fixations


def sample_at(gaze: Gaze, times: Floats) -> Floats:
    """The nearest sample to each of `times` as (n, 2), NaN where there is none."""
    nearest = ((gaze.time[1:] + gaze.time[:-1]) / 2).searchsorted(times)
    near = np.abs(gaze.time[nearest] - times) <= _GAP / 2
    return np.where(near[:, None], np.stack([gaze.x[nearest], gaze.y[nearest]], 1), np.nan)


def find_lag(gaze: Gaze, other: Gaze) -> float | None:
    """What to add to `other`'s times so that it moves as `gaze` does, or `None` if it never does."""
    if min(len(gaze), len(other)) < 2 or max(np.ptp(gaze.time), np.ptp(other.time)) > _LONGEST:
        return None
    ours, theirs = _movements(gaze), _movements(other)
    size = cv2.getOptimalDFTSize(length := len(ours) + len(theirs) - 1)
    match = np.fft.irfft((np.fft.rfft(ours, size, 0) * np.fft.rfft(theirs[::-1], size, 0)).sum(1), size)[
        :length
    ]
    shift = int(np.argmax(match)) - len(theirs) + 1
    ours, theirs = ours[max(shift, 0) :], theirs[max(-shift, 0) :]
    ours, theirs = ours[: len(theirs)], theirs[: len(ours)]
    # The best of many shifts correlates by chance, and the more so the shorter the overlap.
    needed = np.clip(4 / np.sqrt(len(ours) * _STEP * _INDEPENDENT), 0.25, 0.9)
    if (ours * theirs).sum() <= needed * np.sqrt((ours**2).sum() * (theirs**2).sum()) + 1e-9:
        return None
    return float(gaze.time[0] - other.time[0] + shift * _STEP)


def _movements(gaze: Gaze) -> Floats:
    """Positions at even steps, less their running mean; 0 where the eye is lost."""
    places = sample_at(gaze, np.arange(gaze.time[0], gaze.time[-1] + _STEP, _STEP))
    seen = np.isfinite(places)
    if seen.any():
        places = np.where(seen, places.clip(*np.percentile(places[seen], [0.5, 99.5])), 0)
    total, count = (cv2.blur(it, (1, round(_SLOW / _STEP))) for it in (places, seen.astype(float)))
    return np.where(seen, places - total / np.maximum(count, 1e-9), 0)
