"""The colours and the text boxes that menus and HUDs share."""

from demo_game.engine import font
from demo_game.engine.canvas import Canvas, Colour

ACCENT = (0.35, 0.85, 1.0)
WARNING = (1.0, 0.75, 0.3)
RED, GREEN = (1.0, 0.25, 0.2), (0.35, 0.95, 0.55)
DIM = (0.62, 0.68, 0.78)
NIGHT = (0.02, 0.03, 0.07)
TRACKER = (0.784, 0.588, 1.0)
GAZEPLUG = (0.275, 0.941, 0.51)
"""These two are the colours in which `hook.draw_overlay` marks `focus.raw` and `focus.point`."""


def gaze_colour(method: str) -> Colour:
    """Of a crosshair at `focus.point`."""
    return TRACKER if method == "raw" else GAZEPLUG


def paragraph(
    canvas: Canvas, x: float, y: float, width: float, text: str, size: float, colour: Colour
) -> float:
    """Lines centred on `x`, the first at `y`. Returns the y of the line that would follow."""
    for line in font.wrap(text, width / size):
        canvas.text(x, y, line, size, colour, "centre")
        y += 1.3 * size
    return y


def notice(canvas: Canvas, y: float, message: str, colour: Colour = WARNING) -> None:
    """Centred lines on a dark strip, readable over any scene."""
    for number, line in enumerate(font.wrap(message, (canvas.width - 80) / 20)):
        width = font.set_line(line).width * 20 + 32
        canvas.rect((canvas.width - width) / 2, y + 30 * number - 15, width, 30, (*NIGHT, 0.8), 6)
        canvas.text(canvas.width / 2, y + 30 * number, line, 20, colour, "centre")
