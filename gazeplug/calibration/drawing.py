"""How `gazeplug calibrate` looks."""

import textwrap
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from gazeplug.calibration.step import CalibrationStep
from gazeplug.core.samples import Point
from gazeplug.gpu.canvas import Canvas

Colour = tuple[int, int, int]

# Not black: in a dim room, the screen is the lamp by which the camera sees the eyes.
_BACKGROUND, _TRACK = (52, 58, 70), (82, 90, 106)
_WHITE, _DIM, _GREEN, _AMBER = (245, 247, 250), (170, 178, 192), (90, 220, 140), (255, 190, 70)
_TITLES = {"place": "Get into place", "fit": "One moment", "done": "Done", "failed": "That did not work"}
_KEYS = {
    "place": "Esc: leave",
    "done": "Enter: finish        R: calibrate again",
    "failed": "R: try again        Esc: leave",
}


def draw(canvas: Canvas, step: CalibrationStep, size: tuple[int, int]) -> None:
    """Draw one step on a frame of `size` pixels."""
    width, height = size
    unit = min(height, width * 0.625) / 100

    def write(text: str, y: float, em: float, colour: Colour = _WHITE) -> None:
        if text:
            picture = _text(text, max(round(em * unit), 1), colour)
            canvas.draw(picture, (width // 2, int(y * height) + len(picture) // 2))

    def disc(centre: Point, radius: float, colour: Colour, hole: float = 0.0) -> None:
        canvas.draw(_disc(round(radius * unit * 2) / 2, round(hole * unit * 2) / 2, colour), centre)

    canvas.clear(size, _BACKGROUND)
    if step.target:  # nothing else may draw the eye from the dot
        ring = 1.5 + 3 * (1 - step.closing)
        disc(step.target, ring, _GREEN, ring - 0.35)
        disc(step.target, 1.0, _WHITE)
        disc(step.target, 0.3, _BACKGROUND)
        write(step.message, 0.57, 3.2)
        return
    for target, gaze in step.points:
        for along in np.linspace(0, 1, 12):
            disc(tuple(np.add(target, np.subtract(gaze, target) * along)), 0.15, _DIM)
        disc(target, 1.4, _WHITE, 1.1)
        disc(gaze, 0.7, _GREEN)
    title = 0.11 if step.preview is not None else 0.22 if step.points else 0.36
    write(_TITLES.get(step.phase, ""), title, 5.5, _AMBER if step.phase == "failed" else _WHITE)
    write(step.message, 0.75 if step.preview is not None else title + 0.1, 3.2)
    if step.points:
        write("Rings are the dots. Green is where the tracker saw you look.", 0.64, 2.6, _DIM)
    write(_KEYS.get(step.phase, ""), 0.72 if step.finished else 0.92, 2.6, _DIM)
    if step.preview is not None:
        canvas.draw(step.preview, (width / 2, height * 0.46), 48 * unit / len(step.preview))
    if not step.finished and step.progress:
        bar = np.full((max(round(0.8 * unit), 1), max(round(40 * unit), 1), 3), _TRACK, np.uint8)
        bar[:, : round(step.progress * bar.shape[1])] = _GREEN
        canvas.draw(bar, (width // 2, height * (0.85 if step.preview is not None else 0.6)))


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
