"""One frame on its way to a `SceneView`."""

from collections.abc import Mapping

import moderngl
import numpy as np
from numpy.typing import NDArray

from gazeplug.core.grid import IdGrid, at_cells, grid_shape, grid_stride
from gazeplug.core.lazy_ids import LazyIds
from gazeplug.core.objects import Objects
from gazeplug.core.schedule import Work
from gazeplug.core.screen import Layout
from gazeplug.core.view import SceneView, no_ids
from gazeplug.gpu.device import Device
from gazeplug.gpu.frames import Framebuffer, draw_picture
from gazeplug.gpu.grids import BANDS, cropped, draw_grid, size_error
from gazeplug.gpu.inputs import (
    TEXTURES,
    GLTexture,
    Image,
    checked_frame,
    depth_array,
    depth_texture,
    ids_array,
    ids_texture,
)
from gazeplug.gpu.readback import Part
from gazeplug.gpu.saliency import draw_conspicuity
from gazeplug.gpu.state import Guard


class Reading:
    """`take` reads what needs no GL, and `draw` starts on the rest. `view` follows once that has arrived."""

    def __init__(self, work: Work, time: float, layout: Layout, player: Mapping[str, float]) -> None:
        self.work, self._time, self._layout, self._player = work, time, layout, player
        self.conspicuity: NDArray[np.float32] | None = None
        self._grid: IdGrid | None = None
        self._cells: np.ndarray | None = None
        self._depth: np.ndarray | None = None
        self._picture: np.ndarray | None = None
        self._textures: dict[str, moderngl.Texture | GLTexture] = {}

    def take(
        self,
        frame: Image | Framebuffer | None,
        ids: Image | LazyIds | None,
        depth: Image | None,
        picture: bool,
        objects: Objects,
    ) -> None:
        size = self._layout.size
        self._viewport = viewport = frame.viewport if isinstance(frame, Framebuffer) else None
        if isinstance(ids, LazyIds):
            if ids.size and ids.size != size:
                raise size_error("ids", ids.size, size)
            self._grid = ids.grid(size, objects.id_of)
        elif isinstance(ids, TEXTURES):
            self._textures["ids"] = ids
        elif ids is not None:
            self._grid = IdGrid.sample(cropped("ids", ids_array(ids), size, viewport))
        if isinstance(depth, TEXTURES):
            self._textures["depth"] = depth
        elif depth is not None:
            self._depth = at_cells(cropped("depth", depth_array(depth), size, viewport)).copy()
        self._objects = objects.table()  # after the shapes, which may have added to it
        self._frame, self._wants_picture = frame if self.work.saliency or picture else None, picture

    @property
    def needs_gl(self) -> bool:
        return bool(self._textures) or self._frame is not None

    @property
    def needs_host(self) -> bool:
        """Whether something of the host's context is to be read."""
        return bool(self._textures) or isinstance(self._frame, (*TEXTURES, Framebuffer))

    def draw(self, device: Device, guard: Guard, saliency_size: int) -> list[Part]:
        """Issue the passes, and let go of the host's images."""
        frame, textures, self._frame, self._textures = self._frame, self._textures, None, {}
        gl, size, parts = device.gl, self._layout.size, []
        guard.drawing()
        guard.textures(4 if self.work.saliency else 1)
        for output in range(BANDS if textures else 2):
            guard.output(output)
        rows, columns = grid_shape(size)
        if "ids" in textures:
            parts.append(draw_grid(device, "ids", ids_texture(gl, textures["ids"]), size, self._viewport))
            self._cells = parts[-1].array[:rows, :columns]
        if "depth" in textures:
            parts.append(
                draw_grid(device, "depth", depth_texture(gl, textures["depth"]), size, self._viewport)
            )
            self._depth = parts[-1].array[:rows, :columns]
        if frame is None:
            return parts
        source = frame if isinstance(frame, Framebuffer) else checked_frame(gl, frame)
        if self.work.saliency:
            parts.append(draw_conspicuity(device, guard, source, saliency_size))
            self.conspicuity = parts[-1].array
        if self._wants_picture:
            parts.append(draw_picture(device, guard, source, size))
            self._picture = parts[-1].array[..., :3]
        return parts

    def view(self, saliency: NDArray[np.float32], before: tuple[float, IdGrid] | None) -> SceneView:
        size, grid = self._layout.size, self._grid
        if self._cells is not None:
            grid = IdGrid(np.ascontiguousarray(self._cells), grid_stride(size))
        grid = grid or no_ids(size)
        before = before if before and before[1].cells.shape == grid.cells.shape else None
        scene = saliency, grid, self._objects, self._player
        return SceneView(self._time, self._layout, *scene, before, self._picture, self._depth)
