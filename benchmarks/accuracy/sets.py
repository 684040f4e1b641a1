"""The sets of runs by name: those that are reported, and those that the fit sees."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.accuracy import interfaces, real, simulated
from benchmarks.accuracy.runs import Run

SHIFT_AT = 20.0
GOOD = (0.24, 0.24)
"""The accuracy of the simulated good tracker."""
FITTED_ON = ("billiards", "fortress", "targets", "maze")
"""The sets whose people are left out of the fit in turn. The others' reported runs are never in it."""
Sets = dict[str, Callable[[], list[Run]]]


def _scripted(make: Callable[[int], Run], seeds: range) -> list[Run]:
    return [make(seed) for seed in seeds]


def _sets(data: Path, photographs: Callable[[Path, str], list[Run]], first_seed: int) -> Sets:
    sets: Sets = {}
    for name, load in (
        ("billiards", partial(real.game, data, "billiards")),
        ("fortress", partial(real.game, data, "fortress")),
        ("maze", partial(real.maze, data)),
        ("photographs", partial(photographs, data)),
    ):
        sets |= {f"{name} {tracker}": partial(load, tracker) for tracker in real.ACCURACY}
    calibrated = sets["photographs calibrated"]
    sets |= {
        "targets": partial(real.targets, data),
        "good tracker": lambda: real.with_good_tracker(calibrated(), GOOD),
        "good tracker told worse": lambda: real.with_good_tracker(calibrated(), real.ACCURACY["calibrated"]),
        "head shift": lambda: real.with_head_shift(calibrated(), SHIFT_AT),
    }
    scripts = interfaces.NO_OFFSET | interfaces.TRACKER_OFF
    sets |= {
        name: partial(_scripted, make, range(first_seed, first_seed + 12)) for name, make in scripts.items()
    }
    players = range(first_seed, first_seed + 4)
    return sets | {
        "fps": partial(_scripted, simulated.fps, players),
        "ships": partial(_scripted, simulated.ships, players),
    }


def reported(data: Path) -> Sets:
    return _sets(data, real.photographs, 120)


def for_fitting(data: Path) -> Sets:
    return _sets(data, real.learn_photographs, 0)
