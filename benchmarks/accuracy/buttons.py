"""A simulated player who means a button, and follows its marker when there is one."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import numpy as np

from benchmarks.accuracy import habits, real
from benchmarks.accuracy.hosts import Hooked, Host
from benchmarks.accuracy.interfaces import (
    CENTRE,
    DEGREE,
    Random,
    Script,
    among,
    perfect,
    picture,
    scene_of,
    tiles,
)
from benchmarks.accuracy.runs import RATE, box_distances, topmost
from benchmarks.accuracy.scoring import Score

STUCK = 4.0
"""Seconds after which a selection is given up."""
_REACTION = 0.25  # seconds for which the eye stays after a press


class Player:
    """Works in degrees from the top left. `error` gives the tracker's for a sample's number and place."""

    def __init__(self, game: Hooked, random: Random, error: Callable[[int, np.ndarray], np.ndarray]) -> None:
        self._game, self._random, self._error, self._row = game, random, error, 0
        self._lag, self._gain = round(random.uniform(0.13, 0.27) * RATE), random.uniform(0.75, 1)
        self.counts, self.times = Counter(), []

    def look(self, gaze: np.ndarray, scene: tuple):
        """One sample. Gives the focus, and the object of its dwell event if it has one."""
        x, y = ((gaze + self._error(self._row, gaze)) * DEGREE).tolist()
        focus, self._row = self._game.step(self._row / RATE, x, y, scene), self._row + 1
        return focus, next((event.object for event in focus.events if event.kind == "dwell"), None)

    def select(self, id: int, aim: np.ndarray, scene: tuple) -> None:
        """The first dwell decides. One that comes before the eye has moved on is wrong too."""
        moves, origin, pressed, asked, waited = [np.zeros(2)] * self._lag, None, None, False, 0
        while pressed is None and waited < STUCK * RATE:
            focus, pressed = self.look(aim + self._gain * moves[-self._lag], scene)
            marker = next(
                (np.divide(each.point, DEGREE) for each in focus.markers if each.object == id), None
            )
            origin = marker if origin is None or marker is None else origin
            moves.append(np.zeros(2) if marker is None else marker - origin)
            asked, waited = asked or bool(focus.markers), waited + 1
        for _ in range(round(_REACTION * RATE)):
            pressed = -1 if self.look(aim + self._gain * moves[-self._lag], scene)[1] and pressed else pressed
            moves.append(np.zeros(2))
        self.counts.update(frames=1, right=pressed == id, wrong=pressed not in (id, None), asked=asked)
        self.times.append((waited - 1) / RATE)

    def score(self) -> Score:
        return Score(self.counts, seconds=tuple(self.times))


def select_among(player: Player, random: Random, boxes: list[tuple[float, ...]], count: int) -> None:
    """Aims at the centre, give or take a tenth of the size."""
    scene = scene_of(Script(boxes, iter(()), framed=False), 0)
    for box, _ in zip(among(random, boxes), range(count), strict=False):
        player.select(boxes.index(box) + 1, box[:2] + random.normal(0, 0.1, 2) * box[2:], scene)


def with_real_error(data: Path, tracker: str, person: int, seed: int):
    affine, rest = real.error_of(data, tracker, person)
    return lambda row, gaze: (gaze - CENTRE) @ affine[:2] + affine[2] + rest[(row + 800 * seed) % len(rest)]


def buttons(data: Path, tracker: str, markers: bool, person: int, seed: int, host: Host) -> Score:
    """From a cold start, 12 selections among six rows of 11° by 2.5°, then 12 among 8 by 3 keys of 2.5°."""
    random = np.random.default_rng([person, seed])
    with closing(host.open(real.ACCURACY[tracker], DEGREE, picture, markers=markers)) as game:
        player = Player(game, random, with_real_error(data, tracker, person, seed))
        select_among(player, random, tiles(CENTRE, 1, 6, (11.3, 2.8), 0.3), 12)
        select_among(player, random, tiles(CENTRE, 8, 3, (2.8, 2.8), 0.3), 12)
    return player.score()


def after_habit(script_of: Callable[[Random], Script], markers: bool, seed: int, host: Host) -> Score:
    """A tracker with no offset that states 1°. After 20 s of a habit come 8 selections in a menu."""
    run, random = perfect(script_of, seed, 20)
    jitter = random.uniform(0.2, 0.3)
    with closing(host.open((1, 1), DEGREE, picture, markers=markers)) as game:
        player = Player(game, random, lambda *_: random.normal(0, jitter, 2))
        for row, (gaze, scene) in enumerate(zip(run.true / DEGREE, run.scenes, strict=True)):
            if id := player.look(gaze, scene)[1]:
                gaps = box_distances(run.true[max(row - 18, 0) : row + 1], run.boxes[:1, id - 1 : id])
                player.counts["good" if np.median(gaps) <= DEGREE else "false"] += 1
        menu = habits.menu(random)
        boxes, scene = np.array(menu.boxes)[None], scene_of(menu, seed)
        for _ in range(10):  # the page appears, and the eye moves to it
            player.look(CENTRE + np.array([14, 0]), scene)
        for (aim, _), _ in zip(menu.fixations, range(8), strict=False):
            player.select(int(topmost(aim[None], boxes)[0]), aim, scene)
    return player.score()
