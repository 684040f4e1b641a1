"""How far a recording's gaze can be trusted."""

import math
from typing import Any

import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.recording.reader import Recording
from gazeplug.study.fixations.drift import Drift
from gazeplug.study.fixations.objects import ObjectFixations

POOR_ERROR = 1.5
"""Degrees. Beyond this, a fixation is often given to its object's neighbour."""
POOR_VALID, POOR_FIXATING = 0.7, 0.3
_LOSS_STEPS = 60


def errors(drift: Drift) -> tuple[Floats, Floats]:
    """The estimated mean distance from gaze to eye over time, in degrees: as recorded, and corrected."""
    # For a round Gaussian, the mean distance is π/2 times the mean absolute error on one axis.
    corrected = np.sqrt(np.square(drift.error).mean(1)) * math.pi / 2
    return np.hypot(corrected, np.hypot(*drift.offset.T)), corrected


def losses(recording: Recording) -> tuple[Floats, Floats]:
    """Even steps' edges in seconds, and the share of each in which the tracker gave no position."""
    gaze = recording.gaze
    edges = np.linspace(0, max(recording.end - recording.start, 1e-3), _LOSS_STEPS + 1)
    valid = np.histogram(gaze.time[np.isfinite(gaze.x)] - recording.start, edges)[0]
    # Counted against the tracker's rate, since some send nothing at all while the eye is lost.
    due = _rate(recording) * edges[1]
    return edges, (1 - (valid + 1) / due).clip(0, 1) if due else np.ones(_LOSS_STEPS)


def quality(recording: Recording, fixations: ObjectFixations, corrected: bool) -> dict[str, Any]:
    """Plain figures; NaN is unknown. `doubts` are reasons to think of leaving the recording out."""
    seconds, tracker, rate = recording.end - recording.start, recording.tracker, _rate(recording)
    found = int(np.isfinite(recording.gaze.x).sum())
    recorded, left = errors(fixations.drift)
    known = len(left) > 0
    figures: dict[str, Any] = {
        "participant": recording.participant,
        "seconds": seconds,
        "tracker": tracker.name if tracker else "",
        "rate_hz": rate,
        "valid": found / max(len(recording.gaze), rate * seconds, 1),
        "fixations": len(fixations.start),
        "fixating": min(float(fixations.duration.sum()) / seconds, 1.0) if seconds else 0.0,
        "largest_drift_deg": float(np.hypot(*fixations.drift.offset.T).max()) if known else math.nan,
        "error_recorded_deg": float(recorded.mean()) if known else math.nan,
        "error_corrected_deg": float(left.mean()) if known else math.nan,
    }
    poor = float(((left if corrected else recorded) > POOR_ERROR).mean()) if known else 0.0
    doubts = {
        f"The eye was found only {figures['valid']:.0%} of the time.": figures["valid"] < POOR_VALID,
        f"Fixations fill only {figures['fixating']:.0%} of the time.": figures["fixating"] < POOR_FIXATING,
        f"Gaze misses the objects by more than {POOR_ERROR:g}° for {poor:.0%} of the time.": poor > 0.2,
        "Gaze does not follow the objects clearly enough to tell its accuracy.": not known,
    }
    return {**figures, "doubts": [doubt for doubt, holds in doubts.items() if holds]}


def _rate(recording: Recording) -> float:
    """Samples a second while the tracker was sending. Runs of ten even out stamps that come in bursts."""
    time = recording.gaze.time
    span = float(np.median(time[10:] - time[:-10])) if len(time) > 10 else 0.0
    return 10 / span if span else 0.0
