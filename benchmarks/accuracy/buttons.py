"""Runs in which a player chooses buttons, or only looks at them. Each gives its score on a host."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from benchmarks.accuracy import followers, habits, interfaces
from benchmarks.accuracy.hosts import Host
from benchmarks.accuracy.interfaces import CENTRE, DEGREE, Random, Script, perfect, picture, scene_of, tiles
from benchmarks.accuracy.player import Player, Tracker, camera, infrared
from benchmarks.accuracy.runs import RATE, box_distances, topmost
from benchmarks.accuracy.scoring import Score

MENU = tiles(CENTRE, 1, 6, (11.3, 2.8), 0.3)
BOARD = tiles(CENTRE, 8, 3, (2.8, 2.8), 0.3)
_FOLLOWERS = 16


@contextmanager
def playing(
    data: Path, kind: str, late: float | str, person: int, seed: int, host: Host, **options
) -> Iterator[Player]:
    """From a cold start, with one person's tracker errors and the trials of another of the same half."""
    random = np.random.default_rng([person, seed])
    tracker = infrared(random) if kind == "infrared" else camera(data, kind, person, seed, late)
    trace = late if tracker.own_noise else "camera"
    trials = followers.recorded(data, (person + 6 * seed) % _FOLLOWERS, trace)
    with closing(host.open(tracker.accuracy, DEGREE, picture, **options)) as game:
        yield Player(game, random, tracker, trials)


def buttons(data: Path, kind: str, late: float | str, markers: bool, *run) -> Score:
    """12 selections among six rows of 11° by 2.5°, then 12 among 8 by 3 keys of 2.5°."""
    with playing(data, kind, late, *run, markers=markers) as player:
        player.select_among(MENU, 12)
        player.select_among(BOARD, 12)
    return player.score()


def switched(data: Path, kind: str, *run) -> Score:
    """The selections of `buttons`, with no dwell and a switch."""
    with playing(data, kind, 0.07, *run, markers=True, dwell=math.inf) as player:
        player.switches = True
        player.select_among(MENU, 12)
        player.select_among(BOARD, 12)
    return player.score()


def squares(data: Path, kind: str, side: float, markers: bool, *run) -> Score:
    """24 selections among twelve squares that are 0.3° apart."""
    with playing(data, kind, 0.07, *run, markers=markers) as player:
        player.select_among(tiles(CENTRE, 4, 3, (side + 0.3, side + 0.3), 0.3), 24)
    return player.score()


def shifted(data: Path, kind: str, degrees: float, markers: bool, skipped: int, *run) -> Score:
    """After 12 selections in the menu, the tracker moves up or down. Then 12 count, after `skipped` more."""
    with playing(data, kind, 0.07, *run, markers=markers) as player:
        player.select_among(MENU, 12)
        before, shift = player.tracker.error, np.array([0, degrees * (-1) ** (run[0] // 2)])
        player.tracker = player.tracker._replace(error=lambda row, gaze: before(row, gaze) + shift)
        player.select_among(MENU, skipped)
        player.score()
        player.select_among(MENU, 12)
    return player.score()


def shrunk(data: Path, kind: str, *run) -> Score:
    """With no markers, the tracker shrinks the screen by 0.8 towards its top left. Buttons are 7° by 6°."""
    with playing(data, kind, 0.07, *run, markers=False) as player:
        before = player.tracker.error
        player.tracker = player.tracker._replace(error=lambda row, gaze: before(row, gaze) - 0.2 * gaze)
        player.select_among(tiles(CENTRE, 5, 3, (7.5, 6.5), 0.5), 30)
    return player.score()


def scanning(data: Path, kind: str, person: int, seed: int, host: Host) -> Score:
    """Looks of 0.25 to 0.5 s at each button in turn, along rows and columns. Any press is wrong."""
    random, counts = np.random.default_rng([person, seed, 1]), Counter()
    by_columns = sorted(BOARD)
    with playing(data, kind, 0.07, person, seed, host, markers=True) as player:
        for boxes, order in ((MENU, (MENU + MENU[-2:0:-1]) * 3), (BOARD, BOARD + by_columns)):
            scene = scene_of(Script(boxes, iter(()), framed=False), 0)
            for box in order:
                aim = box[:2] + random.normal(0, 0.1, 2) * box[2:]
                presses = [player.look(aim, scene) for _ in range(round(random.uniform(0.25, 0.5) * RATE))]
                counts.update(frames=1, wrong=any(presses), asked=bool(player.focus.markers))
    return Score(counts)


def reading(data: Path, kind: str, person: int, seed: int, host: Host) -> Score:
    """Reads a dialog's lines above its two buttons, and then a caption under one. Any press is wrong."""
    random, counts = np.random.default_rng([person, seed, 2]), Counter()
    with playing(data, kind, 0.07, person, seed, host, markers=True) as player:
        for script in (interfaces.dialog(random), interfaces.caption(random)):
            scene, buttons = scene_of(script, person), range(script.panels + 1, len(script.boxes) + 1)
            for aim, seconds in itertools.islice(interfaces.reading(random, script.texts * 20), 40):
                presses = [player.look(aim, scene) for _ in range(round(seconds * RATE))]
                wrong = any(id in buttons for id in presses)
                counts.update(frames=1, wrong=wrong, asked=bool(player.focus.markers))
    return Score(counts)


def after_habit(script_of: Callable[[Random], Script], markers: bool, seed: int, host: Host) -> Score:
    """A tracker with no offset that states 1°. After 20 s of a habit come 8 selections in a menu."""
    run, random = perfect(script_of, seed, 20)
    jitter = random.uniform(0.2, 0.3)
    tracker = Tracker((1, 1), lambda *_: random.normal(0, jitter, 2))
    with closing(host.open(tracker.accuracy, DEGREE, picture, markers=markers)) as game:
        player = Player(game, random, tracker, followers.simulated(seed % _FOLLOWERS))
        for row, (gaze, scene) in enumerate(zip(run.true / DEGREE, run.scenes, strict=True)):
            if id := player.look(gaze, scene):
                gaps = box_distances(run.true[max(row - 18, 0) : row + 1], run.boxes[:1, id - 1 : id])
                player.counts["good" if np.median(gaps) <= DEGREE else "false"] += 1
        menu = habits.menu(random)
        boxes, scene = np.array(menu.boxes)[None], scene_of(menu, seed)
        for _ in range(10):  # the page appears, and the eye moves to it
            player.look(CENTRE + np.array([14, 0]), scene)
        for (aim, _), _ in zip(menu.fixations, range(8), strict=False):
            player.select(int(topmost(aim[None], boxes)[0]), aim, scene)
    return player.score()
