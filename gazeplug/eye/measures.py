"""What a paper reports of gaze in degrees, as columns: saccades, blinks, precision and data loss."""

import math
from typing import Any

import numpy as np

from gazeplug.core.grid import Floats, Indices
from gazeplug.core.samples import Gaze
from gazeplug.eye.fixations import Events, Fixations
from gazeplug.eye.offline.trace import gaps, sample_period, sums

Columns = dict[str, Any]

LONGEST_BLINK = 0.5
"""Seconds. A longer gap counts as data loss only."""
_PEAK_SPAN = 0.006  # seconds over which a peak velocity is measured, at the least


def means(values: Floats, first: Indices, stop: Indices) -> Floats:
    """The mean of each range, without NaN; NaN if it has nothing else."""
    total, count = sums(np.nan_to_num(values)), sums(~np.isnan(values))
    counts = count[stop] - count[first]
    return (total[stop] - total[first]) / np.where(counts > 0, counts, np.nan)


def saccades(gaze: Gaze, events: Events) -> Columns:
    """Directions are degrees anticlockwise from rightwards, as they look on the screen."""
    launch, landing = events.launch, events.landing
    dx, dy = gaze.x[landing] - gaze.x[launch], gaze.y[landing] - gaze.y[launch]
    duration, amplitude = gaze.time[landing] - gaze.time[launch], np.hypot(dx, dy)
    period = sample_period(gaze.time)
    lag = max(round(_PEAK_SPAN / period), 1)
    speed = np.hypot(gaze.x[lag:] - gaze.x[:-lag], gaze.y[lag:] - gaze.y[:-lag]) / (lag * period)
    speed = np.r_[np.zeros(lag // 2), speed, np.zeros(lag)]  # centred on each edge
    peak = np.fmax.reduceat(speed, np.c_[launch, landing].ravel())[::2]
    return {
        "start_s": gaze.time[launch],
        "duration_s": duration,
        "amplitude_deg": amplitude,
        "direction_deg": np.degrees(np.arctan2(-dy, dx)) % 360,
        "peak_velocity_deg_s": np.fmax(peak, amplitude / np.maximum(duration, period)),
    }


def blinks(gaze: Gaze) -> Columns:
    """Gaps in the gaze that last as long as a blink. Gaze alone cannot tell them from a tracker's own."""
    period, time = sample_period(gaze.time), gaze.time[~np.isnan(gaze.x)]
    duration = np.diff(time) - period
    blink = gaps(time, period) & (duration <= LONGEST_BLINK + 1e-9)
    return {"start_s": time[:-1][blink] + period, "duration_s": duration[blink]}


def quality(gaze: Gaze, fixations: Fixations, seconds: float, part: slice = slice(None)) -> dict[str, float]:
    """Of `part` of the samples: the rate, the share of `seconds` with gaze, and two measures of precision.

    Those are the RMS distance between successive samples and the standard deviation about the mean, each as
    the median over the fixations that are no pursuit (Holmqvist, Nyström and Mulvey 2012).
    """
    low, high, _ = part.indices(len(gaze))
    still = ~fixations.pursuit & (fixations.first >= low) & (fixations.stop <= high)
    first, stop = fixations.first[still] - low, fixations.stop[still] - low
    gaze = Gaze(gaze.time[part], gaze.x[part], gaze.y[part])
    rate = rate_of(gaze)
    steps = means(np.diff(gaze.x) ** 2 + np.diff(gaze.y) ** 2, first, stop - 1)
    variance = sum(means(axis**2, first, stop) - means(axis, first, stop) ** 2 for axis in (gaze.x, gaze.y))
    # Counted against the rate, since some trackers send nothing at all while the eye is lost.
    valid = np.count_nonzero(~np.isnan(gaze.x)) / max(len(gaze), rate * seconds, 1)
    return {
        "rate_hz": rate,
        "valid": float(valid),
        "data_loss": float(1 - valid),
        "precision_rms_deg": _median_root(steps),
        "precision_sd_deg": _median_root(np.asarray(variance)),
    }


def rate_of(gaze: Gaze) -> float:
    """Samples a second while the tracker was sending."""
    return 1 / sample_period(gaze.time) if len(gaze) and gaze.time[-1] > gaze.time[0] else 0.0


def _median_root(squares: Floats) -> float:
    known = squares[~np.isnan(squares)]
    return math.sqrt(max(np.median(known), 0)) if len(known) else math.nan
