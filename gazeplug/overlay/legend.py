"""The panel that says what an overlay shows."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from gazeplug.gpu.canvas import Sprite
from gazeplug.overlay.layers import Picture
from gazeplug.overlay.pen import DARK, Pen, placed, size_of, stretched

_PANEL = np.array([[(*DARK, 225)]], np.uint8)
_MARGIN, _PITCH, _SYMBOL = 12, 24, 44  # in the pen's units

Symbol = Callable[[complex], list[Sprite]]
"""Draws itself round a point."""


class Entry(NamedTuple):
    words: str
    symbol: Symbol | None = None


def swatch(pen: Pen, colours: Picture) -> Symbol:
    """A strip of RGBA colours, from left to right."""
    size = complex(_SYMBOL - 8, 12) * pen.unit
    opaque = colours[None].copy()
    opaque[..., 3] = 255
    return lambda at: [stretched(opaque, at - size / 2, size)]


def legend(pen: Pen, title: str, entries: Sequence[Entry]) -> list[Sprite]:
    """In the middle of the frame's left edge, since games keep their HUD in the corners."""
    unit = pen.unit
    texts = [pen.text(title, em=18), *(pen.text(entry.words) for entry in entries)]
    symbols = [None, *(entry.symbol for entry in entries)]
    indents = [_SYMBOL * unit if symbol else 0 for symbol in symbols]
    width = max(indent + size_of(text).real for indent, text in zip(indents, texts, strict=True))
    size = complex(width, _PITCH * unit * len(texts)) + 2 * _MARGIN * unit * (1 + 1j)
    corner = complex(_MARGIN * unit, (pen.size.imag - size.imag) / 2)
    sprites = [stretched(_PANEL, corner, size)]
    for row, (text, symbol, indent) in enumerate(zip(texts, symbols, indents, strict=True)):
        start = corner + complex(_MARGIN, _MARGIN + (row + 0.5) * _PITCH) * unit
        sprites.append(placed(text, start + complex(indent, -len(text) / 2)))
        if symbol:
            sprites += symbol(start + (_SYMBOL / 2 - 3) * unit)
    return sprites
