"""The shape of each kind of thing, about its middle and facing +z. Round ones come at any level of detail."""

from collections.abc import Callable
from functools import partial

import numpy as np

from demo_game.engine.meshes import Mesh, box, cylinder, lathe, placed, polygon, sphere
from demo_game.fps.art.painting import Colour
from demo_game.fps.art.textures import LAYERS, PICTURES, WHITE
from demo_game.fps.floorplan import DOOR_HALF_DEPTH
from demo_game.fps.level import HEIGHT

SEGMENTS = (24, 12, 6)
"""Sides of a circle at each level of detail."""

_IRON, _GOLD, _BRONZE = (0.2, 0.21, 0.25), (1.0, 0.74, 0.28), (0.62, 0.36, 0.14)
_FORWARD = (90, 0, 0)  # lays a lathed shape along +z


def skinned(texture: str, *parts: Mesh) -> Mesh:
    """The parts joined, with one more column: the texture's layer."""
    mesh = np.concatenate(parts)
    return np.column_stack([mesh, np.full(len(mesh), LAYERS[texture], np.float32)])


def _face(width: float, height: float, z: float, y: float = 0.0, colour: Colour = WHITE) -> Mesh:
    corners = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]) * (width / 2, height / 2, 0)
    return placed(polygon(corners, colour), (0, y, z))


def _disc(radius: float, sides: int, colour: Colour = WHITE) -> Mesh:
    mesh = placed(lathe([(radius, 0), (0, 0)], sides, colour), turn=_FORWARD)
    mesh[:, 6:8] = 0.5 + mesh[:, :2] / (2 * radius)
    return mesh


def _column(sides: int) -> list[Mesh]:
    foot = [(0.42, 0.16), (0.44, 0.22), (0.4, 0.29), (0.34, 0.33), (0.33, 0.4), (0.32, 1.7)]
    shaft = lathe([*foot, *((0.9 * radius, HEIGHT - y) for radius, y in foot[-2::-1])], sides)
    slabs = (
        placed(box((0.9, 0.16, 0.9), (0.8, 0.76, 0.7)), (0, y * (HEIGHT / 2 - 0.08), 0)) for y in (-1, 1)
    )
    return [skinned("flutes", placed(shaft, (0, -HEIGHT / 2, 0))), skinned("plain", *slabs)]


def _barrel(sides: int) -> list[Mesh]:
    side = [(0.37, -0.55), (0.41, -0.3), (0.42, 0), (0.41, 0.3), (0.37, 0.55)]
    lid = [(0.37, 0.55), (0.34, 0.55), (0.33, 0.51), (0.3, 0.51), (0, 0.51)]
    return [skinned("barrel", lathe(side, sides)), skinned("plain", lathe(lid, sides, (0.3, 0.36, 0.33)))]


