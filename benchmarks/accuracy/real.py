"""The public sets of real gaze, as runs. docs/validation.md describes and credits them.

Each has two halves that share no person: `half` 0 is fitted on, and 1 is reported.
"""

import csv
import gzip
import itertools
from collections import defaultdict
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np

from benchmarks.accuracy.runs import RATE, Picture, Run, draw_boxes, shapes_of, topmost

ACCURACY = {"calibrated": (0.7, 1.1), "uncalibrated": (1.8, 3.0)}
SCENE_SIZE, SCENE_PX_PER_DEGREE = (800, 600), 24
PEOPLE = 38
_MAZE_SIZE = (892, 570)


@cache
def _arrays(path: Path) -> dict[str, np.ndarray]:
    return dict(np.load(path))


@cache
def _table(path: Path) -> np.ndarray:
    with gzip.open(path, "rt") if path.suffix == ".gz" else open(path) as lines:
        return np.genfromtxt(lines, delimiter=",", names=True, dtype=None, encoding="utf-8")


def _groups(rows: np.ndarray, column: str) -> list[np.ndarray]:
    return [rows[rows[column] == each] for each in np.unique(rows[column])]


def _points(rows: np.ndarray, prefix: str = "") -> np.ndarray:
    return np.column_stack([rows[f"{prefix}x"], rows[f"{prefix}y"]]).astype(float)


def error_of(data: Path, tracker: str, person: int) -> tuple[np.ndarray, np.ndarray]:
    """In degrees: the (3, 2) matrix that gives the error's affine part from (x, y, 1), and the rest."""
    stored = _arrays(data / "errors.npz")
    return stored[f"{tracker}_affine"][person].astype(float), stored[f"{tracker}_rest"][person].astype(float)


def with_errors(runs: list[Run], data: Path, tracker: str, half: int) -> list[Run]:
    """A run for each person of `half`, with that person's tracker error added to one of `runs`."""
    found = []
    for person, run in zip(range(half, PEOPLE, 2), itertools.cycle(runs), strict=False):
        affine, rest = error_of(data, tracker, person)
        place = (run.raw - np.divide(run.size, 2)) / run.px_per_degree
        error = place @ affine[:2] + affine[2] + rest[np.rint(run.time * RATE).astype(int) % len(rest)]
        found.append(replace(run, raw=run.raw + error * run.px_per_degree, accuracy=ACCURACY[tracker]))
    return found


def with_good_tracker(runs: list[Run], accuracy: tuple[float, float]) -> list[Run]:
    """With simulated noise of 0.3° on each axis."""
    random = np.random.default_rng(0)
    return [
        replace(
            run, raw=run.true + random.normal(0, 0.3 * run.px_per_degree, run.true.shape), accuracy=accuracy
        )
        for run in runs
    ]


def with_head_shift(runs: list[Run], at: float) -> list[Run]:
    """With a simulated shift of 3° in a random direction from `at` seconds on."""
    turns = np.random.default_rng(0).uniform(0, 2 * np.pi, len(runs))
    return [
        replace(
            run, raw=run.raw + np.outer(run.time >= at, [np.cos(turn), np.sin(turn)]) * 3 * run.px_per_degree
        )
        for run, turn in zip(runs, turns, strict=True)
    ]


def _pictured(time, true, px_per_degree, size, scenes, draw) -> Run:
    under = [
        draw(scene)[1][int(y), int(x)] if 0 <= x < size[0] and 0 <= y < size[1] else 0
        for scene, (x, y) in zip(scenes, true.tolist(), strict=True)
    ]
    return Run(time, true, true, (1, 1), px_per_degree, size, np.array(under, int), scenes, draw)


@cache
def photograph(data: Path, scene: int) -> Picture:
    frame = cv2.cvtColor(cv2.imread(str(data / f"scenes/{scene}.jpg")), cv2.COLOR_BGR2RGB)
    return frame, cv2.imread(str(data / f"scenes/{scene}.ids.png"), cv2.IMREAD_UNCHANGED)


@cache
def scan_paths(data: Path, split: str) -> dict[int, list[np.ndarray]]:
    """For each photograph, each observer's fixations as rows of x, y and seconds."""
    paths = defaultdict(lambda: defaultdict(list))
    with open(data / "scenes/fixations.csv", newline="") as lines:
        for row in csv.DictReader(lines):
            if row["split"] == split:
                values = float(row["x"]), float(row["y"]), float(row["duration_ms"]) / 1000
                paths[int(row["scene"])][row["observer"]].append(values)
    return {scene: [np.array(path) for path in each.values()] for scene, each in paths.items()}


