"""Turns the host's frames into `SceneView`s."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import NamedTuple

import moderngl
import numpy as np

from gazeplug.core.errors import InputError
from gazeplug.core.grid import IdGrid
from gazeplug.core.lazy_ids import LazyIds
from gazeplug.core.objects import Objects
from gazeplug.core.schedule import BOTH, CutDetector, Schedule, Work
from gazeplug.core.screen import Layout, Rect, Screen
from gazeplug.core.view import SceneView
from gazeplug.gpu.attachment import Attachment
from gazeplug.gpu.context import require_unforked
from gazeplug.gpu.frames import Framebuffer, bound_framebuffer
from gazeplug.gpu.inputs import TEXTURES, Image, frame_size, kind_of
from gazeplug.gpu.reading import Reading
from gazeplug.gpu.saliency import SIZES, combine
from gazeplug.gpu.state import Guard

ItemBufferInput = Image | LazyIds | Callable[[], Image | LazyIds | None]
DepthInput = Image | Callable[[], Image | None]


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


class Capture:
    """The hook's side that knows of textures. It uses GL only in frames that give it work for the GPU."""

    def __init__(self, ctx: moderngl.Context | None, saliency_size: int, view_rate: float) -> None:
        if saliency_size not in SIZES:
            raise InputError(f"saliency_size is {saliency_size!r}; it must be one of {SIZES}.")
        self.schedule = Schedule(view_rate)
        self.attachment = Attachment(ctx)
        self._cuts = CutDetector()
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
        work = self.schedule.step(inputs.time, kind, BOTH if self._cuts.see(inputs.ids) else demand)
        if not any(work):
            return layout, self.collect(wait)
        try:
            return layout, self._read(work, frame, inputs, layout, wait)
        except BaseException:
            self.schedule.restart()
            raise

    @property
    def up_to_date(self) -> bool:
        """Whether no frame's ids have been skipped since the newest view."""
        return self._before is not None and self._before[0] >= self.schedule.unbroken_since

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
        ids = depth = None
        if work.ids:
            ids = inputs.ids() if callable(inputs.ids) else inputs.ids
            depth = inputs.depth() if callable(inputs.depth) else inputs.depth
        picture = bool(work.ids and inputs.wants_picture and inputs.wants_picture(inputs.time))
        reading = Reading(work, inputs.time, layout, inputs.player)
        reading.take(frame, ids, depth, picture, inputs.objects)
        ring = self.attachment.ring
        if not reading.needs_gl and not (ring and ring.busy):
            return self._views([reading])
        with self.attachment.current(arrays=not reading.needs_host) as device:
            ring = self.attachment.ring
            assert ring
            ready = ring.finished(wait) if ring.full else []
            if ring.full:
                self.schedule.restart()
                return []
            with Guard(device.gl) as guard, inputs.pass_timer():
                parts = reading.draw(device, guard, len(self._flat))
                guard.reading()
                ring.start(parts, reading)
            return self._views(ready + ring.finished(wait))

    def _views(self, readings: list[Reading]) -> list[SceneView]:
        views = []
        for reading in readings:
            if reading.work.saliency:
                self._saliency = self._flat if reading.conspicuity is None else combine(reading.conspicuity)
            if reading.work.ids:
                views.append(view := reading.view(self._saliency, self._before))
                self._before = view.time, view.grid
        return views