def _lion(sides: int) -> list[Mesh]:
    def lump(
        at: tuple[float, ...], size: tuple[float, ...] | float, colour: Colour = _GOLD, lean: float = 0
    ) -> Mesh:
        segments = max(sides * (3 if np.max(size) > 0.2 else 2) // 4, 4)
        return placed(sphere(1, segments, colour), at, size, (lean, 0, 0))

    left = np.concatenate(
        [
            lump((0.2, -0.15, -0.22), (0.15, 0.24, 0.29)),  # haunch
            lump((0.27, -0.32, 0.03), (0.08, 0.06, 0.18)),
            lump((0.13, -0.02, 0.27), (0.075, 0.37, 0.085)),  # foreleg
            lump((0.13, -0.32, 0.35), (0.09, 0.06, 0.13)),
            lump((0.15, 0.93, 0.34), (0.06, 0.07, 0.03)),  # ear
            lump((0.075, 0.78, 0.485), (0.028, 0.018, 0.02), _IRON),
            lump((0.048, 0.645, 0.53), (0.07, 0.06, 0.08)),  # muzzle
        ]
    )
    middle = [
        lump((0, 0.08, -0.04), (0.25, 0.48, 0.28), lean=28),
        lump((0, 0.7, 0.2), (0.35, 0.37, 0.23), _BRONZE),  # mane
        lump((0, 0.42, 0.25), (0.25, 0.33, 0.19), _BRONZE),
        lump((0, 0.72, 0.36), (0.18, 0.2, 0.16)),
        lump((0, 0.715, 0.5), (0.05, 0.05, 0.1), lean=25),
        lump((0, 0.69, 0.595), (0.042, 0.026, 0.025), _IRON),
        lump((0, 0.575, 0.5), (0.07, 0.045, 0.08)),
        lump((0, -0.02, -0.52), (0.03, 0.3, 0.03), lean=-14),  # tail
        lump((0, 0.3, -0.6), (0.06, 0.1, 0.06), _BRONZE),
    ]
    stone = (0.34, 0.38, 0.38)
    steps = [((0.96, 0.16, 1.24), -1.17), ((0.78, 0.6, 1.06), -0.79), ((0.9, 0.12, 1.18), -0.43)]
    plinth = (placed(box(size, stone), (0, y, 0)) for size, y in steps)
    return [skinned("plain", *middle, left, placed(left, scale=(-1, 1, 1)), *plinth)]


def _lamp(sides: int) -> list[Mesh]:
    dome = lathe([(0, -0.1), (0.2, -0.07), (0.36, 0.02)], sides)
    rim = lathe([(0.34, 0.02), (0.4, -0.01), (0.45, 0.02), (0.45, 0.1)], sides, _IRON)
    return [skinned("glow", dome), skinned("plain", rim)]


def _framed(texture: str, width: float, height: float, colour: Colour, _: int) -> list[Mesh]:
    frame = box((width + 0.16, height + 0.16, 0.1), colour)
    return [skinned(texture, _face(width, height, 0.06)), skinned("plain", frame)]


def _alarm(sides: int) -> list[Mesh]:
    dome = placed(sphere(0.15, sides), (0, 0, 0.1), (1, 1, 1.3))
    return [skinned("glow", dome), skinned("plain", box((0.4, 0.44, 0.2), (0.8, 0.65, 0.15)))]


def _loudspeaker(sides: int) -> list[Mesh]:
    cones = [placed(_disc(radius, sides), (0, y, 0.16)) for radius, y in ((0.22, -0.12), (0.11, 0.23))]
    parts = [skinned("cone", *cones), skinned("plain", box((0.52, 0.76, 0.3), (0.3, 0.19, 0.12)))]
    return [placed(part, (0, 0, 0.16), turn=(12, 0, 0)) for part in parts]


def _console(_: int) -> list[Mesh]:
    return [skinned("console", _face(1.2, 1.4, 0.11)), skinned("plain", box((1.22, 1.42, 0.2), _IRON))]


def _leaf(texture: str, sides: int) -> list[Mesh]:
    """The right half of a door. The left is the same, turned round."""
    leaf = placed(box((1.0, 2.6, 2 * DOOR_HALF_DEPTH)), (0.5, 0, 0))
    leaf[:, 6:8] = 0.5 + leaf[:, :2] / (2.0, 2.6)
    return [skinned("glow", placed(box((0.1, 0.42, 0.3)), (0.075, 0.05, 0))), skinned(texture, leaf)]


def _gun(sides: int) -> list[Mesh]:
    def tube(radius: float, start: float, length: float, colour: Colour) -> Mesh:
        return placed(cylinder(radius, length, max(sides // 2, 5), colour), (0, 0.02, start), turn=_FORWARD)

    pale, orange = (0.78, 0.82, 0.88), (0.95, 0.45, 0.1)
    body = [
        placed(box((0.15, 0.16, 0.46), pale), (0, 0, -0.12)),
        placed(box((0.17, 0.07, 0.26), orange), (0, 0.01, -0.06)),
        placed(box((0.05, 0.04, 0.4), _IRON), (0, 0.1, -0.1)),
        placed(box((0.09, 0.13, 0.24), _IRON), (0, -0.02, -0.45)),
        placed(box((0.07, 0.22, 0.09), _IRON), (0, -0.16, -0.22), turn=(15, 0, 0)),
        tube(0.04, 0.1, 0.44, _IRON),
        tube(0.062, 0.44, 0.11, pale),
    ]
    coils = [tube(0.066, 0.15 + 0.07 * coil, 0.03, WHITE) for coil in range(4)]
    return [
        skinned("plain", *body),
        skinned("glow", *coils, placed(box((0.02, 0.01, 0.3)), (0, 0.122, -0.1))),
    ]


def _robot(sides: int) -> list[Mesh]:
    socket = lathe([(0.25, 0.36), (0.24, 0.46), (0.18, 0.48), (0.15, 0.44)], sides, _IRON)
    pod = placed(cylinder(0.07, 0.42, max(sides // 2, 4), _IRON), (0.47, -0.06, -0.1), turn=_FORWARD)
    aerial = placed(cylinder(0.012, 0.24, 4, _IRON), (0.1, 0.42, -0.1))
    return [
        skinned("glow", placed(sphere(0.16, sides * 2 // 3), (0, 0, 0.43), (1, 1, 0.5))),
        skinned("plain", placed(socket, turn=_FORWARD), pod, placed(pod, scale=(-1, 1, 1)), aerial),
        skinned("hull", sphere(0.45, sides * 4 // 3)),
    ]


_BUILDERS: dict[str, Callable[[int], list[Mesh]]] = {
    "column": _column,
    "barrel": _barrel,
    "box": lambda _: [skinned("crate", box())],
    "decorLion": _lion,
    "light": _lamp,
    "map": partial(_framed, "chart", 1.4, 1.1, (0.6, 0.63, 0.68)),
    "alarm": _alarm,
    "loudspeaker": _loudspeaker,
    "soundingPanel": _console,
    "wheel": lambda sides: [skinned("wheel", placed(_disc(0.44, sides), (0, 0, 0.125)))],
    "door": partial(_leaf, "door"),
    "gate": partial(_leaf, "gate"),
    "weapon": _gun,
    "enemy": _robot,
    "shot": lambda sides: [skinned("glow", placed(sphere(0.09, max(sides // 2, 4)), scale=(1, 1, 2)))],
    **{f"picture{n}": partial(_framed, f"picture{n}", 1.24, 0.88, _GOLD) for n in range(PICTURES)},
}


def build(name: str, detail: int) -> Mesh:
    """A shape as `skinned` gives it."""
    return np.concatenate(_BUILDERS[name](SEGMENTS[detail]))
