"""The game's rules, free of graphics: find the weapon, fight to the boss room, clear it."""

import itertools
import math
import random
from dataclasses import dataclass
from typing import Literal, NamedTuple

from demo_game.fps.floorplan import Floorplan
from demo_game.fps.level import Level, cell_at, centre
from demo_game.fps.robots import Robot
from demo_game.fps.things import BODIES, ID_LIMIT, Door, Shot, Thing, Vector, along, bearing, furnish, heading

PHASES = ("search", "battle", "boss")
EYE_HEIGHT, PLAYER_RADIUS, WALK = 1.65, 0.4, 3.6
RELOAD, EXPLOSION_SECONDS = 0.24, 0.9
_SHOT_SPEED, _SHOT_DAMAGE = 9.0, 6.0
_HEAL_AFTER, _HEAL_RATE = 4.0, 6.0
_DOOR_RANGE, _DOOR_SECONDS = 3.4, 0.6
_LONGEST_STEP = 0.05  # so that nothing jumps through a door
_STEEPEST = 1.3
_FIRST_GAP = 9.0  # metres
_GRACE = 8.0  # seconds for which the robots that see a player start hold their fire


class Controls(NamedTuple):
    """One step's input. `turn` and `tilt` are radians; `aim` is a direction, by default straight ahead."""

    forward: float = 0.0
    right: float = 0.0
    turn: float = 0.0
    tilt: float = 0.0
    fire: bool = False
    aim: Vector | None = None


class Beam(NamedTuple):
    """The player's last shot: when, where it ended, and the robot that it hit."""

    time: float
    end: Vector
    robot: int | None


@dataclass
class Player:
    x: float
    z: float
    yaw: float
    pitch: float = 0.0
    vx: float = 0.0
    vz: float = 0.0
    health: float = 100.0
    hurt_at: float = -math.inf

    @property
    def eye(self) -> Vector:
        return self.x, EYE_HEIGHT, self.z


