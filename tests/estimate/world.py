"""Scenes of squares without GL, 800×600 at 24 pixels to the degree, and a player to step through them."""

import math

import numpy as np

import gazeplug as gp
from gazeplug.core.grid import IdGrid

DEGREE = 24
LAYOUT = gp.Screen(DEGREE).layout((800, 600))
METHODS = ["raw", "snap", "fused"]


def view(time, squares, objects=None, saliency=None, scale=1, **more):
    """`squares` has each id's centre and side, or is the id grid. They are salient, unless a map is given.

    `scale` gives the same picture more or fewer pixels.
    """
    cells, squares = (
        (np.zeros((150, 200), np.uint32), squares) if isinstance(squares, dict) else (squares, {})
    )
    for id, (x, y, side) in squares.items():
        left, right, top, bottom = (
            max(round((at + sign * length / 2) / 4), 0)
            for at, length in zip((x, y), np.broadcast_to(side, 2), strict=True)
            for sign in (-1, 1)
        )
        cells[top:bottom, left:right] = id
    if saliency is None:
        saliency = (cells > 0).reshape(50, 3, 50, 4).mean((1, 3), np.float32)
    return gp.SceneView(
        time,
        LAYOUT if scale == 1 else gp.Screen(DEGREE * scale).layout((round(800 * scale), round(600 * scale))),
        saliency,
        IdGrid(cells, 4 * scale),
        (gp.Objects() if objects is None else objects).table(),
        **more,
    )


class Player:
    def __init__(self, method="fused", accuracy=0.5, latency=0.0, rate=60, jitter=0.0, seed=0, **options):
        tracker = gp.Tracker("test", (accuracy, accuracy), latency) if accuracy else None
        self.pipeline = gp.Pipeline(tracker, method=method, **options)
        self.objects, self.events, self.frame, self.rate = gp.Objects(), [], 0, rate
        self.before = None
        self.jitter, self.random = jitter * DEGREE, np.random.default_rng(seed)

    @property
    def time(self):
        return self.frame / self.rate

    def play(self, seconds, gaze, squares, saliency=None):
        """`gaze` and `squares` are values or functions of time; no `gaze` is silence. Gives each Focus."""
        focuses = []
        for _ in range(max(round(seconds * self.rate), 1)):
            time = self.time
            point, scene = (each(time) if callable(each) else each for each in (gaze, squares))
            noisy = None if point is None else (point + self.random.normal(0, self.jitter, 2)).tolist()
            samples = [gp.Sample(time, *noisy)] if noisy else []
            seen = view(time, scene, self.objects, saliency, before=self.before)
            self.before = time, seen.grid
            focuses.append(self.pipeline.step(time, LAYOUT, samples, [seen], seen.objects))
            self.events += [event[:2] for event in focuses[-1].events]
            self.frame += 1
        return focuses


def dwells(player):
    return [id for kind, id in player.events if kind == "dwell"]


def scatter(random, count=6):
    """Objects of three kinds, since looks at one kind are only one observation of an offset."""
    return {
        id: (*random.uniform((80, 80), (720, 520)), [16, (84, 16), (16, 84)][id % 3])
        for id in range(1, count + 1)
    }


def browse(player, seconds, error, *, at_objects=True, hint=None, saliency=None):
    """Looks of 0.3 s in scenes that change every five looks. Gives the median error in degrees."""
    errors, random = [], player.random
    for look in range(round(seconds / 0.3)):
        if look % 5 == 0:
            squares = scatter(random)
        id = int(random.integers(1, 7))
        true = np.array(squares[id][:2]) if at_objects else random.normal((400, 300), (150, 110))
        focus = player.play(0.3, error(true), squares, saliency)[-1]
        errors.append(math.dist(focus.point, true) / DEGREE)
        if hint:
            player.pipeline.hint(hint(id))
    return np.median(errors)


def shifted(x, y):
    return lambda true: true + np.multiply((x, y), DEGREE)


def miss(player, true, error):
    """How far the calibration alone leaves a reading from the truth, in degrees."""
    reading = (error(np.array(true)) - (400, 300)) / DEGREE
    corrected = player.pipeline._fused.calibration.error(tuple(reading)).corrected(reading)
    return math.dist(corrected, np.subtract(true, (400, 300)) / DEGREE)
