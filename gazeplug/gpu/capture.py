"""Turns the host's frames into `SceneView`s."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import NamedTuple

import moderngl
import numpy as np

from gazeplug.core.errors import InputError
from gazeplug.core.grid import IdGrid, at_cells, grid_stride
from gazeplug.core.lazy_ids import LazyIds
from gazeplug.core.objects import Objects
from gazeplug.core.screen import Layout, Rect, Screen
from gazeplug.core.table import ObjectTable
from gazeplug.core.view import SceneView, no_ids
from gazeplug.gpu import inputs
from gazeplug.gpu.attachment import Attachment
from gazeplug.gpu.context import require_unforked
from gazeplug.gpu.device import Device
from gazeplug.gpu.frames import Framebuffer, bound_framebuffer, draw_picture
from gazeplug.gpu.grids import BANDS, cropped, draw_grid, size_error
from gazeplug.gpu.inputs import TEXTURES, Image
from gazeplug.gpu.readback import Part
from gazeplug.gpu.saliency import SIZES, combine, draw_conspicuity
from gazeplug.gpu.schedule import Schedule, Work
from gazeplug.gpu.state import Guard

ItemBufferInput = Image | LazyIds | Callable[[], Image | LazyIds | None]
DepthInput = Image | Callable[[], Image | None]
_SALIENCY_LASTS = 1.0  # seconds, for a game that passes a frame only now and then


class Inputs(NamedTuple):
    """The arguments of `GazeHook.update`, and what else it knows of the frame."""

    frame: Image | None
    ids: ItemBufferInput | None
    depth: DepthInput | None
    objects: Objects
    player: Mapping[str, float]
    time: float
    wants_picture: Callable[[float], bool] | None
    pass_timer: Callable[[], AbstractContextManager[object]]


@dataclass(slots=True)
class _Read:
    """What is read of one frame. The GPU fills its arrays later. It makes a view if it has `objects`."""

    time: float
    layout: Layout
    player: Mapping[str, float]
    objects: ObjectTable | None = None
    ids: IdGrid | np.ndarray | None = None
    depth: np.ndarray | None = None
    picture: np.ndarray | None = None
    conspicuity: np.ndarray | None = None


class Capture:
    """The hook's side that knows of textures. It uses GL only in frames that give it work for the GPU."""

    def __init__(self, ctx: moderngl.Context | None, saliency_size: int, view_rate: float) -> None:
        if saliency_size not in SIZES:
            raise InputError(f"saliency_size is {saliency_size!r}; it must be one of {SIZES}.")
        self.schedule, self.attachment = Schedule(view_rate), Attachment(ctx)
        self._flat = np.zeros((int(saliency_size),) * 2, np.float32)
        self._size: tuple[int, int] | None = None
        self.forget()

    def submit(
        self, given: Inputs, screen: Screen, gaze_in_pixels: bool, always: Work, wait: bool
    ) -> tuple[Layout | None, list[SceneView]]:
        """Start on a frame. Returns its layout, None if it has no pixels, and the views that are ready."""
        if self.attachment.ring:
            require_unforked()
        ids, depth, (frame, size) = given.ids, given.depth, self._locate(given, screen)
        kind = size, screen.monitor, inputs.kind_of(ids), inputs.kind_of(depth)
        work = self.schedule.step(given.time, kind, always, frame is not None)
        try:
            if work.ids and (size is None or min(size)):
                ids, depth = ids() if callable(ids) else ids, depth() if callable(depth) else depth
            self._size = size = size or self._size_from(ids, screen, gaze_in_pixels)
            if not min(size):
                self.schedule.restart()
                return None, []
            in_window = Rect(*frame.viewport) if isinstance(frame, Framebuffer) and not frame.name else None
            layout = screen.layout(size, in_window)
            if not any(work):
                return layout, self.collect(wait)
            return layout, self._read(work, frame, given._replace(ids=ids, depth=depth), layout, wait)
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
        self._before: tuple[float, IdGrid] | None = None
        self._saliency: tuple[_Read, np.ndarray] | None = None
        self.schedule.restart()
        if self.attachment.ring and self.attachment.ring.busy:
            with self.attachment.current(arrays=True):
                self.attachment.ring.abandon()

    def _locate(
        self, given: Inputs, screen: Screen
    ) -> tuple[Image | Framebuffer | None, tuple[int, int] | None]:
        """The frame and its size, unless there is none and only the ids can tell that."""
        frame, ids, attachment = given.frame, given.ids, self.attachment
        if isinstance(ids, LazyIds) and ids.stretches_frame:
            return frame, ids.size
        if frame is not None:
            in_gl = attachment.given or isinstance(frame, TEXTURES)
            return frame, inputs.frame_size(attachment.host().gl if in_gl else None, frame)
        if ids is None or isinstance(ids, TEXTURES):
            if not (bound := bound_framebuffer(attachment.host().gl)):
                raise InputError(
                    "No frame was given, and no framebuffer with colour is bound. Bind one, or pass it."
                )
        else:
            bound = (
                bound_framebuffer(attachment.host().gl) if screen.uses_gl and attachment.in_host() else None
            )
            if not bound or (isinstance(ids, LazyIds) and ids.size not in (None, bound.size)):
                return None, None
        return bound, bound.size

    def _size_from(
        self, ids: ItemBufferInput | None, screen: Screen, gaze_in_pixels: bool
    ) -> tuple[int, int]:
        if isinstance(ids, LazyIds):
            return ids.frame_size(screen, gaze_in_pixels)
        if isinstance(ids, TEXTURES):
            return inputs.ids_texture(self.attachment.host().gl, ids).size
        if ids is None or callable(ids):
            return self._size or (0, 0)
        return inputs.size_of(inputs.ids_array(ids))

    def _read(
        self, work: Work, frame: Image | Framebuffer | None, given: Inputs, layout: Layout, wait: bool
    ) -> list[SceneView]:
        read, size, viewport = (
            _Read(given.time, layout, given.player),
            layout.size,
            getattr(frame, "viewport", None),
        )
        ids, depth = (given.ids, given.depth) if work.ids else (None, None)
        if isinstance(ids, LazyIds):
            if ids.size and ids.size != size:
                raise size_error("ids", ids.size, size)
            read.ids = ids.grid(size, given.objects.id_of)
        elif not isinstance(ids, (*TEXTURES, type(None))):
            read.ids = IdGrid.sample(cropped("ids", inputs.ids_array(ids), size, viewport))
        if not isinstance(depth, (*TEXTURES, type(None))):
            read.depth = at_cells(cropped("depth", inputs.depth_array(depth), size, viewport)).copy()
        read.objects = given.objects.table() if work.ids else None  # after the shapes, which may add to it
        picture = bool(work.ids and given.wants_picture and given.wants_picture(given.time))
        frame, ring = frame if work.saliency or picture else None, self.attachment.ring
        in_host = any(isinstance(each, (*TEXTURES, Framebuffer)) for each in (frame, ids, depth))
        if frame is None and not in_host and not (ring and ring.busy):
            return self._views([read])
        with self.attachment.current(arrays=not in_host) as device:
            ring = self.attachment.ring
            assert ring
            ready = ring.finished(wait) if ring.full else []
            if ring.full:
                self.schedule.restart()
                return []
            with Guard(device.gl) as guard, given.pass_timer():
                guard.drawing()
                guard.textures(4 if work.saliency else 1)
                for output in range(BANDS if work.ids and in_host else 2):
                    guard.output(output)
                parts = _draw_grids(device, read, ids, depth, viewport)
                if frame is not None:
                    source = (
                        frame if isinstance(frame, Framebuffer) else inputs.checked_frame(device.gl, frame)
                    )
                    if work.saliency:
                        parts.append(draw_conspicuity(device, guard, source, len(self._flat)))
                        read.conspicuity = parts[-1].array
                    if picture:
                        parts.append(draw_picture(device, guard, source, size))
                        read.picture = parts[-1].array[..., :3]
                guard.reading()
                ring.start(parts, read)
            return self._views(ready + ring.finished(wait))

    def _views(self, reads: list[_Read]) -> list[SceneView]:
        views = []
        for read in reads:
            if read.conspicuity is not None:
                self._saliency = read, combine(read.conspicuity)
            if read.objects is None:
                continue
            size, grid, (seen, saliency) = read.layout.size, read.ids, self._saliency or (read, self._flat)
            if seen.layout.size != size or not 0 <= read.time - seen.time < _SALIENCY_LASTS:
                saliency = self._flat
            if isinstance(grid, np.ndarray):
                grid = IdGrid(np.ascontiguousarray(grid), grid_stride(size))
            grid, before = grid or no_ids(size), self._before
            before = before if before and before[1].cells.shape == grid.cells.shape else None
            scene = saliency, grid, read.objects, read.player, before, read.picture, read.depth
            views.append(SceneView(read.time, read.layout, *scene))
            self._before = read.time, grid
        return views


def _draw_grids(
    device: Device, read: _Read, ids: object, depth: object, viewport: tuple[int, ...] | None
) -> list[Part]:
    """Start to sample those of `ids` and `depth` that are textures."""
    parts = []
    for what, image, checked in (("ids", ids, inputs.ids_texture), ("depth", depth, inputs.depth_texture)):
        if isinstance(image, TEXTURES):
            part, cells = draw_grid(device, what, checked(device.gl, image), read.layout.size, viewport)
            setattr(read, what, cells)
            parts.append(part)
    return parts
