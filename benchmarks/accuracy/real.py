"""The public sets of real gaze, as runs. docs/validation.md describes and credits them."""

import csv
import gzip
from collections import defaultdict
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np

from benchmarks.accuracy.runs import RATE, Picture, Run, draw_boxes, topmost

ACCURACY = {"calibrated": (0.7, 1.1), "uncalibrated": (1.8, 3.0)}
SCENE_SIZE, SCENE_PX_PER_DEGREE = (800, 600), 24
_MAZE_SIZE = (892, 570)


@cache
def _arrays(path: Path) -> dict[str, np.ndarray]:
    return dict(np.load(path))


@cache
def _table(path: Path) -> list[np.ndarray]:
    with gzip.open(path) as lines:
        rows = np.genfromtxt(lines, delimiter=",", names=True)
    return [rows[rows["run"] == number] for number in np.unique(rows["run"])]


def _points(rows: np.ndarray, prefix: str) -> np.ndarray:
    return np.column_stack([rows[f"{prefix}x"], rows[f"{prefix}y"]])


def _pictured(person, time, true, raw, accuracy, px_per_degree, size, scenes, draw) -> Run:
    under = [
        draw(scene)[1][int(y), int(x)] if 0 <= x < size[0] and 0 <= y < size[1] else 0
        for scene, (x, y) in zip(scenes, true.tolist(), strict=True)
    ]
    return Run(person, time, true, raw, accuracy, px_per_degree, size, np.array(under, int), scenes, draw)


@cache
def photograph(data: Path, scene: int) -> Picture:
    frame = cv2.cvtColor(cv2.imread(str(data / f"scenes/{scene}.jpg")), cv2.COLOR_BGR2RGB)
    return frame, cv2.imread(str(data / f"scenes/{scene}.ids.png"), cv2.IMREAD_UNCHANGED)


def _on_photographs(data: Path, person, time, true, raw, tracker: str, scenes: list[int]) -> Run:
    draw = partial(photograph, data)
    run = _pictured(person, time, true, raw, ACCURACY[tracker], SCENE_PX_PER_DEGREE, SCENE_SIZE, scenes, draw)
    return replace(run, cuts=tuple((np.flatnonzero(np.diff(scenes)) + 1).tolist()))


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


def photographs(data: Path, tracker: str) -> list[Run]:
    """The 24 test runs. Nothing is fitted on them."""
    return [
        _on_photographs(
            data,
            person,
            rows["t"],
            _points(rows, "true_"),
            _points(rows, f"{tracker}_"),
            tracker,
            rows["scene"].astype(int).tolist(),
        )
        for person, rows in enumerate(_table(data / "scenes/runs.csv.gz"))
    ]


def learn_photographs(data: Path, tracker: str) -> list[Run]:
    """Scan paths on the `learn` photographs. Run k has the tracker error of person k of the billiards."""
    paths, runs = scan_paths(data, "learn"), []
    for donor in game(data, "billiards", tracker):
        scenes, true = [], []
        for scene in np.random.default_rng(donor.person).choice(list(paths), 22, replace=False).tolist():
            for x, y, seconds in paths[scene][donor.person % len(paths[scene])]:
                rows = max(round(seconds * RATE), 1)
                scenes, true = scenes + [scene] * rows, true + [(x, y)] * rows
        true, (affine, rest) = np.array(true), tracker_error(donor)
        place = np.column_stack([(true - np.divide(SCENE_SIZE, 2)) / SCENE_PX_PER_DEGREE, np.ones(len(true))])
        error = place @ affine + np.resize(rest[np.isfinite(rest[:, 0])], true.shape)
        time, raw = np.arange(len(true)) / RATE, true + error * SCENE_PX_PER_DEGREE
        runs.append(_on_photographs(data, donor.person, time, true, raw, tracker, scenes))
    return runs


