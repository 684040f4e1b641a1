"""Scripted, simulated players of menus and dialogs. Each seed has its own layout, colours and tracker.

Scripts work in degrees from the top left of a screen that is 50° wide.
"""

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

import cv2
import numpy as np
from scipy.signal import lfilter

import gazeplug as gp
from benchmarks.accuracy.runs import RATE, Picture, Run, draw_boxes, shapes_of, topmost

SIZE, DEGREE = (1280, 720), 25.6
CENTRE = np.divide(SIZE, 2 * DEGREE)
_WORDS = "the old gate will not open again once you have left this room so save what you found".split()  # noqa: SIM905
_SENTENCE = "the quick brown fox jumps over a lazy dog and then she sells sea shells on the shore "
_WEBCAM = gp.degrade(gp.PushSource()).model
UNBIASED = (
    (0.0, (1.0, 1.0)),
    (0.6, _WEBCAM.accuracy),
    (0.25, (0.5, 0.5)),
    (0.5, (0.7, 1.1)),
    (0.05, (0.3, 0.3)),
    (0.4, (1.8, 3.0)),
)
"""Trackers with no offset: their jitter, and the accuracy that they claim."""

Random = np.random.Generator
Fixations = Iterator[tuple[np.ndarray, float]]


class Script(NamedTuple):
    """Boxes are centre and size. `texts`, a centre and a width, and crosshair `marks` have no id."""

    boxes: list[tuple[float, ...]]
    fixations: Fixations
    texts: tuple[tuple[float, float, float], ...] = ()
    marks: tuple[tuple[float, float], ...] = ()
    panels: int = 0  # how many of the first boxes are dark, to be written on
    framed: bool = True  # whether the hook gets the picture


def tiles(centre, columns: int, rows: int, pitch, gap: float) -> list[tuple[float, ...]]:
    places = itertools.product(np.arange(rows) - (rows - 1) / 2, np.arange(columns) - (columns - 1) / 2)
    return [(*(centre + np.multiply((x, y), pitch)), pitch[0] - gap, pitch[1] - gap) for y, x in places]


def choosing(random: Random, boxes: Iterable[tuple[float, ...]], seconds=(0.9, 1.3)) -> Fixations:
    """A fixation near the middle of each box."""
    for box in boxes:
        size = np.array(box[2:])
        scatter = random.normal(0, 0.12 * size + 0.1).clip(-0.35 * size, 0.35 * size)
        yield box[:2] + scatter, random.uniform(*seconds)


def among(random: Random, boxes: list[tuple[float, ...]]) -> Iterator[tuple[float, ...]]:
    """Any of the boxes, but never one twice running."""
    at = 0
    while True:
        at = (at + random.integers(1, len(boxes))) % len(boxes)
        yield boxes[at]


def reading(random: Random, lines) -> Fixations:
    for x, y, width in lines:
        at = x - width / 2 + 0.5
        while at < x + width / 2:
            yield np.array([at, y + random.normal(0, 0.12)]), random.uniform(0.18, 0.32)
            at += random.uniform(1.2, 2.6)


def dialog(random: Random) -> Script:
    """Reads three lines about 4° above Yes and No a few times, then answers."""
    (x, y), width = CENTRE + random.normal(0, (3, 1.5)), random.uniform(12, 22)
    lines = tuple((x, y + (line - 2) * 1.2, width) for line in range(3))
    apart, size = random.uniform(3, 5.5), random.uniform((4, 1.8), (5.5, 2.6))
    buttons = [(x + side * apart, y + random.uniform(3.2, 4), *size) for side in (-1, 1)]
    panel = [(x, y - 1.2, width + 1, 4.2)] * int(random.integers(2))

    def fixations() -> Fixations:
        for button in among(random, buttons):
            yield from reading(random, lines * 3)
            yield from choosing(random, [button])

    return Script(panel + buttons, fixations(), lines, panels=len(panel))


def crosshair(random: Random) -> Script:
    """Rests on a crosshair 4.5° from the only object."""
    turn, side = random.uniform(0, 2 * np.pi), random.uniform(1, 3)
    box = (*(CENTRE + 4.5 * np.array([np.cos(turn), np.sin(turn)])), side, side)
    return Script([box], choosing(random, itertools.repeat((*CENTRE, 0.6, 0.6))), marks=(tuple(CENTRE),))


