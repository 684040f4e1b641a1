"""A simulated player of the ships game."""

import math

import numpy as np

import gazeplug as gp
from demo_game.engine import Input
from demo_game.players import Eye, Sight
from demo_game.ships.paper.fleet import Ship
from demo_game.ships.paper.game import Ships

_PATIENCE = 3.0  # median seconds before an enemy that will not die is left for another
_GLANCES = 0.35  # the chance of a look around between two enemies
_AIMING = 0.4  # seconds on an enemy before each press of the key


class Gunner:
    """Follows one enemy until it explodes, preferring large and near ones, and sometimes looks around.

    It sees no cursor, so it never corrects for the tracker. It leaves an ally as soon as it can react, and
    does not look at one that has a dwell ring.
    """

    def __init__(self, game: Ships, eye: Eye) -> None:
        self._game, self._eye = game, eye
        self._random = np.random.default_rng([eye.person.seed, game.stage.options.seed, 3])
        self._enemy: int | None = None
        self._until = self._aimed = 0.0

    def act(self, dt: float, input: Input) -> None:
        self._aimed = self._aimed + dt if self._enemy and self._eye.target == self._enemy else 0.0
        if self._aimed > _AIMING:
            self._aimed = 0.0
            input.pressed.add("space")

    def look(self, time: float) -> list[gp.Sample]:
        game, eye, (width, height) = self._game, self._eye, self._eye.size
        ships = {id: ship for id, ship in game.ships.items() if ship.on_screen}
        if self._enemy:
            if self._enemy not in ships or time > self._until:
                self._choose(time, ships, glance=self._random.random() < _GLANCES)
        elif time > self._until or (eye.target in ships and not ships[eye.target].enemy):
            self._choose(time, ships, glance=False)
        sights = [
            Sight(id, ship.x * width, ship.y * height, 0.3 * ship.length * height, *_appeal(ship))
            for id, ship in ships.items()
        ]
        if game.setup.background == "planets":
            sights += [
                Sight(id, x * width, y * height, radius * height, 1.0, "planet")
                for x, y, radius, id in game.scene.sky.planets
            ]
        return eye.look(time, sights, self._enemy)

    def _choose(self, time: float, ships: dict[int, Ship], glance: bool) -> None:
        eye, random = self._eye, self._random
        enemies = [ship for ship in ships.values() if ship.enemy]
        if glance or not enemies:
            self._enemy, self._until = (
                None,
                time + eye.person.reaction + eye.person.fixation * random.uniform(0.3, 1.5),
            )
            return
        weights = np.array([self._promise(ship) for ship in enemies])
        self._enemy = enemies[random.choice(len(enemies), p=weights / weights.sum())].id
        self._until = time + _PATIENCE * random.lognormal(0, 0.3)

    def _promise(self, ship: Ship) -> float:
        """Large, near the gaze, not about to leave, and not the one just given up."""
        eye = self._eye
        degrees = math.dist((ship.x * eye.size[0], ship.y * eye.size[1]), eye.point) / eye.px_per_degree
        seconds_left = ((ship.vx > 0) - ship.x) / ship.vx
        fresh = 0.05 if ship.id == self._enemy else 1.0
        return fresh * ship.length * min(seconds_left / 2, 1) ** 2 / (1 + (degrees / 8) ** 2)


def _appeal(ship: Ship) -> tuple[float, str]:
    return (1.0, "enemy") if ship.enemy else (0.0 if ship.dwell else 2.0, "ally")
