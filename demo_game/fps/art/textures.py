"""The skins of things, and the list of all textures, which become the layers of one array."""

import itertools
import math
from collections.abc import Callable
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from demo_game.fps.art import surfaces
from demo_game.fps.art.painting import SIZE, Colour, Painting, noise, ring, shaded
from demo_game.fps.art.surfaces import DARK, STEEL, plate
from demo_game.fps.level import Level

WHITE: Colour = (1.0, 1.0, 1.0)
_SKIES: list[list[Colour]] = [
    [(0.2, 0.16, 0.42), (0.95, 0.42, 0.35), (1.0, 0.85, 0.45)],
    [(0.2, 0.5, 0.85), (0.75, 0.9, 0.95), (0.9, 0.95, 0.85)],
    [(0.02, 0.04, 0.16), (0.1, 0.42, 0.45), (0.5, 0.9, 0.6)],
]
_LANDS: list[Colour] = [(0.5, 0.2, 0.34), (0.3, 0.6, 0.36), (0.12, 0.25, 0.4)]
PICTURES = len(_SKIES)


def _crate() -> Painting:
    painting, wood = Painting((0.2, 0.12, 0.06)), (0.68, 0.47, 0.25)
    for plank in range(6):
        painting.box(
            0, plank / 6 + 0.006, 1, plank / 6 + 0.16, shaded(wood, 0.8 + 0.07 * (plank * 5 % 3)), 0.3
        )
    painting.polygon([(0, 0.9), (0.9, 0), (1, 0), (1, 0.1), (0.1, 1), (0, 1)], wood, 0.7)
    for x0, y0, x1, y1 in ((0, 0, 0.12, 1), (0.88, 0, 1, 1), (0, 0, 1, 0.12), (0, 0.88, 1, 1)):
        painting.box(x0, y0, x1, y1, shaded(wood, 1.08), 1)
    for x, y in itertools.product((0, 0.82), repeat=2):
        plate(painting, x, y, x + 0.18, y + 0.18, shaded(STEEL, 0.55))
    return painting


def _barrel() -> Painting:
    painting = Painting((0.2, 0.5, 0.3))
    painting.stripes(0.43, 0.57, 12)
    for y in (0.0, 0.3, 0.66, 0.96):
        painting.box(0, y, 1, y + 0.04, (0.14, 0.3, 0.2), 1)
    return painting


def _door(colour: Colour) -> Painting:
    painting = Painting(DARK)
    for left in (0.0, 0.5):
        plate(painting, left, 0, left + 0.5, 0.88, colour)
        painting.box(left + 0.09, 0.1, left + 0.41, 0.36, shaded(colour, 0.7))
        painting.box(left + 0.09, 0.6, left + 0.41, 0.8, shaded(colour, 0.7))
    painting.disc(0.5, 0.48, 0.15, shaded(STEEL, 0.5), 1)
    painting.stripes(0.88, 1.0)
    return painting


def _hull() -> Painting:
    painting = Painting(DARK)
    for column in range(6):
        plate(painting, column / 6, 0.12, (column + 1) / 6, 0.45, (0.88, 0.88, 0.9))
        plate(painting, column / 6, 0.55, (column + 1) / 6, 0.82, (0.8, 0.16, 0.12))
    painting.box(0, 0, 1, 0.11, (0.8, 0.16, 0.12), 0.5)
    painting.box(0, 0.485, 1, 0.515, (1.0, 0.6, 0.15), glow=1)
    painting.box(0, 0.88, 1, 1, (0.4, 0.8, 1.0), glow=1)
    return painting


def _cone() -> Painting:
    painting = Painting((0.3, 0.3, 0.32))
    for radius, tone, height in (
        (0.46, 1.3, 1),
        (0.42, 0.2, 0.8),
        (0.34, 0.42, 0.3),
        (0.24, 0.3, 0),
        (0.13, 1, 1),
    ):
        painting.disc(0.5, 0.5, radius, shaded(STEEL, tone), height)
    return painting


def _console() -> Painting:
    painting = Painting(DARK)
    plate(painting, 0, 0, 1, 1, shaded(STEEL, 0.6))
    painting.box(0.08, 0.06, 0.92, 0.76, (0.02, 0.1, 0.16), glow=1)
    for line in np.linspace(0.1, 0.9, 11):
        painting.box(line, 0.06, line + 0.004, 0.76, (0.05, 0.24, 0.32), glow=1)
    for button, colour in enumerate([(1.0, 0.3, 0.2), (1.0, 0.8, 0.2), (0.3, 1.0, 0.4), (0.3, 0.7, 1.0)] * 2):
        painting.box(0.11 + button * 0.1, 0.83, 0.18 + button * 0.1, 0.9, colour, 1, glow=0.7)
    return painting


