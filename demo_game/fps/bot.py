"""A simulated player's hands: they tour the rooms, fetch the weapon and fight, by keys and mouse."""

import math
import random

import gazeplug as gp
from demo_game.engine import Input
from demo_game.fps.game import MOUSE, Fps
from demo_game.fps.level import Cell, cell_at, centre
from demo_game.fps.robots import RADIUS, Robot
from demo_game.fps.sights import sights
from demo_game.fps.things import bearing, turn_to
from demo_game.players import Eye

_TOUR = (35.0, 55.0)  # seconds of looking round before the weapon is fetched
_TURN_GAIN, _AIM_GAIN, _FASTEST_TURN, _HAND_LAG = 2.6, 5.0, math.radians(170), 0.09
_GLANCE = 0.3  # how far a walking player turns towards what they look at
_WEDGED_SECONDS = 2.0
_KEY_SLACK = 0.38  # sin 22.5°: four keys give eight directions


class Bot:
    """It reads the game's state and its own eye, and never the hook."""

    def __init__(self, game: Fps, eye: Eye) -> None:
        self._game, self._eye = game, eye
        self._rng = random.Random(f"{eye.person.seed} {game.stage.options.seed}")
        self._tour = self._rng.uniform(*_TOUR)
        self._stops: list[Cell] = []
        self._seen: set[int] = set()
        self._foe: Robot | None = None
        self._rest = self._stare = self._dodge = 0.0
        self._staring, self._side = False, 1
        self._spin = self._last_free = (0.0, 0.0)
        self._wedged = self._escape = 0.0

    def look(self, time: float) -> list[gp.Sample]:
        seen = sights(self._game)
        self._seen = {sight.id for sight in seen}
        return self._eye.look(time, seen, self._foe.id if self._foe and self._staring else None)

    def act(self, dt: float, input: Input) -> None:
        self._choose_foe(dt)
        if self._foe:
            self._fight(dt, input, self._foe)
        else:
            self._explore(dt, input)

    def _choose_foe(self, dt: float) -> None:
        """The robot looked at, else the nearest in sight. The eye stays on it in spells."""
        world = self._game.world
        eye = world.player.eye
        if self._foe not in world.robots or not world.plan.sees(eye, self._foe.position):
            near = [robot for robot in world.robots if robot.awake and world.plan.sees(eye, robot.position)]
            self._foe = min(
                near,
                key=lambda robot: (
                    robot.id != self._eye.target,
                    robot.id not in self._seen,
                    math.dist(eye, robot.position),
                ),
                default=None,
            )
            self._staring, self._stare = False, self._rng.uniform(0.2, 0.8)
        self._stare -= dt
        if self._stare < 0:
            self._staring = not self._staring
            self._stare = self._rng.uniform(1.0, 2.2) if self._staring else self._rng.uniform(0.3, 0.9)

    def _fight(self, dt: float, input: Input, foe: Robot) -> None:
        player = self._game.world.player
        yaw, pitch = bearing(player.eye, foe.position)
        distance = math.dist(player.eye, foe.position)
        self._turn(dt, input, yaw, pitch, _AIM_GAIN)
        miss = math.hypot(turn_to(player.yaw, yaw), pitch - player.pitch) * distance
        # With aim at gaze the hand need only be near; else the crosshair must be, and the eye on the robot.
        if self._eye.target == foe.id and (miss < 1.6 * RADIUS or "aim" in self._game.features):
            input.held.add("mouse_left")
        self._dodge -= dt
        if self._dodge < 0:
            self._side, self._dodge = self._rng.choice((-1, 0, 1)), self._rng.uniform(0.4, 0.9)
        if self._side:
            self._walk(input, yaw + self._side * math.pi / 2)
        elif distance > 11:
            self._walk(input, yaw)

    def _explore(self, dt: float, input: Input) -> None:
        world = self._game.world
        player, noticed = world.player, world.things.get(self._eye.target or 0)
        goal = self._destination()
        x, z = world.plan.waypoint(player.x, player.z, goal, world.unlocked)
        way = bearing(player.eye, (x, 0, z))[0]
        self._rest -= dt
        yaw, pitch, pull = (player.yaw, player.pitch, 0.8) if self._rest > 0 else (way, 0.0, _GLANCE)
        if noticed and not (noticed is world.weapon and world.armed):
            to_yaw, to_pitch = bearing(player.eye, noticed.position)
            yaw, pitch = yaw + pull * turn_to(yaw, to_yaw), pitch + pull * (to_pitch - pitch)
        self._turn(dt, input, yaw, pitch, _TURN_GAIN)
        if self._rest <= 0 and abs(turn_to(player.yaw, way)) < 1.2:
            self._walk(input, way + self._detour(dt))

    def _detour(self, dt: float) -> float:
        """An angle off the way, for a second after being wedged between furniture and a wall."""
        player = self._game.world.player
        self._wedged += dt
        if self._wedged >= 0 and math.dist(self._last_free, (player.x, player.z)) > 0.3:
            self._wedged, self._last_free = 0.0, (player.x, player.z)
        elif self._wedged > _WEDGED_SECONDS:
            self._wedged, self._escape = -1.0, self._rng.uniform(0.5, 1.5) * math.pi
        return self._escape if self._wedged < 0 else 0.0

    def _destination(self) -> Cell:
        """A tour goes from lamp to lamp, to one of the nearest not yet visited, and rests at some."""
        world, rng = self._game.world, self._rng
        here = world.player.x, world.player.z
        if not world.peaceful and (world.armed or world.time > self._tour):
            return cell_at(world.goal().x, world.goal().z)
        if self._stops and math.dist(here, centre(self._stops[0])) > 1.2:
            return self._stops[0]
        if self._stops and rng.random() < 0.6:
            self._rest = rng.uniform(1.0, 3.0)
        by_distance = list(world.plan.routes(cell_at(*here), world.unlocked))
        spared = cell_at(world.weapon.x, world.weapon.z)
        lamps = [
            cell
            for cell in by_distance
            if world.level.plan[cell[::-1]] == "*" and math.dist(cell, spared) > 2
        ]
        stops = [cell for cell in lamps if cell not in self._stops[: len(lamps) - 3]] or by_distance
        self._stops.insert(0, rng.choice(stops[:3]))
        return self._stops[0]

    def _turn(self, dt: float, input: Input, yaw: float, pitch: float, gain: float) -> None:
        player, ease = self._game.world.player, 1 - math.exp(-dt / _HAND_LAG)
        across = min(max(gain * turn_to(player.yaw, yaw), -_FASTEST_TURN), _FASTEST_TURN)
        up = gain * (pitch - player.pitch)
        self._spin = (
            self._spin[0] + (across - self._spin[0]) * ease,
            self._spin[1] + (up - self._spin[1]) * ease,
        )
        input.motion = self._spin[0] * dt / MOUSE, -self._spin[1] * dt / MOUSE

    def _walk(self, input: Input, way: float) -> None:
        angle = way - self._game.world.player.yaw
        for amount, keys in ((math.cos(angle), "sw"), (math.sin(angle), "ad")):
            if abs(amount) > _KEY_SLACK:
                input.held.add(keys[amount > 0])
