"""Lines, marks and text as sprites. Points are complex, in pixels from the top left."""

import itertools
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from gazeplug.gpu.canvas import Colour, Sprite
from gazeplug.overlay.layers import Picture

WHITE, DARK = (245, 247, 250), (10, 12, 18)
_DESIGNED_FOR = 720  # the height of frame at which a unit is a pixel
_SMALLEST_UNIT = 0.6


class Pen:
    """Draws in proportion to a frame of `size` pixels. Each stroke has a dark rim, to show on any ground."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = complex(*size)
        self.unit = max(min(size) / _DESIGNED_FOR, _SMALLEST_UNIT)

    def path(self, points: Iterable[complex], colour: Colour, width: float = 2) -> list[Sprite]:
        stroke = _stroke(max(round(width * self.unit), 2), colour)
        return [
            Sprite(stroke, _pair((start + end) / 2), span=_pair(end - start))
            for start, end in itertools.pairwise(points)
            if start != end
        ]

    def cross(self, at: complex, colour: Colour) -> list[Sprite]:
        arms = 7 * self.unit * (1 + 1j), 7 * self.unit * (1 - 1j)
        return [sprite for arm in arms for sprite in self.path((at - arm, at + arm), colour, 3)]

    def dot(self, at: complex, colour: Colour) -> list[Sprite]:
        return [Sprite(_disc(round(7 * self.unit), colour), _pair(at))]

    def box(self, centre: complex, half: complex, colour: Colour) -> list[Sprite]:
        corners = half, half.conjugate(), -half, -half.conjugate(), half
        return self.path((centre + corner for corner in corners), colour)

    def ellipse(self, centre: complex, radii: complex, colour: Colour) -> list[Sprite]:
        angles = np.linspace(0, 2 * np.pi, 25)
        points = centre + radii.real * np.cos(angles) + 1j * radii.imag * np.sin(angles)
        return self.path(points.tolist(), colour)

    def text(self, words: str, colour: Colour = WHITE, em: float = 15) -> Picture:
        return _text(words, round(em * self.unit), colour)

    def label(self, at: complex, way: complex, words: str, colour: Colour) -> list[Sprite]:
        """Words beside a mark, in the direction `way`. They stay within the frame."""
        picture = self.text(words, colour, 17)
        half = size_of(picture) / 2
        way /= max(abs(way.real), abs(way.imag))
        gap = 13 * self.unit
        x = min(max(at.real + way.real * (half.real + gap), half.real), self.size.real - half.real)
        y = min(max(at.imag + way.imag * (half.imag + gap), half.imag), self.size.imag - half.imag)
        return [placed(picture, complex(x, y) - half)]


def size_of(picture: Picture) -> complex:
    return complex(picture.shape[1], picture.shape[0])


def placed(picture: Picture, corner: complex) -> Sprite:
    """A picture at its own size, on whole pixels, which keeps it sharp."""
    corner = complex(round(corner.real), round(corner.imag))
    return Sprite(picture, _pair(corner + size_of(picture) / 2))


def stretched(picture: Picture, corner: complex, size: complex) -> Sprite:
    return Sprite(picture, _pair(corner + size / 2), size.imag / len(picture), (size.real, 0.0))


def _pair(point: complex) -> tuple[float, float]:
    return point.real, point.imag


@lru_cache(16)
def _stroke(width: int, colour: Colour) -> Picture:
    rim = [(*DARK, 170)]
    return np.array([rim, *[[(*colour, 255)]] * width, rim], np.uint8)


@lru_cache(8)
def _disc(radius: int, colour: Colour) -> Picture:
    steps = np.arange(-radius - 0.5, radius + 1)
    inside = radius - np.hypot(steps, steps[:, None])[..., None]
    fill = DARK + np.subtract(colour, DARK) * np.clip(inside - 1, 0, 1)
    return np.dstack([fill, 255 * np.clip(inside + 0.5, 0, 1)]).astype(np.uint8)


@lru_cache(64)
def _text(words: str, em: int, colour: Colour) -> Picture:
    font, rim = ImageFont.load_default(em), max(em // 8, 1)
    picture = Image.new("RGBA", (int(font.getlength(words)) + 2 * rim + 1, round(1.4 * em)), (*DARK, 0))
    middle = rim, picture.height / 2
    ImageDraw.Draw(picture).text(middle, words, colour, font, "lm", stroke_width=rim, stroke_fill=DARK)
    return np.asarray(picture)
