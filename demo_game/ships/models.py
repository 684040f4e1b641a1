"""The ships, each one unit long with its nose towards +x. A colour above 1 glows."""

import numpy as np

from demo_game.engine.meshes import Mesh, box, lathe, loft, placed, sphere

Colour = tuple[float, float, float]
_NOSE_FIRST = (0, 0, -90)  # turns a lathe's axis to +x
_STEEL = (0.42, 0.42, 0.48)


def raider(red: Colour = (0.95, 0.13, 0.1), dark: Colour = (0.55, 0.08, 0.1)) -> Mesh:
    """The enemy: red and angular, with wings swept forward and orange engines."""
    flame = (2.0, 1.55, 1.12)
    section = ((0, 1.0), (1, 0.5), (1, -0.5), (0, -1.0), (-0.7, -0.5), (-0.7, 0.5))
    stations = ((-0.36, 0.04, 0.07), (-0.2, 0.085, 0.12), (0.1, 0.065, 0.085), (0.5, 0.004, 0.012))
    hull = loft([[(x, y * high, z * wide) for y, z in section[::-1]] for x, high, wide in stations], red)
    side = [
        _wing((-0.33, 0.1, 0.0, 0.06), (-0.3, -0.08, 0.0, 0.24), dark),
        _wing((-0.3, -0.08, 0.0, 0.24), (0.0, 0.13, -0.04, 0.37), red),
        _wing((0.12, 0.3, 0.0, 0.03), (0.1, 0.16, 0.0, 0.15), dark),
        _pod(
            [(0, -0.1), (0.018, -0.08), (0.018, 0.1), (0.007, 0.12), (0, 0.28)], (0.05, -0.04, 0.37), _STEEL
        ),
        _pod(
            [(0, 0), (0.05, 0), (0.05, 0), (0.056, 0.12), (0.035, 0.26), (0, 0.3)],
            (-0.38, 0.03, 0.12),
            _STEEL,
        ),
        _pod([(0, -0.13), (0.036, -0.04), (0.04, 0)], (-0.38, 0.03, 0.12), flame),
    ]
    fin = placed(_wing((-0.34, -0.08, 0, 0.05), (-0.42, -0.33, 0, 0.2), dark), turn=(-90, 0, 0))
    canopy = placed(sphere(1, 8, (2.0, 1.8, 1.25)), (0.1, 0.055, 0), (0.11, 0.032, 0.034))
    return np.concatenate([hull, fin, canopy, *_mirrored(side)])


def shuttle() -> Mesh:
    """The ally: round, white and blue, with wings swept back and cyan engines."""
    white, blue, flame = (0.8, 0.87, 0.95), (0.12, 0.42, 1.0), (1.3, 1.95, 2.0)
    profile = [(0, -0.4), (0.08, -0.38), (0.125, -0.2), (0.135, 0.1), (0.11, 0.3), (0.06, 0.45), (0, 0.5)]
    hull = _pod(profile, (0, 0, 0), white, 12)
    bands = [
        _pod([(r, x), (r + 0.004, x + 0.035), (r, x + 0.07)], (0, 0, 0), blue, 12)
        for r, x in ((0.134, -0.16), (0.137, -0.03))
    ]
    side = [
        _wing((-0.28, 0.2, 0.0, 0.1), (-0.32, -0.12, 0.0, 0.28), blue),
        _pod(
            [(0, 0), (0.045, 0), (0.045, 0), (0.055, 0.18), (0.035, 0.33), (0, 0.38)], (-0.37, 0, 0.29), white
        ),
        _pod([(0, -0.13), (0.034, -0.04), (0.038, 0)], (-0.37, 0, 0.29), flame),
    ]
    fin = placed(_wing((-0.38, -0.12, 0, 0.08), (-0.45, -0.34, 0, 0.25), blue), turn=(-90, 0, 0))
    canopy = placed(sphere(1, 10, (1.1, 1.6, 2.0)), (0.26, 0.075, 0), (0.13, 0.06, 0.07))
    return np.concatenate([hull, *bands, fin, canopy, *_mirrored(side)])


def dart() -> Mesh:
    """A small, quick enemy."""
    return placed(raider((1.0, 0.5, 0.08), (0.7, 0.2, 0.05)), scale=(1, 1, 0.8))


