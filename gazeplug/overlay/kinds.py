"""What each kind of overlay shows."""

from typing import TYPE_CHECKING

import numpy as np

from gazeplug.core.focus import Focus
from gazeplug.core.samples import Point
from gazeplug.core.view import SceneView
from gazeplug.estimate.snap import Snap, Snapper
from gazeplug.gpu.canvas import Sprite
from gazeplug.overlay import GAZEPLUG_COLOUR, STEPS, TRACKER_COLOUR, layers
from gazeplug.overlay.legend import Entry, legend, swatch
from gazeplug.overlay.pen import WHITE, Pen, stretched

if TYPE_CHECKING:
    from gazeplug.hook import GazeHook

STEP_SECONDS = 4.0
_RAMP = np.linspace(0, 1, 16)
_SOME_IDS = np.arange(1, 5).repeat(8)


class Overlay:
    """The sprites for one frame, on a picture of `size` pixels. Each kind is the method of that name."""

    def __init__(
        self, hook: "GazeHook", view: SceneView, focus: Focus, snap: Snap, size: tuple[int, int]
    ) -> None:
        self._hook = hook
        self._view = view
        self._focus = focus
        self._snap = snap
        self._pen = Pen(size)
        self._numbering = ""

    def steps(self) -> list[Sprite]:
        step = int(self._focus.time // STEP_SECONDS) % len(STEPS)
        self._numbering = f"Step {step + 1} of {len(STEPS)}: "
        return getattr(self, STEPS[step])()

    def points(self) -> list[Sprite]:
        focus = self._focus
        if focus.raw and self._hook.method == "raw":
            return self._marks(focus.raw, None, "")
        return self._marks(focus.raw, focus.point, "gazeplug" if self._hook.source else "predicted")

    def debug(self) -> list[Sprite]:
        pen, focus = self._pen, self._focus
        sprites = [self._heat(0.3), self._on_grid(layers.outlines(self._view.grid, focus.object))]
        sprites += self._window()
        if focus.point:
            sprites += pen.ellipse(self._at(focus.point), self._at(focus.uncertainty), GAZEPLUG_COLOUR)
        half = complex(11, 7) * pen.unit
        entries = [
            self._saliency_entry(),
            Entry("objects, by id", swatch(pen, layers.hues(_SOME_IDS, 1))),
            Entry("the object looked at", lambda at: pen.box(at, half, WHITE)),
            *self._tracker_entries(),
            Entry("gazeplug's point", lambda at: pen.dot(at, GAZEPLUG_COLOUR)),
            Entry("one standard deviation", lambda at: pen.ellipse(at, half, GAZEPLUG_COLOUR)),
        ]
        return sprites + self._legend(f"Method: {self._hook.method}", entries) + self.points()

    def picture(self) -> list[Sprite]:
        entries = [Entry("The frame, as the game drew it."), *self._tracker_entries()[:1]]
        return self._legend("Picture", entries) + self._marks(self._focus.raw, None, "")

    def ids(self) -> list[Sprite]:
        grid = self._view.grid
        entries = [
            Entry("Which object is at each pixel."),
            Entry("a colour for each id", swatch(self._pen, layers.hues(_SOME_IDS, 1))),
        ]
        if not len(grid.ids):
            entries.append(Entry("This frame has no ids."))
        return [self._on_grid(layers.item_buffer(grid)), *self._legend("Item buffer", entries)]

    def saliency(self) -> list[Sprite]:
        entries = [Entry("What stands out, and so draws the eye."), self._saliency_entry()]
        return [self._heat(0.85), *self._legend("Saliency", entries)]

    def snap(self) -> list[Sprite]:
        """The paper's method, whichever the hook uses."""
        view, raw, pen = self._view, self._focus.raw, self._pen
        snapped = None
        if raw:
            snapped = Snapper(self._snap).estimate(view.time, view, view.objects, raw, self._accuracy()).point
        entries = [
            Entry("The eye is somewhere in the window."),
            *self._tracker_entries(),
            Entry("its most salient point", lambda at: pen.dot(at, GAZEPLUG_COLOUR)),
        ]
        panel = self._legend("Window and snap", entries)
        return [self._heat(0.6), *panel, *self._window(), *self._marks(raw, snapped, "snapped")]

    def importance(self) -> list[Sprite]:
        if self._hook.importance is None:
            return self._legend("Importance", [Entry("The hook has no importance map.")])
        entries = [
            Entry("How likely each object is to be looked at."),
            Entry("low to high", swatch(self._pen, layers.greys(_RAMP))),
        ]
        layer = self._on_grid(layers.importance(self._view.grid, self._focus.importance))
        return [layer, *self._legend("Importance", entries)]

    def _marks(self, raw: Point | None, point: Point | None, name: str) -> list[Sprite]:
        """Each label is on the far side of its mark, so that the two do not meet."""
        pen, sprites = self._pen, []
        way = -1j
        if raw and point:
            sprites += pen.path((self._at(raw), self._at(point)), WHITE)
            way = self._at(raw) - self._at(point) or way
        if raw:
            sprites += pen.cross(self._at(raw), TRACKER_COLOUR)
            sprites += pen.label(self._at(raw), way, "tracker", TRACKER_COLOUR)
        if point:
            sprites += pen.dot(self._at(point), GAZEPLUG_COLOUR)
            sprites += pen.label(self._at(point), -way, name, GAZEPLUG_COLOUR)
        return sprites

    def _window(self) -> list[Sprite]:
        if not self._focus.raw:
            return []
        half = self._at(self._accuracy()) * self._snap.window_scale
        return self._pen.box(self._at(self._focus.raw), half, TRACKER_COLOUR)

    def _legend(self, title: str, entries: list[Entry]) -> list[Sprite]:
        return legend(self._pen, self._numbering + title, entries)

    def _saliency_entry(self) -> Entry:
        return Entry("saliency, low to high", swatch(self._pen, layers.heat(_RAMP, 1)))

    def _tracker_entries(self) -> list[Entry]:
        pen = self._pen
        if self._hook.source is None:
            return [Entry("There is no tracker.")]
        half = complex(11, 7) * pen.unit
        return [
            Entry("the tracker's point", lambda at: pen.cross(at, TRACKER_COLOUR)),
            Entry("uncertainty window", lambda at: pen.box(at, half, TRACKER_COLOUR)),
        ]

    def _heat(self, opacity: float) -> Sprite:
        return stretched(layers.heat(self._view.saliency, opacity), 0, self._pen.size)

    def _on_grid(self, picture: layers.Picture) -> Sprite:
        rows, columns = self._view.grid.cells.shape
        return stretched(picture, 0, self._at((columns, rows)) * self._view.grid.stride)

    def _accuracy(self) -> Point:
        """The tracker's, in frame pixels."""
        x, y = self._hook.source.accuracy if self._hook.source else (0.0, 0.0)
        across, down = self._view.layout.px_per_degree
        return x * across, y * down

    def _at(self, point: Point) -> complex:
        """From frame pixels to the picture's."""
        width, height = self._view.layout.size
        return complex(point[0] * self._pen.size.real / width, point[1] * self._pen.size.imag / height)
