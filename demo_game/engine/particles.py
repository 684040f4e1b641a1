"""Glowing particles: explosions, sparks and trails."""

from collections.abc import Sequence

import moderngl
import numpy as np
from numpy.typing import ArrayLike

from demo_game.engine.camera import Camera
from demo_game.engine.programs import load_program
from demo_game.engine.target import Target

_PARTICLE = np.dtype(
    {
        "names": ["position", "velocity", "colour", "size", "life", "age", "id"],
        "formats": ["3f4", "3f4", "3f4", "f4", "f4", "f4", "u4"],
    }
)
_LAYOUT = ("3f 3f 3f 3f 1u/i", "in_position", "in_velocity", "in_colour", "in_size_life_age", "in_id")


class Particles:
    """Particles that fly out, slow down and fade. Those with one `id` are one object, where bright."""

    def __init__(self, ctx: moderngl.Context, target: Target, seed: int = 0) -> None:
        self._ctx, self._target = ctx, target
        self._program = load_program(ctx, "engine/particle")
        self._buffer = ctx.buffer(reserve=4096, dynamic=True)
        self._array = ctx.vertex_array(self._program, [(self._buffer, *_LAYOUT)])
        self._random = np.random.default_rng(seed)
        self._live = np.zeros(0, _PARTICLE)

    def burst(
        self,
        position: ArrayLike,
        count: int,
        *,
        reach: float,
        size: float,
        life: float,
        colour: Sequence[float],
        velocity: ArrayLike = 0.0,
        id: int = 0,
    ) -> None:
        """Throw `count` particles up to `reach` from `position`. `size` is a radius, `life` in seconds."""
        random, new = self._random, np.zeros(count, _PARTICLE)
        direction = random.normal(size=(count, 3))
        direction *= random.uniform(0.1, 1, (count, 1)) / np.linalg.norm(direction, axis=1, keepdims=True)
        new["life"] = life * random.uniform(0.5, 1, count)
        new["size"] = size * random.uniform(0.5, 1, count)
        new["velocity"] = direction * reach + np.multiply(velocity, life / 2)
        new["position"], new["colour"], new["id"] = position, colour, id
        self._live = np.concatenate([self._live, new])

    def explode(self, position: ArrayLike, radius: float, velocity: ArrayLike = 0.0, id: int = 0) -> None:
        """A flash, a fireball and sparks, all gone within 0.9 s."""
        for count, reach, size, life, colour in (
            (2, 0.1, 1.5, 0.25, (1.0, 0.9, 0.7)),
            (16, 0.9, 0.55, 0.75, (1.0, 0.36, 0.08)),
            (36, 2.0, 0.07, 0.9, (1.6, 1.1, 0.5)),
        ):
            self.burst(
                position, count, reach=reach * radius, size=size * radius, life=life, colour=colour,
                velocity=velocity, id=id,
            )  # fmt: skip

    def clear(self) -> None:
        self._live = self._live[:0]

    def update(self, dt: float) -> None:
        if len(self._live):
            self._live["age"] += dt
            self._live = self._live[self._live["age"] < self._live["life"]]

    def draw(self, camera: Camera) -> None:
        """Draw after all that is solid. This leaves additive blending on."""
        if not len(self._live):
            return
        self._buffer.orphan(self._live.nbytes)
        self._buffer.write(self._live.tobytes())
        self._program["camera"].write(camera.matrix)  # type: ignore[union-attr]
        self._program["right"], self._program["up"] = tuple(camera.right), tuple(camera.up)
        self._ctx.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
        self._ctx.blend_func = moderngl.ONE, moderngl.ONE
        for marking in (False, True) if self._live["id"].any() else (False,):
            (self._target.mark if marking else self._target.paint).use()
            self._program["marking"] = marking
            self._array.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=len(self._live))
