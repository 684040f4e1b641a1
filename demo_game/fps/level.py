"""The level file: two settings, then a plan with one character for each cell. See docs/demos.md."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

import gazeplug as gp
from demo_game.files import ASSETS

CELL = 2.0
HEIGHT = 3.4
"""Metres. x runs east along a row, z south down a column, and y up."""

MAX_SIDE, MAX_THINGS, MAX_ROBOTS, MAX_BYTES = 96, 1000, 100, 200_000
STANDING = {
    "W": "weapon",
    "I": "column",
    "b": "barrel",
    "x": "box",
    "S": "decorLion",
    "*": "light",
}
HANGING = {"P": "picture", "M": "map", "A": "alarm", "L": "loudspeaker", "T": "soundingPanel"}
FURNITURE = ["I", "b", "x", "S"]
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
_FACINGS = ("north", "east", "south", "west")
_OPEN = [".", "@", "r", "D", "G", *STANDING]
_KNOWN = {" ", "#", *_OPEN, *HANGING}
_BUNDLED = ASSETS / "levels"

Cell = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Level:
    """A checked level. Arrays are indexed `[z, x]`, and a cell is `(x, z)`.

    Attributes:
        yaw: the player's first heading, in radians clockwise from north.
        zone: the section (0 to 2) of each open cell, and -1 for a wall. A gate has the one that it leads to.
    """

    name: str
    yaw: float
    plan: NDArray[np.str_]
    zone: NDArray[np.int8]

    def cells(self, marks: str) -> list[Cell]:
        """The cells that hold any of `marks`, in reading order."""
        return _cells(np.isin(self.plan, list(marks)))

    def zone_of(self, cell: Cell) -> int:
        return self.zone.item(cell[1], cell[0])


def centre(cell: Cell) -> tuple[float, float]:
    return (cell[0] + 0.5) * CELL, (cell[1] + 0.5) * CELL


def cell_at(x: float, z: float) -> Cell:
    return int(x / CELL), int(z / CELL)


def load_level(name: str) -> Level:
    """A bundled level by its name, or a level file by its path."""
    bundled = {entry.name.removesuffix(".level"): entry for entry in _BUNDLED.iterdir()}
    try:
        with (bundled.get(name.lower()) or Path(name)).open("rb") as file:
            text = file.read(MAX_BYTES + 1).decode("utf-8-sig", errors="replace")
    except OSError as error:
        raise gp.FileError(
            f"The level {name} cannot be read: {error.strerror}. Give a file, or one of {sorted(bundled)}."
        ) from error
    try:
        return parse_level(text)
    except gp.FileError as error:
        raise gp.FileError(f"{name}: {error}") from None


def parse_level(text: str) -> Level:
    """Read a level, and check that it can be won."""
    if len(text) > MAX_BYTES or "\0" in text:
        raise gp.FileError(f"This is not a level. Save it as UTF-8 text of at most {MAX_BYTES} bytes.")
    settings, rows = {"name": "Unnamed", "facing": "north"}, {}
    for number, whole in enumerate(text.splitlines(), 1):
        line = whole.partition("//")[0].rstrip()
        key, colon, value = (part.strip() for part in line.partition(":"))
        if colon and key.lower() not in settings:
            raise gp.FileError(f"line {number}: {key!r} is not a setting. Use 'name' or 'facing'.")
        if colon:
            settings[key.lower()] = value
        elif strange := next((mark for mark in line if mark not in _KNOWN), None):
            raise gp.FileError(
                f"line {number}, column {line.index(strange) + 1}: {strange!r} is not in the legend. "
                f"Use spaces and {''.join(sorted(_KNOWN)).strip()}, or begin a comment with //."
            )
        elif line:
            rows[number] = line
    if settings["facing"].lower() not in _FACINGS:
        raise gp.FileError(f"facing is {settings['facing']!r}; it must be one of {_FACINGS}.")
    width = max(map(len, rows.values()), default=0)
    if not 0 < max(width, len(rows)) <= MAX_SIDE:
        raise gp.FileError(f"The plan is {width} by {len(rows)}; each side must be 1 to {MAX_SIDE} cells.")
    # A rim of nothing lets every later look at a neighbour go unchecked.
    plan = np.pad([list(row.ljust(width)) for row in rows.values()], 1, constant_values=" ")
    yaw = _FACINGS.index(settings["facing"].lower()) * math.pi / 2
    _check_counts(plan)
    level = Level(settings["name"], yaw, plan, _zones(plan))
    for (x, z), fault in _faults(level):
        raise gp.FileError(f"line {list(rows)[z - 1]}, column {x}: {fault}")
    for zone, place in ((1, "between the first and the second gate"), (2, "behind the second gate")):
        if not (level.zone[plan == "r"] == zone).any():
            raise gp.FileError(f"There is no robot {place}. Add an r there, and a G if one is missing.")
    return level


def _cells(mask: NDArray[np.bool_]) -> list[Cell]:
    return [(x, z) for z, x in np.argwhere(mask).tolist()]


def _check_counts(plan: NDArray[np.str_]) -> None:
    for mark, meaning in (("@", "start"), ("W", "weapon")):
        if (count := int((plan == mark).sum())) != 1:
            raise gp.FileError(f"The plan has {count} of {mark} (the {meaning}); it must have one.")
    if (count := int((~np.isin(plan, [" ", "#", "."])).sum())) > MAX_THINGS:
        raise gp.FileError(f"The plan has {count} objects; it may have {MAX_THINGS}.")
    if (count := int((plan == "r").sum())) > MAX_ROBOTS:
        raise gp.FileError(f"The plan has {count} robots; it may have {MAX_ROBOTS}.")


def _zones(plan: NDArray[np.str_]) -> NDArray[np.int8]:
    """How many gates lie between the start and each cell; -1 where the player cannot come."""
    gates, cross = plan == "G", cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    walkable = np.isin(plan, _OPEN) & ~gates
    rooms = cv2.connectedComponents(walkable.astype(np.uint8), connectivity=4)[1]
    zone, doorstep = np.full(plan.shape, -1, np.int8), plan == "@"
    for number in range(3):
        touched = cv2.dilate(doorstep.astype(np.uint8), cross).astype(bool) & walkable
        zone[(doorstep | np.isin(rooms, rooms[touched])) & (zone < 0)] = number
        doorstep = cv2.dilate((zone == number).astype(np.uint8), cross).astype(bool) & gates & (zone < 0)
    return zone


def _faults(level: Level) -> Iterator[tuple[Cell, str]]:
    plan, is_open = level.plan, np.isin(level.plan, _OPEN)
    for x, z in _cells(is_open):
        if any(plan[z + dz, x + dx] == " " for dx, dz in SIDES):
            yield (x, z), "the floor runs out here. Close the room with #."
    for x, z in level.cells("DG"):
        if [is_open[z + dz, x + dx] for dx, dz in SIDES] not in ([1, 0, 1, 0], [0, 1, 0, 1]):
            yield (x, z), "a door needs a wall on two opposite sides and floor on the other two."
    for x, z in level.cells("".join(HANGING)):
        if not any(is_open[z + dz, x + dx] for dx, dz in SIDES):
            yield (x, z), f"this {plan[z, x]} faces no floor. Move it to a wall of a room."
    for cell in _cells(is_open & (level.zone < 0)):
        yield cell, "the player cannot come here. Join it to a room, with at most two gates on the way."
    past_furniture = _zones(np.where(np.isin(plan, FURNITURE), "#", plan))
    for cell in _cells(np.isin(plan, ["W", "r"]) & (past_furniture != level.zone)):
        yield cell, "furniture bars the way here. Leave a path of free cells."
    for cell in _cells((plan == "W") & (level.zone > 0)):
        yield cell, "the weapon is behind a gate that only it opens. Move it nearer the start."
    for cell in _cells((plan == "r") & (level.zone == 0)):
        yield cell, "this robot is before the first gate, where the player is unarmed. Move it behind a G."
