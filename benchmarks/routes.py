"""The hook's peers: read-backs with OpenCV, each as fast as we could make it."""

import cv2
import moderngl
import numpy as np

import gazeplug as gp
from gazeplug.core.grid import IdGrid, grid_shape, grid_stride
from gazeplug.diagnostics.bench import RATE, Scene
from gazeplug.gpu.capture import ID_SPACING
from gazeplug.gpu.schedule import Schedule

SIDE = 64
"""Of the saliency map, as the hook's."""
_REACH = np.array([0.044, 0.058])  # the hook's uncertainty window, as fractions of the frame
_COVER = """#version 330 core
void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }"""
_SHRINK = """#version 330 core
uniform {0}sampler2D source; uniform vec2 step; out {0}vec4 texel;
void main() {{ texel = textureLod(source, vec2(0, 1) + gl_FragCoord.xy * step, 0.0); }}"""


class Shrinker:
    """Samples a texture every `step` of its width and height, and reads that back with the top row first."""

    def __init__(self, ctx: moderngl.Context, size: tuple[int, int], step: np.ndarray, ids: bool) -> None:
        program = ctx.program(vertex_shader=_COVER, fragment_shader=_SHRINK.format("u" if ids else ""))
        program["step"] = step[0], -step[1]
        self._triangle = ctx.vertex_array(program, [])
        self._texture = ctx.texture(size, 1, dtype="u4") if ids else ctx.texture(size, 4)
        self._target = ctx.framebuffer(self._texture)
        self._empty = np.empty(size[::-1], np.uint32) if ids else np.empty((*size[::-1], 4), np.uint8)

    def __call__(self, source: moderngl.Texture) -> np.ndarray:
        self._target.use()
        source.use()
        self._triangle.render(vertices=3)
        pixels = np.empty_like(self._empty)
        self._target.read_into(pixels, components=self._texture.components, dtype=self._texture.dtype)
        return pixels

    def close(self) -> None:
        for each in (self._triangle.program, self._triangle, self._target, self._texture):
            each.release()


class Route:
    """Does a peer's work in frame n of a scene. It reads the frame back whole, or `shrunk` by a shader."""

    def __init__(self, scene: Scene, shrunk: bool = True) -> None:
        self.scene = scene
        self._shrunk = shrunk
        self._shrinker = Shrinker(scene.ctx, (SIDE, SIDE), np.full(2, 1 / SIDE), ids=False)
        self._whole = np.empty((*scene.size[::-1], 4), np.uint8)

    def __call__(self, frame: int) -> object:
        raise NotImplementedError

    def thumbnail(self, frame: int) -> np.ndarray:
        """RGBA, with the top row first."""
        colour, _ = self.scene.show(frame)
        if self._shrunk:
            return self._shrinker(colour)
        self.scene.ctx.fbo.read_into(self._whole, components=4)  # twice as fast as RGB on this driver
        return cv2.resize(self._whole, (SIDE, SIDE))[::-1]

    def close(self) -> None:
        self._shrinker.close()


class PlainRoute(Route):
    """Searches the window round the gaze for the most salient point, in every frame. It finds no objects."""

    def __init__(self, scene: Scene, shrunk: bool = False) -> None:
        super().__init__(scene, shrunk)

    def __call__(self, frame: int) -> tuple[int, int]:
        centre = np.divide(self.scene.gaze(frame / RATE), self.scene.size)
        left, top = ((centre - _REACH) * SIDE).astype(int)
        right, bottom = ((centre + _REACH) * SIDE).astype(int)
        return cv2.minMaxLoc(saliency(self.thumbnail(frame))[top:bottom, left:right])[3]


class SpectralResidual(Route):
    """OpenCV's own saliency (Hou and Zhang 2007), in every frame."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._model = cv2.saliency.StaticSaliencySpectralResidual_create()

    def __call__(self, frame: int) -> np.ndarray:
        return self._model.computeSaliency(cv2.cvtColor(self.thumbnail(frame), cv2.COLOR_RGBA2GRAY))[1]


class WholeJob(Route):
    """All that the default hook does, as seldom and as finely, with gazeplug's own `Pipeline`.

    It waits for its read-backs and restores no GL state.
    """

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._pipeline = gp.Pipeline(gp.Tracker("simulated", (1.5, 1.1)))
        self._objects = gp.Objects()
        self._schedule = Schedule()
        self._schedule.sparse = True
        self._layout = gp.Screen(monitor=gp.Monitor()).layout(scene.size)
        self._stride = grid_stride(scene.size, ID_SPACING * min(self._layout.px_per_degree))
        rows, columns = grid_shape(scene.size, self._stride)
        self._sampler = Shrinker(scene.ctx, (columns, rows), np.divide(self._stride, scene.size), ids=True)
        for _, ids, _ in scene.textures:
            ids.filter = moderngl.NEAREST, moderngl.NEAREST

    def __call__(self, frame: int) -> gp.Focus:
        time = frame / RATE
        work = self._schedule.step(time)
        views = []
        if work.saliency:
            self._saliency = saliency(self.thumbnail(frame))
        if work.ids:
            grid = IdGrid(self._sampler(self.scene.show(frame)[1]), self._stride)
            views.append(gp.SceneView(time, self._layout, self._saliency, grid))
        samples = [gp.Sample(time, *self.scene.gaze(time))]
        return self._pipeline.step(time, self._layout, samples, views, self._objects.table())

    def close(self) -> None:
        super().close()
        self._sampler.close()


def saliency(thumbnail: np.ndarray) -> np.ndarray:
    """Eq. 3 and 4 of Hillaire et al. 2010."""
    lab = cv2.cvtColor(thumbnail[..., :3].astype(np.float32) / 255, cv2.COLOR_RGB2Lab)
    edges = cv2.magnitude(*(cv2.Sobel(lab[..., 0], -1, *axis, scale=0.25) for axis in ((1, 0), (0, 1))))
    levels = [np.dstack([lab, edges])]
    for _ in range(6):
        levels.append(cv2.resize(levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
    levels = [cv2.resize(level, (SIDE, SIDE)) for level in levels]
    conspicuity = sum(cv2.absdiff(levels[i], levels[i + j]) for i in range(3) for j in (3, 4)) / 6
    weights = [channel.max() - channel.mean() for channel in cv2.split(conspicuity)]
    total = conspicuity @ np.float32(weights)
    return total / total.max()
