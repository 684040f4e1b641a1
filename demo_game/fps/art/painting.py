"""A square to paint a texture on, in fractions from its top left."""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

SIZE = 512
Colour = tuple[float, float, float]


@cache
def noise(coarsest: int, seed: int = 0) -> NDArray[np.float32]:
    """Clouds that tile, with mean 0 and deviation 1, whose largest features number `coarsest` across."""
    size = SIZE // 2
    frequency = np.hypot(*np.meshgrid(np.fft.rfftfreq(size), np.fft.fftfreq(size))) * size
    white = np.fft.rfft2(np.random.default_rng(seed).standard_normal((size, size)))
    field = np.fft.irfft2(white / (coarsest**2 + frequency**2) ** 0.8)
    return cv2.resize(((field - field.mean()) / field.std()).astype(np.float32), (SIZE, SIZE))


class Painting:
    """Each stroke sets a colour, a height and a glow. `finish` lights the heights from above."""

    def __init__(self, colour: Colour, glow: float = 0.0) -> None:
        self._paint = np.zeros((SIZE, SIZE, 4), np.uint8)
        self._height = np.zeros((SIZE, SIZE), np.uint8)
        self.box(0, 0, 1, 1, colour, glow=glow)

    def polygon(self, points: ArrayLike, colour: Colour, height: float = 0.0, glow: float = 0.0) -> None:
        corners = [np.round((np.asarray(points) * SIZE - 0.5) * 16).astype(np.int32)]
        cv2.fillPoly(self._paint, corners, _ink(colour, glow), cv2.LINE_AA, 4)
        cv2.fillPoly(self._height, corners, (128 + 100 * height,), cv2.LINE_8, 4)

    def box(
        self,
        x0: float,
        y0: float,
        x1: float,
        y1: float,
        colour: Colour,
        height: float = 0.0,
        glow: float = 0.0,
    ) -> None:
        left, top, right, bottom = (max(round(edge * SIZE), 0) for edge in (x0, y0, x1, y1))
        cv2.rectangle(self._paint, (left, top), (right - 1, bottom - 1), _ink(colour, glow), -1)
        self._height[top:bottom, left:right] = 128 + 100 * height

    def disc(
        self, x: float, y: float, radius: float, colour: Colour, height: float = 0.0, glow: float = 0.0
    ) -> None:
        self.polygon(ring(x, y, radius, 40), colour, height, glow)

    def stripes(self, y0: float, y1: float, count: int = 8) -> None:
        """A yellow and black warning band."""
        self.box(0, y0, 1, y1, (0.9, 0.68, 0.1), 0.3)
        for left in np.arange(-1, count) / count:
            step = 0.5 / count
            points = [(left, y1), (left + step, y0), (left + 2 * step, y0), (left + step, y1)]
            self.polygon(points, (0.08, 0.08, 0.09), 0.3)

    def text(self, words: str, x: float, y: float, scale: float, colour: Colour) -> None:
        """Letters centred on a point."""
        font, weight = cv2.FONT_HERSHEY_DUPLEX, round(2 * scale)
        (width, height), _ = cv2.getTextSize(words, font, scale, weight)
        mask = np.zeros((SIZE, SIZE), np.uint8)
        corner = round(x * SIZE - width / 2), round(y * SIZE + height / 2)
        cv2.putText(mask, words, corner, font, scale, (255,), weight, cv2.LINE_AA)
        self._paint[mask > 127] = _ink(colour, 0.0)

    def sky(self, colours: Sequence[Colour], glow: float = 0.0) -> None:
        """A gradient from top to bottom."""
        stops, rows = np.linspace(0, 1, len(colours)), np.linspace(0, 1, SIZE)
        for channel, values in enumerate(zip(*(_ink(colour, glow) for colour in colours), strict=True)):
            self._paint[..., channel] = np.interp(rows, stops, values)[:, None]

    def finish(self, grime: float = 0.06, grain: float = 0.025) -> NDArray[np.uint8]:
        """RGBA with the top row first. Alpha is how much a texel shines by itself."""
        height = cv2.blur(self._height.astype(np.float32), (3, 3))
        slope = 1.5 * height - np.roll(height, 2, 0) - 0.5 * np.roll(height, 2, 1)
        hollow = np.minimum(height - cv2.blur(height, (17, 17)), 0)
        shade = 1 + slope * 0.005 + hollow * 0.006 + grime * noise(3) + grain * noise(60, 1)
        shade = shade.clip(0.25, 1.6)
        factors = cv2.merge([shade, shade, shade, np.ones_like(shade)])
        return np.asarray(cv2.multiply(self._paint, factors, dtype=cv2.CV_8U), np.uint8)


def ring(x: float, y: float, radius: float, corners: int, turn: float = 0.0) -> NDArray[np.float64]:
    angles = turn + np.arange(corners) * 2 * np.pi / corners
    return np.column_stack([x + radius * np.cos(angles), y + radius * np.sin(angles)])


def shaded(colour: Colour, factor: float) -> Colour:
    return colour[0] * factor, colour[1] * factor, colour[2] * factor


def _ink(colour: Colour, glow: float) -> tuple[int, ...]:
    return tuple(round(255 * min(value, 1.0)) for value in (*colour, glow))
