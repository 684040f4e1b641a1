"""Turns the host's frames into `SceneView`s."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

import moderngl
import numpy as np

from gazeplug.core.errors import InputError
from gazeplug.core.grid import IdGrid, grid_stride
from gazeplug.core.lazy_ids import LazyIds
from gazeplug.core.objects import Objects
from gazeplug.core.schedule import Schedule, Work
from gazeplug.core.screen import Layout, Rect, Screen
from gazeplug.core.table import ObjectTable
from gazeplug.core.view import SceneView, no_ids
from gazeplug.gpu.attachment import Attachment
from gazeplug.gpu.context import require_unforked
from gazeplug.gpu.device import Device
from gazeplug.gpu.frames import Frame, Framebuffer, bound_framebuffer, draw_picture
from gazeplug.gpu.grids import BANDS, sample_depth, sample_ids, size_error
from gazeplug.gpu.inputs import TEXTURES, Image, checked_frame, frame_size, kind_of
from gazeplug.gpu.readback import Part
from gazeplug.gpu.saliency import SIZES, combine, draw_conspicuity
from gazeplug.gpu.state import Guard

ItemBufferInput = Image | LazyIds | Callable[[], Image | LazyIds | None]


class Inputs(NamedTuple):
    """The arguments of `GazeHook.update`, and what else it knows of the frame."""

    frame: Image | None
    ids: ItemBufferInput | None
    depth: Image | None
    player: Mapping[str, float]
    time: float
    wants_picture: Callable[[float], bool] | None
    pass_timer: Callable[[], AbstractContextManager[object]]


class _Reading:
    """What is read of one frame. Its arrays are filled when the GPU has finished."""

    conspicuity: np.ndarray | None = None
    cells: np.ndarray | None = None
    grid: IdGrid | None = None
    depth: np.ndarray | None = None
    picture: np.ndarray | None = None

    def __init__(self, work: Work, inputs: Inputs, layout: Layout, objects: ObjectTable) -> None:
        self.work, self.layout, self.objects = work, layout, objects
        self.time, self.player = inputs.time, inputs.player


class Capture:
    """The hook's side that knows of textures. It uses GL only in frames that give it work for the GPU."""

    def __init__(
        self, ctx: moderngl.Context | None, objects: Objects, saliency_size: int, view_rate: float
    ) -> None:
        if saliency_size not in SIZES:
            raise InputError(f"saliency_size is {saliency_size!r}; it must be one of {SIZES}.")
        self.schedule = Schedule(view_rate)
        self.attachment = Attachment(ctx)
        self._objects = objects
        self._saliency = self._flat = np.zeros((int(saliency_size),) * 2, np.float32)
        self._before: tuple[float, IdGrid] | None = None

    def submit(
        self, inputs: Inputs, screen: Screen, gaze_in_pixels: bool, demand: Work, wait: bool
    ) -> tuple[Layout | None, list[SceneView]]:
        """Start on a frame. Returns its layout, None if it has no pixels, and the views that are ready."""
        if self.attachment.ring:
            require_unforked()
        frame, size, viewport = self._locate(inputs, screen, gaze_in_pixels)
        if not min(size):
            self.schedule.restart()
            return None, []
        layout = screen.layout(size, viewport)
        kind = size, layout.px_per_degree, frame is None, kind_of(inputs.ids), kind_of(inputs.depth)
        work = self.schedule.step(inputs.time, kind, demand)
        if not any(work):
            return layout, self.collect(wait)
        try:
            return layout, self._read(work, frame, inputs, layout, wait)
        except BaseException:
            self.schedule.restart()
            raise

    def collect(self, wait: bool) -> list[SceneView]:
        """The views of earlier frames that have arrived; with `wait`, all that are under way."""
        if not (self.attachment.ring and self.attachment.ring.busy):
            return []
        with self.attachment.current(arrays=True):
            return self._views(self.attachment.ring.finished(wait))

    def forget(self) -> None:
        """Drop the frames that are under way, and make the next view the first."""
        self._before = None
        self.schedule.restart()
        if self.attachment.ring and self.attachment.ring.busy:
            with self.attachment.current(arrays=True):
                self.attachment.ring.abandon()

    def _locate(
        self, inputs: Inputs, screen: Screen, gaze_in_pixels: bool
    ) -> tuple[Image | Framebuffer | None, tuple[int, int], Rect | None]:
        """The frame, its size, and its viewport if that says where in the window it is."""
        frame, ids, attachment = inputs.frame, inputs.ids, self.attachment
        if frame is not None:
            in_gl = attachment.given or isinstance(frame, TEXTURES)
            return frame, frame_size(attachment.host().gl if in_gl else None, frame), None
        if isinstance(ids, LazyIds):
            bound = screen.uses_gl and attachment.in_host() and bound_framebuffer(attachment.host().gl)
            if not bound or ids.size not in (None, bound.size):
                return None, ids.frame_size(screen, gaze_in_pixels), None
        elif not (bound := bound_framebuffer(attachment.host().gl)):
            raise InputError(
                "No frame was given, and no framebuffer with colour is bound. Bind one, or pass it."
            )
        return bound, bound.size, None if bound.name else Rect(*bound.viewport)

    def _read(
        self, work: Work, frame: Image | Framebuffer | None, inputs: Inputs, layout: Layout, wait: bool
    ) -> list[SceneView]:
        ids: Any = None
        if work.ids:
            ids = inputs.ids() if callable(inputs.ids) else inputs.ids
            if isinstance(ids, LazyIds):
                ids = _rasterised(ids, layout.size, self._objects)
        depth = inputs.depth if work.ids else None
        reading = _Reading(work, inputs, layout, self._objects.table())
        wants_picture = work.ids and inputs.wants_picture and inputs.wants_picture(inputs.time)
        viewport = frame.viewport if isinstance(frame, Framebuffer) else None
        frame = frame if work.saliency or wants_picture else None
        ring = self.attachment.ring
        textures = isinstance(ids, TEXTURES) or isinstance(depth, TEXTURES)
        if frame is None and not textures and not (ring and ring.busy):
            self._sample(None, reading, ids, depth, viewport)
            return self._views([reading])
        arrays = not textures and not isinstance(frame, (*TEXTURES, Framebuffer))
        with self.attachment.current(arrays) as device:
            ring = self.attachment.ring
            assert ring
            ready = ring.finished(wait) if ring.full else []
            if ring.full:
                self.schedule.restart()
                return []
            with Guard(device.gl) as guard, inputs.pass_timer():
                guard.drawing()
                guard.textures(4 if work.saliency else 1)
                for output in range(BANDS if textures else 2):
                    guard.output(output)
                parts = self._sample(device, reading, ids, depth, viewport)
                if frame is not None:
                    source = frame if isinstance(frame, Framebuffer) else checked_frame(device.gl, frame)
                    parts += self._draw(device, guard, reading, source, bool(wants_picture))
                guard.reading()
                ring.start(parts, reading)
            return self._views(ready + ring.finished(wait))

    def _sample(
        self, device: Device | None, reading: _Reading, ids: Any, depth: Any, viewport: tuple[int, ...] | None
    ) -> list[Part]:
        size = reading.layout.size
        parts: list[Part] = []
        if isinstance(ids, IdGrid):
            reading.grid = ids
        elif ids is not None:
            reading.cells = sample_ids(device, ids, size, viewport, parts)
        if depth is not None:
            reading.depth = sample_depth(device, depth, size, viewport, parts)
        return parts

    def _draw(
        self, device: Device, guard: Guard, reading: _Reading, frame: Frame, picture: bool
    ) -> list[Part]:
        parts = []
        if reading.work.saliency:
            parts.append(draw_conspicuity(device, guard, frame, len(self._flat)))
            reading.conspicuity = parts[-1].array
        if picture:
            parts.append(draw_picture(device, guard, frame, reading.layout.size))
            reading.picture = parts[-1].array[..., :3]
        return parts

    def _views(self, readings: list[_Reading]) -> list[SceneView]:
        views = []
        for reading in readings:
            if reading.work.saliency:
                self._saliency = self._flat if reading.conspicuity is None else combine(reading.conspicuity)
            if reading.work.ids:
                views.append(self._view(reading))
        return views

    def _view(self, reading: _Reading) -> SceneView:
        time, layout, grid = reading.time, reading.layout, reading.grid
        if reading.cells is not None:
            grid = IdGrid(np.ascontiguousarray(reading.cells), grid_stride(layout.size))
        grid = grid or no_ids(layout.size)
        before = self._before if self._before and self._before[1].cells.shape == grid.cells.shape else None
        self._before = time, grid
        scene = self._saliency, grid, reading.objects, reading.player
        return SceneView(time, layout, *scene, before, reading.picture, reading.depth)


def _rasterised(ids: LazyIds, size: tuple[int, int], objects: Objects) -> IdGrid:
    if ids.size not in (None, size):
        raise size_error("ids", ids.size, size)
    return ids.grid(size, objects.id_of)