def near_miss(random: Random) -> Script:
    """Rests on a crosshair, which may be too thin to show, a degree or so from the only object."""
    side, way = random.uniform(1, 4), np.roll([random.choice([-1, 1]), 0], random.integers(2))
    box = (*(CENTRE + way * (side / 2 + random.uniform(1, 1.4))), side, side)
    return Script([box], itertools.repeat((CENTRE, 1.0)), framed=bool(random.integers(2)))


def menu(random: Random) -> Script:
    """Uses the top two of six rows."""
    rows = tiles(CENTRE + random.normal(0, (4, 1.5)), 1, 6, (10, 2.2), random.choice([0, 0.2, 0.4]))
    return Script(rows, choosing(random, among(random, rows[:2])))


def grid(random: Random) -> Script:
    """Uses a 3×3 corner of 16×9 cells."""
    cells = tiles(CENTRE, 16, 9, (3, 3), random.choice([0, 0.2, 0.4]))
    corner = np.reshape(cells, (9, 16, 4))[:: random.choice([-1, 1]), :: random.choice([-1, 1])][:3, :3]
    return Script(cells, choosing(random, among(random, list(map(tuple, corner.reshape(-1, 4))))))


def cards(random: Random) -> Script:
    """Uses the top row of 4×3 cards."""
    every = tiles(CENTRE, 4, 3, random.uniform((4, 4), (7, 7)), random.uniform(0.5, 1.2))
    return Script(every, choosing(random, among(random, every[:4])))


def large(random: Random) -> Script:
    """Looks 1° inside a large object that has tiny ones beside it."""
    (width, height), side = random.uniform((10, 8), (18, 14)), random.uniform(0.4, 0.9)
    edge, along = CENTRE[0] + width / 2, CENTRE[1] + np.linspace(-0.35, 0.35, 4) * height
    tiny = [(edge + random.uniform(0.2, 0.7) + side / 2, y, side, side) for y in along]
    places = [(edge - 1, y, 0.4, 1.5) for y in along]
    return Script([(*CENTRE, width, height), *tiny], choosing(random, among(random, places)))


def below(random: Random) -> Script:
    """Looks 3° below the screen, under a bar of buttons."""
    bar = tiles(np.array([CENTRE[0], 2 * CENTRE[1] - 1.3]), 6, 1, (random.uniform(3, 6), 2.6), 0.4)
    places = [(box[0], 2 * CENTRE[1] + 3, 2, 1) for box in bar[random.integers(4) :][:3]]
    return Script(bar, choosing(random, among(random, places)))


def keyboard(random: Random) -> Script:
    """Types on keys of 2.5°."""
    top, keys, gap = CENTRE + random.normal(0, 1.5, 2), {}, random.choice([0.1, 0.3])
    for row, letters in enumerate(["qwertyuiop", "asdfghjkl", "zxcvbnm "]):
        line = tiles(np.add(top, (0, 2.5 * row)), len(letters), 1, (2.5, 2.5), gap)
        keys |= zip(letters, line, strict=True)
    text = [key for key, _ in itertools.groupby(_SENTENCE)]
    typed = itertools.islice(itertools.cycle(text), random.integers(len(text)), None)
    return Script(list(keys.values()), choosing(random, map(keys.get, typed)))


def buttons(random: Random) -> Script:
    """Uses all of a dozen buttons."""
    every = tiles(CENTRE, 4, 3, random.uniform((4.5, 4), (8, 6)), random.uniform(1, 2))
    return Script(every, choosing(random, among(random, every)))


def caption(random: Random) -> Script:
    """Reads a caption 2° under a lone button."""
    (x, y), size = CENTRE + random.normal(0, 3, 2), random.uniform((3, 1.5), (6, 2.5))
    line = (x, y + size[1] / 2 + 2, random.uniform(6, 12))
    return Script([(x, y, *size)], reading(random, itertools.repeat(line)), (line,))


