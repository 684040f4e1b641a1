"""Draws the world, with colour and ids in one pass."""

import math
from collections.abc import Callable
from functools import cache, lru_cache
from struct import Struct

import moderngl
import numpy as np
from numpy.typing import NDArray

from demo_game.engine.camera import Camera
from demo_game.engine.meshes import LAYOUT
from demo_game.engine.programs import load_program
from demo_game.engine.target import Target
from demo_game.fps.art import shapes
from demo_game.fps.art.lighting import Lighting
from demo_game.fps.art.rooms import build_rooms
from demo_game.fps.art.textures import paint_all
from demo_game.fps.culling import FAR, visible_cells
from demo_game.fps.level import CELL, Level, cell_at
from demo_game.fps.poses import AMBER, CYAN, Pose, poses
from demo_game.fps.things import BACKGROUND, Thing, heading
from demo_game.fps.world import EXPLOSION_SECONDS, World

_LAYOUT = (f"{LAYOUT[0]} 1f", *LAYOUT[1:], "in_layer")
_THING = Struct("4f" + "3f4x" * 6)  # `thing` in world.vert
_LEVEL = _THING.pack(0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, *[0] * 9)
_MUZZLE_SECONDS = 0.09


class Scene:
    """One level's graphics.

    Attributes:
        things: those that the last frame drew; some may be hidden.
        triangles: theirs, as drawn and as they would be at full detail.
    """

    def __init__(self, ctx: moderngl.Context, target: Target, level: Level) -> None:
        self._ctx, self._target = ctx, target
        self._program = load_program(ctx, "fps/world")
        self._program["background"] = tuple(BACKGROUND.values())
        self._lighting, vertices, self._cells = _baked(level)
        self._order = ctx.buffer(reserve=4 * sum(map(len, self._cells.values())), dynamic=True)
        self._rooms = ctx.vertex_array(self._program, [(ctx.buffer(vertices), *_LAYOUT)], self._order)
        self._shape = cache(self._upload)
        images = paint_all(level)[:, ::-1]
        self._textures = ctx.texture_array(images.shape[2::-1], 4, images.tobytes())
        self._textures.build_mipmaps()
        if any(name in ctx.info["GL_RENDERER"].lower() for name in ("llvmpipe", "softpipe", "software")):
            self._textures.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR
        else:
            self._textures.anisotropy = 8
        self.things: list[Thing] = []
        self.triangles = (0, 0)

    def draw(self, world: World, camera: Camera, details: Callable[[list[Thing]], list[int]]) -> None:
        """Draw what can be seen, nearest first, so that the depth test saves the shading of the rest."""
        self._write("camera", camera.matrix)
        self._program["eye"] = eye = tuple(camera.position)
        self._write("flashes", _flashes(world).tobytes())
        visible = visible_cells(world, camera)
        z, x = visible.nonzero()
        ranges = CELL * np.hypot(x + 0.5 - eye[0] / CELL, z + 0.5 - eye[2] / CELL)
        self._target.begin((0, 0, 0) if ranges.max() > FAR - 2 * CELL else None)
        self._textures.use(0)
        things = [thing for thing in world.things.values() if visible.item(cell_at(thing.x, thing.z)[::-1])]
        drawn = full = 0
        things.sort(key=lambda thing: math.dist(thing.position, eye))
        for thing, detail in zip(things, details(things), strict=True):
            for pose in poses(thing, world):
                shape = self._shape(pose.shape, detail)
                self._write("thing", self._packed(pose, thing))
                shape.render()
                drawn, full = drawn + shape.vertices // 3, full + self._shape(pose.shape, 0).vertices // 3
        self.things, self.triangles = things, (drawn, full)
        order = np.concatenate(
            [self._cells[cell] for cell in (z * visible.shape[1] + x)[ranges.argsort()].tolist()]
        )
        self._order.orphan()
        self._order.write(order)
        self._write("thing", _LEVEL)
        self._rooms.render(vertices=len(order))

    def _packed(self, pose: Pose, thing: Thing) -> bytes:
        side, up = heading(pose.yaw - math.pi / 2), heading(pose.yaw, pose.pitch + math.pi / 2)
        cos, sin = pose.scale * math.cos(pose.roll), pose.scale * math.sin(pose.roll)
        light = self._lighting.probe(thing.position)
        return _THING.pack(
            *pose.position,
            thing.id,
            *(cos * a + sin * b for a, b in zip(side, up, strict=True)),
            *(cos * b - sin * a for a, b in zip(side, up, strict=True)),
            *(pose.scale * a for a in heading(pose.yaw, pose.pitch)),
            *(channel + pose.flash for channel in light[:3]),
            *light[3:],
            *pose.glow,
        )

    def _upload(self, name: str, detail: int) -> moderngl.VertexArray:
        vertices, indices = _indexed(name, detail)
        content = [(self._ctx.buffer(vertices), *_LAYOUT)]
        return self._ctx.vertex_array(self._program, content, self._ctx.buffer(indices))

    def _write(self, uniform: str, data: bytes) -> None:
        self._program[uniform].write(data)  # type: ignore[union-attr]


@lru_cache(maxsize=2)
def _baked(level: Level) -> tuple[Lighting, NDArray[np.float32], dict[int, NDArray[np.int32]]]:
    lighting = Lighting(level)
    return lighting, *build_rooms(level, lighting)


@cache
def _indexed(name: str, detail: int) -> tuple[NDArray[np.float32], NDArray[np.int32]]:
    """A shape with each vertex once, which saves most of the vertex shader's work."""
    mesh = np.ascontiguousarray(shapes.build(name, detail))
    _, first, indices = np.unique(mesh.view(f"V{mesh[0].nbytes}").ravel(), True, True)
    return mesh[first], indices.astype(np.int32)


def _flashes(world: World) -> NDArray[np.float32]:
    """The light of the weapon, and of the newest explosion."""
    flashes = np.zeros((4, 4), np.float32)
    flashes[::2] = (0, -9, 0, 1)
    firing = max(1 - (world.time - world.beam.time) / _MUZZLE_SECONDS, 0)
    flashes[0] = (world.weapon.x, 1.9, world.weapon.z, 7 if world.armed else 4)
    flashes[1, :3] = np.multiply(CYAN, 0.8 * firing if world.armed else 0.7)
    for thing in world.transient:
        if thing.kind == "explosion":
            flashes[2] = (*thing.position, 8)
            flashes[3, :3] = np.multiply(AMBER, 2.2 * (1 - thing.age / EXPLOSION_SECONDS) ** 2)
    return flashes
