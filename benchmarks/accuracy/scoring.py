"""A method's answers on a run, and their scores."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

import gazeplug as gp
from benchmarks.accuracy.runs import Run, box_distances
from gazeplug.estimate.fused.parameters import Parameters

DWELL = 0.6


class Answers(NamedTuple):
    """For each row: the point, the object or 0, the confidence, and whether a dwell fired."""

    point: np.ndarray
    object: np.ndarray
    confidence: np.ndarray
    fired: np.ndarray

    @classmethod
    def of(cls, focuses: Iterable[gp.Focus]) -> "Answers":
        return cls.of_rows([row(focus) for focus in focuses])

    @classmethod
    def of_rows(cls, rows: list[tuple[float, ...]]) -> "Answers":
        table = np.array(rows)
        return cls(table[:, :2], table[:, 2].astype(int), table[:, 3], table[:, 4] > 0)


def row(focus: gp.Focus) -> tuple[float, ...]:
    fired = bool(focus.events) and focus.events[-1].kind == "dwell"
    return *(focus.point or (np.nan, np.nan)), focus.object or 0, focus.confidence, fired


def replay(run: Run, pipeline: gp.Pipeline) -> Iterable[gp.Focus]:
    """Step a pipeline through a run that has views."""
    view = run.views[0]
    for time, samples, new in zip(run.time.tolist(), run.samples_by_row(), run.views, strict=True):
        view = new or view
        yield pipeline.step(time, view.layout, samples, (new,) if new else (), view.objects)


def play(run: Run, parameters: Parameters) -> Iterable[gp.Focus]:
    """Show a run's frames and samples to a new hook."""
    source, screen, draw = gp.PushSource(run.accuracy), gp.Screen(run.px_per_degree), lru_cache(1)(run.draw)
    with gp.GazeHook(source, screen=screen, blocking=True, parameters=parameters) as hook:
        for time, (x, y), scene in zip(run.time.tolist(), run.raw.tolist(), run.scenes, strict=True):
            source.push(x, y, time)
            yield hook.update(*draw(scene), time=time)


def nearest(run: Run) -> Answers:
    """What a developer would write: the object nearest to the median of the last 250 ms, and a timer.

    A run without boxes needs a view in every row.
    """
    stamps, *_ = samples = np.array([sample for each in run.samples_by_row() for sample in each]).T
    reach, rows, held, since = max(run.accuracy) * run.px_per_degree, [], 0, 0.0
    for at, (time, view) in enumerate(zip(run.time.tolist(), run.views, strict=True)):
        recent = samples[1:, stamps.searchsorted(time - 0.25) : stamps.searchsorted(time + 1e-6)]
        recent, point, id = recent[:, np.isfinite(recent[0])], np.full(2, np.nan), 0
        if recent.size:
            point = np.median(recent, 1)
            id = (
                _nearest_id(point, reach, view)
                if run.boxes is None
                else _nearest_box(point, reach, run.boxes[at])
            )
        if id != held:
            held, since = id, time
        if fired := bool(id) and time - since >= DWELL - 1e-6:
            since = np.inf
        rows.append((*point, id, np.nan, fired))
    return Answers.of_rows(rows)


def _nearest_box(point: np.ndarray, reach: float, boxes: np.ndarray) -> int:
    distance = box_distances(point[None], boxes[None])[0, ::-1]
    return len(boxes) - int(distance.argmin()) if distance.min() <= reach else 0


def _nearest_id(point: np.ndarray, reach: float, view: gp.SceneView) -> int:
    steps = np.linspace(-reach, reach, 31)
    (xs, ys), (width, height) = point[:, None] + steps, view.layout.size
    ids = view.grid.sampled(xs, ys) * np.outer((ys >= 0) & (ys < height), (xs >= 0) & (xs < width))
    distance = np.where(np.isin(ids, view.grid.ids[view.foreground]), np.hypot(steps, steps[:, None]), np.inf)
    return int(ids.flat[distance.argmin()]) if distance.min() <= reach else 0


def is_right(run: Run, objects: np.ndarray, rows: np.ndarray | int | None = None) -> np.ndarray:
    """Whether naming `objects` is right in `rows`; by default, each in its own."""
    rows = np.arange(len(objects)) if rows is None else rows
    return run.under[rows] == objects if run.boxes is None else run.close[rows, objects]


def is_good(run: Run, row: int, id: int) -> bool:
    """Whether a dwell's object was right in at least half of the last 0.6 s that have a true gaze."""
    span = slice(run.time.searchsorted(run.time[row] - DWELL + 1e-6), row + 1)
    right = run.under[span] == id if run.boxes is None else run.close[span, id]
    return 2 * right.sum() >= np.isfinite(run.true[span, 0]).sum()


def figures(
    runs: list[Run], answers: list[Answers], during: tuple[float, float] = (0, np.inf)
) -> dict[str, float]:
    """Median error in degrees; right and wrong in percent of frames; dwells; expected calibration error.

    `changes` is how often a second the answer changed while the id under the true gaze did not.
    """
    columns, good, changes, seconds = [], [], 0, 0.0
    for run, each in zip(runs, answers, strict=True):
        error = np.nan_to_num(np.hypot(*(each.point - run.true).T) / run.px_per_degree, nan=np.inf)
        since = run.time - run.time[0]
        counted = np.isfinite(run.true[:, 0]) & (during[0] <= since) & (since < during[1])
        columns.append(
            np.array([error, is_right(run, each.object), each.object, each.confidence])[:, counted]
        )
        steady = run.under[1:] == run.under[:-1]
        changes, seconds = changes + np.sum(np.diff(each.object)[steady] != 0), seconds + since[-1]
        good += [is_good(run, row, each.object[row]) for row in np.flatnonzero(each.fired & counted)]
    error, right, named, confidence = np.concatenate(columns, 1)
    bins = np.nan_to_num(confidence * 10).clip(0, 9).astype(int)
    return {
        "error": float(np.median(error)),
        "right": 100 * right.mean(),
        "wrong": 100 * np.mean((named > 0) > right),
        "good": int(sum(good)),
        "false": int(len(good) - sum(good)),
        "changes": changes / seconds,
        "calibration_error": abs(np.bincount(bins, confidence - right)).sum() / len(right),
    }
