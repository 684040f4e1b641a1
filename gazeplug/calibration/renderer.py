"""Draws calibration. `gazeplug calibrate`, `gp.calibrate` and the demos all use it."""

import textwrap
from collections.abc import Iterator
from functools import lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from gazeplug.calibration.step import CalibrationStep
from gazeplug.core.samples import Point
from gazeplug.gpu.canvas import Canvas, Colour, GLCanvas, Sprite

# Not black: in a dim room, the screen is the lamp by which the camera sees the eyes.
_BACKGROUND, _TRACK = (52, 58, 70), (82, 90, 106)
_WHITE, _DIM, _GREEN, _AMBER = (245, 247, 250), (170, 178, 192), (90, 220, 140), (255, 190, 70)
_TITLES = {"place": "Get into place", "fit": "One moment", "done": "Done", "failed": "That did not work"}
_KEYS = {
    "place": "Esc: leave",
    "done": "Enter: finish        R: calibrate again",
    "failed": "R: try again        Esc: leave",
}


class CalibrationRenderer:
    """Draws the steps of a `Calibration`. The host's GL state is left as it was.

    Args:
        canvas: where to draw; by default the viewport of the framebuffer that is bound at each `draw`.
    """

    def __init__(self, canvas: Canvas | None = None) -> None:
        self._canvas = canvas or GLCanvas()

    def draw(self, step: CalibrationStep, *, keys: str | None = None) -> None:
        """Fill the frame with one step. `keys` replaces the line that names Enter, R and Esc."""
        hints = _KEYS.get(step.phase, "") if keys is None else keys
        self._canvas.draw(_BACKGROUND, lambda size: _sprites(step, hints, size))

    def close(self) -> None:
        """Free the GL objects. Closing twice is harmless."""
        self._canvas.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _sprites(step: CalibrationStep, keys: str, size: tuple[int, int]) -> Iterator[Sprite]:
    """The pictures that make up a step, from back to front."""
    width, height = size
    unit = min(height, width * 0.625) / 100

    def text(words: str, y: float, em: float, colour: Colour = _WHITE) -> Iterator[Sprite]:
        if words.strip():
            picture = _text(words, max(round(em * unit), 1), colour)
            yield Sprite(picture, (width // 2, int(y * height) + len(picture) // 2))

    def disc(centre: Point, radius: float, colour: Colour, hole: float = 0.0) -> Sprite:
        return Sprite(_disc(round(radius * unit * 2) / 2, round(hole * unit * 2) / 2, colour), centre)

    if step.target:  # nothing else may draw the eye from the dot
        ring = 1.5 + 3 * (1 - step.closing)
        yield disc(step.target, ring, _GREEN, ring - 0.35)
        yield disc(step.target, 1.0, _WHITE)
        yield disc(step.target, 0.3, _BACKGROUND)
        yield from text(step.message, 0.57, 3.2)
        return
    for target, gaze in step.points:
        yield from (disc((x, y), 0.15, _DIM) for x, y in np.linspace(target, gaze, 12))
        yield disc(target, 1.4, _WHITE, 1.1)
        yield disc(gaze, 0.7, _GREEN)
    title = 0.11 if step.preview is not None else 0.22 if step.points else 0.36
    yield from text(_TITLES.get(step.phase, ""), title, 5.5, _AMBER if step.phase == "failed" else _WHITE)
    yield from text(step.message, 0.75 if step.preview is not None else title + 0.1, 3.2)
    if step.points:
        yield from text("Rings are the dots. Green is where the tracker saw you look.", 0.64, 2.6, _DIM)
    yield from text(keys, 0.72 if step.finished else 0.92, 2.6, _DIM)
    if step.preview is not None:
        yield Sprite(step.preview, (width / 2, height * 0.46), 48 * unit / len(step.preview))
    if not step.finished and step.progress:
        bar = np.full((max(round(0.8 * unit), 1), max(round(40 * unit), 1), 3), _TRACK, np.uint8)
        bar[:, : round(step.progress * bar.shape[1])] = _GREEN
        yield Sprite(bar, (width // 2, height * (0.85 if step.preview is not None else 0.6)))


@lru_cache(16)
def _text(text: str, em: int, colour: Colour) -> NDArray[np.uint8]:
    lines, font = textwrap.wrap(text, 60), ImageFont.load_default(em)
    # Even sides put the picture on whole pixels, which keeps it sharp.
    width, pitch = int(max(map(font.getlength, lines))) // 2 * 2 + 4, round(0.7 * em) * 2
    picture = Image.new("RGBA", (width, pitch * len(lines)), (*colour, 0))
    for number, line in enumerate(lines):
        ImageDraw.Draw(picture).text((width / 2, pitch * number), line, colour, font, "ma")
    return np.asarray(picture)


@lru_cache(256)
def _disc(radius: float, hole: float, colour: Colour) -> NDArray[np.uint8]:
    across = np.arange(-int(radius) - 2, int(radius) + 3)
    distance = np.hypot(across, across[:, None])
    cover = np.minimum(radius - distance, distance - hole if hole else radius) + 0.5
    return np.dstack([np.full((*cover.shape, 3), colour), cover.clip(0, 1) * 255]).astype(np.uint8)