@cache
def photographs(data: Path, half: int) -> list[Run]:
    """Half 0 is the even observers on the `learn` pictures, and half 1 the odd ones on `test`."""
    paths, runs = scan_paths(data, ("learn", "test")[half]), []
    for number in range(PEOPLE // 2):
        scenes, true = [], []
        for scene in np.random.default_rng(number).choice(list(paths), 22, replace=False).tolist():
            observers = paths[scene][half::2]
            for x, y, seconds in observers[number % len(observers)]:
                rows = max(round(seconds * RATE), 1)
                scenes, true = scenes + [scene] * rows, true + [(x, y)] * rows
        time, draw = np.arange(len(true)) / RATE, partial(photograph, data)
        runs.append(_pictured(time, np.array(true), SCENE_PX_PER_DEGREE, SCENE_SIZE, scenes, draw))
    return runs


def _maze_picture(data: Path, scene: tuple[str, int]) -> Picture:
    maze, resize = _arrays(data / "maze.npz"), partial(cv2.resize, interpolation=cv2.INTER_NEAREST)
    return resize(maze["frames"][scene[1]], _MAZE_SIZE), resize(maze["ids"][scene[1]], _MAZE_SIZE)


@cache
def maze(data: Path, half: int) -> list[Run]:
    """One player: the first third of the game is half 0, and the other two are half 1."""
    true, draw = _arrays(data / "maze.npz")["true"], partial(_maze_picture, data)
    thirds = np.array_split(np.arange(len(true)), 3)
    return [
        _pictured(
            (rows - rows[0]) * 0.05,
            true[rows],
            20,
            _MAZE_SIZE,
            [("maze", row) for row in rows.tolist()],
            draw,
        )
        for rows in (thirds[1:] if half else thirds[:1])
    ]


def _box_picture(scene: tuple) -> Picture:
    draw, size, boxes = scene
    return draw(size, np.frombuffer(boxes, np.float32).reshape(-1, 4))


def _boxed(time, true, raw, accuracy, px_per_degree, size, boxes, draw=draw_boxes, **more) -> Run:
    scenes, under = [(draw, size, row.tobytes()) for row in boxes.astype(np.float32)], topmost(true, boxes)
    return Run(time, true, raw, accuracy, px_per_degree, size, under, scenes, _box_picture, boxes, **more)


@cache
def game(data: Path, name: str, half: int) -> list[Run]:
    """ "billiards" or "fortress". The fortress has one player, and its halves are two stretches of play."""
    stored = _arrays(data / f"{name}.npz")
    size, density = tuple(stored["size"].tolist()), float(stored["px_per_degree"])
    distinct = {
        true.tobytes(): (true.astype(float), boxes)
        for true, boxes in zip(stored["true"], stored["boxes"], strict=True)
    }
    return [
        _boxed(np.arange(len(true)) / RATE, true, true, (1, 1), density, size, boxes)
        for true, boxes in list(distinct.values())[half::2]
    ]


def _latest(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Times at `RATE`, the latest row at each, and a factor that is NaN where that is over 0.2 s old."""
    time = np.arange(rows["t"][0], rows["t"][-1], 1 / RATE)
    latest = rows[rows["t"].searchsorted(time + 1e-9) - 1]
    return time, latest, np.where(time - latest["t"] <= 0.2, 1, np.nan)[:, None]


def targets(data: Path, half: int) -> list[Run]:
    table, runs = _table(data / "targets.csv.gz"), []
    places = np.unique(_points(table, "true_"), axis=0)
    buttons = np.column_stack([places, np.tile((260, 170), (len(places), 1))])
    for rows in _groups(table, "run")[half::2]:
        time, latest, fresh = _latest(rows)
        boxes = np.broadcast_to(buttons, (len(time), *buttons.shape))
        runs.append(
            _boxed(
                time,
                _points(latest, "true_") * fresh,
                _points(latest) * fresh,
                (3, 3),
                32,
                (1600, 900),
                boxes,
            )
        )
    return runs


@cache
def typing(data: Path, half: int) -> list[Run]:
    """With the typists' own tracker. Pauses between words are cut to two thirds of a second."""
    runs, every = [], _table(data / "typing_keys.csv")
    for person in _groups(_table(data / "typing.csv.gz"), "person")[half::2]:
        for rows in _groups(person, "layout"):
            keys, gaze, trials = every[every["layout"] == rows["layout"][0]], [], []
            ids = {key: id for id, key in enumerate(keys["key"].tolist(), 1)}
            for trial in _groups(rows, "trial"):
                _, latest, fresh = _latest(trial)
                word = [ids[letter] for letter, _ in itertools.groupby(trial["word"][0].lower())]
                trials.append((len(gaze), len(gaze) + len(latest), word))
                gaze += [*(_points(latest) * fresh), *[(np.nan, np.nan)] * (RATE * 2 // 3)]
            gaze, boxes = np.array(gaze), np.column_stack([_points(keys), np.full((len(keys), 2), 120)])
            time, boxes = np.arange(len(gaze)) / RATE, np.broadcast_to(boxes, (len(gaze), *boxes.shape))
            runs.append(
                _boxed(
                    time, gaze, gaze, (0.7, 0.7), 50, (1650, 1275), boxes, shapes_of, dwell=0.2, trials=trials
                )
            )
    return runs


def meteors(data: Path, half: int) -> list[Run]:
    stored, runs = _arrays(data / "meteors.npz"), []
    for person in np.unique(stored["person"])[half::2]:
        time, gaze, centres, target, trial = (
            stored[name][stored["person"] == person].astype(float)
            for name in ("t", "gaze", "centres", "target", "trial")
        )
        spans = [np.flatnonzero(trial == each) for each in np.unique(trial[trial >= 0])]
        trials = [
            (int(time.searchsorted(time[rows[0]] + 1.5)), rows[-1] + 1, [int(target[rows[0]]) + 1])
            for rows in spans
        ]
        boxes = np.concatenate([centres, np.full_like(centres, 70)], 2)
        runs.append(
            _boxed(time, gaze, gaze, (4, 4), 10, (1512, 1680), boxes, shapes_of, dwell=1.5, trials=trials)
        )
    return runs
