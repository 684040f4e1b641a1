"""A simulated player who means a button, seen through a tracker. Places are degrees from the top left."""

import itertools
from collections import Counter, deque
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

import gazeplug as gp
from benchmarks.accuracy import real
from benchmarks.accuracy.followers import CAMERA_DELAYS, Follower, Trial
from benchmarks.accuracy.hosts import Hooked
from benchmarks.accuracy.interfaces import CENTRE, DEGREE, Random, Script, among, scene_of
from benchmarks.accuracy.runs import RATE
from benchmarks.accuracy.scoring import Score

STUCK = 4.0
"""Seconds after which a selection is given up."""
_REACTION = 0.2  # seconds for which the eye stays after a press
_CONFIRMS = 0.3, 0.7  # the range of seconds from the eye's arrival to the press of a switch
_RETRY = 2.0  # seconds after which a switch that did nothing is pressed again


class Tracker(NamedTuple):
    """It states its `accuracy`, and never its `latency`.

    Attributes:
        error: gives the error for a sample's number and place.
        own_noise: whether the noise is that of the camera in the player's trials.
    """

    accuracy: tuple[float, float]
    error: Callable[[int, np.ndarray], np.ndarray]
    latency: float = 0.0
    own_noise: bool = False


def camera(data: Path, kind: str, person: int, seed: int, late: float | str) -> Tracker:
    """One person's real errors. `late` is in seconds, or names a trace that gives the noise and the delay."""
    affine, rest = real.error_of(data, kind, person)
    own_noise = late in CAMERA_DELAYS

    def error(row: int, gaze: np.ndarray) -> np.ndarray:
        noise = 0 if own_noise else rest[(row + 800 * seed) % len(rest)]
        return (gaze - CENTRE) @ affine[:2] + affine[2] + noise

    return Tracker(real.ACCURACY[kind], error, CAMERA_DELAYS.get(late, late), own_noise)


def infrared(random: Random, offset: float = 0.3, jitter: float = 0.1) -> Tracker:
    """A simulated one. `offset` and `jitter` are standard deviations on each axis."""
    bias = random.normal(0, offset, 2)
    return Tracker((0.5, 0.5), lambda *_: bias + random.normal(0, jitter, 2), latency=0.03)


class Player:
    """It follows its button's marker as in `trials`. `tracker` may be replaced during play.

    Attributes:
        switches: whether it confirms each look with a switch.
    """

    def __init__(self, game: Hooked, random: Random, tracker: Tracker, trials: list[Trial]) -> None:
        self.game, self.tracker, self._random = game, tracker, random
        self._follower = Follower(trials, random)
        self._delayed: deque[complex] = deque(maxlen=round(tracker.latency * RATE) + 1)
        self._row = 0
        self._last: tuple[float, ...] | None = None
        self.focus = gp.Focus(0)
        self.switches = False
        self.counts, self.times = Counter(), []

    def look(self, aim: np.ndarray, scene: tuple, meant: int | None = None) -> int | None:
        """One sample. Gives the object of its dwell event, if it has one."""
        markers = (complex(*each.point) / DEGREE for each in self.focus.markers if each.object == meant)
        gaze, noise = self._follower.step(complex(*aim), next(markers, None))
        self._delayed.append(gaze)
        seen = np.array([self._delayed[0].real, self._delayed[0].imag])
        reading = seen + self.tracker.error(self._row, seen)
        if self.tracker.own_noise:
            reading += noise.real, noise.imag
        self.focus = self.game.step(self._row / RATE, *(reading * DEGREE).tolist(), scene)
        self._row += 1
        return next((event.object for event in self.focus.events if event.kind == "dwell"), None)

    def select(self, id: int, aim: np.ndarray, scene: tuple) -> None:
        """The first dwell decides. A second one that comes before the eye has moved on is wrong."""
        pressed, asked, waited = None, False, 0
        confirms = round(self._random.uniform(*_CONFIRMS) * RATE) if self.switches else None
        while pressed is None and waited < STUCK * RATE:
            if waited % round(_RETRY * RATE) == confirms:
                self.game.hook.press()
            pressed = self.look(aim, scene, id)
            asked = asked or bool(self.focus.markers)
            waited += 1
        again = [self.look(aim, scene) for _ in range(round(_REACTION * RATE))]
        wrong = pressed is not None and (pressed != id or any(again))
        self.counts.update(frames=1, right=pressed == id and not wrong, wrong=wrong, asked=asked)
        self.times.append((waited - 1) / RATE)

    def select_among(self, boxes: list[tuple[float, ...]], count: int) -> None:
        """Aims at the centre, give or take a tenth of the size."""
        scene = scene_of(Script(boxes, iter(()), framed=False), 0)
        others = (box for box in among(self._random, boxes) if box != self._last)
        for box in itertools.islice(others, count):
            self._last = box
            self.select(boxes.index(box) + 1, box[:2] + self._random.normal(0, 0.1, 2) * box[2:], scene)

    def score(self) -> Score:
        """Of the selections since the last call."""
        found = Score(self.counts, seconds=tuple(self.times))
        self.counts, self.times = Counter(), []
        return found
