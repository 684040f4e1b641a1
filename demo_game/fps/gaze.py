"""What the game does with the hook's answer. Each function is one recipe of docs/demos.md."""

import math

import gazeplug as gp
from demo_game.engine.camera import NEAR, Camera
from demo_game.fps.things import BODIES, HUD, Thing, Vector, bearing, heading
from demo_game.fps.world import World

FEATURES = {
    "g": "aim",
    "n": "notice",
    "b": "blur",
    "f": "fade",
    "l": "lean",
    "t": "detail",
    "i": "importance",
}
"""Each feature by its key."""
DEFAULT_FEATURES = ("aim", "notice", "fade", "lean", "detail")
"""Blur is left to the player: it hides what a cheap tracker misses, and is slow without a GPU."""

FAINT = 0.18
NOTICE = 0.25
"""Seconds of being looked at that a robot notices, and again each time."""
_CLOSEST_FOCUS, _REFOCUS_SECONDS = 3.0, 0.12  # metres, as in lens_shrink.frag
_SURE_ENOUGH = 0.4
_LEAN, _LEAN_DEAD_ZONE, _LEAN_SECONDS = math.radians(14), 0.3, 0.45
_SHARP, _BLURRED = 4.0, 12.0  # degrees from the gaze


def is_tracked(focus: gp.Focus) -> bool:
    """Neither a prediction nor the point held in a blink may move the view."""
    return focus.point is not None and focus.state not in ("lost", "predicted")


def aim(focus: gp.Focus, world: World, camera: Camera) -> Vector | None:
    """The direction to shoot in: at the robot looked at, else at the gaze point. `None` is the crosshair."""
    if focus.point is None or focus.state == "predicted":  # the hand fires, so the aim may hold in a blink
        return None
    thing = world.things.get(focus.object or 0)
    if thing and thing.kind == "enemy" and focus.confidence >= _SURE_ENOUGH:
        return heading(*bearing(world.player.eye, thing.position))
    x, y, z = camera.ray(*focus.point).tolist()
    return x, y, z


def noticed(focus: gp.Focus) -> int | None:
    """The object that has been dwelt on in this frame. A prediction has no events."""
    return next((event.object for event in focus.events if event.kind == "dwell"), None)


def refocus(dioptres: float, focus: gp.Focus, dt: float) -> float:
    """The lens's next focus, in 1 / metres. It holds through blinks and looks at the HUD."""
    if focus.depth is None or not is_tracked(focus) or focus.object in HUD.values():
        return dioptres
    wanted = min((1 - focus.depth) / NEAR, 1 / _CLOSEST_FOCUS)  # a depth buffer is linear in dioptres
    return dioptres + (wanted - dioptres) * (1 - math.exp(-dt / _REFOCUS_SECONDS))


def fade(opacity: float, id: int, focus: gp.Focus, dt: float) -> float:
    """A HUD element's next opacity. It comes quickly when looked at, and goes slowly."""
    if any(candidate == id and probability > 0.2 for candidate, probability in focus.candidates):
        return min(opacity + dt / 0.12, 1.0)
    return max(opacity - dt / 1.5, FAINT)


def lean(now: tuple[float, float], focus: gp.Focus, size: tuple[int, int], dt: float) -> tuple[float, float]:
    """The view's next extra yaw and pitch, which follow a gaze that is well off centre."""
    if focus.state == "lost":
        return now  # a blink must not swing the view back
    wanted = [0.0, 0.0]
    if focus.point and is_tracked(focus):
        for axis, sense in enumerate((1, -0.6)):
            off_centre = 2 * focus.point[axis] / size[axis] - 1
            beyond = min(max(abs(off_centre) - _LEAN_DEAD_ZONE, 0) / (1 - _LEAN_DEAD_ZONE), 1)
            wanted[axis] = sense * math.copysign(beyond, off_centre) * _LEAN
    ease = 1 - math.exp(-dt / _LEAN_SECONDS)
    return now[0] + (wanted[0] - now[0]) * ease, now[1] + (wanted[1] - now[1]) * ease


def details(things: list[Thing], focus: gp.Focus, camera: Camera, px_per_degree: float) -> list[int]:
    """Each thing's level of detail: 0 near the gaze, 1 where it may well go next, else 2."""
    if focus.point is None:
        return [1] * len(things)
    pixels, depths = camera.project([thing.position for thing in things])
    levels = []
    for thing, pixel, depth in zip(things, pixels.tolist(), depths.tolist(), strict=True):
        radius = max(BODIES[thing.kind][1:3]) * camera.focal / max(depth, 0.1)
        away = (math.dist(pixel, focus.point) - radius - max(focus.uncertainty)) / px_per_degree
        if thing.id == focus.object or away < _SHARP or thing.kind in ("weapon", "shot"):  # those come close
            levels.append(0)
        else:
            levels.append(1 if away < _BLURRED or focus.importance.get(thing.id, 0) > 0.5 else 2)
    return levels