def _wheel() -> Painting:
    painting = Painting((0.02, 0.1, 0.16), glow=1)
    painting.disc(0.5, 0.5, 0.49, (0.3, 1.0, 0.9), glow=1)
    painting.disc(0.5, 0.5, 0.43, (0.02, 0.1, 0.16), glow=1)
    rim = ring(0.5, 0.5, 0.39, 30)
    for spoke in range(0, 30, 6):
        painting.polygon([(0.5, 0.5), *rim[spoke : spoke + 4]], (1.0, 0.35 + spoke / 40, 0.2), glow=1)
    painting.disc(0.5, 0.5, 0.08, WHITE, glow=1)
    return painting


def _landscape(number: int) -> Painting:
    painting, across = Painting(WHITE), np.linspace(0, 1, SIZE // 4)
    painting.sky(_SKIES[number], glow=0.15)
    painting.disc(0.3 + 0.2 * number, 0.42 - 0.09 * number, 0.1, (1.0, 0.96, 0.8), glow=0.3)
    for ridge in range(4):
        skyline = 0.52 + 0.12 * ridge + 0.045 * noise(2, 2)[37 * (ridge + 4 * number), ::4]
        land = shaded(_LANDS[number], 1.25 - 0.3 * ridge)
        painting.polygon([(0, 1), *zip(across, skyline, strict=True), (1, 1)], land, glow=0.15)
    return painting


def _chart(level: Level) -> Painting:
    painting = Painting((0.1, 0.22, 0.42), glow=0.25)
    painting.text(level.name.upper()[:22], 0.5, 0.07, 1.1, WHITE)
    rows, columns = level.plan.shape
    colours: list[Colour] = [(0.9, 0.82, 0.6), (0.55, 0.8, 0.95), (0.95, 0.55, 0.45)]
    for z, x in np.argwhere(level.zone >= 0).tolist():
        left, top, colour = x / columns, 0.12 + 0.86 * z / rows, colours[level.zone_of((x, z))]
        painting.box(left, top, left + 1 / columns, top + 0.86 / rows, colour, glow=0.25)
    ((x, z),) = level.cells("W")
    painting.disc((x + 0.5) / columns, 0.12 + 0.86 * (z + 0.5) / rows, 0.022, (0.9, 0.1, 0.1), glow=0.8)
    return painting


def _flutes() -> Painting:
    painting = Painting((0.88, 0.85, 0.8))
    for column in range(SIZE // 4):
        depth = abs(math.sin(column * math.pi / 8))
        painting.box(
            column * 4 / SIZE, 0.1, (column + 1) * 4 / SIZE, 0.9, shaded((0.88, 0.85, 0.8), 1 - 0.3 * depth)
        )
    return painting


_PAINTERS: dict[str, Callable[[], Painting]] = {
    "plain": partial(Painting, (0.92, 0.92, 0.92)),
    "glow": partial(Painting, WHITE),  # world.vert does not light this layer
    "wall0": surfaces.stone_wall,
    "wall1": surfaces.steel_wall,
    "wall2": surfaces.furnace_wall,
    "floor0": surfaces.tiled_floor,
    "floor1": surfaces.tread_floor,
    "floor2": surfaces.furnace_floor,
    "ceiling": surfaces.ceiling,
    "crate": _crate,
    "barrel": _barrel,
    "door": partial(_door, (0.42, 0.52, 0.6)),
    "gate": partial(_door, (0.75, 0.4, 0.16)),
    "hull": _hull,
    "cone": _cone,
    "console": _console,
    "wheel": _wheel,
    "flutes": _flutes,
    **{f"picture{number}": partial(_landscape, number) for number in range(PICTURES)},
}
LAYERS = {name: layer for layer, name in enumerate([*_PAINTERS, "chart"])}


def paint_all(level: Level) -> NDArray[np.uint8]:
    """The layers as (layer, row, column, RGBA)."""
    return np.stack([*map(_painted, _PAINTERS), _chart(level).finish(0.02, 0.01)])


@cache
def _painted(name: str) -> NDArray[np.uint8]:
    clean = name in ("glow", "wheel") or name.startswith("picture")
    return _PAINTERS[name]().finish(*((0.0, 0.01) if clean else ()))
