"""The matcher of markers, by its log loss on single rounds: followed, ignored and scanned across."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.accuracy import followers, player, real
from benchmarks.accuracy.interfaces import CENTRE, Random
from benchmarks.accuracy.runs import RATE
from gazeplug.estimate.fused.follower import Follower
from gazeplug.estimate.fused.markers import Paths
from gazeplug.estimate.fused.matcher import Matcher
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.eye.online.changepoint import Eye
from gazeplug.eye.online.noise import Noise

_PITCH = 2.8
_LAYOUTS = _PITCH * np.array([[0, 1j, -1j, 2j], [0, 1j, 1, 1 + 1j]])
_BEFORE, _JUDGED = 6, (21, 27, 36)  # frames before the markers start, and those at which the answer counts
_LATENESS = 0.07, 0.13, "camera", "smoothed"


class Case(NamedTuple):
    """A round's readings as rows of time, x and y. `followed` is a marker's number, or None."""

    paths: Paths
    noise: Noise
    readings: list[list[float]]
    followed: int | None


def cases(data: Path, p: Parameters) -> list[Case]:
    """For each person of the fitted half and each tracker, as many followed rounds as others."""
    found, random = [], np.random.default_rng(0)
    for person in range(0, real.PEOPLE, 2):
        for kind in real.ACCURACY:
            for late in _LATENESS:
                tracker = player.camera(data, kind, person, 0, late)
                trials = followers.recorded(data, person % 16, late if tracker.own_noise else "camera")
                found += _cases(tracker, trials, random, p)
    for person in range(0, 16, 2):
        found += _cases(player.infrared(random), followers.recorded(data, person), random, p)
    return found


def log_loss(rounds: list[Case], p: Parameters) -> float:
    """Of the chance given to the followed marker, or to none."""
    total = 0.0
    for case in rounds:
        matcher = Matcher(case.paths, case.noise, Follower(p), p)
        for frame, reading in enumerate(case.readings, -_BEFORE):
            matcher.read(*reading)
            if frame in _JUDGED:
                match = matcher.match()
                none = (match.stayed + match.left) / 2
                right = none if case.followed is None else match.followed[case.followed] / len(match.followed)
                total -= math.log(right / (none + match.followed.mean()) + 1e-3)
    return total / len(rounds) / len(_JUDGED)


def _cases(tracker: player.Tracker, trials: list, random: Random, p: Parameters) -> Iterator[Case]:
    follower, row = followers.Follower(trials, random), 0

    def read(steps: list[tuple[complex, complex]]) -> list[list[float]]:
        nonlocal row
        delay, readings = round(tracker.latency * RATE), []
        for frame, (_, noise) in enumerate(steps):
            gaze = steps[max(frame - delay, 0)][0]
            seen = CENTRE + np.array([gaze.real, gaze.imag])
            x, y = seen + tracker.error(row, seen) + np.multiply(tracker.own_noise, (noise.real, noise.imag))
            readings.append([(frame - _BEFORE) / RATE, x, y])
            row += 1
        return readings

    eye = Eye(tracker.accuracy, p)
    for reading in read([follower.step(0j, None) for _ in range(150)]):
        eye.add(*reading)
    for behaviour in ("follows", "follows", "follows", "rests", "scans", "scans"):
        origins = random.choice(_LAYOUTS) + complex(*random.uniform(-5, 5, 2))
        paths, meant = Paths(np.array([origins.real, origins.imag]), CENTRE), int(random.integers(4))
        aims = _scan(origins[meant], random) if behaviour == "scans" else [origins[meant]] * 99
        aims, steps = np.add(aims, complex(*random.normal(0, 0.3, 2))), []
        for frame in range(-2 * _BEFORE, _JUDGED[-1] + 1):
            # The eye sees each frame's markers in the next one.
            marker = complex(*paths.at((frame - 1) / RATE, np.zeros((2, 1)))[:, meant])
            shown = behaviour == "follows" and frame > 0
            steps.append(follower.step(aims[max(frame, 0)], marker if shown else None))
        readings = [each for each in read(steps[_BEFORE:]) if math.isfinite(each[1])]
        yield Case(paths, eye.noise, readings, meant if behaviour == "follows" else None)


def _scan(start: complex, random: Random) -> list[complex]:
    """Looks of 0.25 to 0.5 s along a row or a column, with now and then a turn."""
    step = _PITCH * 1j ** random.integers(4)
    aims = [start] * int(random.integers(1, 10))
    while len(aims) <= _JUDGED[-1]:
        step *= 1j ** random.choice(4, p=(0.7, 0.1, 0.1, 0.1))
        place = aims[-1] + step + complex(*random.normal(0, (0.8, 0.35)))
        aims += [place] * round(random.uniform(0.25, 0.5) * RATE)
    return aims
