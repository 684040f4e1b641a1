"""The sets by name. Each is a list of jobs, one for a run, that give a score on a host."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks.accuracy import attention, buttons, habits, interfaces, real
from benchmarks.accuracy.hosts import Host
from benchmarks.accuracy.runs import Run
from benchmarks.accuracy.scoring import (
    Answers,
    Score,
    figures,
    nearest,
    play,
    score,
    score_choices,
    score_words,
)

SHIFT_AT = 20.0
GOOD = (0.24, 0.24)
"""The accuracy of the simulated good tracker."""
LATENESS = {"0.07 s late": 0.07, "0.13 s late": 0.13, "own trace": "camera", "smoothed trace": "smoothed"}
"""A tracker's unstated latency, or the trace of followers.npz that gives its noise and delay."""
QUICK = [
    "markers, calibrated, 0.13 s late",
    "markers, uncalibrated, 0.07 s late",
    "head shift",
    "fortress, calibrated",
    "good tracker",
    "scanning, calibrated",
    "shifted a row, calibrated",
    "typing, own tracker",
]
"""The sets that continuous integration checks."""
_ERRORS = ["error", "raw error", "error / raw"]
_DWELLS = ["false share", "baseline false share", "false share / baseline", "recall", "baseline recall"]
_SHOWN = [
    (("scanning", "reading"), ["wrong", "asked"]),
    (("habits",), ["right", "wrong", "asked", "false"]),
    (("interface",), ["good", "false"]),
    (("billiards", "fortress", "targets"), [*_ERRORS, *_DWELLS]),
    (
        ("maze", "photo", "good", "head"),
        [*_ERRORS, "worst run / raw", "right", "wrong", "baseline right", "right / baseline"],
    ),
    (("typing",), ["recall", "precision", "F1", "baseline F1", "F1 / baseline"]),
    (("meteors",), ["right", "wrong"]),
    (("attention",), ["NSS"]),
    (("",), ["right", "wrong", "asked", "seconds"]),
]
Job = Callable[[Host], Score]


@dataclass(frozen=True)
class Recorded:
    """A job whose gaze does not depend on the answers."""

    run: Run
    score: Callable[[Run, Answers], Score] = score

    def __call__(self, host: Host) -> Score:
        return self.score(self.run, play(self.run, host))

    def baseline(self) -> Score:
        """Of the nearest box, or of the tracker alone where the objects are no boxes."""
        if self.run.boxes is None:
            return self.score(self.run, play(self.run, Host((("method", "raw"),), replayed=True)))
        return self.score(self.run, nearest(self.run))


def baseline_scores(jobs: list[Job]) -> list[Score]:
    return [job.baseline() for job in jobs if isinstance(job, Recorded)]


def baseline(jobs: list[Job]) -> dict[str, float] | None:
    scores = baseline_scores(jobs)
    return figures(scores) if scores else None


def shown(name: str) -> list[str]:
    """The figures of a set that mean something."""
    return next(names for starts, names in _SHOWN if name.startswith(starts))


def sets(data: Path, half: int) -> dict[str, Callable[[], list[Job]]]:
    """`half` is 0 for the people, pictures and layouts that are fitted on, and 1 for those reported."""
    people, seeds, found = range(half, real.PEOPLE, 2), range(120 * half, 120 * half + 12), {}

    def recorded(runs: Callable[[], list[Run]], scoring=score):
        return lambda: [Recorded(run, scoring) for run in runs()]

    def crossed(runs: Callable[..., list[Run]], tracker: str):
        return lambda: real.with_errors(runs(half=half), data, tracker, half)

    def played(run: Callable[..., Score], *arguments, seeds: int = 3):
        return [partial(run, data, *arguments, each, seed) for seed in range(seeds) for each in people].copy

    for tracker in real.ACCURACY:
        for name, late in LATENESS.items():
            found[f"markers, {tracker}, {name}"] = played(buttons.buttons, tracker, late, True)
        found[f"no markers, {tracker}"] = played(buttons.buttons, tracker, 0.07, False)
        found[f"switch, {tracker}"] = played(buttons.switched, tracker)
        found[f"scanning, {tracker}"] = played(buttons.scanning, tracker, seeds=1)
        found[f"reading, {tracker}"] = played(buttons.reading, tracker, seeds=1)
    for tracker in ("infrared", "calibrated"):
        found[f"shifted a row, {tracker}"] = played(buttons.shifted, tracker, 2.8, True, 0, seeds=1)
        found[f"shifted a row, {tracker}, later"] = played(buttons.shifted, tracker, 2.8, True, 12, seeds=1)
        found[f"shifted 1.5°, no markers, {tracker}"] = played(
            buttons.shifted, tracker, 1.5, False, 0, seeds=1
        )
        found[f"shrunk, no markers, {tracker}"] = played(buttons.shrunk, tracker, seeds=1)
    found["markers, calibrated, squares of 4°"] = played(buttons.squares, "calibrated", 4, True, seeds=2)
    found["markers, infrared"] = played(buttons.buttons, "infrared", 0, True, seeds=1)
    for markers, suffix in ((True, " with markers"), (False, "")):
        for name, scripts in (("inside", habits.INSIDE), ("beside", habits.BESIDE)):
            jobs = [partial(buttons.after_habit, each, markers, seed) for seed in seeds for each in scripts]
            found[f"habits {name}{suffix}"] = jobs.copy
    for name, make in (interfaces.NO_OFFSET | interfaces.TRACKER_OFF).items():
        found[f"interface: {name}"] = recorded(lambda make=make: list(map(make, seeds)))
    photographs = partial(real.photographs, data)
    for name, runs in (
        ("maze", partial(real.maze, data)),
        ("billiards", partial(real.game, data, "billiards")),
        ("fortress", partial(real.game, data, "fortress")),
        ("photographs", photographs),
    ):
        found |= {f"{name}, {tracker}": recorded(crossed(runs, tracker)) for tracker in real.ACCURACY}
    told, shifted = real.ACCURACY["calibrated"], crossed(photographs, "calibrated")

    def pictures() -> list[Job]:
        split = ("learn", "test")[half]
        scenes = list(real.scan_paths(data, split))
        return [partial(attention.predicted, data, split, scenes[first::20]) for first in range(20)]

    return found | {
        "attention": pictures,
        "good tracker": recorded(lambda: real.with_good_tracker(photographs(half), GOOD)),
        "good tracker, stated worse": recorded(
            lambda: real.with_good_tracker(photographs(half), told), partial(score, after=10)
        ),
        "head shift": recorded(
            lambda: real.with_head_shift(shifted(), SHIFT_AT), partial(score, after=SHIFT_AT + 15)
        ),
        "targets": recorded(partial(real.targets, data, half)),
        "typing, own tracker": recorded(partial(real.typing, data, half), score_words),
        "typing, calibrated": recorded(crossed(partial(real.typing, data), "calibrated"), score_words),
        "meteors": recorded(partial(real.meteors, data, half), score_choices),
    }