def tracker_error(run: Run, shear: bool = True) -> tuple[np.ndarray, np.ndarray]:
    """In degrees: the (3, 2) matrix that gives the error's affine part from (x, y, 1), and the rest."""
    true, error = (run.true - np.divide(run.size, 2)) / run.px_per_degree, run.raw - run.true
    error, place = error / run.px_per_degree, np.column_stack([true, np.ones(len(true))])
    seen, affine = np.isfinite(error[:, 0]), np.zeros((3, 2))
    for axis in (0, 1):
        terms = [0, 1, 2] if shear else [axis, 2]
        affine[terms, axis] = np.linalg.lstsq(place[seen][:, terms], error[seen, axis])[0]
    return affine, error - place @ affine


def with_good_tracker(runs: list[Run], accuracy: tuple[float, float]) -> list[Run]:
    """The same true gaze, with simulated noise of 0.3° on each axis."""
    random = np.random.default_rng(0)
    return [
        replace(
            run, raw=run.true + random.normal(0, 0.3 * run.px_per_degree, run.true.shape), accuracy=accuracy
        )
        for run in runs
    ]


def with_head_shift(runs: list[Run], at: float) -> list[Run]:
    """The same runs, with a simulated shift of 3° in a random direction from `at` seconds on."""
    turns = np.random.default_rng(0).uniform(0, 2 * np.pi, len(runs))
    return [
        replace(
            run, raw=run.raw + np.outer(run.time >= at, [np.cos(turn), np.sin(turn)]) * 3 * run.px_per_degree
        )
        for run, turn in zip(runs, turns, strict=True)
    ]


def _maze_picture(data: Path, row: int) -> Picture:
    maze, resize = _arrays(data / "maze.npz"), partial(cv2.resize, interpolation=cv2.INTER_NEAREST)
    return resize(maze["frames"][row], _MAZE_SIZE), resize(maze["ids"][row], _MAZE_SIZE)


def maze(data: Path, tracker: str) -> list[Run]:
    true, raw, draw = *map(_arrays(data / "maze.npz").get, ("true", tracker)), partial(_maze_picture, data)
    return [
        _pictured(
            third, rows * 0.05, true[rows], raw[rows], ACCURACY[tracker], 20, _MAZE_SIZE, rows.tolist(), draw
        )
        for third, rows in enumerate(np.array_split(np.arange(len(true)), 3))
    ]


def _box_picture(size: tuple[int, int], boxes: bytes) -> Picture:
    return draw_boxes(size, np.frombuffer(boxes, np.float32).reshape(-1, 4))


def _boxed(person, time, true, raw, accuracy, px_per_degree, size, boxes) -> Run:
    scenes, draw = [row.tobytes() for row in boxes.astype(np.float32)], partial(_box_picture, size)
    under = topmost(true, boxes)
    return Run(person, time, true, raw, accuracy, px_per_degree, size, under, scenes, draw, boxes)


def game(data: Path, name: str, tracker: str) -> list[Run]:
    """ "billiards" or "fortress". The fortress's folds are its two stretches of play."""
    stored, runs = _arrays(data / f"{name}.npz"), []
    size, density = tuple(stored["size"].tolist()), float(stored["px_per_degree"])
    for number, (true, raw, boxes) in enumerate(
        zip(*map(stored.get, ("true", tracker, "boxes")), strict=True)
    ):
        person = number
        if name == "fortress":
            person = 2 * number + (not np.array_equal(true, stored["true"][0], equal_nan=True))
        time = np.arange(len(true)) / RATE
        runs.append(
            _boxed(
                person, time, true.astype(float), raw.astype(float), ACCURACY[tracker], density, size, boxes
            )
        )
    return runs


def targets(data: Path) -> list[Run]:
    people, runs = _table(data / "targets.csv.gz"), []
    places = np.unique(_points(np.concatenate(people), "true_"), axis=0)
    buttons = np.column_stack([places, np.tile((260, 170), (len(places), 1))])
    for person, rows in enumerate(people):
        time = np.arange(rows["t"][0], rows["t"][-1], 1 / RATE)
        latest = rows[rows["t"].searchsorted(time + 1e-9) - 1]
        fresh = np.where(time - latest["t"] <= 0.2, 1, np.nan)[:, None]
        true, raw = _points(latest, "true_") * fresh, _points(latest, "") * fresh
        boxes = np.broadcast_to(buttons, (len(time), *buttons.shape))
        runs.append(_boxed(person, time, true, raw, (3, 3), 32, (1600, 900), boxes))
    return runs
