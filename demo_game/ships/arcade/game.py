"""Joins the battle, its picture and the hook. All the arcade mode's use of gaze is here."""

import itertools
import math
from typing import Any

import gazeplug as gp
from demo_game.engine import Ending, Input, Stage
from demo_game.ships.arcade import advice
from demo_game.ships.arcade.battle import Battle, News
from demo_game.ships.arcade.craft import Craft
from demo_game.ships.arcade.hud import Hud
from demo_game.ships.arcade.training import FOLLOW, Training
from demo_game.ships.crosshair import draw_crosshair
from demo_game.ships.scene import Pose, Scene

REPEAT = 0.25
CERTAINTY = {"enemy": 0.0, "shot": 0.0, "ally": 0.8}
"""A needless shot at an enemy costs nothing, so it needs no more evidence than being named."""
WEIGHTS = {"enemy": 4.0, "shot": 4.0, "ally": 0.5, "armour": 0.25, "planet": 0.25}
_HUDDLED_DWELL, _HUDDLED_CERTAINTY = 1.0, 0.99  # in the lesson on markers: seldom reached without asking
_EXPLOSIONS = range(201, 233)  # their ids
_SOUNDS = {
    "hit": "laser", "shot": "enemy_shot", "breach": "hurt", "ally lost": "mistake", "repair": "reward",
    "wave": "won", "boss": "alarm",
}  # fmt: skip
_DEATHS = {"shot": "pop", "flagship": "big_explosion"}


class Arcade:
    """Each dwell event is one hit, so the game keeps no timer of its own.

    Attributes:
        training: the lessons, until they are finished or skipped. A later game starts without them.
        markers: those on screen, for a simulated player to see.
    """

    wants_depth = False

    def __init__(self, stage: Stage) -> None:
        self.stage, self.scene = stage, Scene(stage, stage.options.seed)
        self.properties: dict[str, float] = {}
        self._objects, self._best = stage.hook.objects, 0
        self._seeds, self._explosions = itertools.count(stage.options.seed), itertools.cycle(_EXPLOSIONS)
        self._ids: dict[Craft, int] = {}
        self._wants_training = stage.options.intro
        self.markers: tuple[gp.Marker, ...] = ()
        self._objects.add("skip", ["button"], dwell=1.5)
        self._objects.add("lesson", ["panel"], dwell=math.inf)
        stage.hook.importance = gp.ImportanceMap.from_tags(WEIGHTS)
        for planet in self.scene.sky.planets:
            self._objects.add(planet.id, ["planet"], dwell=math.inf)
        self.restart()

    def restart(self) -> None:
        seed = self.stage.options.seed if self._wants_training else next(self._seeds)
        self.battle = Battle(seed, waves=not self._wants_training)
        self.training = Training(self.battle, seed) if self._wants_training else None
        self.hud = Hud(self.stage.canvas, self.battle)
        self.scene.particles.clear()
        self._tell_hook()

    @property
    def over(self) -> bool:
        return self.battle.shield <= 0

    @property
    def phase(self) -> str:
        if self.training:
            return "training"
        return "score" if self.over else f"wave {self.battle.wave}"

    def update(self, dt: float, input: Input, focus: gp.Focus) -> None:
        battle = self.battle
        self.scene.particles.update(dt)
        self.hud.update(dt)
        if self.over:
            return
        self.markers = focus.markers
        for event in focus.events:
            if event.kind == "dwell" and event.target in battle.craft:
                self.stage.comparison.hit(self._ids[event.target], focus)
                battle.hit(event.target)
        battle.aspect = self.stage.target.aspect
        battle.step(dt)
        if self.training:
            self.training.step()
        else:
            self._best = max(self._best, battle.score)
        self._tell_hook()
        while battle.news:
            self._show(battle.news.pop(0))
        for shot in battle.tagged("shot"):
            *position, size = self.scene.place(self._pose(shot))
            glow = (14 * dt, 1.5 * dt, 11 * dt)
            self.scene.particles.burst(position, 1, reach=size / 2, size=1.2 * size, life=0.5, colour=glow)
        if self.over:
            self.stage.sound.play("lost")
        if self.training and (self.training.finished or self._skips(input, focus)):
            self._wants_training = False
            self.stage.comparison.clear()
            self.restart()

    def draw(self) -> None:
        self.scene.draw([self._pose(craft) for craft in self.battle.craft], sky=0.7)
        canvas = self.stage.canvas
        for craft in sorted(self.battle.craft, key=lambda craft: -craft.distance):
            if craft.kind.tag in ("enemy", "shot") and not self._asks:  # a hit box: an invisible disc
                x, y, radius = (
                    craft.place.real * canvas.width,
                    craft.place.imag * canvas.height,
                    self.hud.radius(craft),
                )
                canvas.ring(x, y, radius, radius, (0, 0, 0, 0), id=self._ids.get(craft, 0))
        if self.training:
            advice.mark_panels(self.stage)

    def draw_feedback(self, focus: gp.Focus) -> None:
        stage = self.stage
        aimed = focus.target if focus.target in self.battle.craft and not (self.over or self._asks) else None
        self.hud.draw(aimed, focus.progress, stage.hook.method)
        if self.training:
            advice.draw_lesson(stage, self.training, bool(focus.markers))
        else:
            advice.draw_wave(stage, self.battle)
        if not focus.markers:
            draw_crosshair(stage, focus)
        if self._asks or focus.target == "skip":
            stage.display.use_output()
            stage.hook.draw_feedback()

    def score(self) -> dict[str, Any]:
        battle = self.battle
        return {
            "score": battle.score,
            "waves_cleared": round(max(battle.wave - 1, 0) + battle.cleared, 2),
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
        other = "Tab brings gazeplug back." if raw else "Tab tries the tracker alone."
        return Ending(
            battle.score == self._best > 0, f"{battle.score:,} points", f"The shield is down. {other}", rows
        )

    @property
    def _asks(self) -> bool:
        """In battle there is no time for markers."""
        return self.training is not None and self.training.lesson is FOLLOW

    def _skips(self, input: Input, focus: gp.Focus) -> bool:
        clicked = "mouse_left" in input.pressed and advice.is_on_skip(self.stage.canvas, input.pointer)
        dwelt = any(event.kind == "dwell" and event.target == "skip" for event in focus.events)
        return clicked or dwelt or "enter" in input.pressed

    def _tell_hook(self) -> None:
        self.stage.hook.markers = self._asks
        for craft in self._ids.keys() - self.battle.craft:
            self._objects.remove(self._ids.pop(craft))
        for craft in self.battle.craft:
            if craft in self._ids:
                continue
            self._ids[craft] = id = self._objects.id_of(craft)
            tag, dwell = craft.kind.tag, craft.kind.dwell
            if self._asks:
                self._objects.add(id, ["huddled"], dwell=_HUDDLED_DWELL, certainty=_HUDDLED_CERTAINTY)
            else:
                self._objects.add(id, [tag], dwell=dwell, repeat=REPEAT, certainty=CERTAINTY.get(tag))

    def _pose(self, craft: Craft) -> Pose:
        place, velocity, length = craft.place, craft.velocity, craft.kind.length
        bank = 0.9 if craft.kind.tag == "ally" else math.pi / 2
        if craft.name in ("flagship", "core", "shot"):
            velocity = 1j
        elif craft.kind.tag == "ally":
            velocity = velocity or 1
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
