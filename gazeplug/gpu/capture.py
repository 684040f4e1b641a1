"""Turns the host's frames into `SceneView`s."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import NamedTuple

import moderngl

from gazeplug.core.errors import InputError, number
from gazeplug.core.grid import IdGrid, at_cells, grid_stride
from gazeplug.core.lazy_ids import LazyIds
from gazeplug.core.objects import Objects
from gazeplug.core.screen import Layout, Rect, Screen
from gazeplug.core.view import SceneView
from gazeplug.gpu import inputs
from gazeplug.gpu.attachment import Attachment
from gazeplug.gpu.context import require_unforked
from gazeplug.gpu.device import Device
from gazeplug.gpu.frames import Framebuffer, draw_picture
from gazeplug.gpu.grids import BANDS, Sampling, Size, cropped, draw_grid, size_error
from gazeplug.gpu.inputs import TEXTURES, Image
from gazeplug.gpu.locate import locate, size_of_ids
from gazeplug.gpu.readback import Part
from gazeplug.gpu.saliency import OUTPUTS, SIZES, TEXTURE_UNITS, draw_conspicuity
from gazeplug.gpu.schedule import NOTHING, Schedule, Work
from gazeplug.gpu.state import Guard
from gazeplug.gpu.views import Read, Views

ItemBufferInput = Image | LazyIds | Callable[[], Image | LazyIds | None]
DepthInput = Image | Callable[[], Image | None]
ID_SPACING = 0.11
"""Degrees between an item buffer's samples by default: every 4th pixel on a 24-inch monitor at 1080p."""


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


class _Passes(NamedTuple):
    """What is left of a read for the GPU. `frame` is None unless its `saliency` or `picture` is wanted."""

    frame: Image | Framebuffer | None
    saliency: bool
    picture: bool
    ids: moderngl.Texture | inputs.GLTexture | None
    depth: moderngl.Texture | inputs.GLTexture | None
    sampling: Sampling

    @property
    def has_grids(self) -> bool:
        return self.ids is not None or self.depth is not None

    @property
    def needs_host(self) -> bool:
        """Whether they read something of the host's context. Arrays can have a private one."""
        return self.has_grids or isinstance(self.frame, (*TEXTURES, Framebuffer))


