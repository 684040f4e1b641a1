"""One moment of a replay: the fixation, importance and saliency side by side (Bernhard et al., Fig. 1)."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from gazeplug.core.grid import Floats
from gazeplug.core.samples import Point
from gazeplug.core.view import SceneView
from gazeplug.importance.map import ImportanceMap

Picture = NDArray[np.uint8]
"""BGR, as OpenCV has it."""

SIDE, STRIP, GAP = 480, 30, 4
_PAPER, _WHITE, _GREY, _GREEN, _ORANGE = (
    (24, 20, 18),
    (240, 240, 240),
    (165, 165, 165),
    (90, 255, 90),
    (40, 150, 255),
)
_PALETTE = cv2.cvtColor(
    np.array([[(at * 67 % 180, 90 + at * 37 % 80, 150 + at * 53 % 80) for at in range(251)]], np.uint8),
    cv2.COLOR_HSV2BGR,
)[0]


class Moment(NamedTuple):
    """What is drawn over a view. Positions are fractions of the frame."""

    caption: str
    samples: Floats
    fixation: Point | None = None
    object: int = 0
    label: str = ""


class Panels:
    """Pictures of `size` for frames of about `frame`'s shape; other shapes are stretched to it."""

    def __init__(self, frame: Point, importance: ImportanceMap | None, origin: str) -> None:
        # Even sides, which video codecs need.
        width, height = (max(round(side * SIDE / max(frame) / 2), 8) * 2 for side in frame)
        self._panel, self._importance = (width, height), importance
        self.size = (3 * width + 2 * GAP, height + 2 * STRIP)
        self._blank: Picture = np.full((*self.size[::-1], 3), _PAPER, np.uint8)
        for place, title in enumerate(("Fixation", f"Importance ({origin})", "Saliency")):
            _write(self._blank, title, (place * (width + GAP) + 8, STRIP - 10), _WHITE)

    def draw(self, view: SceneView, moment: Moment) -> Picture:
        (width, height), grid = self._panel, view.grid
        rows, columns = grid.cells.shape
        cells = grid.cells[(2 * np.arange(height) + 1) * rows // (2 * height)]
        cells = cells[:, (2 * np.arange(width) + 1) * columns // (2 * width)]
        places = grid.ids.searchsorted(cells, "right")
        scene = self._scene(view, places)
        scores = self._importance.scores(view) if self._importance else np.zeros(len(grid.ids))
        # A trace of the scene keeps the dark parts readable.
        levels = (np.append(0, scores) * 255).astype(np.uint8).take(places)
        importance = cv2.addWeighted(levels, 0.82, cv2.cvtColor(scene, cv2.COLOR_BGR2GRAY), 0.22, 0)
        saliency = cv2.resize(cv2.convertScaleAbs(view.saliency, alpha=255), self._panel)
        if moment.object:
            outlines, _ = cv2.findContours(
                (cells == moment.object).view(np.uint8).copy(), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE
            )
            cv2.drawContours(scene, outlines, -1, _WHITE, 1, cv2.LINE_AA)
        for x, y in (moment.samples * self._panel).tolist():
            cv2.circle(scene, (round(x), round(y)), 2, _ORANGE, -1, cv2.LINE_AA)

        picture = self._blank.copy()
        greys = (
            np.asarray(cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR), np.uint8) for grey in (importance, saliency)
        )
        for place, panel in enumerate((scene, *greys)):
            if moment.fixation:
                x, y = (
                    np.multiply(moment.fixation, self._panel)
                    .round()
                    .clip(-SIDE, 2 * SIDE)
                    .astype(int)
                    .tolist()
                )
                radius = max(round(view.layout.px_per_degree[0] * width / view.layout.size[0]), 5)
                cv2.circle(panel, (x, y), min(radius, SIDE), _PAPER, 4, cv2.LINE_AA)
                cv2.circle(panel, (x, y), min(radius, SIDE), _GREEN, 2, cv2.LINE_AA)
            picture[STRIP:-STRIP, place * (width + GAP) :][:, :width] = panel
        _write(picture, moment.label, (8, self.size[1] - 10), _GREEN)
        _write(picture, moment.caption, (width + GAP + 8, self.size[1] - 10), _GREY)
        return picture

    def _scene(self, view: SceneView, places: NDArray[np.intp]) -> Picture:
        """The stored picture or, without one, a colour for each id, dim in the background."""
        if view.picture is not None:
            return np.asarray(
                cv2.resize(cv2.cvtColor(view.picture, cv2.COLOR_RGB2BGR), self._panel), np.uint8
            )
        colours = _PALETTE[view.grid.ids % len(_PALETTE)]
        colours[~view.foreground] = colours[~view.foreground, 1:2] // 3
        return np.vstack([np.zeros(3, np.uint8), colours]).take(places, 0)


def _write(picture: Picture, text: str, corner: tuple[int, int], colour: tuple[int, int, int]) -> None:
    printable = "".join(each if each.isprintable() else " " for each in text[:120])
    cv2.putText(picture, printable, corner, cv2.FONT_HERSHEY_SIMPLEX, 0.5, colour, 1, cv2.LINE_AA)
