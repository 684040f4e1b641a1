"""The particles and sounds that go with what happens in the world."""

import math

import numpy as np

from demo_game.engine import Particles, Stage
from demo_game.fps.poses import CYAN, muzzle
from demo_game.fps.things import Shot, Thing, along, bearing, heading
from demo_game.fps.world import PHASES, World

_FANFARES = {"battle": "reward", "boss": "alarm", "won": "won", "lost": "lost"}


class Effects:
    """Follows one game, by comparing each frame's world with the one before."""

    def __init__(self, stage: Stage, particles: Particles, world: World) -> None:
        self._sound, self._particles, self._world = stage.sound, particles, world
        self._beam, self._phase, self._hurt_at = world.beam, PHASES[world.phase], world.player.hurt_at
        self._active: set[Thing] = set()
        particles.clear()

    def update(self, dt: float, phase: str) -> None:
        world, particles = self._world, self._particles
        particles.update(dt)
        if world.beam is not self._beam:
            self._show_beam()
        if phase != self._phase:
            self._sound.play(_FANFARES[phase])
        if world.player.hurt_at != self._hurt_at:
            self._sound.play("hurt")
        active: dict[Thing, str] = {door: "door" for door in world.plan.doors.values() if door.speed}
        active |= {robot: "notice" for robot in world.robots if robot.watched}
        active |= {each: "enemy_shot" if isinstance(each, Shot) else "explosion" for each in world.transient}
        for thing, sound in active.items():
            if thing not in self._active:
                self._play_at(thing, sound)
                if sound == "explosion":
                    particles.explode(thing.position, 1.2, id=thing.id)
            if isinstance(thing, Shot):
                particles.burst(thing.position, 1, reach=0.05, size=0.2, life=0.16, colour=(1.0, 0.3, 0.05))
        self._beam, self._phase, self._hurt_at = world.beam, phase, world.player.hurt_at
        self._active = set(active)

    def _play_at(self, thing: Thing, sound: str) -> None:
        player = self._world.player
        pan = math.sin(bearing(player.eye, thing.position)[0] - player.yaw)
        self._sound.play(sound, pan, min(6 / (math.dist(player.eye, thing.position) + 1), 1))

    def _show_beam(self) -> None:
        beam, start, burst = self._world.beam, muzzle(self._world), self._particles.burst
        self._sound.play("laser")
        if beam.robot:
            self._sound.play("hit")
        direction, length = heading(*bearing(start, beam.end)), math.dist(start, beam.end)
        # The particles crowd near the muzzle, where perspective spreads them most.
        distances = np.geomspace(0.3, length + 0.3, 70) - 0.3
        streak = np.add(start, np.outer(distances, direction))
        burst(streak, len(streak), reach=0, size=0.018, life=0.13, colour=CYAN)
        spark = (1.6, 1.1, 0.5) if beam.robot else CYAN
        burst(along(beam.end, direction, -0.1), 12, reach=0.6, size=0.06, life=0.35, colour=spark)
