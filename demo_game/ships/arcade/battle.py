"""The arcade mode's rules, free of graphics and of gaze: `hit` is all that a player can do."""

import math
import random
from typing import NamedTuple

from demo_game.ships.arcade.craft import ENTRY, KINDS, Craft, patrol, shield_at, straight
from demo_game.ships.models import CORES

SHIELD, BOSS_EVERY, COMBO_SECONDS, BREAK = 5, 3, 2.5, 2.5
_SQUAD = 4
_DELAYS = 1.7, 1.15, 1.0  # the first waves' factors on the enemies' delays
_HARDER = 0.88  # each later wave multiplies that by this
_POSTS = [complex(0.14 + 0.18 * column, 0.22 + 0.2 * row) for column in range(5) for row in range(2)]


class News(NamedTuple):
    """Something to show and to sound."""

    what: str
    craft: Craft | None = None
    points: int = 0


class Battle:
    """Waves come until the shield is gone. A wave ends when all its enemies are destroyed.

    Without `waves`, the caller brings the craft, and the shield cannot be harmed.

    Attributes:
        wave_time: seconds since this wave was announced.
        news: what has happened since the caller last emptied it.
    """

    def __init__(self, seed: int, waves: bool = True) -> None:
        self.craft: list[Craft] = []
        self.news: list[News] = []
        self.aspect, self.wave_time = 16 / 9, 0.0
        self.time, self.shield, self.score, self.wave = 0.0, SHIELD, 0, 0
        self.combo = self.best_combo = self.enemies = self.shots = self.allies = 0
        self.combo_ends = self.hurt_at = -math.inf
        self._rng = random.Random(seed)
        self._posts: dict[Craft, complex] = {}
        if waves:
            self._begin_wave()

    @property
    def multiplier(self) -> int:
        return min(1 + self.combo // 3, 8)

    @property
    def boss_wave(self) -> bool:
        return self.wave % BOSS_EVERY == 0

    @property
    def cleared(self) -> float:
        """The part of this wave's enemies that are destroyed."""
        if not self.wave:
            return 0.0
        return 1 - (len(self._coming) + len(self.tagged("enemy"))) / self._strength

    def tagged(self, tag: str) -> list[Craft]:
        return [craft for craft in self.craft if craft.kind.tag == tag]

    def step(self, dt: float) -> None:
        self.time, self.wave_time = self.time + dt, self.wave_time + dt
        self.combo = self.combo if self.time < self.combo_ends else 0
        for craft in self.craft[:]:
            craft.age, craft.reload = craft.age + dt, craft.reload - dt
            if craft.reload <= 0:
                self._fire(craft)
            if craft.age >= craft.arrives and self.shield > 0:
                self._arrive(craft)
        if not self.wave:
            return
        self._reinforce()
        if not any(craft.name == "core" for craft in self.craft):
            for hull in self.tagged("armour"):
                self._destroy(hull)
        if self.cleared == 1 and self.shield > 0:
            for craft in self.tagged("shot"):
                self._destroy(craft)
            self._begin_wave()

    def hit(self, craft: Craft) -> None:
        craft.hits, craft.hit_at = craft.hits + 1, self.time
        self.news.append(News("hit", craft))
        if craft.hits >= craft.kind.health:
            self._destroy(craft)

    def _destroy(self, craft: Craft) -> None:
        self.craft.remove(craft)
        if craft.kind.tag == "ally":
            self.allies += 1
            self._hurt(News("ally lost", craft))
            return
        points = craft.kind.points * self.multiplier
        self.score, self.combo, self.combo_ends = (
            self.score + points,
            self.combo + 1,
            self.time + COMBO_SECONDS,
        )
        self.best_combo = max(self.best_combo, self.combo)
        self.enemies += craft.kind.tag == "enemy"
        self.shots += craft.kind.tag == "shot"
        self.news.append(News("destroyed", craft, points))

    def _arrive(self, craft: Craft) -> None:
        self.craft.remove(craft)
        if craft.kind.tag == "shot":
            self._hurt(News("breach", craft))
        elif self.shield < SHIELD:
            self.shield += 1
            self.news.append(News("repair", craft))

    def _hurt(self, news: News) -> None:
        self.shield -= 1 if self.wave else 0
        self.combo = 0
        self.hurt_at = self.time
        self.news.append(news)

    def _fire(self, enemy: Craft) -> None:
        start, seconds = enemy.place + 0.5j * enemy.kind.length, 1.5 + 3.5 * self._delay
        end = shield_at(min(max(start.real + self._rng.uniform(-0.25, 0.25), 0.1), 0.9))
        self.craft.append(Craft("shot", straight(start, end, seconds), 30, arrives=seconds))
        self.news.append(News("shot", self.craft[-1]))
        enemy.reload = self._rng.uniform(5, 8) * self._delay

    def _begin_wave(self) -> None:
        self.wave, self.wave_time = self.wave + 1, 0.0
        self._delay = _DELAYS[: self.wave][-1] * _HARDER ** max(self.wave - len(_DELAYS), 0)
        names = ["raider", "dart", "raider", "dart", "gunship"][: self.wave + 1 if self.wave > 1 else 1]
        self._coming = self._rng.choices(
            names, k=self.wave if self.boss_wave else _SQUAD * (2 + self.wave // 2)
        )
        self._coming += ["core"] * len(CORES) * self.boss_wave
        self._strength, self._next_enemy, self._next_ally = len(self._coming), BREAK, BREAK + 3
        self.news.append(News("boss" if self.boss_wave else "wave"))

    def _reinforce(self) -> None:
        rng = self._rng
        if self.wave_time >= self._next_ally:
            self._next_ally += 12
            left, right = complex(-0.08, rng.uniform(0.58, 0.72)), complex(1.08, rng.uniform(0.58, 0.72))
            start, end = rng.sample((left, right), 2)
            self.craft.append(Craft("shuttle", straight(start, end, 9), 45, arrives=9))
        if self.wave_time > BREAK and not self.tagged("enemy"):  # a quick player is not kept waiting
            self._next_enemy = min(self._next_enemy, self.wave_time + 0.5)
        self._posts = {craft: post for craft, post in self._posts.items() if craft in self.craft}
        posts = _POSTS[:2] + _POSTS[-2:] if self.boss_wave else _POSTS  # the flagship takes the middle
        free = [post for post in posts if post not in self._posts.values()]
        if self.wave_time < self._next_enemy or not self._coming or not free:
            return
        last_of_squad = self.boss_wave or len(self._coming) % _SQUAD == 1
        self._next_enemy = self.wave_time + (4.5 * self._delay if last_of_squad else 0.15)
        if self._coming[-1] == "core":
            self._launch_flagship()
            return
        name, post = self._coming.pop(), rng.choice(free)
        path = patrol(post, rng.uniform(0.5, 0.8) * (1.7 if name == "dart" else 1), rng)
        craft = Craft(name, path, rng.uniform(50, 70), reload=ENTRY + rng.uniform(0.5, 3.5) * self._delay)
        self.craft.append(craft)
        self._posts[craft] = post

    def _launch_flagship(self) -> None:
        def hull(age: float) -> complex:
            return complex(0.5 + 0.04 * math.sin(0.6 * age), 0.3 - 0.6 * max(1 - age / (2 * ENTRY), 0) ** 2)

        def core(forward: float, sideways: float) -> Craft:
            offset = complex(sideways / self.aspect, forward) * KINDS["flagship"].length
            return Craft("core", lambda age: hull(age) + offset, 100, reload=self._rng.uniform(2.5, 6))

        del self._coming[-len(CORES) :]
        self.craft += [Craft("flagship", hull, 104), *(core(*place) for place in CORES)]
