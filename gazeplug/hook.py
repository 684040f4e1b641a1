"""`GazeHook`: wires a source, the GPU, the pipeline and a recording together."""

import math
import os
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from gazeplug import feedback, overlay, painting
from gazeplug.core.errors import ClosedError, InputError, SettingError, SourceError, number
from gazeplug.core.focus import Focus
from gazeplug.core.lazy_ids import ids_of
from gazeplug.core.objects import Objects, numbers
from gazeplug.core.samples import Sample, Tracker
from gazeplug.core.screen import Layout, Screen
from gazeplug.core.view import SceneView
from gazeplug.estimate.fused.parameters import DEFAULTS, Parameters
from gazeplug.estimate.snap import Snap
from gazeplug.gpu.canvas import Sprite, draw_sprites
from gazeplug.gpu.capture import ID_SPACING, Capture, DepthInput, Inputs, ItemBufferInput
from gazeplug.gpu.inputs import Image
from gazeplug.gpu.schedule import BOTH, IDS, NOTHING, VIEW_RATE
from gazeplug.pipeline.step import Method, Pipeline
from gazeplug.recording.gate import Gate
from gazeplug.sources.base import Source, Status
from gazeplug.stats import FRAMES, Stats, Timestamps

if TYPE_CHECKING:
    import moderngl

    from gazeplug.importance.map import ImportanceMap
    from gazeplug.recording.recorder import Recorder

_ALWAYS = {"raw": IDS, "snap": BOTH, "fused": NOTHING}  # what each method reads of every frame
_PLAIN = ("blocking", "objects", "pass_timer")
_SETTINGS = ("dwell", "certainty", "markers", "resting", "armed", "method", "importance", "screen", *_PLAIN)


def _of_pipeline(name: str) -> Any:
    return property(
        lambda hook: getattr(hook._pipeline, name), lambda hook, value: setattr(hook._pipeline, name, value)
    )


