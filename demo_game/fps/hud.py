"""Health, objective and radar, each an object in the item buffer; and the marks that are not objects."""

import math
from collections.abc import Collection, Mapping

import gazeplug as gp
from demo_game.engine import Canvas, font
from demo_game.engine.canvas import Colour
from demo_game.engine.panels import ACCENT, DIM, GREEN, NIGHT, RED, WARNING
from demo_game.fps import gaze
from demo_game.fps.things import HUD, Thing, bearing
from demo_game.fps.world import World

LABELS = {
    "aim": "aim at gaze",
    "notice": "robots notice your gaze",
    "blur": "focus follows gaze",
    "fade": "HUD fades until looked at",
    "lean": "view leans towards gaze",
    "detail": "detail by attention",
    "importance": "importance overlay",
}
_NAMES = {"enemy": "", "shot": "", "explosion": "", "decorLion": "statue", "soundingPanel": "panel"}
_READING_SECONDS = 0.5  # for which a new objective must be looked at before it fades
_NEED_TRACKER = ("aim", "notice", "blur", "lean")
_RADAR, _RADAR_RANGE = 68, 22.0
_PLATES = {"health": (260, 52, 10), "objective": (420, 44, 10), "radar": (2 * _RADAR, 2 * _RADAR, _RADAR)}


class Hud:
    """With `fading`, an element is faint until it is looked at or has news."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self.opacity = dict.fromkeys(HUD, 1.0)
        self._objective, self._read = "", 0.0

    @property
    def places(self) -> dict[str, tuple[float, float]]:
        """The middle of each element, in the canvas's units."""
        width = self._canvas.width
        return {"health": (154, 662), "objective": (width / 2, 42), "radar": (width - 92, 92)}

    def update(self, dt: float, world: World, focus: gp.Focus, fading: bool, keep_radar: bool) -> None:
        objective, self._objective = self._objective, _objective(world)
        if objective != self._objective:
            self._read = 0.0
        self._read += dt * (focus.object == HUD["objective"] and gaze.is_tracked(focus))
        news = {
            "health": world.time - world.player.hurt_at < 0.5 or world.player.health < 30,
            "objective": self._read < _READING_SECONDS,
            "radar": keep_radar,
        }
        for name, id in HUD.items():
            shown = not fading or news.get(name)
            self.opacity[name] = 1.0 if shown else gaze.fade(self.opacity[name], id, focus, dt)

    def mark(self) -> None:
        """Write the elements' ids, and no colour."""
        self._draw_plates(dict.fromkeys(HUD, 0.0), HUD)

    def draw(self, world: World, ids: bool = True) -> None:
        self._draw_plates(self.opacity, HUD if ids else dict.fromkeys(HUD, 0))
        canvas, places, health = self._canvas, self.places, world.player.health
        (x, y), alpha = places["health"], self.opacity["health"]
        canvas.rect(x - 56, y - 8, 170, 16, (1, 1, 1, 0.15 * alpha), 4)
        canvas.rect(x - 56, y - 8, 1.7 * health, 16, (*(GREEN if health > 30 else RED), alpha), 4)
        canvas.text(x - 92, y, str(math.ceil(health)), 28, (1, 1, 1, alpha), "centre")
        (x, y), alpha = places["objective"], self.opacity["objective"]
        canvas.text(x, y, self._objective, 21, (1, 1, 1, alpha), "centre")
        (x, y), alpha = places["radar"], self.opacity["radar"]
        for radius in (_RADAR, _RADAR / 2):
            canvas.ring(x, y, radius, 1.5, (*ACCENT, 0.45 * alpha))
        canvas.ring(x, y, 3.5, 3.5, (1, 1, 1, alpha))
        marked: list[Thing] = [*world.robots] or [world.goal()]
        for thing in marked:
            angle = bearing(world.player.eye, thing.position)[0] - world.player.yaw
            reach = (_RADAR - 7) * min(math.dist(world.player.eye, thing.position) / _RADAR_RANGE, 1)
            colour = (*(RED if world.robots else ACCENT), alpha)
            canvas.ring(x + reach * math.sin(angle), y - reach * math.cos(angle), 4.5, 4.5, colour)

    def _draw_plates(self, opacity: Mapping[str, float], ids: Mapping[str, int]) -> None:
        for name, (x, y) in self.places.items():
            width, height, radius = _PLATES[name]
            colour = (*NIGHT, 0.65 * opacity[name])
            self._canvas.rect(x - width / 2, y - height / 2, width, height, colour, radius, ids[name])

    def draw_name(self, thing: Thing, x: float, y: float) -> None:
        """Say what the hook takes the player to be looking at."""
        if name := _NAMES.get(thing.kind, thing.kind):
            width = 16 * font.set_line(name).width + 16
            self._canvas.rect(x - width / 2, y + 46, width, 24, (*NIGHT, 0.6), 6)
            self._canvas.text(x, y + 58, name, 16, ACCENT, "centre")

    def draw_crosshair(self, world: World, x: float, y: float, locked: bool, colour: Colour) -> None:
        """The crosshair, which flashes on a hit and is ringed while a robot is looked at."""
        hit = world.beam.robot is not None and world.time - world.beam.time < 0.12
        colour = RED if hit else colour
        for left, top, width, height in ((-14, -1, 8, 2), (6, -1, 8, 2), (-1, -14, 2, 8), (-1, 6, 2, 8)):
            self._canvas.rect(x + left, y + top, width, height, colour)
        if hit or locked:
            self._canvas.ring(x, y, 22, 2.5, colour)

    def draw_wound(self, world: World) -> None:
        """A red rim just after a hit. A tint of the whole frame would cost a software rasteriser dearly."""
        canvas, strength = self._canvas, 1 - (world.time - world.player.hurt_at) / 0.4
        for width in (10, 22) if strength > 0 else ():
            colour = (*RED, 0.35 * strength)
            for left in (0, canvas.width - 2 * width):
                canvas.rect(left, 0, 2 * width, canvas.height, colour)

    def draw_features(self, on: Collection[str], tracked: bool, triangles: tuple[int, int]) -> None:
        drawn, full = triangles
        for row, (key, name) in enumerate(gaze.FEATURES.items()):
            y, label, colour = 26 + 22 * row, LABELS[name], ACCENT if name in on else (0.85, 0.88, 0.95, 0.8)
            if name in on and name in _NEED_TRACKER and not tracked:
                label, colour = f"{label}: needs a tracker", WARNING
            elif name in on and name == "detail":
                label += f": {full - drawn:,} of {full:,} triangles saved"
            self._canvas.rect(16, y - 10, 36 + 15 * font.set_line(label).width, 20, (*NIGHT, 0.8), 4)
            self._canvas.rect(16, y - 10, 20, 20, (*ACCENT, 0.9) if name in on else (*NIGHT, 0.6), 4)
            self._canvas.text(26, y, key.upper(), 14, NIGHT if name in on else DIM, "centre")
            self._canvas.text(44, y, label, 15, colour)


def _objective(world: World) -> str:
    if world.peaceful:
        return "Look around"
    if not world.armed:
        return "Find the weapon"
    if world.robots:
        return (
            f"{'Destroy the robots' if world.phase == 1 else 'Clear the boss room'}: {len(world.robots)} left"
        )
    return "Go to the boss room" if world.phase == 1 else "The boss room is clear"
