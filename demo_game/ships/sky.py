"""The field of stars and planets: the background that the paper feared."""

from typing import NamedTuple

import moderngl
import numpy as np

from demo_game.engine import Stage, screen_pass

_FIRST_ID = 101
# Radius as a fraction of the frame's height; colour; rock, gas or ringed gas.
_WORLDS = (
    (0.2, (0.2, 0.5, 0.62), 0),
    (0.11, (0.85, 0.62, 0.36), 2),
    (0.075, (0.55, 0.4, 0.8), 1),
    (0.045, (0.45, 0.68, 0.38), 0),
    (0.028, (0.75, 0.75, 0.78), 0),
)


class Planet(NamedTuple):
    """Its centre in fractions of the frame, and its radius as a fraction of the height."""

    x: float
    y: float
    radius: float
    id: int


class Sky:
    """The camera never moves, so the sky is painted once for each frame size and then copied."""

    def __init__(self, stage: Stage, seed: int) -> None:
        ctx = self._ctx = stage.ctx
        self._target = stage.target
        random = np.random.default_rng([seed, _FIRST_ID])
        self.planets: list[Planet] = []
        for radius, _, _ in _WORLDS:  # of a few places, the one furthest from the others
            places = random.uniform((0.08, 0.2), (0.92, 0.9), (12, 2)).tolist()
            x, y = max(places, key=lambda place: self._room(*place))
            self.planets.append(Planet(x, y, radius, _FIRST_ID + len(self.planets)))
        self._painter = screen_pass(ctx, "ships/paint_sky")
        self._painter.program["seed"] = seed % 1000
        self._painter.program["planets"] = self.planets
        self._painter.program["looks"] = [(*colour, kind) for _, colour, kind in _WORLDS]
        self._copier = screen_pass(ctx, "ships/sky")
        self._painting: moderngl.Texture | None = None

    def draw(self, brightness: float) -> None:
        self._ctx.enable_only(moderngl.NOTHING)
        if self._painting is None or self._painting.size != self._target.size:
            self._painting = self._paint()
        self._target.scene.use()
        self._painting.use(0)
        self._copier.program["brightness"] = brightness
        self._copier.render()

    def _room(self, x: float, y: float) -> float:
        gaps = (np.hypot((x - other.x) * 16 / 9, y - other.y) - other.radius for other in self.planets)
        return min(gaps, default=0.0)

    def _paint(self) -> moderngl.Texture:
        if self._painting:
            self._painting.release()
        painting = self._ctx.texture(self._target.size, 4)
        framebuffer = self._ctx.framebuffer([painting])
        framebuffer.use()
        self._painter.program["size"] = self._target.size
        self._painter.render()
        self._target.scene.use()
        framebuffer.release()
        return painting