class Capture:
    """The hook's side that knows of textures. It uses GL only in frames that give it work for the GPU."""

    def __init__(
        self, ctx: moderngl.Context | None, saliency_size: int, view_rate: float, id_spacing: float
    ) -> None:
        if saliency_size not in SIZES:
            raise InputError(f"saliency_size is {saliency_size!r}; it must be one of {SIZES}.")
        self._saliency_size = int(saliency_size)
        self._id_spacing = number("id_spacing", id_spacing, 0, 10)
        self.schedule = Schedule(view_rate)
        self.attachment = Attachment(ctx)
        self._views = Views(self._saliency_size)
        self._size: Size = 0, 0

    def submit(
        self, given: Inputs, screen: Screen, gaze_in_pixels: bool, always: Work, wait: bool
    ) -> tuple[Layout | None, list[SceneView]]:
        """Start on a frame. Returns its layout, None if it has no pixels, and the views that are ready."""
        if self.attachment.ring:
            require_unforked()
        frame, size = locate(given.frame, given.ids, screen, self.attachment)
        kind = size, screen.monitor, inputs.kind_of(given.ids), inputs.kind_of(given.depth)
        work = self.schedule.step(given.time, kind, always, frame is not None)
        try:
            if work.ids and (size is None or min(size)):
                given = _with_images(given)
            self._size = size or size_of_ids(given.ids, screen, self.attachment, gaze_in_pixels) or self._size
            if not min(self._size):
                self.schedule.restart()
                return None, []
            is_window = isinstance(frame, Framebuffer) and frame.is_window
            layout = screen.layout(self._size, Rect(*_viewport(frame)) if is_window else None)
            views = self.collect(wait) if work == NOTHING else self._read(work, frame, given, layout, wait)
        except BaseException:
            self.schedule.restart()
            raise
        return layout, views

    def collect(self, wait: bool) -> list[SceneView]:
        """The views of earlier frames that have arrived; with `wait`, all that are under way."""
        ring = self.attachment.ring
        if not (ring and ring.busy):
            return []
        with self.attachment.current(arrays=True):
            return self._views.of(ring.finished(wait))

    def forget(self) -> None:
        """Drop the frames that are under way, and make the next view the first."""
        self._views.forget()
        self.schedule.restart()
        ring = self.attachment.ring
        if ring and ring.busy:
            with self.attachment.current(arrays=True):
                ring.abandon()

    def _read(
        self, work: Work, frame: Image | Framebuffer | None, given: Inputs, layout: Layout, wait: bool
    ) -> list[SceneView]:
        # Shapes cost no more on the finest grid, since they are rasterised for it alone.
        spacing = 0.0 if isinstance(given.ids, LazyIds) else self._id_spacing * min(layout.px_per_degree)
        sampling = Sampling(layout.size, _viewport(frame), grid_stride(layout.size, spacing))
        read = Read(given.time, layout, given.player)
        if work.ids:
            _read_on_cpu(read, given, sampling)
        picture = bool(work.ids and given.wants_picture and given.wants_picture(given.time))
        passes = _Passes(
            frame=frame if work.saliency or picture else None,
            saliency=work.saliency,
            picture=picture,
            ids=given.ids if work.ids and isinstance(given.ids, TEXTURES) else None,
            depth=given.depth if work.ids and isinstance(given.depth, TEXTURES) else None,
            sampling=sampling,
        )
        # A read with no passes still takes its turn behind those that are under way.
        ring = self.attachment.ring
        if passes.frame is None and not passes.has_grids and not (ring and ring.busy):
            return self._views.of([read])
        with self.attachment.current(arrays=not passes.needs_host) as device:
            return self._views.of(self._read_on_gpu(device, read, passes, given.pass_timer, wait))

    def _read_on_gpu(
        self,
        device: Device,
        read: Read,
        passes: _Passes,
        timer: Callable[[], AbstractContextManager[object]],
        wait: bool,
    ) -> list[Read]:
        """Start the passes and their read-back. Gives the reads that have finished."""
        ring = self.attachment.ring
        assert ring
        finished = ring.finished(wait) if ring.full else []
        if ring.full:  # the GPU is far behind, so this frame is skipped
            self.schedule.restart()
            return []
        with Guard(device.gl) as guard, timer():
            guard.drawing()
            guard.textures(TEXTURE_UNITS if passes.saliency else 1)
            for output in range(BANDS if passes.has_grids else OUTPUTS):
                guard.output(output)
            parts = _draw_grids(device, read, passes) + self._draw_frame(device, guard, read, passes)
            guard.reading()
            ring.start(parts, read)
        return finished + ring.finished(wait)

    def _draw_frame(self, device: Device, guard: Guard, read: Read, passes: _Passes) -> list[Part]:
        frame = passes.frame
        if frame is None:
            return []
        source = frame if isinstance(frame, Framebuffer) else inputs.checked_frame(device.gl, frame)
        parts = []
        if passes.saliency:
            parts.append(draw_conspicuity(device, guard, source, self._saliency_size))
            read.conspicuity = parts[-1].array
        if passes.picture:
            parts.append(draw_picture(device, guard, source, read.layout.size))
            read.picture = parts[-1].array[..., :3]
        return parts


def _read_on_cpu(read: Read, given: Inputs, sampling: Sampling) -> None:
    """Fill in the objects, and those of the ids and the depth that are no textures."""
    ids, depth = given.ids, given.depth
    if isinstance(ids, LazyIds):
        if ids.size and ids.size != sampling.size:
            raise size_error("ids", ids.size, sampling.size)
        read.grid = ids.grid(sampling.size, given.objects.id_of)
    elif ids is not None and not isinstance(ids, TEXTURES):
        read.grid = IdGrid.sample(cropped("ids", inputs.ids_array(ids), sampling), sampling.stride)
    if depth is not None and not isinstance(depth, TEXTURES):
        read.depth = at_cells(cropped("depth", inputs.depth_array(depth), sampling), sampling.stride).copy()
    read.objects = given.objects.table()  # after the shapes, which may add to it


def _draw_grids(device: Device, read: Read, passes: _Passes) -> list[Part]:
    parts = []
    if passes.ids is not None:
        part, cells = draw_grid(device, "ids", inputs.ids_texture(device.gl, passes.ids), passes.sampling)
        read.grid = IdGrid(cells, passes.sampling.stride)
        parts.append(part)
    if passes.depth is not None:
        depth = inputs.depth_texture(device.gl, passes.depth)
        part, read.depth = draw_grid(device, "depth", depth, passes.sampling)
        parts.append(part)
    return parts


def _with_images(given: Inputs) -> Inputs:
    """With the ids and the depth themselves, where functions were given for them."""
    ids = given.ids() if callable(given.ids) else given.ids
    depth = given.depth() if callable(given.depth) else given.depth
    return given._replace(ids=ids, depth=depth)


def _viewport(frame: Image | Framebuffer | None) -> tuple[int, ...]:
    """Empty unless the frame is part of a framebuffer."""
    return frame.viewport if isinstance(frame, Framebuffer) else ()