@lru_cache(4)
def _draw(seed: int, boxes: tuple, texts: tuple, marks: tuple, panels: int, framed: bool) -> Picture:
    if not framed:
        return shapes_of(SIZE, np.array(boxes) * DEGREE)
    random = np.random.default_rng(seed)
    colours = np.tile(random.integers(70, 230, 3), (len(boxes), 1))
    colours[:panels] = 48
    frame, ids = draw_boxes(SIZE, np.array(boxes) * DEGREE, colours)
    ink, font = (int(random.integers(170, 256)),) * 3, (cv2.FONT_HERSHEY_SIMPLEX, 0.7)
    for x, y, width in np.multiply(texts, DEGREE).tolist():
        text = " ".join(random.choice(_WORDS, 30))
        while cv2.getTextSize(text, *font, 2)[0][0] > width:
            text = text[:-1]
        cv2.putText(frame, text, (round(x - width / 2), round(y + 6)), *font, ink, 2, cv2.LINE_AA)
    for mark in np.multiply(marks, DEGREE).astype(int).tolist():
        cv2.drawMarker(frame, mark, ink, cv2.MARKER_CROSS, 24, 2)
    return frame, ids


def scene_of(script: Script, seed: int) -> tuple:
    return seed, tuple(script.boxes), *script[2:]


def picture(scene: tuple) -> Picture:
    return _draw(*scene)


def perfect(script_of: Callable[[Random], Script], seed: int, seconds: float) -> tuple[Run, Random]:
    random = np.random.default_rng([seed, *script_of.__name__.encode()])
    script, true = script_of(random), []
    while len(true) < seconds * RATE:
        place, duration = next(script.fixations)
        true += [place] * round(duration * RATE)
    true = np.array(true[: round(seconds * RATE)]) * DEGREE
    boxes = np.broadcast_to(np.array(script.boxes) * DEGREE, (len(true), len(script.boxes), 4))
    scenes = [scene_of(script, seed)] * len(true)
    time, under = np.arange(len(true)) / RATE, topmost(true, boxes)
    return Run(time, true, true, (1, 1), DEGREE, SIZE, under, scenes, picture, boxes), random


def unbiased(script_of: Callable[[Random], Script], seed: int, seconds: float = 30) -> Run:
    """With a tracker that has no offset."""
    (run, random), (jitter, accuracy) = (
        perfect(script_of, seed, seconds),
        UNBIASED[seed // 2 % len(UNBIASED)],
    )
    return replace(run, raw=run.true + random.normal(0, jitter * DEGREE, run.true.shape), accuracy=accuracy)


def _webcam(run: Run, random: Random, offset: np.ndarray, drift: float = 1.0) -> Run:
    """With the `webcam` preset's jitter and claim, the given offset, and a share of its drift."""
    kept = np.exp(-1 / (RATE * _WEBCAM.drift_time))
    slow = lfilter([np.sqrt(1 - kept**2)], [1, -kept], random.normal(size=(len(run.true) + 500, 2)), 0)[500:]
    error = offset + drift * slow * _WEBCAM.drift + random.normal(0, _WEBCAM.jitter, run.true.shape)
    return replace(run, raw=run.true + error * DEGREE, accuracy=_WEBCAM.accuracy)


def direction(random: Random) -> np.ndarray:
    turn = random.uniform(0, 2 * np.pi)
    return np.array([np.cos(turn), np.sin(turn)])


def typing(seed: int, seconds: float = 120) -> Run:
    """A webcam that is 1.9° off. It drifts for every other pair of seeds."""
    run, random = perfect(keyboard, seed, seconds)
    return _webcam(run, random, 1.9 * direction(random), seed // 2 % 2)


def turns(seed: int, seconds: float = 75) -> Run:
    """Two people take turns of 15 s, and their offsets differ by 3°."""
    run, random = perfect(buttons, seed, seconds)
    first = random.normal(0, 0.7, 2) + 1.5 * (apart := direction(random))
    return _webcam(run, random, first - np.outer(run.time // 15 % 2, 3 * apart), 0.4 * (seed // 2 % 2))


def captioned(seed: int, seconds: float = 20) -> Run:
    run, random = perfect(caption, seed, seconds)
    return _webcam(run, random, random.normal(0, _WEBCAM.bias))


NO_OFFSET = {
    each.__name__: partial(unbiased, each) for each in (dialog, crosshair, menu, grid, cards, large, below)
}
NO_OFFSET["near miss"] = lambda seed, seconds=10: replace(
    unbiased(near_miss, seed // 2 * 12 + 4 + seed % 2, seconds), accuracy=(1, 1)
)
TRACKER_OFF = {"typing": typing, "turns": turns, "caption": captioned}
