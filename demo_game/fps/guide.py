"""Shows the way to the next robot or gate: arrows on the floor, or one at the side to turn to."""

import itertools
import math

import numpy as np

import gazeplug as gp
from demo_game.engine import Camera, Canvas
from demo_game.engine.panels import ACCENT, NIGHT
from demo_game.fps.level import cell_at, centre
from demo_game.fps.things import BACKGROUND, Vector, bearing, turn_to
from demo_game.fps.world import World

_CELLS_AHEAD = 7
_ARROW = (-0.25 + 0.4j, 0.2, -0.25 - 0.4j)  # in metres, pointing along the real axis
_NEAREST = 1.0  # metres of depth
_AHEAD = math.radians(40)


def is_needed(world: World, camera: Camera) -> bool:
    """It is while no robot is in view."""
    return world.outcome is None and not any(_in_view(world, camera, each.position) for each in world.robots)


def draw(canvas: Canvas, world: World, camera: Camera, view: gp.SceneView | None) -> None:
    player, goal = world.player, world.goal()
    cells = world.plan.way(cell_at(player.x, player.z), cell_at(goal.x, goal.z), world.unlocked)
    places = [complex(*centre(cell)) for cell in cells[: _CELLS_AHEAD + 1]]
    for before, place in itertools.pairwise(places):
        way = (place - before) / abs(place - before)
        corners = [place + way * corner for corner in _ARROW]
        pixels, depths = camera.project([(corner.real, 0.0, corner.imag) for corner in corners])
        is_clear = depths.min() > _NEAREST and world.plan.sees(player.eye, (place.real, 0.1, place.imag))
        if is_clear and view and _is_on_floor(view, pixels / camera.size):
            _draw_arrow(canvas, pixels / canvas.scale, 3 + 24 / depths.mean())
    x, z = world.plan.waypoint(player.x, player.z, cells[-1], world.unlocked)
    turn = turn_to(player.yaw, bearing(player.eye, goal.position if len(cells) < 3 else (x, 0, z))[0])
    if abs(turn) > _AHEAD:
        side = math.copysign(1, turn)
        tip = canvas.width * (0.5 + 0.42 * side), canvas.height / 2
        _draw_arrow(canvas, np.add(tip, [(-30 * side, -36), (0, 0), (-30 * side, 36)]), 10)


def _in_view(world: World, camera: Camera, position: Vector) -> bool:
    [(x, _)], [depth] = camera.project(position)
    return bool(depth > 0 and 0 < x < camera.size[0]) and world.plan.sees(world.player.eye, position)


def _is_on_floor(view: gp.SceneView, fractions: np.ndarray) -> bool:
    """The item buffer shows whether the weapon or the HUD hides these points of the frame."""
    inside = ((fractions >= 0) & (fractions < 1)).all()
    return bool(inside) and all(
        view.grid.at(*each) == BACKGROUND["floor"] for each in fractions * view.layout.size
    )


def _draw_arrow(canvas: Canvas, corners: np.ndarray, width: float) -> None:
    for rim, colour in ((3, NIGHT), (0, ACCENT)):
        for start, end in itertools.pairwise(corners.tolist()):
            canvas.line(start, end, width + rim, colour)
