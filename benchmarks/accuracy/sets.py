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
Job = Callable[[Host], Score]


@dataclass(frozen=True)
class Recorded:
    """A job whose gaze does not depend on the answers."""

    run: Run
    score: Callable[[Run, Answers], Score] = score

    def __call__(self, host: Host) -> Score:
        return self.score(self.run, play(self.run, host))

    def nearest(self) -> Score:
        return self.score(self.run, nearest(self.run))


def baseline(jobs: list[Job]) -> dict[str, float] | None:
    """The figures of the nearest box, for a set that has boxes."""
    boxed = isinstance(jobs[0], Recorded) and jobs[0].run.boxes is not None
    return figures([job.nearest() for job in jobs]) if boxed else None


def sets(data: Path, half: int) -> dict[str, Callable[[], list[Job]]]:
    """`half` is 0 for the people, pictures and layouts that are fitted on, and 1 for those reported."""
    people, seeds, found = range(half, real.PEOPLE, 2), range(120 * half, 120 * half + 12), {}

    def recorded(runs: Callable[[], list[Run]], scoring=score):
        return lambda: [Recorded(run, scoring) for run in runs()]

    def crossed(runs: Callable[..., list[Run]], tracker: str):
        return lambda: real.with_errors(runs(half=half), data, tracker, half)

    for markers, suffix in ((True, " with markers"), (False, "")):
        for tracker in real.ACCURACY:
            jobs = [
                partial(buttons.buttons, data, tracker, markers, each, seed)
                for seed in range(3)
                for each in people
            ]
            found[f"buttons{suffix}, {tracker}"] = jobs.copy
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
