"""Scores each method against a second, better tracker, as in section 5 of Hillaire et al. 2010."""

import math
from itertools import product
from typing import Any

import numpy as np

from gazeplug.core.errors import FileError, number
from gazeplug.core.grid import Floats
from gazeplug.core.progress import Progress, quietly
from gazeplug.core.samples import Gaze, Sample
from gazeplug.estimate.base import object_at
from gazeplug.estimate.snap import Snap
from gazeplug.importance.map import ImportanceMap
from gazeplug.pipeline.step import Pipeline
from gazeplug.recording.reader import Recording
from gazeplug.study.evaluation.lag import find_lag, sample_at
from gazeplug.study.fixations.pairs import recorded_gaze

WINDOW_SCALES = (1.0, 1.5, 2.0, 2.5, 3.0, 4.0)
THRESHOLDS = (0.0, 0.25, 0.5)
_SAME_LENGTH = 0.25  # seconds; files this alike were begun together, even if the eye never moved
_SAME_PLACE = 4.0  # degrees, beyond the tracker's stated error, by which two trackers of one eye may differ


def compare(
    recording: Recording,
    truth: Gaze,
    *,
    offset: float | None = None,
    zone: float = 1.0,
    importance: ImportanceMap | None = None,
    progress: Progress = quietly,
) -> dict[str, Any]:
    """Play the recording's gaze through each method again, and score each stored view.

    Args:
        truth: the better tracker's gaze, as `read_gaze` gives it.
        offset: seconds from the recording's first frame to the truth's time 0. By default it is found.
        zone: how many degrees from the truth, on each axis, count as on it. The paper's zone is about 1.
        importance: a map for `fused`.
    """
    zone = number("zone", zone, 0.001, 45)
    gaze, tracker = recorded_gaze(recording)
    offset = _offset(recording, truth) if offset is None else number("offset", offset)
    times = recording.view_times
    true = _truth_at(recording, truth, offset, times)
    if not (scored := np.isfinite(true).all(1)).any():
        raise FileError(
            f"The truth has no gaze during {recording.path} when it starts {offset:g} s after it. "
            "Check that both are of one session, or give the right --offset."
        )
    sweep = list(product(WINDOW_SCALES, THRESHOLDS))
    methods = {
        "raw": Pipeline(tracker, method="raw"),
        "snap": Pipeline(tracker, method="snap"),
        "fused": Pipeline(tracker, importance=importance),
        "saliency_alone": Pipeline(tracker, method="snap", snap=Snap(window_scale=1000)),
    }
    pipelines = [*methods.values(), *(Pipeline(tracker, method="snap", snap=Snap(*each)) for each in sweep)]
    points = np.full((len(pipelines), len(times), 2), np.nan)
    objects, true_objects = np.zeros(points.shape[:2], np.uint32), np.zeros(len(times), np.uint32)
    ends = [0, *gaze.time.searchsorted(times + 1e-6).tolist()]
    for at, view in enumerate(progress(recording.views(), "Comparing", len(times))):
        columns = (column[ends[at] : ends[at + 1]].tolist() for column in (gaze.time, gaze.x, gaze.y))
        samples = list(map(Sample, *columns))
        true_objects[at] = object_at(view, view.objects, true[at].tolist()) or 0
        # Only fused reads the eye's path, and following it is most of a step's time.
        latest = samples[-1:] if samples and math.isfinite(samples[-1].x) else samples
        for row, pipeline in enumerate(pipelines):
            given = samples if pipeline.method == "fused" else latest
            focus = pipeline.step(view.time, view.layout, given, [view], view.objects)
            points[row, at], objects[row, at] = focus.point or np.nan, focus.object or 0

    misses = ((points - true) / recording.px_per_degree_at(times))[:, scored]
    scores = [
        _scores(*each, true_objects[scored], zone) for each in zip(misses, objects[:, scored], strict=True)
    ]
    swept = [
        {"window_scale": scale, "threshold": threshold, **score}
        for (scale, threshold), score in zip(sweep, scores[len(methods) :], strict=True)
    ]
    return {
        "views": int(scored.sum()),
        "offset": offset,
        "methods": dict(zip(methods, scores, strict=False)),
        "sweep": swept,
        "best": max(swept, key=lambda each: (each["zone"], each["object"])),
    }


def _scores(misses: Floats, objects: np.ndarray, true: np.ndarray, zone: float) -> dict[str, float]:
    """The paper's ZONE and OBJECT as shares of the views, and the median error where there is a point."""
    errors = np.hypot(*misses.T)
    found = np.isfinite(errors)
    return {
        "error_deg": float(np.median(errors[found])) if found.any() else np.nan,
        "zone": float((np.abs(misses) <= zone).all(1).mean()),
        "object": float((found & (objects == true)).mean()),
        "wrong_object": float(((objects != true) & (objects != 0)).mean()),
    }


def _offset(recording: Recording, truth: Gaze) -> float:
    gaze, tracker = recorded_gaze(recording)
    time = gaze.time - tracker.latency - recording.start
    # The window's place is not known before the offset is, but it hardly changes how gaze moves.
    lag = find_lag(Gaze(time, gaze.x, gaze.y), truth)
    if lag is None and _begun_together(recording, truth):
        return 0.0
    if lag is None:
        raise FileError(
            f"The truth does not move as the gaze in {recording.path} does at any offset. Check that both "
            "are of one session. If they are, give the seconds from the first frame to the truth's first "
            "sample with --offset."
        )
    # Movements place it only to within a sample, and files that were begun together are common.
    return 0.0 if abs(lag) <= max(np.median(np.diff(time)), np.median(np.diff(truth.time))) else lag


def _begun_together(recording: Recording, truth: Gaze) -> bool:
    """Length alone does not tell, since a study's sessions often all have the same."""
    if abs(np.ptp(truth.time) - (recording.end - recording.start)) >= _SAME_LENGTH:
        return False
    gaze, tracker = recorded_gaze(recording)
    misses = _truth_at(recording, truth, 0.0, gaze.time) - np.stack([gaze.x, gaze.y], 1)
    apart = np.hypot(*(misses / recording.px_per_degree_at(gaze.time)).T)
    near = apart <= _SAME_PLACE + math.hypot(*tracker.accuracy)
    return bool(near.sum() >= np.isfinite(apart).sum() / 2)


def _truth_at(recording: Recording, truth: Gaze, offset: float, times: Floats) -> Floats:
    """In frame pixels, as (n, 2)."""
    return sample_at(recording.to_frame(Gaze(truth.time + recording.start + offset, truth.x, truth.y)), times)
