"""Simulated players who keep looking at one part of things, or beside them. Each seed has its own layout."""

import numpy as np

from benchmarks.accuracy.interfaces import CENTRE, Random, Script, among, choosing, tiles
from benchmarks.accuracy.runs import box_distances


def _with_habit(random: Random, boxes: list[tuple[float, ...]], habit, written: float = 0) -> Script:
    """Looks at `habit` from each box's centre. Half of the runs have a frame, with text that wide there."""
    places = [(x + habit[0], y + habit[1], 0.7, 0.7) for x, y, *_ in boxes]
    framed = bool(random.integers(2))
    texts = tuple((x, y, written) for x, y, *_ in places) if written else ()
    return Script(boxes, choosing(random, among(random, places), (0.7, 1.3)), texts, framed=framed)


def _scattered(random: Random, columns: int, rows: int, pitch, size) -> list[tuple[float, ...]]:
    slack = np.maximum(np.subtract(pitch, size) - 4, 0) / 2
    return [
        (*(box[:2] + random.uniform(-slack, slack)), *size) for box in tiles(CENTRE, columns, rows, pitch, 0)
    ]


def heads(random: Random) -> Script:
    size = random.uniform((1.6, 5), (2.6, 7))
    return _with_habit(random, _scattered(random, 5, 2, (8, 11), size), (0, 0.6 - size[1] / 2))


def captions(random: Random) -> Script:
    side = random.uniform(5.5, 8)
    return _with_habit(random, tiles(CENTRE, 4, 3, (side + 1,) * 2, 1), (0, random.uniform(0.28, 0.4) * side))


def corners(random: Random) -> Script:
    size = random.uniform((5, 4), (9, 7))
    return _with_habit(
        random, _scattered(random, 4, 3, size + 2, size), (size / 2 - 0.9) * random.choice([-1, 1], 2)
    )


def labels(random: Random) -> Script:
    """Beside check boxes."""
    side = random.uniform(1.5, 2.4)
    boxes = [(x, y, side, side) for x, y, *_ in tiles(CENTRE, 3, 5, (12, random.uniform(3.5, 4.5)), 0)]
    return _with_habit(random, boxes, (random.choice([-1, 1]) * (side / 2 + random.uniform(1.8, 3)), 0), 3)


def names(random: Random) -> Script:
    """Under or over icons."""
    side = random.uniform(2, 3.5)
    habit = 0, random.choice([-1, 1]) * (side / 2 + random.uniform(1.5, 2.2))
    return _with_habit(random, _scattered(random, 4, 2, (9, 11), (side, side)), habit, 3)


def avoiding(random: Random) -> Script:
    """At random, but 1.5° or more from every object."""
    boxes = np.column_stack(
        [CENTRE + random.uniform((-20, -11), (20, 11), (10, 2)), random.uniform(1.5, 4, (10, 2))]
    )
    places = CENTRE + random.uniform((-22, -12), (22, 12), (300, 2))
    places = [(*each, 0, 0) for each in places[box_distances(places, boxes[None]).min(1) > 1.8]]
    return Script(list(map(tuple, boxes)), choosing(random, among(random, places), (0.4, 1.1)), framed=False)


INSIDE, BESIDE = (heads, captions, corners), (labels, names, avoiding)


def menu(random: Random) -> Script:
    """Six rows of 10° by 2°, of which only the top two are used half of the time."""
    rows = tiles(CENTRE + random.normal(0, (2, 1)), 1, 6, (10.2, 2.2), 0.2)
    return Script(
        rows, choosing(random, among(random, rows[: random.choice([2, 6])])), framed=bool(random.integers(2))
    )
