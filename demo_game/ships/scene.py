"""Draws the sky, the ships and the explosions, with their ids."""

import math
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

import moderngl
import numpy as np

from demo_game.engine import Camera, Particles, Stage, load_program, meshes
from demo_game.ships.models import MODELS
from demo_game.ships.sky import Sky

_FOV = 28.0  # what a 24-inch monitor takes up at 60 cm
_HEIGHT_AT_ONE_METRE = 2 * math.tan(math.radians(_FOV / 2))


class Pose(NamedTuple):
    """One of `MODELS`, to be drawn.

    Attributes:
        x, y: fractions of the frame from its top left. Its nose points along `vx`, `vy`.
        distance, length: in metres, and as a fraction of the frame's height.
        bank: radians; at π/2 it shows its top.
        flash: light added to it.
    """

    model: str
    id: int
    x: float
    y: float
    distance: float
    length: float
    vx: float
    vy: float
    bank: float
    flash: float = 0.0


class Scene:
    def __init__(self, stage: Stage, seed: int) -> None:
        ctx = self._ctx = stage.ctx
        self._target = stage.target
        self.sky = Sky(stage, seed)
        self.particles = Particles(ctx, stage.target, seed)
        self._program = load_program(ctx, "ships/ship")
        self._squadron = cache(self._upload)
        self._camera = Camera((0, 0, 0), (0, 0, -1), _FOV, stage.target.size)

    def explode(self, pose: Pose, id: int) -> None:
        *position, length = self.place(pose)
        height = length / pose.length
        velocity = (pose.vx * self._target.aspect * height, -pose.vy * height, 0)
        self.particles.explode(position, 0.45 * length + 0.012 * height, velocity, id)

    def draw(self, poses: Collection[Pose], sky: float) -> None:
        """`sky` is the brightness of stars and planets. At 0 there are none."""
        target = self._target
        if self._camera.size != target.size:
            self._camera = Camera((0, 0, 0), (0, 0, -1), _FOV, target.size)
        target.begin()
        if sky:
            self.sky.draw(sky)
        self._ctx.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        self._program["camera"].write(self._camera.matrix)  # type: ignore[union-attr]
        for model in MODELS:
            rows = [
                (*self.place(pose), pose.vx * target.aspect, -pose.vy, pose.bank, pose.id, pose.flash)
                for pose in poses
                if pose.model == model
            ]
            if rows:
                (array, instances), data = self._squadron(model), np.array(rows, "f4")
                instances.orphan(data.nbytes)
                instances.write(data)
                array.render(instances=len(rows))
        self.particles.draw(self._camera)

    def place(self, pose: Pose) -> tuple[float, float, float, float]:
        """Its position and length in metres."""
        height = pose.distance * _HEIGHT_AT_ONE_METRE
        x, y = (pose.x - 0.5) * self._target.aspect * height, (0.5 - pose.y) * height
        return x, y, -pose.distance, pose.length * height

    def _upload(self, model: str) -> tuple[moderngl.VertexArray, moderngl.Buffer]:
        instances = self._ctx.buffer(reserve=1024, dynamic=True)
        content = [
            (self._ctx.buffer(_mesh(model)), *meshes.LAYOUT),
            (instances, "4f 4f 1f/i", "in_place", "in_pose", "in_flash"),
        ]
        return self._ctx.vertex_array(self._program, content, skip_errors=True), instances


@cache
def _mesh(model: str) -> meshes.Mesh:
    return MODELS[model]()