class World:
    """One game. In a `peaceful` one all gates open, and the weapon stays where it is.

    Without the `search`, the player starts armed, where the way from the weapon first meets a robot.
    """

    def __init__(self, level: Level, seed: int = 0, *, peaceful: bool = False, search: bool = True) -> None:
        self.level, self.peaceful = level, peaceful
        self.things = {thing.id: thing for thing in furnish(level)}
        self.plan = Floorplan(level, self.things.values())
        self.weapon = next(thing for thing in self.things.values() if thing.kind == "weapon")
        self.player = Player(*centre(level.cells("@")[0]), level.yaw)
        self.robots: list[Robot] = []
        self.transient: list[Thing] = []
        self.time, self.phase = 0.0, 0
        self.unlocked = 2 if peaceful else 0
        """Gates up to this phase's are unlocked. The boss phase begins only when its gate opens."""
        self.outcome: Literal["won", "lost"] | None = None
        self.beam = Beam(-math.inf, (0.0, 0.0, 0.0), None)
        self._rng = random.Random(seed)
        self._ids = itertools.cycle(range(max(self.things) + 1, ID_LIMIT))
        if not (search or peaceful):
            self._skip_search()

    @property
    def armed(self) -> bool:
        return self.phase > 0

    def step(self, dt: float, controls: Controls) -> None:
        """Move on by `dt` seconds. Once the game is over, only explosions and shots go on."""
        player = self.player
        if self.outcome is None:
            player.yaw += controls.turn
            player.pitch = min(max(player.pitch + controls.tilt, -_STEEPEST), _STEEPEST)
        steps = math.ceil(dt / _LONGEST_STEP)
        for _ in range(steps):
            self.time += dt / steps
            self._fly(dt / steps)
            if self.outcome is None:
                self._walk(dt / steps, controls)
                self._open_doors(dt / steps)
                self._fight(dt / steps, controls)
                self._advance()

    def _walk(self, dt: float, controls: Controls) -> None:
        player, ease = self.player, min(10 * dt, 1)
        pace = WALK / max(math.hypot(controls.forward, controls.right), 1)
        east, _, south = heading(player.yaw)
        player.vx += ((east * controls.forward - south * controls.right) * pace - player.vx) * ease
        player.vz += ((south * controls.forward + east * controls.right) * pace - player.vz) * ease
        player.x, player.z = self.plan.slide(
            player.x, player.z, player.vx * dt, player.vz * dt, PLAYER_RADIUS
        )
        if self.armed:
            self.weapon.x, self.weapon.z = player.x, player.z
        if self.time - player.hurt_at > _HEAL_AFTER:
            player.health = min(player.health + _HEAL_RATE * dt, 100.0)

    def _open_doors(self, dt: float) -> None:
        comers: list[Player | Robot] = [self.player, *(robot for robot in self.robots if robot.awake)]
        for door in self.plan.doors.values():
            near = any(abs(door.x - one.x) + abs(door.z - one.z) < _DOOR_RANGE for one in comers)
            change = dt / _DOOR_SECONDS * (1 if near and not self.is_locked(door) else -1)
            before, door.opened = door.opened, min(max(door.opened + change, 0.0), 1.0)
            door.speed = abs(door.opened - before) / dt
            if door.opened and door.unlocks_in == 2 and self.phase == 1:
                self._begin(2)

    def is_locked(self, door: Door) -> bool:
        return door.unlocks_in > self.unlocked

    def _fight(self, dt: float, controls: Controls) -> None:
        player, rng = self.player, self._rng
        if controls.fire and self.armed and self.time - self.beam.time >= RELOAD:
            self._fire(controls.aim or heading(player.yaw, player.pitch))
        for robot in self.robots:
            robot.age += dt
            if robot.step(dt, player.eye, self.plan, self.unlocked, self.robots, rng):
                yaw, pitch = bearing(robot.position, (player.x, EYE_HEIGHT - 0.35, player.z))
                direction = heading(yaw + rng.gauss(0, 0.04), pitch)
                start = along(robot.position, direction, BODIES["enemy"].half_width * 0.8)
                self._release(Shot(self._new_id(), "shot", *start, speed=_SHOT_SPEED, direction=direction))

    def _fire(self, direction: Vector) -> None:
        eye = self.player.eye
        distance, victim = self.plan.reach(eye, direction), None
        for robot in self.robots:
            if (gap := robot.hit_by(eye, direction)) < distance:
                distance, victim = gap, robot
        self.beam = Beam(self.time, along(eye, direction, distance), victim.id if victim else None)
        if victim:
            victim.health, victim.flash, victim.awake = victim.health - 1, 0.12, True
            if victim.health <= 0:
                self.robots.remove(victim)
                del self.things[victim.id]
                self._release(Thing(self._new_id(), "explosion", *victim.position))

    def _fly(self, dt: float) -> None:
        player = self.player
        for thing in self.transient[:]:
            thing.age += dt
            over = thing.age > EXPLOSION_SECONDS
            if isinstance(thing, Shot):
                over = self.plan.reach(thing.position, thing.direction, 1.0) <= thing.speed * dt
                thing.x, thing.y, thing.z = along(thing.position, thing.direction, thing.speed * dt)
                if math.hypot(thing.x - player.x, thing.z - player.z) < PLAYER_RADIUS and not self.outcome:
                    player.health, player.hurt_at, over = (
                        max(player.health - _SHOT_DAMAGE, 0),
                        self.time,
                        True,
                    )
            if over:
                self.transient.remove(thing)
                del self.things[thing.id]

    def _advance(self) -> None:
        if self.player.health <= 0:
            self.outcome = "lost"
        elif self.phase == 0:
            if not self.peaceful and math.dist(self.player.eye, self.weapon.position) < 1.3:
                self._begin(1)
        elif not self.robots:
            self.unlocked = 2
            self.outcome = "won" if self.phase == 2 else None

    def _begin(self, phase: int) -> None:
        self.phase = self.unlocked = phase
        for cell in self.level.cells("r"):
            if self.level.zone_of(cell) == phase:
                x, z = centre(cell)
                robot = Robot(self._new_id(), "enemy", x, BODIES["enemy"].middle, z, self._rng.uniform(0, 6))
                robot.reload = self._rng.uniform(1.0, 4.0)
                self.robots.append(robot)
                self.things[robot.id] = robot

    def _skip_search(self) -> None:
        player, weapon, plan = self.player, self.weapon, self.plan
        self._begin(1)
        start = cell_at(weapon.x, weapon.z)
        ways = {robot: plan.way(start, cell_at(robot.x, robot.z), self.unlocked) for robot in self.robots}
        first = min(ways, key=lambda robot: len(ways[robot]))
        for cell in ways[first]:
            player.x, player.z = weapon.x, weapon.z = centre(cell)
            is_near = math.dist(player.eye, first.position) < _FIRST_GAP
            if is_near and cell not in plan.doors and plan.sees(player.eye, first.position):
                break
        player.yaw = bearing(player.eye, first.position)[0]
        for robot in self.robots:
            robot.reload += _GRACE if plan.sees(player.eye, robot.position) else 0

    def goal(self) -> Thing:
        """What the player should go to now: the weapon, the nearest robot, or the last gate."""
        if self.robots:
            return min(self.robots, key=lambda robot: math.dist(robot.position, self.player.eye))
        gates = (door for door in self.plan.doors.values() if door.unlocks_in == 2)
        return next(gates) if self.armed else self.weapon

    def _new_id(self) -> int:
        return next(id for id in self._ids if id not in self.things)

    def _release(self, thing: Thing) -> None:
        self.transient.append(thing)
        self.things[thing.id] = thing
