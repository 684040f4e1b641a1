"""A method's answers on a run, and their scores."""

from collections import Counter
from contextlib import closing
from typing import NamedTuple

import numpy as np

from benchmarks.accuracy.hosts import Host
from benchmarks.accuracy.runs import Run, box_distances

_WINDOW, _TRUE_DWELL = 0.6, 0.8  # seconds


class Answers(NamedTuple):
    """For each row: the point, the object or 0, the confidence, and the object of a dwell event or 0."""

    point: np.ndarray
    object: np.ndarray
    confidence: np.ndarray
    fired: np.ndarray

    @classmethod
    def of(cls, rows: list[tuple[float, ...]]) -> "Answers":
        table = np.array(rows)
        return cls(table[:, :2], table[:, 2].astype(int), table[:, 3], table[:, 4].astype(int))


def play(run: Run, host: Host) -> Answers:
    rows = []
    with closing(host.open(run.accuracy, run.px_per_degree, run.draw, dwell=run.dwell)) as game:
        for time, (x, y), scene in zip(run.time.tolist(), run.raw.tolist(), run.scenes, strict=True):
            focus = game.step(time, x, y, scene)
            fired = next((event.object for event in focus.events if event.kind == "dwell"), 0)
            rows.append((*(focus.point or (np.nan, np.nan)), focus.object or 0, focus.confidence, fired))
    return Answers.of(rows)


def nearest(run: Run) -> Answers:
    """What a developer would write: the box nearest to the median of the last 250 ms, and a timer."""
    reach, rows, held, since = max(run.accuracy) * run.px_per_degree, [], 0, 0.0
    for at, time in enumerate(run.time.tolist()):
        recent = run.raw[run.time.searchsorted(time - 0.25) : at + 1]
        recent, point, id = recent[np.isfinite(recent[:, 0])], np.full(2, np.nan), 0
        if recent.size:
            point = np.median(recent, 0)
            distance = box_distances(point[None], run.boxes[at][None])[0, ::-1]
            id = len(distance) - int(distance.argmin()) if distance.min() <= reach else 0
        if id != held:
            held, since = id, time
        if fired := id * (time - since >= run.dwell - 1e-6):
            since = np.inf
        rows.append((*point, id, np.nan, fired))
    return Answers.of(rows)


class Score(NamedTuple):
    """One run's counts, its errors in degrees beside the tracker's own, and its selections' times."""

    counts: Counter
    errors: np.ndarray = np.zeros((2, 0))
    seconds: tuple[float, ...] = ()


def score(run: Run, answers: Answers, after: float = 0) -> Score:
    """Of the frames and dwells from `after` seconds on that have a true gaze."""
    counted = np.isfinite(run.true[:, 0]) & (run.time >= run.time[0] + after)
    errors = np.hypot(*(np.array([answers.point, run.raw]) - run.true).transpose(2, 0, 1)) / run.px_per_degree
    named = answers.object
    right = (run.under == named if run.boxes is None else run.close[np.arange(len(named)), named])[counted]
    counts = Counter(frames=len(right), right=right.sum(), wrong=np.sum((named[counted] > 0) > right))
    confidence = np.nan_to_num(answers.confidence[counted])
    counts.update(dict(enumerate(np.bincount((confidence * 9.999).astype(int), confidence - right))))
    if run.boxes is not None:
        counts.update(_dwells(run, answers.fired * counted))
    return Score(counts, np.nan_to_num(errors[:, counted], nan=np.inf))


def _dwells(run: Run, fired: np.ndarray) -> dict[str, int]:
    """A dwell is good if its object was close in half of the last 0.6 s. A true one is 0.8 s of that."""
    seen = np.isfinite(run.true[:, :1])
    sums = np.cumsum(np.vstack([np.zeros(run.close.shape[1] + 1), np.hstack([run.close * seen, seen])]), 0)
    recent = sums[1:] - sums[run.time.searchsorted(run.time - _WINDOW + 1e-6)]
    would_be = (2 * recent[:, :-1] >= recent[:, -1:]) & (recent[:, -1:] > 0)
    rows = fired.nonzero()[0]
    good, true, recalled = int(would_be[rows, fired[rows]].sum()), 0, 0
    for id in range(1, would_be.shape[1]):
        for start, end in np.flatnonzero(np.diff(would_be[:, id], prepend=False, append=False)).reshape(
            -1, 2
        ):
            if run.time[end - 1] - run.time[start] >= _TRUE_DWELL - 1e-6:
                true, recalled = true + 1, recalled + (id in fired[start:end])
    return {"good": good, "false": len(rows) - good, "true": true, "recalled": recalled}


def score_words(run: Run, answers: Answers) -> Score:
    """Repeated keys are merged, and each word's keys are matched to its letters in order."""
    counts = Counter()
    for start, end, word in run.trials:
        keys = answers.fired[start:end][answers.fired[start:end] > 0]
        keys = keys[np.diff(keys, prepend=0) != 0].tolist()
        matched = [0] * (len(word) + 1)  # the longest common subsequence
        for key in keys:
            before = matched.copy()
            for at, letter in enumerate(word):
                matched[at + 1] = before[at] + 1 if key == letter else max(matched[at], before[at + 1])
        counts.update(good=matched[-1], false=len(keys) - matched[-1], true=len(word), recalled=matched[-1])
    return Score(counts)


def score_choices(run: Run, answers: Answers) -> Score:
    """By the first dwell of each trial."""
    counts = Counter()
    for start, end, meant in run.trials:
        first = next((id for id in answers.fired[start:end].tolist() if id), None)
        counts.update(frames=1, right=first in meant, wrong=first is not None and first not in meant)
    return Score(counts)


def figures(scores: list[Score], baseline: dict[str, float] | None = None) -> dict[str, float]:
    """Shares are from 0 to 1, `error` and `seconds` are medians, `ECE` is the expected calibration error."""
    counts, (errors, raw) = Counter(), np.concatenate([each.errors for each in scores], 1)
    for each in scores:
        counts.update(each.counts)
    frames, fired = counts["frames"] or np.nan, counts["good"] + counts["false"]
    found = {name: counts[name] / frames for name in ("right", "wrong", "asked", "NSS")}
    found |= {
        "good": counts["good"],
        "false": counts["false"],
        "false share": counts["false"] / max(fired, 1),
    }
    found |= {
        "precision": 1 - found["false share"],
        "recall": counts["recalled"] / (counts["true"] or np.nan),
    }
    found["F1"] = 2 * counts["good"] / (fired + counts["true"] or np.nan)
    found["ECE"] = sum(abs(counts[bin]) for bin in range(10)) / frames
    if seconds := [each for score in scores for each in score.seconds]:
        found["seconds"] = np.median(seconds)
    if errors.size:
        medians = np.array([np.median(each.errors, 1) for each in scores if each.errors.size])
        found |= {"error": np.median(errors), "raw error": np.median(raw)}
        found["error / raw"] = found["error"] / (found["raw error"] or np.nan)
        found["worst run / raw"] = max(medians[:, 0] / np.maximum(medians[:, 1], 1e-9))
    for name in ("right", "recall", "false share", "F1") if baseline else ():
        found[f"baseline {name}"] = baseline[name]
        found[f"{name} / baseline"] = found[name] / (baseline[name] or np.nan)
    return found