class GazeHook:
    """Call `update` once a frame, after drawing the scene and before drawing any gaze feedback.

    Args:
        source: the tracker, or None to predict without one. The hook does not close it.
        ctx: the host's moderngl context. Without it the hook attaches to the current GL context or,
            given arrays and no context, keeps a private one.
        screen: relates pixels to degrees and to the desktop. By default the frame fills the monitor.
        importance: a learned map, which gives `focus.importance` and sharpens `fused`.
        method: "fused", "snap" or "raw".
        blocking: wait for the GPU, so that answers repeat exactly.
        dwell: seconds until the dwell event, for objects that have no threshold of their own.
        certainty: the evidence, from 0 to 1, that `fused` needs for a dwell event. More gives fewer false
            events and more missed ones. The default is fitted.
        markers: whether `fused` may ask which object is meant. By default it may while the game keeps calling
            `draw_feedback`. True is a promise to draw `focus.markers` in some way.
        parameters: those of `fused`, if you have fitted your own.
        snap: the settings of that method.
        saliency_size: the side of the saliency map: 64, 128, 256 (the paper's) or 512.
        view_rate: how many times a second `fused` reads the ids: from 10 to `math.inf`. It reads the frame as
            often while it predicts or records, and else a quarter as often.
        id_spacing: degrees between the samples of an item buffer, so the size of the smallest object that is
            always found. More is faster. At 1080p they are from 4 to 6 pixels apart.

    Attributes:
        resting: while true there are no presses and no markers, but for objects added with `wakes=True`.
        armed: while false there are none at all, and the focus goes on as usual.
        pass_timer: makes the context manager that is entered round a frame's GL passes, for a profiler.

    `dwell`, `certainty`, `markers`, `method`, `importance`, `screen` and `blocking` can be set at any time.
    """

    dwell: float = _of_pipeline("dwell")
    certainty: float = _of_pipeline("certainty")
    markers: bool | None = _of_pipeline("markers")
    resting: bool = _of_pipeline("resting")
    armed: bool = _of_pipeline("armed")
    method: Method = _of_pipeline("method")
    importance: "ImportanceMap | None" = _of_pipeline("importance")

    def __init__(
        self,
        source: Source | None,
        *,
        ctx: "moderngl.Context | None" = None,
        screen: Screen | None = None,
        importance: "ImportanceMap | None" = None,
        method: Method = "fused",
        blocking: bool = False,
        dwell: float = 0.6,
        certainty: float | None = None,
        markers: bool | None = None,
        snap: Snap | None = None,
        saliency_size: int = 64,
        view_rate: float = VIEW_RATE,
        id_spacing: float = ID_SPACING,
        parameters: Parameters = DEFAULTS,
    ) -> None:
        if not isinstance(source, Source | None):
            raise InputError(
                f'source is {source!r}; pass a source, as from gp.open_source("mouse"), or None.'
            )
        self._source = source
        self.screen = screen
        self.objects = Objects()
        self.blocking = blocking
        self.pass_timer: Callable[[], AbstractContextManager[object]] = nullcontext
        self._pipeline = Pipeline(
            self._tracker(),
            method=method,
            importance=importance,
            dwell=dwell,
            certainty=certainty,
            markers=markers,
            snap=snap,
            parameters=parameters,
        )
        self._capture: Capture | None = Capture(ctx, saliency_size, view_rate, id_spacing)
        self._recorder: Recorder | None = None
        self._timings: deque[Timestamps] = deque(maxlen=FRAMES)
        self._revision = -1
        self._cursor = 0
        self._gate = Gate(0, -math.inf, self._screen)
        self._arrived: list[SceneView] = []
        self._focus = Focus(-math.inf)
        self._layout: Layout | None = None
        self._follow_source()

    def __setattr__(self, name: str, value: object) -> None:
        if name[0] != "_" and type(self) is GazeHook and name not in _PLAIN and not hasattr(GazeHook, name):
            raise SettingError(f"GazeHook has no setting {name!r}. It has: {', '.join(_SETTINGS)}.")
        object.__setattr__(self, name, value)

    def update(
        self,
        frame: Image | None = None,
        ids: ItemBufferInput | None = None,
        *,
        depth: DepthInput | None = None,
        player: Mapping[str, float] | None = None,
        time: float | None = None,
    ) -> Focus:
        """Take in a frame, and say what the player looks at.

        Args:
            frame: a texture, or uint8 RGB of shape (height, width, 3 or 4). By default the viewport of the
                framebuffer now bound.
            ids: the item buffer: a texture or array of the frame's size that holds integers or `id_colour`s,
                or `Shapes`, or a function that returns one and is called only in frames whose ids are read.
                Without it there are no objects, and only saliency corrects the point.
            depth: a depth texture or an array of the frame's size, which gives `focus.depth`. Every frame is
                then read, so that it fits this frame's camera. A function is called only when `ids` would be.
            player: numbers and flags that rule scripts see as `Player.name`.
            time: seconds on your own clock, if you pass the same to `PushSource.push`.
        """
        began = perf_counter()
        capture = self._open()
        now = began if time is None else number("time", time)
        if self._source:
            self._source.check_time(time)
        recorder = self._recording()

        # Start to read this frame, and collect the views of earlier ones.
        wants_picture = recorder.wants_picture if recorder else None
        given = Inputs(
            frame, ids, depth, self.objects, numbers("player", player), now, wants_picture, self.pass_timer
        )
        layout, views = self._submit(capture, given)
        submitted = perf_counter()

        # Read the tracker. While the window is not in front, the player is looking at another program.
        samples = self._samples(now, layout) if layout else []
        self._pipeline.active = self._source is None or self._screen.active
        if not self._pipeline.active:
            samples = []
        sampled = perf_counter()

        # Estimate and select.
        focus = self._focus = self._pipeline.step(now, layout, samples, views, self.objects.table())
        estimated = perf_counter()

        # Record.
        if recorder and layout:
            kept, samples = self._gate.admit(focus, samples, self._cursor, self._screen)
            recorder.add(kept, layout, samples, views)

        view = self._pipeline.view
        age = now - view.time if view else 0
        self._timings.append((began, submitted, sampled, estimated, perf_counter(), age))
        return focus

    def draw_feedback(self, image: NDArray[np.uint8] | None = None) -> None:
        """Draw the progress ring and the markers. Call it after `update`.

        They go over the viewport of the bound framebuffer, or over a pygame window's plain surface, or into
        an `image` of shape (height, width, 3 or 4).
        """
        capture = self._open()
        if image is not None:
            painting.checked_image(image)
        self._pipeline.note_feedback()
        if not (self._focus.markers or self._focus.ring):
            return
        if image is None:
            image = self._screen.surface()
        if image is not None:
            painting.paint(image, self.feedback_sprites((image.shape[1], image.shape[0])))
        else:
            with capture.attachment.current(arrays=False) as device:
                draw_sprites(device, self.feedback_sprites)

    def feedback_sprites(self, size: tuple[int, int]) -> list[Sprite]:
        """What `draw_feedback` would draw over a picture of `size`, for a host that draws it in its place."""
        self._pipeline.note_feedback()
        layout = self._layout
        if layout is None:
            return []
        scale = size[0] / layout.size[0], size[1] / layout.size[1]
        return feedback.sprites(self._focus, layout.px_per_degree[1], scale)

    def hint(self, id: object) -> None:
        """Say that the player has clicked or shot an id, a thing or a name, and so probably looked at it.

        The click uses up the look, so that no dwell follows it. A miss, as 0 or None, says nothing.
        """
        self._open()
        if found := ids_of([id], self.objects.id_of)[0]:
            self._pipeline.hint(found)

    def press(self) -> None:
        """Say that a switch was pressed. The present look gets its dwell event without waiting for the time.

        That holds even if the hook's `dwell` is infinite, but not if an object's own is. The event comes
        from a later `update`, since it still needs evidence, and the hook may ask.
        """
        self._open()
        self._pipeline.press()

    def reset(self) -> None:
        """Start afresh after a pause or a cut. What was learned of the tracker is kept."""
        self._open().forget()
        self._arrived = []
        self._pipeline.reset()

    def save_state(self) -> dict[str, Any]:
        """What was learned of this player's tracker, as a small dict that `json` can write."""
        return self._pipeline.save_state()

    def load_state(self, state: Mapping[str, Any], *, age: float | None = None) -> None:
        """Start from what `save_state` gave. It is a prior, which allows for another sitting or player.

        `age` is the seconds since it was saved. A state from a moment ago is of the same sitting.
        """
        self._follow_source()
        self._pipeline.load_state(state, age=age)

    def saliency(self) -> NDArray[np.float32]:
        """The newest bottom-up map from 0 to 1, top row first; see `view_rate`. It may wait for the GPU."""
        return self._latest_view().saliency.copy()

    def attention(self) -> NDArray[np.float32]:
        """The newest view's prior, top row first: each cell's chance of being looked at. It may wait."""
        return self._pipeline.attention(self._latest_view())

    def draw_overlay(self, kind: str = "debug") -> None:
        """Draw what the hook sees, with a legend, where `draw_feedback` draws. Call it after `update`."""
        device = partial(self._open().attachment.current, arrays=False)
        overlay.draw(self, kind, self._focus, self._pipeline.snap, device)

    def record(
        self, path: str | os.PathLike[str], participant: str | None = None, *, frames: bool = False
    ) -> "Recorder":
        """Store what the hook sees in a new file until the result is closed. `frames` adds pictures."""
        from gazeplug.recording.recorder import Recorder

        self._open()
        if self.source and not self.source.recordable:
            raise SourceError(
                f"Gaze from {self.source.name} may not be recorded. {self.source.recording_ban}"
            )
        if recorder := self._recording():
            raise InputError(f"This hook is already recording to {recorder.path}. Close that first.")
        cursor = self._source.read(self._cursor)[1] if self._source else 0
        self._gate = Gate(cursor, self._focus.time, self._screen)
        self._recorder = Recorder(path, participant=participant, tracker=self._tracker(), frames=frames)
        self._open().schedule.restart()
        return self._recorder

    @property
    def source(self) -> Source | None:
        """The tracker. What the hook learns is of this one, so another needs a new hook."""
        return self._source

    @property
    def screen(self) -> Screen:
        """The screen in use. It can be changed at any time."""
        return self._screen

    @screen.setter
    def screen(self, screen: Screen | None) -> None:
        if not isinstance(screen, Screen | None):
            raise InputError(f"screen is {screen!r}; pass a gp.Screen, such as gp.Screen(px_per_degree=38).")
        self._screen = screen or Screen()
        self._screen.calibrated = self._source.calibrated_for if self._source else None

    @property
    def view(self) -> SceneView | None:
        """The newest view that has come back from the GPU, with its table of visible objects."""
        return self._pipeline.view

    @property
    def wants_ids(self) -> bool:
        """Whether the next `update` will read its ids, if frames go on at this pace."""
        return self._open().schedule.ids_next

    @property
    def stats(self) -> Stats:
        """Where the time of `update` goes."""
        return Stats.mean(self._timings)

    def close(self) -> None:
        """End any recording and free the GL objects. Closing twice is harmless."""
        if self._recorder:
            self._recorder.close()
        if self._capture:
            self._capture.attachment.close()
        self._capture = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open(self) -> Capture:
        if self._capture is None:
            raise ClosedError("This GazeHook is closed. Make a new one.")
        return self._capture

    def _recording(self) -> "Recorder | None":
        return self._recorder if self._recorder and not self._recorder.closed else None

    def _tracker(self) -> Tracker | None:
        source = self.source
        return Tracker(source.name, source.accuracy, source.latency) if source else None

    def _submit(self, capture: Capture, given: Inputs) -> tuple[Layout | None, list[SceneView]]:
        source = self._source
        always = _ALWAYS[self._pipeline.method]
        if not (always.ids or given.depth is None or callable(given.depth)):
            always = IDS  # so that the depth fits this frame's camera
        capture.schedule.sparse = source is not None and given.wants_picture is None
        gaze_in_pixels = source is None or source.space == "frame"
        layout, views = capture.submit(given, self._screen, gaze_in_pixels, always, self.blocking)
        self._layout = layout
        if self._arrived:
            views = self._arrived + views
            self._arrived = []
        return layout, views

    def _samples(self, now: float, layout: Layout) -> list[Sample]:
        source = self._source
        if source is None:
            return []
        try:
            source.poll(now, layout)
        except Exception as error:  # a failing tracker never stops the game
            source.status = Status("failed", f"{source.name} failed: {error}")
        self._follow_source()
        if source.status.state == "tracking":
            self._pipeline.sitting.see_accuracy(source.accuracy)
            if head := source.head:
                self._pipeline.sitting.see_head(head[:3])
        samples, self._cursor = source.read(self._cursor)
        return layout.to_frame(samples, source.space, source.monitor)

    def _follow_source(self) -> None:
        if self._source and self._source.revision != self._revision:
            self._revision = self._source.revision
            self._pipeline.retrack(self._tracker(), self._source.recentred)

    def _latest_view(self) -> SceneView:
        self._arrived += self._open().collect(wait=True)
        if view := (self._arrived[-1] if self._arrived else self.view):
            return view
        raise InputError("The hook has seen no frame since it began or was reset. Call update first.")
