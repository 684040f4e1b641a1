"""The HUD of the paper's game. It is drawn after the hook has looked, so that the scene is the paper's."""

import math
from collections.abc import Collection

from demo_game.engine import Canvas
from demo_game.engine.panels import ACCENT, DIM, NIGHT, WARNING
from demo_game.ships.paper.fleet import ALLIES, ENEMIES, Ship

_RED, _BLUE = (1.0, 0.3, 0.25), (0.35, 0.65, 1.0)


def draw_ring(canvas: Canvas, ship: Ship, dwelt: float, focused: bool) -> None:
    """The dwell ring, which stays on a ship that has been hit."""
    x, y, radius = ship.x * canvas.width, ship.y * canvas.height, 0.55 * ship.length * canvas.height + 8
    colour = WARNING if ship.enemy else _BLUE
    if focused:
        canvas.ring(x, y, radius - 1.5, 1.5, (*colour, 0.6))
    if dwelt:
        canvas.ring(x, y, radius, 4.5 if focused else 2, (*colour, 1 if focused else 0.45), dwelt)
    if focused and not ship.enemy:
        canvas.text(x, y - radius - 12, "ALLY", 16, colour, "centre")


def draw_bar(canvas: Canvas, ships: Collection[Ship], seconds_left: float) -> None:
    enemies = sum(ship.enemy for ship in ships)
    canvas.rect(0, 0, canvas.width, 56, (*NIGHT, 0.6))
    canvas.text(24, 17, f"ENEMIES  {enemies}", 15, DIM)
    canvas.text(canvas.width - 24, 17, f"ALLIES  {len(ships) - enemies}", 15, DIM, "right")
    for number in range(ENEMIES):
        canvas.rect(24 + 17 * number, 32, 13, 13, (*_RED, 1 if number < enemies else 0.18), 3)
    for number in range(ALLIES):
        alpha = 1 if number < len(ships) - enemies else 0.18
        canvas.ring(canvas.width - 31 - 19 * number, 38, 7, 7, (*_BLUE, alpha))
    minutes, seconds = divmod(math.ceil(seconds_left), 60)
    canvas.text(
        canvas.width / 2, 28, f"{minutes}:{seconds:02}", 34, _RED if seconds_left < 10 else ACCENT, "centre"
    )


def draw_switches(canvas: Canvas, fire: str, background: str, importance: bool) -> None:
    canvas.text(16, 708, f"F  fire by {fire}      B  {background}", 14, DIM)
    canvas.text(
        canvas.width - 16, 708, f"I  importance map {'on' if importance else 'off'}", 14, DIM, "right"
    )
