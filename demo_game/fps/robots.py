"""The spherical robots: they wait, chase, circle and shoot. One that is watched holds its fire."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

from demo_game.fps.floorplan import Floorplan
from demo_game.fps.level import cell_at
from demo_game.fps.things import BODIES, Thing, Vector, bearing, turn_to

RADIUS = BODIES["enemy"].half_width
WARNING = 0.6
"""Seconds for which a robot's eye glows before it shoots."""

WATCHED = 0.5
"""Seconds for which a robot knows that it was looked at."""

_SPEED, _SIGHT, _STAND_OFF = 2.1, 20.0, 6.5
_RELOAD = (2.2, 4.2)


@dataclass(eq=False)
class Robot(Thing):
    """`reload` counts down to its next shot, `flash` since it was hit, `watched` since it was looked at."""

    health: int = 4
    awake: bool = False
    reload: float = 2.0
    flash: float = 0.0
    watched: float = 0.0
    circling: float = 1.0
    vx: float = 0.0
    vz: float = 0.0

    def step(
        self,
        dt: float,
        eye: Vector,
        plan: Floorplan,
        phase: int,
        others: Sequence["Robot"],
        rng: random.Random,
    ) -> bool:
        """Move on by `dt` seconds. True if it shoots now."""
        self.flash, self.watched = max(self.flash - dt, 0.0), max(self.watched - dt, 0.0)
        self.y = (
            BODIES["enemy"].middle + 0.3 * math.sin(self.id * 2.4) + 0.16 * math.sin(self.age * 1.7 + self.id)
        )
        distance = math.dist(self.position, eye)
        in_sight = distance < _SIGHT * (1 + self.awake) and plan.sees(self.position, eye)
        self.awake = self.awake or in_sight or self.watched > 0
        if not self.awake:
            self.yaw += 0.5 * dt
            return False
        if rng.random() < dt / 2.5:
            self.circling = -self.circling
        self._move(dt, self._wish(eye, distance, in_sight, plan, phase), plan, others)
        self.yaw += turn_to(self.yaw, bearing(self.position, eye)[0]) * min(6 * dt, 1)
        self.reload = self.reload - dt if in_sight and not self.watched else max(self.reload, WARNING + 0.2)
        if self.reload > 0:
            return False
        self.reload = rng.uniform(*_RELOAD)
        return True

    def _wish(
        self, eye: Vector, distance: float, in_sight: bool, plan: Floorplan, phase: int
    ) -> tuple[float, float]:
        x, z = (eye[0], eye[2]) if in_sight else plan.waypoint(self.x, self.z, cell_at(eye[0], eye[2]), phase)
        length = math.hypot(x - self.x, z - self.z) or 1.0
        east, south = (x - self.x) / length, (z - self.z) / length
        if not in_sight:
            return east, south
        if self.watched:  # it sidesteps
            return -self.circling * south, self.circling * east
        closer = max(min((distance - _STAND_OFF - self.id % 4) / 2, 0.8), -0.8)
        return closer * east - 0.6 * self.circling * south, closer * south + 0.6 * self.circling * east

    def _move(self, dt: float, wish: tuple[float, float], plan: Floorplan, others: Sequence["Robot"]) -> None:
        east, south = wish
        for other in others:
            if 0 < (gap := math.hypot(self.x - other.x, self.z - other.z)) < 3 * RADIUS:
                east, south = east + (self.x - other.x) / gap, south + (self.z - other.z) / gap
        ease, pace = min(3 * dt, 1), _SPEED * (1.6 if self.watched else 1) / max(math.hypot(east, south), 1)
        self.vx += (east * pace - self.vx) * ease
        self.vz += (south * pace - self.vz) * ease
        x, z = plan.slide(self.x, self.z, self.vx * dt, self.vz * dt, RADIUS)
        self.speed = math.hypot(x - self.x, z - self.z) / dt
        self.x, self.z = x, z

    def hit_by(self, start: Vector, direction: Vector) -> float:
        """How far along a ray the robot is; infinite if the ray misses."""
        nearest = sum((p - s) * d for p, s, d in zip(self.position, start, direction, strict=True))
        inside = (1.15 * RADIUS) ** 2 - math.dist(start, self.position) ** 2 + nearest**2
        return nearest - math.sqrt(inside) if inside > 0 < nearest else math.inf
