"""A simulated player of the arcade mode."""

import math
import random

import gazeplug as gp
from demo_game.engine import Input
from demo_game.players import Eye, Sight
from demo_game.ships.arcade.craft import Craft
from demo_game.ships.arcade.game import Arcade

_PATIENCE = 2.5  # median seconds before a target that will not die is left for another
_URGENT = 2.0  # seconds before the shield at which a shot comes before any enemy
_GLANCES = 0.15  # the chance of a look around between two targets


class Pilot:
    """Follows one target until it explodes. It sees no crosshair, so it never corrects for the tracker."""

    def __init__(self, game: Arcade, eye: Eye) -> None:
        self._game, self._eye = game, eye
        self._rng = random.Random(f"{eye.person.seed} {game.stage.options.seed}")
        self._target: Craft | None = None
        self._until = 0.0

    def act(self, dt: float, input: Input) -> None:
        """The game needs no hands."""

    def look(self, time: float) -> list[gp.Sample]:
        game, (width, height), id_of = self._game, self._eye.size, self._game.stage.hook.objects.id_of
        seen = [craft for craft in game.battle.craft if 0 < craft.place.real < 1 and craft.place.imag > 0.08]
        targets = [craft for craft in seen if craft.kind.tag in ("enemy", "shot")]
        if (time > self._until and not game.markers) or (self._target and self._target not in targets):
            self._choose(time, targets)
        dots = {marker.target: marker.point for marker in game.markers}
        sights = []
        for craft in seen:
            x, y = dots.get(craft, (craft.place.real * width, craft.place.imag * height))
            sights.append(Sight(id_of(craft), x, y, 0.3 * craft.kind.length * height, 1.0, craft.kind.tag))
        sights += [
            Sight(id, x * width, y * height, radius * height, 0.5, "planet")
            for x, y, radius, id in game.scene.sky.planets
        ]
        return self._eye.look(time, sights, id_of(self._target) if self._target else None)

    def _choose(self, time: float, targets: list[Craft]) -> None:
        person, rng = self._eye.person, self._rng
        if not targets or (self._target and rng.random() < _GLANCES):
            self._target, self._until = None, time + person.reaction + person.fixation * rng.uniform(0, 1)
        else:
            self._target, self._until = (
                min(targets, key=self._cost),
                time + rng.lognormvariate(0, 0.3) * _PATIENCE,
            )

    def _cost(self, craft: Craft) -> tuple[bool, bool, float]:
        """Not the one just given up; then an urgent shot; then the nearest to the gaze."""
        (width, height), left = self._eye.size, craft.arrives - craft.age
        away = math.dist((craft.place.real * width, craft.place.imag * height), self._eye.point)
        return craft is self._target, not 0.5 < left < _URGENT, away
