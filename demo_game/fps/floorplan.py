"""Questions about the level seen from above: what is in the way, and which way leads where."""

import math
from collections import defaultdict, deque
from collections.abc import Iterable

from demo_game.fps.level import CELL, HEIGHT, SIDES, Cell, Level, cell_at, centre
from demo_game.fps.things import BODIES, Door, Thing, Vector

DOOR_HALF_DEPTH = 0.12
_PASSABLE = 0.75  # how far a door must be open
_AROUND = ((0, 0), *SIDES, (-1, -1), (1, -1), (-1, 1), (1, 1))  # corners last, or seams in a wall would snag


class Floorplan:
    """Walls, doors and solid furniture. Plain floats, because each question is about one point."""

    def __init__(self, level: Level, things: Iterable[Thing]) -> None:
        self._wall = (level.zone < 0).tolist()
        self.doors: dict[Cell, Door] = {}
        self._furniture: dict[Cell, Thing] = {}
        self._near: dict[Cell, list[Thing]] = defaultdict(list)
        self._routes: dict[tuple[Cell, int], dict[Cell, Cell]] = {}
        for thing in things:
            x, z = cell = cell_at(thing.x, thing.z)
            if isinstance(thing, Door):
                self.doors[cell] = thing
            elif BODIES[thing.kind].solid:
                self._furniture[cell] = thing
                for dx, dz in _AROUND:
                    self._near[x + dx, z + dz].append(thing)

    def slide(self, x: float, z: float, dx: float, dz: float, radius: float) -> tuple[float, float]:
        """Where a circle gets to when it tries to move by less than its radius."""
        column, row = cell_at(x, z)
        near = [
            (one.x, one.z, radius + BODIES[one.kind].half_width) for one in self._near.get((column, row), ())
        ]
        east, south = x + dx, z + dz
        for circle in near:
            east, south = _pushed(east, south, *circle)
        for across, down in _AROUND:
            if box := self._box((column + across, row + down)):
                nearest = min(max(east, box[0]), box[2]), min(max(south, box[1]), box[3])
                east, south = _pushed(east, south, *nearest, radius)
        if any(math.dist((east, south), circle[:2]) < circle[2] - 0.02 for circle in near):
            return x, z  # the gap between furniture and a wall is too narrow
        return east, south

    def reach(self, start: Vector, direction: Vector, limit: float = 60.0) -> float:
        """How far a ray goes before it meets a wall, a shut door, furniture, the floor or the ceiling."""
        (x, y, z), (dx, dy, dz) = start, direction
        if dy:
            limit = min(limit, ((HEIGHT if dy > 0 else 0) - y) / dy)
        column, row = cell_at(x, z)
        next_x = ((column + (dx > 0)) * CELL - x) / dx if dx else math.inf
        next_z = ((row + (dz > 0)) * CELL - z) / dz if dz else math.inf
        entered = 0.0
        while entered < limit:
            if self._wall[row][column]:
                return entered
            left = min(next_x, next_z)
            if entered <= (hit := self._hit_inside((column, row), start, direction)) <= left:
                return min(hit, limit)
            if next_x < next_z:
                column, next_x = column + (1 if dx > 0 else -1), next_x + CELL / abs(dx)
            else:
                row, next_z = row + (1 if dz > 0 else -1), next_z + CELL / abs(dz)
            entered = left
        return limit

    def sees(self, start: Vector, end: Vector, margin: float = 0.0) -> bool:
        """Whether the way is clear, but for the last `margin` metres."""
        distance = math.dist(start, end)
        if distance <= margin:
            return True
        x, y, z = ((b - a) / distance for a, b in zip(start, end, strict=True))
        return self.reach(start, (x, y, z), distance) >= distance - margin

    def routes(self, goal: Cell, phase: int) -> dict[Cell, Cell]:
        """For each cell that can reach `goal` through the doors of this phase, the next cell on the way."""
        if (goal, phase) not in self._routes:
            if len(self._routes) > 32:
                self._routes.clear()
            following, queue = {goal: goal}, deque([goal])
            while queue:
                x, z = here = queue.popleft()
                for dx, dz in SIDES:
                    cell, door = (x + dx, z + dz), self.doors.get((x + dx, z + dz))
                    if cell in following or self._wall[z + dz][x + dx] or (door and door.unlocks_in > phase):
                        continue
                    following[cell] = here
                    if cell not in self._furniture:  # one may stand beside it, but no way leads through
                        queue.append(cell)
            self._routes[goal, phase] = following
        return self._routes[goal, phase]

    def way(self, start: Cell, goal: Cell, phase: int) -> list[Cell]:
        """The cells from `start` to `goal`, or only `start` if there is no way."""
        following, cells = self.routes(goal, phase), [start]
        while following.get(cells[-1], cells[-1]) != cells[-1]:
            cells.append(following[cells[-1]])
        return cells

    def waypoint(self, x: float, z: float, goal: Cell, phase: int) -> tuple[float, float]:
        """Where to walk now: the furthest of the next cells on the way that is in plain sight."""
        following = self.routes(goal, phase)
        cell = best = following.get(cell_at(x, z), cell_at(x, z))
        for _ in range(3):
            cell = following.get(cell, cell)
            east, south = centre(cell)
            if not self.sees((x, 0.3, z), (east, 0.3, south)):
                break
            best = cell
        return centre(best)

    def _box(self, cell: Cell) -> tuple[float, float, float, float] | None:
        west, north = cell[0] * CELL, cell[1] * CELL
        if self._wall[cell[1]][cell[0]]:
            return west, north, west + CELL, north + CELL
        door = self.doors.get(cell)
        if door is None or door.opened > _PASSABLE:
            return None
        if door.yaw:
            return door.x - DOOR_HALF_DEPTH, north, door.x + DOOR_HALF_DEPTH, north + CELL
        return west, door.z - DOOR_HALF_DEPTH, west + CELL, door.z + DOOR_HALF_DEPTH

    def _hit_inside(self, cell: Cell, start: Vector, direction: Vector) -> float:
        (x, y, z), (dx, dy, dz) = start, direction
        if (door := self.doors.get(cell)) and door.opened < _PASSABLE:
            gap, speed = (door.x - x, dx) if door.yaw else (door.z - z, dz)
            return gap / speed if speed else math.inf
        if (thing := self._furniture.get(cell)) and (flat := dx * dx + dz * dz):
            body, nearest = BODIES[thing.kind], ((thing.x - x) * dx + (thing.z - z) * dz) / flat
            inside = (
                body.half_width**2 - (x + dx * nearest - thing.x) ** 2 - (z + dz * nearest - thing.z) ** 2
            )
            if inside > 0 and y + dy * nearest < body.middle + body.half_height:
                return nearest - math.sqrt(inside / flat)
        return math.inf


def _pushed(x: float, z: float, from_x: float, from_z: float, gap: float) -> tuple[float, float]:
    distance = math.hypot(x - from_x, z - from_z)
    if not 0 < distance < gap:
        return x, z
    return from_x + (x - from_x) * gap / distance, from_z + (z - from_z) * gap / distance
