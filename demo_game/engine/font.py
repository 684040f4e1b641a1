"""Pillow's built-in font as one atlas of glyphs."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

EM = 48
"""Texels in a font size of one."""
_CELL, _COLUMNS, _MARGIN = 64, 16, 4
_CHARACTERS = "".join(map(chr, range(32, 127))) + "°·…"


class Line(NamedTuple):
    """A text's glyphs as rows of left, top, width, height (font sizes) and the same in the atlas (0..1)."""

    glyphs: NDArray[np.float32]
    width: float


@functools.cache
def atlas() -> tuple[Image.Image, dict[str, float]]:
    """The glyphs, each in its own cell, and how far each advances."""
    font = ImageFont.load_default(EM)
    image = Image.new("L", (_CELL * _COLUMNS, _CELL * 8))
    draw = ImageDraw.Draw(image)
    for place, character in enumerate(_CHARACTERS):
        row, column = divmod(place, _COLUMNS)
        draw.text((column * _CELL + _MARGIN, (row + 0.5) * _CELL), character, 255, font, anchor="lm")
    return image, {character: font.getlength(character) for character in _CHARACTERS}


@functools.lru_cache(64)
def wrap(text: str, width: float) -> tuple[str, ...]:
    """Break a text at spaces into lines of at most `width` font sizes."""
    lines: list[str] = []
    for word in text.split():
        if lines and set_line(f"{lines[-1]} {word}").width <= width:
            word = f"{lines.pop()} {word}"
        lines.append(word)
    return tuple(lines)


@functools.lru_cache(512)
def set_line(text: str) -> Line:
    """Lay out one line from x = 0, centred on y = 0. A character without a glyph becomes "?"."""
    image, advances = atlas()
    glyphs, pen = [], 0.0
    for character in (each if each in advances else "?" for each in text):
        row, column = divmod(_CHARACTERS.index(character), _COLUMNS)
        width = min(advances[character] + 2 * _MARGIN, _CELL)
        if character != " ":
            glyphs.append(
                (pen - _MARGIN, -_CELL / 2, width, _CELL, column * _CELL, row * _CELL, width, _CELL)
            )
        pen += advances[character]
    units = np.array([EM] * 4 + [*image.size] * 2, np.float32)
    return Line(np.array(glyphs, np.float32).reshape(-1, 8) / units, pen / EM)
