"""Snapping to saliency: section 4.3 of Hillaire et al. 2010."""

import math
from dataclasses import dataclass

from gazeplug.core.errors import number
from gazeplug.core.samples import Point
from gazeplug.core.screen import Layout
from gazeplug.core.table import ObjectTable
from gazeplug.core.view import SceneView
from gazeplug.estimate.base import Estimate, object_at, scaled
from gazeplug.estimate.raw import with_likelihood


@dataclass(frozen=True)
class Snap:
    """The settings of `method="snap"`. The defaults are the paper's best.

    Attributes:
        window_scale: w_s. The uncertainty window is `w_s × 2 × accuracy` on each axis.
        threshold: S_t. The most salient point in the window is taken if its saliency is greater.
        cutoff: the low-pass filter's frequency in Hz.
    """

    window_scale: float = 1.5
    threshold: float = 0.0
    cutoff: float = 4.0

    def __post_init__(self) -> None:
        number("window_scale", self.window_scale, 0, 1000)
        number("threshold", self.threshold, 0, 1)
        number("cutoff", self.cutoff, 0.001)


class Snapper:
    def __init__(self, settings: Snap) -> None:
        self._settings = settings
        self._filtered: tuple[float, Point, Layout] | None = None

    def interrupt(self) -> None:
        """Start the filter afresh, so that the point does not glide in from where the eye was lost."""
        self._filtered = None

    def estimate(
        self, time: float, view: SceneView, objects: ObjectTable, raw: Point, accuracy: Point
    ) -> Estimate:
        """`accuracy` is in pixels."""
        scale = self._settings.window_scale
        peak = _most_salient(view, raw, (scale * accuracy[0], scale * accuracy[1]), self._settings.threshold)
        x, y = peak or raw
        if self._filtered:
            then, point, layout = self._filtered
            old_x, old_y = scaled(point, layout, view.layout)
            kept = math.exp(-2 * math.pi * self._settings.cutoff * (time - then))
            x, y = x + kept * (old_x - x), y + kept * (old_y - y)
        self._filtered = time, (x, y), view.layout
        id = object_at(view, objects, (x, y))
        if id is None and peak:
            id = _object_in_texel(view, objects, (x, y))
        return with_likelihood(view, objects, raw, accuracy, (x, y), id)


def _most_salient(view: SceneView, centre: Point, reach: Point, threshold: float) -> Point | None:
    rows, columns = view.saliency.shape
    width, height = view.layout.size
    left, right = _within(centre[0], reach[0], width / columns)
    top, bottom = _within(centre[1], reach[1], height / rows)
    window = view.saliency[top:bottom, left:right]
    if not window.size:
        return None
    row, column = divmod(int(window.argmax()), window.shape[1])
    if not window.item(row, column) > threshold:
        return None
    return (left + column + 0.5) * width / columns, (top + row + 0.5) * height / rows


def _within(centre: float, reach: float, texel: float) -> tuple[int, int]:
    """The range of texels whose centres are within `reach` of `centre`."""
    first = math.ceil((centre - reach) / texel - 0.5)
    end = math.floor((centre + reach) / texel + 0.5)
    return max(first, 0), max(end, 0)


def _object_in_texel(view: SceneView, objects: ObjectTable, point: Point) -> int | None:
    """The map places a point only to within one of its texels, which can be larger than the target."""
    rows, columns = view.saliency.shape
    width, height = view.layout.size
    stride = view.grid.stride
    left, right = _within(point[0], width / columns / 2, stride)
    top, bottom = _within(point[1], height / rows / 2, stride)
    cells = view.grid.cells[top:bottom, left:right].ravel()
    ids: list[int] = cells[objects.focusable(cells)].tolist() if cells.any() else []
    return max(ids, key=ids.count, default=None)
