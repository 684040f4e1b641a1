"""Walls, floors and ceilings. Each section has its own, so that the player knows where they are."""

import itertools
import random

from demo_game.fps.art.painting import Colour, Painting, ring, shaded

DARK: Colour = (0.1, 0.1, 0.12)
STEEL: Colour = (0.55, 0.58, 0.63)


def stone_wall() -> Painting:
    painting, rng = Painting((0.36, 0.31, 0.26)), random.Random(1)
    for row, column in itertools.product(range(8), range(3)):
        left, top = (column + row % 2 / 2) / 3, 0.05 + row * 0.085
        colour = shaded((0.76, 0.65, 0.5 + rng.uniform(-0.03, 0.03)), rng.uniform(0.85, 1.08))
        for x in (left, left - 1):  # the block that the edge cuts comes back at the other side
            if x > -0.33:
                painting.box(x + 0.005, top + 0.003, x + 0.328, top + 0.082, colour, 0.5)
    painting.box(0, 0, 1, 0.05, (0.42, 0.36, 0.3), 1)
    painting.box(0, 0.72, 1, 1, (0.17, 0.33, 0.35), 0.6)
    for left in (0.05, 0.55):
        painting.box(left, 0.775, left + 0.4, 0.925, (0.14, 0.28, 0.3), 0.1)
    painting.box(0, 0.715, 1, 0.74, (0.72, 0.56, 0.28), 1)
    painting.box(0, 0.96, 1, 1, (0.16, 0.14, 0.13), 1)
    return painting


def steel_wall() -> Painting:
    return _plated_wall((0.5, 0.58, 0.66), (0.2, 0.27, 0.38), (0.35, 0.85, 1.0))


def furnace_wall() -> Painting:
    return _plated_wall((0.62, 0.58, 0.58), (0.36, 0.22, 0.26), (1.0, 0.45, 0.12))


def _plated_wall(upper: Colour, lower: Colour, strip: Colour) -> Painting:
    painting = Painting(DARK)
    for left, tone in ((0.0, 1.0), (0.5, 0.93)):
        plate(painting, left, 0.0, left + 0.5, 0.14, shaded(lower, 1.2))
        plate(painting, left, 0.14, left + 0.5, 0.42, shaded(upper, tone))
        plate(painting, left, 0.42, left + 0.5, 0.68, shaded(upper, 1.9 - tone))
    plate(painting, 0, 0.715, 1, 0.96, lower)
    for slot in range(6):
        painting.box(0.3, 0.77 + slot * 0.025, 0.7, 0.782 + slot * 0.025, DARK)
    painting.box(0.04, 0.69, 0.96, 0.705, strip, 0.3, glow=0.8)
    return painting


def plate(painting: Painting, x0: float, y0: float, x1: float, y1: float, colour: Colour) -> None:
    """A sheet of metal with a rivet in each corner."""
    painting.box(x0 + 0.005, y0 + 0.004, x1 - 0.005, y1 - 0.004, colour, 0.5)
    for x, y in itertools.product((x0 + 0.035, x1 - 0.035), (y0 + 0.025, y1 - 0.025)):
        painting.disc(x, y, 0.008, shaded(colour, 0.8), 1)


def tiled_floor() -> Painting:
    painting, rng = Painting((0.2, 0.17, 0.15)), random.Random(2)
    for row, column in itertools.product(range(2), repeat=2):
        colour = shaded(
            (0.6, 0.53, 0.45) if (row + column) % 2 else (0.46, 0.38, 0.32), rng.uniform(0.95, 1.05)
        )
        painting.box(column / 2 + 0.006, row / 2 + 0.006, column / 2 + 0.494, row / 2 + 0.494, colour, 0.3)
    for row, column in itertools.product(range(3), repeat=2):
        painting.polygon(ring(column / 2, row / 2, 0.07, 4), (0.16, 0.3, 0.32), 0.4)
    return painting


def tread_floor() -> Painting:
    painting = Painting(DARK)
    plate(painting, 0, 0, 1, 1, (0.36, 0.39, 0.43))
    for row, column in itertools.product(range(10), repeat=2):
        x, y, lean = 0.095 + column * 0.09, 0.095 + row * 0.09, 0.022 * (-1) ** (row + column)
        points = [(x - 0.022, y - lean), (x, y - 0.012), (x + 0.022, y + lean), (x, y + 0.012)]
        painting.polygon(points, (0.42, 0.45, 0.49), 0.8)
    return painting


def furnace_floor() -> Painting:
    painting = Painting((0.9, 0.3, 0.08), glow=0.55)
    for x, y in itertools.product((0, 1), repeat=2):
        painting.polygon(ring(x, y, 0.275, 4), (0.22, 0.19, 0.2), 0.4)
    painting.polygon(ring(0.5, 0.5, 0.536, 8, turn=0.3927), (0.44, 0.41, 0.43), 0.4)
    painting.polygon(ring(0.5, 0.5, 0.4, 8, turn=0.3927), (0.38, 0.35, 0.38), 0.15)
    return painting


def ceiling() -> Painting:
    painting = Painting((0.36, 0.36, 0.38))
    painting.box(0, 0, 1, 1, (0.36, 0.36, 0.38), 0.8)
    for row, column in itertools.product(range(2), repeat=2):
        painting.box(column / 2 + 0.04, row / 2 + 0.04, column / 2 + 0.46, row / 2 + 0.46, (0.55, 0.55, 0.56))
    return painting
