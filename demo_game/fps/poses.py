"""How each thing looks at this moment: which shapes, where, and what glows."""

import math
from typing import NamedTuple

from demo_game.fps.art.lighting import LAMP_COLOURS
from demo_game.fps.art.textures import PICTURES
from demo_game.fps.level import cell_at
from demo_game.fps.robots import WARNING, Robot
from demo_game.fps.things import Door, Shot, Thing, Vector, along, bearing, heading
from demo_game.fps.world import RELOAD, WALK, World

CYAN, AMBER = (0.3, 1.0, 1.2), (1.4, 0.75, 0.2)
_IN_HAND = 0.2  # the weapon is drawn small and close, so that it never sinks into a wall


class Pose(NamedTuple):
    """One shape to draw. Angles are radians, and `flash` is light added to it."""

    shape: str
    position: Vector
    yaw: float
    pitch: float = 0.0
    roll: float = 0.0
    scale: float = 1.0
    glow: Vector = (1.0, 1.0, 1.0)
    flash: float = 0.0


def poses(thing: Thing, world: World) -> list[Pose]:
    plain, time = Pose(thing.kind, thing.position, thing.yaw), world.time
    if isinstance(thing, Door):
        glow = (1.3, 0.1, 0.1) if world.is_locked(thing) else (0.2, 1.3, 0.4)
        slid, shape = 0.86 * thing.opened**2 * (3 - 2 * thing.opened), "gate" if thing.unlocks_in else "door"
        return [
            Pose(shape, along(thing.position, heading(yaw - math.pi / 2), slid), yaw, glow=glow)
            for yaw in (thing.yaw, thing.yaw + math.pi)
        ]
    if isinstance(thing, Robot):
        heat = max(1 - thing.reload / WARNING, 0) if thing.awake else 0
        glow = (1.3, 0.1 + 1.1 * heat, 0.08 + 0.6 * heat) if thing.awake else (0.2, 0.5, 0.9)
        roll = 0.12 * math.sin(2 * time + thing.id)
        if thing.watched:
            glow, roll = (0.5, 1.3, 1.5), 0.2 * math.sin(24 * time)
        return [plain._replace(roll=roll, glow=glow, flash=14 * thing.flash)]
    if isinstance(thing, Shot):
        return [Pose("shot", thing.position, *bearing((0, 0, 0), thing.direction), glow=(1.6, 1.1, 0.5))]
    match thing.kind:
        case "weapon":
            return [weapon_pose(world)]
        case "picture":
            return [plain._replace(shape=f"picture{thing.id % PICTURES}")]
        case "soundingPanel":
            return [Pose("wheel", (thing.x, thing.y + 0.125, thing.z), thing.yaw, roll=2.5 * time), plain]
        case "alarm":
            pulse = 0.5 + 0.5 * math.sin(7 * time) if world.robots else 0.0
            return [plain._replace(glow=(0.7 + 0.9 * pulse, 0.06 + 0.3 * pulse, 0.05 + 0.2 * pulse))]
        case "light":
            red, green, blue = 1.5 * LAMP_COLOURS[world.level.zone_of(cell_at(thing.x, thing.z))]
            return [plain._replace(glow=(red, green, blue))]
    return [] if thing.kind == "explosion" else [plain]


def weapon_pose(world: World) -> Pose:
    """Turning in the air until it is found; then in the hand, swaying with each step and kicking."""
    player, time = world.player, world.time
    if not world.armed:
        x, y, z = world.weapon.position
        return Pose("weapon", (x, y + 0.08 * math.sin(2 * time), z), 1.5 * time, 0.2, scale=1.15, glow=CYAN)
    kick = max(1 - (time - world.beam.time) / RELOAD, 0) ** 2
    sway = 0.004 * math.hypot(player.vx, player.vz) / WALK
    position = along(player.eye, heading(player.yaw, player.pitch), 0.26 - 0.02 * kick)
    position = along(position, heading(player.yaw + math.pi / 2), 0.11 + sway * math.sin(5 * time))
    position = along(
        position, heading(player.yaw, player.pitch + math.pi / 2), sway * math.cos(10 * time) - 0.1
    )
    glow = (CYAN[0] + kick, CYAN[1] + kick, CYAN[2])
    return Pose("weapon", position, player.yaw - 0.04, player.pitch + 0.04 + 0.1 * kick, 0, _IN_HAND, glow)


def muzzle(world: World) -> Vector:
    pose = weapon_pose(world)
    return along(pose.position, heading(pose.yaw, pose.pitch), 0.6 * pose.scale)
