"""The pause and results screens: a panel of text, with large buttons round it."""

from collections.abc import Mapping
from typing import NamedTuple

from demo_game.engine import Session, font
from demo_game.engine.canvas import WHITE, Colour
from demo_game.engine.panels import ACCENT, DIM, paragraph
from demo_game.shell.dialog import Box, Button
from demo_game.shell.memory import Memory
from demo_game.shell.menu import remember_button

_PANEL, _MARGIN = 560, 40


class Page(NamedTuple):
    """The panel's text. `rows` are two columns."""

    title: str
    lead: str
    rows: Mapping[str, str]
    colour: Colour = ACCENT
    lead_colour: Colour = WHITE


def draw_page(session: Session, page: Page) -> None:
    canvas, objects = session.display.canvas, session.hook.objects
    middle, id = canvas.width / 2, objects.id_of("panel")
    if id not in objects:
        objects.add(id, ["panel"], dwell=float("inf"))  # an object, so that reading it presses no button
    canvas.rect(middle - _PANEL / 2, _MARGIN, _PANEL, 492, (0.04, 0.06, 0.12, 0.95), 14, id)
    canvas.rect(middle - 240, _MARGIN, 480, 3, page.colour)
    canvas.text(middle, 84, page.title, 40, page.colour, "centre")
    top = paragraph(canvas, middle, 128, _PANEL - 50, page.lead, 18, page.lead_colour)
    pitch = min((515 - top) / len(page.rows), 46)
    left, right = (
        max(font.set_line(text).width for text in column) for column in zip(*page.rows.items(), strict=True)
    )
    size = min(0.72 * pitch, 24, (_PANEL - 80) / (left + right))
    split = middle + (left - right) * size / 2
    for row, (name, value) in enumerate(page.rows.items()):
        y = (top + 515) / 2 + (row - (len(page.rows) - 1) / 2) * pitch
        canvas.text(split - 12, y, name, size, DIM, "right")
        canvas.text(split + 12, y, value, size)


def buttons(session: Session, memory: Memory) -> list[Button]:
    """All that the shared keys do in a pause, so that the eyes can do it too."""
    canvas, over = session.display.canvas, session.game.over
    width = min((canvas.width - _PANEL) / 2 - 1.5 * _MARGIN, 270)

    def box(side: int, row: int) -> Box:
        return (
            canvas.width / 2 + side * (canvas.width + _PANEL) / 4 - width / 2,
            _MARGIN + 176 * row,
            width,
            112,
        )

    main = (canvas.width - _PANEL) / 2, box(0, 3)[1], _PANEL, 112
    method, sound = session.hook.method, "off" if session.sound.muted else "on"
    shown = [
        Button("restart", main, "Play again", "Look here, or press R" if session.tracker else "R")
        if over
        else Button("resume", main, "Resume", "Look here, or press P" if session.tracker else "P", dwell=0.8),
        Button("sound", box(-1, 1), f"Sound: {sound}", "V"),
        remember_button(memory, box(-1, 2)),
        Button("quit", box(1, 3), "Quit", "Esc", dwell=2.5),
    ]
    if not over:
        shown.append(Button("restart", box(-1, 3), "Restart", "R", dwell=2.0))
    if session.source:
        shown.append(Button("correction", box(-1, 0), f"Gaze: {method}", "Tab switches raw and fused"))
    if session.tracker:
        shown.append(Button("recentre", box(1, 0), "Recentre", "C"))
        shown.append(Button("calibrate", box(1, 1), "Calibrate", "K", dwell=2.0))
    if not session.recording:  # a recording holds one tracker
        shown.append(Button("source", box(1, 2), "Change tracker"))
    return shown
