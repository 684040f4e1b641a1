"""The rules of the paper's game (section 6 of Hillaire et al. 2010), and all its use of the hook."""

import itertools
from dataclasses import dataclass, replace
from typing import Any

import gazeplug as gp
from demo_game.engine import Ending, Input, Stage
from demo_game.engine.panels import notice
from demo_game.ships.crosshair import draw_crosshair
from demo_game.ships.paper import hud
from demo_game.ships.paper.fleet import ALLIES, DISTANCES, ENEMIES, Ship, make_fleet
from demo_game.ships.scene import Scene

DWELL, TIME_LIMIT, RELOAD = 0.6, 90.0, 0.35
EXPLOSIONS = 200
"""A ship's explosion has the ship's id plus this."""
WEIGHTS = {"enemy": 4.0, "ally": 0.5, "planet": 0.25}
"""High for enemies, lower for allies and slight for scenery, as section 6.3 of the paper proposes."""


@dataclass(frozen=True)
class Setup:
    """The variants of the game. Keys change them in play."""

    background: str = "planets"
    fire: str = "dwell"
    importance: bool = True

    def __post_init__(self) -> None:
        for name, choices in (("background", ("planets", "black")), ("fire", ("dwell", "key"))):
            if getattr(self, name) not in choices:
                raise gp.InputError(
                    f"--{name} is {getattr(self, name)!r}; it must be {' or '.join(choices)}."
                )


class Ships:
    """As in the paper, looks at a ship add up to `DWELL` until it leaves the screen."""

    wants_depth = False

    def __init__(self, stage: Stage, setup: Setup) -> None:
        self.stage, self.setup = stage, setup
        self.properties: dict[str, float] = {}
        self._seeds = itertools.count(stage.options.seed)  # each new game has new flights
        self.scene = Scene(stage, stage.options.seed)
        self._map = gp.ImportanceMap.from_tags(WEIGHTS)
        stage.hook.importance = self._map if setup.importance else None
        for planet in self.scene.sky.planets:
            stage.hook.objects.add(planet.id, tags=["planet"])
        self.restart()

    def restart(self) -> None:
        self.ships = make_fleet(next(self._seeds))
        self.destroyed: list[Ship] = []
        self.time = self._on_no_ship = self._loaded_at = 0.0
        self.scene.particles.clear()
        for ship in self.ships.values():
            self.stage.hook.objects.add(ship.id, tags=["enemy" if ship.enemy else "ally"])
            self.stage.hook.objects.add(ship.id + EXPLOSIONS, tags=["explosion"])

    @property
    def enemies_left(self) -> int:
        return sum(ship.enemy for ship in self.ships.values())

    @property
    def over(self) -> bool:
        return self.time >= TIME_LIMIT - 1e-6 or not self.enemies_left

    @property
    def phase(self) -> str:
        return "score" if self.over else "play"

    def update(self, dt: float, input: Input, focus: gp.Focus) -> None:
        self._switch(input.pressed)
        self.scene.particles.update(dt)
        if not self.over:
            self.time += dt
            # A prediction is a guess, and so is the object held through a blink: neither fires a weapon.
            aimed = None if focus.state in ("predicted", "lost") else self.ships.get(focus.object or 0)
            self._on_no_ship += 0 if aimed else dt
            if self.setup.fire == "key":
                if input.pressed & {"space", "mouse_left"} and self.time >= self._loaded_at:
                    self._loaded_at = self.time + RELOAD
                    self._destroy(aimed, focus)
            elif aimed:
                aimed.dwell += dt
                self._destroy(aimed if aimed.dwell >= DWELL - 1e-6 else None, focus)
        for ship in self.ships.values():
            ship.fly(dt)

    def draw(self) -> None:
        poses = [ship.pose(self.time) for ship in self.ships.values()]
        self.scene.draw(poses, sky=float(self.setup.background == "planets"))

    def draw_feedback(self, focus: gp.Focus) -> None:
        canvas = self.stage.canvas
        if self.over:
            return
        for ship in self.ships.values():
            hud.draw_ring(canvas, ship, ship.dwell / DWELL, ship.id == focus.object)
        draw_crosshair(self.stage, focus, firing=self.time < self._loaded_at - RELOAD / 2)
        hud.draw_bar(canvas, self.ships.values(), TIME_LIMIT - self.time)
        hud.draw_switches(canvas, self.setup.fire, self.setup.background, self.setup.importance)
        if self.time < 4:
            then = "press Space" if self.setup.fire == "key" else "stay on it"
            how = f"{self.stage.options.look_at} a red ship and {then}"
            notice(canvas, 664, f"{how} to destroy it. Spare the blue ones.", (1, 1, 1))

    def score(self) -> dict[str, Any]:
        """The columns of the paper's Table 4."""
        ranks = [ship.rank for ship in self.destroyed]
        return {
            "enemies_destroyed": ENEMIES - self.enemies_left,
            "allies_destroyed": ranks.count(None),
            "seconds": round(self.time, 2),
            **{f"destroyed_at_d{rank + 1}": ranks.count(rank) for rank in range(len(DISTANCES))},
            "seconds_on_no_ship": round(self._on_no_ship, 2),
        }

    def ending(self) -> Ending:
        score, won = self.score(), not self.enemies_left
        lost = score["allies_destroyed"]
        rows = {
            "Enemies destroyed": f"{score['enemies_destroyed']} of {ENEMIES}",
            "Near, middle, far": ", ".join(str(score[f"destroyed_at_d{rank}"]) for rank in (1, 2, 3)),
            "Allies lost": f"{lost} of {ALLIES}",
            "Time": f"{score['seconds']:.1f} s",
            "Time on no ship": f"{score['seconds_on_no_ship']:.1f} s",
        }
        title = "Time is up" if not won else "Sector cleared" if lost else "Flawless victory"
        return Ending(won, title, "Press M and play again to feel another method.", rows)

    def _destroy(self, ship: Ship | None, focus: gp.Focus) -> None:
        if ship:
            self.stage.comparison.hit(ship.id, focus)
            self.destroyed.append(self.ships.pop(ship.id))
            self.scene.explode(ship.pose(self.time), ship.id + EXPLOSIONS)
            self.stage.sound.play("explosion" if ship.enemy else "mistake", 2 * ship.x - 1)
            self.stage.hook.objects.remove(ship.id)

    def _switch(self, pressed: set[str]) -> None:
        setup = self.setup
        if "b" in pressed:
            setup = replace(setup, background="black" if setup.background == "planets" else "planets")
        if "f" in pressed:
            setup = replace(setup, fire="key" if setup.fire == "dwell" else "dwell")
        if "i" in pressed:
            setup = replace(setup, importance=not setup.importance)
            self.stage.hook.importance = self._map if setup.importance else None
        self.setup = setup
