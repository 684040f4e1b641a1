"""Three lessons before the first wave, in which nothing shoots back. Free of graphics and of gaze."""

import random
from typing import NamedTuple

from demo_game.ships.arcade.battle import SHIELD, Battle
from demo_game.ships.arcade.craft import Craft, patrol, straight

_PRAISE_SECONDS = 1.5
_CROSSING = 7.0  # seconds that the ally takes
_HUDDLE, _GAP = 0.5 + 0.4j, 0.075j


class Lesson(NamedTuple):
    """It ends after `seconds` at the latest, so that a tracker which is far off strands nobody."""

    title: str
    seconds: float


DESTROY = Lesson("Destroy a ship", 25.0)
FOLLOW = Lesson("Follow a dot", 20.0)
SPARE = Lesson("Spare an ally", 2.2 * _CROSSING)
LESSONS = DESTROY, FOLLOW, SPARE


class Training:
    """Puts craft into a battle that has no waves. Step it after the battle.

    Attributes:
        passed: whether the lesson is done, and its praise is shown.
        slipped: whether the player has shot an ally in it.
    """

    def __init__(self, battle: Battle, seed: int) -> None:
        self.finished = self.passed = self.slipped = False
        self._battle = battle
        self._rng = random.Random(seed)
        self._begin(DESTROY)

    @property
    def is_late(self) -> bool:
        """Whether half of the lesson's time is gone."""
        return self._ends - self._battle.time < self.lesson.seconds / 2

    def step(self) -> None:
        battle = self._battle
        if battle.allies > self._allies_lost:
            self.slipped = True
            self._set_scene()
        if not self.passed and not battle.tagged("ally" if self.lesson is SPARE else "enemy"):
            self.passed = True
            self._ends = battle.time + _PRAISE_SECONDS
            battle.craft.clear()
        if battle.time < self._ends:
            return
        if self.lesson is LESSONS[-1]:
            self.finished = True
        else:
            self._begin(LESSONS[LESSONS.index(self.lesson) + 1])

    def _begin(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.passed = self.slipped = False
        self._ends = self._battle.time + lesson.seconds
        self._set_scene()

    def _set_scene(self) -> None:
        battle = self._battle
        self._allies_lost = battle.allies
        if self.lesson is DESTROY:
            battle.craft[:] = self._raiders(0.22 + 0.3j, 0.5 + 0.22j, 0.72 + 0.42j)
        elif self.lesson is FOLLOW:
            allies = [_parked("shuttle", _HUDDLE + side * _GAP) for side in (-1, 1)]
            battle.craft[:] = *allies, _parked("dart", _HUDDLE)
        else:
            path = straight(-0.08 + 0.55j, 1.08 + 0.55j, _CROSSING)
            ally = Craft("shuttle", path, 45, arrives=_CROSSING)
            battle.craft[:] = ally, *self._raiders(0.3 + 0.24j, 0.62 + 0.26j)
            battle.shield = SHIELD - 1  # for the ally to repair

    def _raiders(self, *posts: complex) -> list[Craft]:
        return [Craft("raider", patrol(post, 0.3, self._rng), 55) for post in posts]


def _parked(name: str, place: complex) -> Craft:
    return Craft(name, lambda age: place, 50)