def gunship() -> Mesh:
    """An armoured enemy: three hulls on one wing."""
    hull = raider((0.75, 0.07, 0.16), (0.3, 0.28, 0.36))
    side = [
        placed(hull, (-0.08, -0.04, 0.34), (0.7, 0.8, 0.5)),
        _wing((-0.3, 0.2, -0.05, 0.0), (-0.25, 0.0, -0.05, 0.36), _STEEL),
    ]
    return np.concatenate([placed(hull, scale=(1, 1.4, 0.9)), *_mirrored(side)])


CORES = ((0.0, -0.4), (0.07, -0.15), (0.07, 0.15), (0.0, 0.4))
"""Where the flagship's weak points sit: forward and sideways, in its own units."""


def flagship() -> Mesh:
    """The boss, one unit wide. It is dull, so that its cores stand out."""
    armour, dark, red, lamp = (0.33, 0.33, 0.41), (0.18, 0.17, 0.24), (0.6, 0.07, 0.1), (1.9, 1.45, 1.15)
    side = [
        _wing((-0.16, 0.17, 0, 0), (-0.13, 0.11, 0, 0.27), armour),
        _wing((-0.13, 0.11, 0, 0.27), (-0.07, 0.06, 0, 0.48), dark),
        _wing((-0.17, -0.04, 0.018, 0.03), (-0.14, -0.08, 0.012, 0.42), red),
        _pod([(0, -0.13), (0.02, -0.1), (0.022, 0.08), (0.008, 0.12), (0, 0.22)], (0, 0, 0.49), red),
        _pod([(0, -0.1), (0.024, -0.08), (0.02, 0.1), (0.007, 0.11), (0.007, 0.2)], (0, 0.01, 0.275), _STEEL),
    ]
    for z in (0.075, 0.16, 0.35):
        side.append(_pod([(0, 0), (0.026, 0), (0.03, 0.06), (0, 0.13)], (-0.2 + 0.1 * z, 0.02, z), _STEEL))
        side.append(_pod([(0, -0.05), (0.018, -0.015), (0.02, 0)], (-0.2 + 0.1 * z, 0.02, z), lamp))
    side += [placed(box((0.012, 0.004, 0.005), lamp), (-0.03, 0.04, z)) for z in np.arange(0.07, 0.25, 0.022)]
    socket = lathe([(0.068, 0), (0.062, 0.035), (0.05, 0.035), (0.05, 0.02), (0, 0.02)], 12, dark)
    side += [placed(socket, (x, 0.01, z)) for x, z in CORES[2:]]
    spine = _pod([(0, -0.2), (0.04, -0.18), (0.062, -0.04), (0.04, 0.15), (0, 0.27)], (0, 0.01, 0), red)
    bridge = placed(sphere(1, 8, lamp), (0.03, 0.06, 0), (0.045, 0.016, 0.016))
    return np.concatenate([spine, bridge, *_mirrored(side)])


def orb(rim: Colour, middle: Colour) -> Mesh:
    """A glowing ball, brightest where it faces the camera."""
    mesh = sphere(0.5, 20)
    mesh[:, 8:] = 1 + np.add(rim, np.subtract(middle, rim) * mesh[:, 4:5].clip(0) ** 3)
    return mesh


MODELS = {
    "raider": raider,
    "shuttle": shuttle,
    "dart": dart,
    "gunship": gunship,
    "flagship": flagship,
    "core": lambda: orb((0.9, 0.3, 0.0), (1.0, 1.0, 0.55)),
    "shot": lambda: orb((0.9, 0.05, 0.7), (1.0, 0.95, 1.0)),
}


def _wing(root: tuple[float, ...], tip: tuple[float, ...], colour: tuple[float, ...]) -> Mesh:
    """A blade between two chords, each given as its back x, front x, y and z."""
    rings = [
        [(back, y, z), ((back + front) / 2, y - thick, z), (front, y, z), ((back + front) / 2, y + thick, z)]
        for back, front, y, z in (root, tip)
        for thick in [0.08 * (front - back)]
    ]
    return loft(rings, colour)


def _pod(profile: list, at: tuple[float, ...], colour: tuple[float, ...], segments: int = 6) -> Mesh:
    return placed(lathe(profile, segments, colour), at, turn=_NOSE_FIRST)


def _mirrored(parts: list[Mesh]) -> list[Mesh]:
    side = np.concatenate(parts)
    return [side, placed(side, scale=(1, 1, -1))]
