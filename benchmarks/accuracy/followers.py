"""Eyes that follow a marker, by replaying trials in which an eye followed a straight dot from rest.

The replay is exact while a marker goes straight. After a bend it is a model: the eye is where the marker
was when it had gone as far as the trial's eye has. Positions are complex, in degrees.
"""

from collections import deque
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.accuracy.runs import RATE
from demo_game.players import Eye, Person, Sight

CAMERA_DELAYS = {"camera": 0.06, "smoothed": 0.138}
"""Seconds by which each of the camera's traces trails the eye."""
_TIMES = np.arange(-24, 46) / RATE  # of a trial's samples, from the dot's start
_START = 24
_AT_REST = (_TIMES > -0.41) & (_TIMES < 0.11)
_UNSEEN = 3  # frames: the eye has not seen the marker's last 0.1 s
_STAYS = 6  # frames for which it stays after a round
_SIMILAR = 1.5  # degrees a second within which a trial has about a marker's speed
_LEFT = 0.1  # seconds along the path at which the eye has left the place where it rested


class Trial(NamedTuple):
    """A dot that leaves along the real axis.

    Attributes:
        eye: from the dot's start on; NaN when lost.
        camera: a camera's trace less the delayed eye's, over the same times.
        resting: that trace before the dot starts.
    """

    speed: float
    eye: np.ndarray
    camera: np.ndarray
    resting: np.ndarray


@cache
def recorded(data: Path, person: int, trace: str = "camera") -> list[Trial]:
    """One person's trials of followers.npz."""
    stored, trials = dict(np.load(data / "followers.npz")), []
    for at in np.flatnonzero(stored["person"] == person):
        velocity = complex(*stored["velocity"][at])
        direction = velocity / abs(velocity)
        if np.isnan(stored["eye"][at, _AT_REST]).all():
            continue
        eye, camera = (_from_rest(stored[name][at]) for name in ("eye", trace))
        seen = np.isfinite(eye)
        delayed = np.interp(_TIMES - CAMERA_DELAYS[trace], _TIMES[seen], eye[seen])
        error = (camera - delayed) / direction
        trials.append(Trial(abs(velocity), eye[_START:] / direction, error[_START:], camera[_AT_REST]))
    return trials


@cache
def simulated(person: int) -> list[Trial]:
    """The demos' simulated eye in the same task, for runs that have no outside data."""
    trials, start = [], 50.0
    for seed, speed in enumerate(np.linspace(5, 12, 15).tolist()):
        eye = Eye(Person.draw(person), (100, 100), 1, seed)
        path = [eye.look(time, [Sight(1, start + speed * max(time, 0), start)], 1)[-1][1:] for time in _TIMES]
        if not np.isnan(np.array(path)[_AT_REST]).all():
            trace = _from_rest(np.array(path))[_START:]
            trials.append(Trial(speed, trace, np.zeros_like(trace), np.zeros(1, complex)))
    return trials


def _from_rest(trace: np.ndarray) -> np.ndarray:
    x, y = (trace - np.nanmedian(trace[_AT_REST].astype(float), 0)).T
    return x + 1j * y


class Follower:
    """Rests on its aim, and follows its marker while there is one. With no `trials` it never follows."""

    def __init__(self, trials: list[Trial], random: np.random.Generator) -> None:
        self._trials, self._random = trials, random
        self._path: list[complex] = []
        self._trial: Trial | None = None
        self._resting: deque[complex] = deque()
        self._place, self._staying = 0j, 0

    def step(self, aim: complex, marker: complex | None) -> tuple[complex, complex]:
        """One frame. Gives the gaze, and what the trials' camera adds to it."""
        if marker is None or not self._trials:
            return self._rest(aim), self._resting_noise()
        self._path.append(marker)
        self._staying = _STAYS
        frame = len(self._path) - 1
        if frame < _UNSEEN:
            return self._place, self._resting_noise()
        velocity = (self._path[_UNSEEN] - self._path[0]) * RATE / _UNSEEN
        self._trial = trial = self._trial or self._draw(abs(velocity))
        frame = min(frame, len(trial.eye) - 1)
        noise = trial.camera[frame] * _unit(velocity)
        if np.isnan(trial.eye[frame]):
            return complex(np.nan, np.nan), noise
        seconds = trial.eye[frame].real / trial.speed
        place, direction = self._marker_at(seconds)
        still_resting = np.clip(1 - seconds / _LEFT, 0, 1)
        self._place = place + 1j * direction * trial.eye[frame].imag + still_resting * (aim - self._path[0])
        return self._place, noise

    def _rest(self, aim: complex) -> complex:
        self._path, self._trial = [], None
        if self._staying:
            self._staying -= 1
        else:
            self._place = aim
        return self._place

    def _draw(self, speed: float) -> Trial:
        gaps = np.array([abs(trial.speed - speed) for trial in self._trials])
        return self._trials[self._random.choice(np.flatnonzero(gaps <= max(_SIMILAR, np.sort(gaps)[2])))]

    def _marker_at(self, seconds: float) -> tuple[complex, complex]:
        """Its place and direction. Beyond what the eye has seen of it, it goes straight on."""
        seen = self._path[: max(len(self._path) - _UNSEEN, 2)]
        frame = int(np.clip(seconds * RATE, 0, len(seen) - 2))
        step = seen[frame + 1] - seen[frame]
        return seen[frame] + step * (seconds * RATE - frame), _unit(step)

    def _resting_noise(self) -> complex:
        if self._trials and not self._resting:
            self._resting.extend(self._trials[self._random.integers(len(self._trials))].resting)
        return self._resting.popleft() if self._resting else 0j


def _unit(step: complex) -> complex:
    return step / abs(step) if step else 1
