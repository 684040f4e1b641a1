"""How far a recording's gaze can be trusted."""

import math
from typing import Any

import numpy as np
import polars as pl

from gazeplug.core.grid import Floats
from gazeplug.core.samples import Gaze
from gazeplug.eye import measures
from gazeplug.eye.fixations import find_events
from gazeplug.recording.reader import Recording
from gazeplug.study.fixations.drift import Drift
from gazeplug.study.fixations.objects import FixationOptions, ObjectFixations
from gazeplug.study.fixations.pairs import eye_in_degrees
from gazeplug.study.fixations.spans import Spans

POOR_ERROR = 1.5
"""Degrees. Beyond this, a fixation is often given to its object's neighbour."""
POOR_VALID, POOR_FIXATING = 0.7, 0.3
_LOSS_STEPS = 60
_NAMES = """seconds tracker rate_hz valid fixations fixating largest_drift_deg error_recorded_deg
    error_corrected_deg doubts data_loss precision_rms_deg precision_sd_deg saccades saccade_amplitude_deg
    blinks tolerance_deg start_s span"""
_COLUMNS: dict[str, type] = dict.fromkeys(_NAMES.split(), float)
_COLUMNS |= {"tracker": str, "doubts": str} | dict.fromkeys(("fixations", "saccades", "blinks", "span"), int)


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
    due = measures.rate_of(gaze) * edges[1]
    return edges, (1 - (valid + 1) / due).clip(0, 1) if due else np.ones(_LOSS_STEPS)


def quality(
    recording: Recording,
    found: ObjectFixations,
    parts: Spans,
    options: FixationOptions,
    fixations: pl.DataFrame,
) -> pl.DataFrame:
    """A row for each of `parts`. `doubts` are reasons to think of leaving it out."""
    eye = eye_in_degrees(recording) if found.events else Gaze(*np.zeros((3, 0)))
    events = found.events or find_events(eye)
    saccades, blinks = measures.saccades(eye, events), measures.blinks(eye)["start_s"]
    recorded, corrected = errors(found.drift)
    begun, lasted = fixations["start_s"].to_numpy(), fixations["duration_s"].to_numpy()
    length, rows = recording.end - recording.start, []
    for span, edges in enumerate(zip(parts.start.tolist(), parts.end.tolist(), strict=True)):
        start, end = np.clip(edges, 0, length).tolist()
        durations = lasted[_within(begun + lasted / 2, edges)]
        amplitudes = saccades["amplitude_deg"][_within(saccades["start_s"], edges)]
        steps = _within(found.drift.time, edges)
        figures = measures.quality(eye, events.fixations, end - start, _within(eye.time, edges))
        row = {
            "seconds": end - start,
            "tracker": recording.tracker.name if recording.tracker else "",
            "rate_hz": figures.pop("rate_hz"),
            "valid": figures.pop("valid"),
            "fixations": len(durations),
            "fixating": min(float(durations.sum()) / (end - start), 1.0) if end > start else 0.0,
            "largest_drift_deg": max(np.hypot(*found.drift.offset[steps].T).tolist(), default=math.nan),
            "tolerance_deg": found.tolerance,
            "error_recorded_deg": _mean(recorded[steps]),
            "error_corrected_deg": _mean(corrected[steps]),
        }
        left = (corrected if options.drift else recorded)[steps]
        row["doubts"] = (
            " ".join(_doubts(row, _mean(left > POOR_ERROR), len(recorded) > 0)) if found.events else ""
        )
        row |= figures | {"saccades": len(amplitudes), "saccade_amplitude_deg": _mean(amplitudes)}
        rows.append(row | {"blinks": len(blinks[_within(blinks, edges)]), "start_s": start, "span": span})
    return pl.DataFrame(rows, _COLUMNS).fill_nan(None)


def _doubts(row: dict[str, Any], poor: float, known: bool) -> list[str]:
    doubts = {
        f"The eye was found only {row['valid']:.0%} of the time.": row["valid"] < POOR_VALID,
        f"Fixations fill only {row['fixating']:.0%} of the time.": row["fixating"] < POOR_FIXATING,
        f"Gaze misses the objects by more than {POOR_ERROR:g}° for {poor:.0%} of the time.": poor > 0.2,
        "Gaze does not follow the objects clearly enough to tell its accuracy.": not known,
    }
    return [doubt for doubt, holds in doubts.items() if holds]


def _within(times: Floats, edges: tuple[float, float]) -> slice:
    return slice(*times.searchsorted(edges).tolist())


def _mean(values: np.ndarray) -> float:
    return float(values.mean()) if len(values) else math.nan
