"""Joins the battle, its picture and the hook. All the arcade mode's use of gaze is here."""

import itertools
import math
from typing import Any

import gazeplug as gp
from demo_game.engine import Ending, Input, Stage
from demo_game.ships.arcade.battle import Battle, News
from demo_game.ships.arcade.craft import Craft
from demo_game.ships.arcade.hud import Hud
from demo_game.ships.crosshair import draw_gaze
from demo_game.ships.scene import Pose, Scene

REPEAT = 0.25
CERTAINTY = {"enemy": 0.0, "shot": 0.0, "ally": 0.8}
"""A needless shot at an enemy costs nothing, so it needs no more evidence than being named."""
WEIGHTS = {"enemy": 4.0, "shot": 4.0, "ally": 0.5, "armour": 0.25, "planet": 0.25}
_EXPLOSIONS = range(201, 233)  # their ids
_SOUNDS = {
    "hit": "laser", "shot": "enemy_shot", "breach": "hurt", "ally lost": "mistake", "repair": "reward",
    "wave": "won", "boss": "alarm",
}  # fmt: skip
_DEATHS = {"shot": "pop", "flagship": "big_explosion"}


class Arcade:
    """Each dwell event is one hit, so the game keeps no timer of its own."""

    wants_depth = False

    def __init__(self, stage: Stage) -> None:
        self.stage, self.scene = stage, Scene(stage, stage.options.seed)
        self.properties: dict[str, float] = {}
        self._objects, self._best = stage.hook.objects, 0
        self._seeds, self._explosions = itertools.count(stage.options.seed), itertools.cycle(_EXPLOSIONS)
        self._ids: dict[Craft, int] = {}
        stage.hook.importance = gp.ImportanceMap.from_tags(WEIGHTS)
        for planet in self.scene.sky.planets:
            self._objects.add(planet.id, ["planet"], dwell=math.inf)
        self.restart()

    def restart(self) -> None:
        self.battle = Battle(next(self._seeds))
        options = self.stage.options
        self.hud = Hud(
            self.stage.canvas, self.battle, options.source == "mouse" and options.tracker != "perfect"
        )
        self.scene.particles.clear()
        self._tell_hook()

    @property
    def over(self) -> bool:
        return self.battle.shield <= 0

    @property
    def phase(self) -> str:
        return "score" if self.over else f"wave {self.battle.wave}"

    def update(self, dt: float, input: Input, focus: gp.Focus) -> None:
        battle = self.battle
        self.scene.particles.update(dt)
        self.hud.update(dt)
        if self.over:
            return
        for event in focus.events:
            if event.kind == "dwell" and event.target in battle.craft:
                battle.hit(event.target)
        battle.aspect = self.stage.target.aspect
        battle.step(dt)
        self._tell_hook()
        self._best = max(self._best, battle.score)
        while battle.news:
            self._show(battle.news.pop(0))
        for shot in battle.tagged("shot"):
            *position, size = self.scene.place(self._pose(shot))
            glow = (14 * dt, 1.5 * dt, 11 * dt)
            self.scene.particles.burst(position, 1, reach=size / 2, size=1.2 * size, life=0.5, colour=glow)
        if self.over:
            self.stage.sound.play("lost")

    def draw(self) -> None:
        self.scene.draw([self._pose(craft) for craft in self.battle.craft], sky=0.7)
        canvas = self.stage.canvas
        for craft in sorted(self.battle.craft, key=lambda craft: -craft.distance):
            if craft.kind.tag in ("enemy", "shot"):  # a hit box: an invisible disc with its id
                x, y, radius = (
                    craft.place.real * canvas.width,
                    craft.place.imag * canvas.height,
                    self.hud.radius(craft),
                )
                canvas.ring(x, y, radius, radius, (0, 0, 0, 0), id=self._ids.get(craft, 0))

    def draw_feedback(self, focus: gp.Focus) -> None:
        aimed = focus.target if focus.target in self.battle.craft and not self.over else None
        self.hud.draw(aimed, focus.progress, self.stage.hook.method)
        draw_gaze(self.stage.canvas, focus, firing=False)

    def score(self) -> dict[str, Any]:
        battle = self.battle
        return {
            "score": battle.score,
            "waves_cleared": round(battle.wave - 1 + battle.cleared, 2),
            "enemies_destroyed": battle.enemies,
            "shots_stopped": battle.shots,
            "allies_destroyed": battle.allies,
            "best_combo": battle.best_combo,
            "seconds": round(battle.time, 2),
        }

    def ending(self) -> Ending:
        battle, raw = self.battle, self.stage.hook.method == "raw"
        rows = {
            "Wave": str(battle.wave),
            "Enemies destroyed": str(battle.enemies),
            "Shots stopped": str(battle.shots),
            "Allies lost": str(battle.allies),
            "Longest combo": str(battle.best_combo),
            "Best score": f"{self._best:,}",
        }
        advice = (
            "That was the tracker alone. Tab brings gazeplug back." if raw else "Tab tries the tracker alone."
        )
        return Ending(
            battle.score == self._best > 0, f"{battle.score:,} points", f"The shield is down. {advice}", rows
        )

    def _tell_hook(self) -> None:
        for craft in self._ids.keys() - self.battle.craft:
            self._objects.remove(self._ids.pop(craft))
        for craft in self.battle.craft:
            if craft not in self._ids:
                self._ids[craft] = id = self._objects.id_of(craft)
                self._objects.add(
                    id,
                    [craft.kind.tag],
                    dwell=craft.kind.dwell,
                    repeat=REPEAT,
                    certainty=CERTAINTY.get(craft.kind.tag),
                )

    def _pose(self, craft: Craft) -> Pose:
        place, velocity, length = craft.place, craft.velocity, craft.kind.length
        bank = 0.9 if craft.kind.tag == "ally" else math.pi / 2
        if craft.name in ("flagship", "core", "shot"):
            velocity = 1j
        elif craft.kind.tag == "enemy":  # it faces the shield, and leans into its turns
            velocity, bank = complex(velocity.real, 0.3), bank - min(6 * abs(velocity.real), 0.7)
        flash = max(1 - (self.battle.time - craft.hit_at) / 0.15, 0) + 0.5 * max(1 - craft.reload / 0.4, 0)
        id = self._ids.get(craft, 0)
        return Pose(
            craft.name,
            id,
            place.real,
            place.imag,
            craft.distance,
            length,
            velocity.real,
            velocity.imag,
            bank,
            flash,
        )

    def _show(self, news: News) -> None:
        what, craft, _ = news
        self.hud.show(news)
        name = _DEATHS.get(craft.name, "explosion") if craft and what == "destroyed" else _SOUNDS[what]
        self.stage.sound.play(name, 2 * craft.place.real - 1 if craft else 0)
        if craft and what in ("destroyed", "ally lost", "breach"):
            id, pose = next(self._explosions), self._pose(craft)
            self._objects.add(id, ["explosion"], dwell=math.inf)
            length = 0.25 if what == "breach" else min(1.7 * pose.length, 0.4)
            for aside in (-0.2, -0.1, 0, 0.1, 0.2) if craft.name == "flagship" else (0,):
                self.scene.explode(pose._replace(x=pose.x + aside, length=length, vx=0, vy=0), id)
