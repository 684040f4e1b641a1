"""Pages with a panel of text and large buttons round it: pause, results, options and questions."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import gazeplug as gp
from demo_game.engine import Session, font
from demo_game.engine.canvas import WHITE, Box, Colour
from demo_game.engine.comparison import Row
from demo_game.engine.panels import ACCENT, DIM, GAZEPLUG, GREEN, TRACKER, WARNING, paragraph
from demo_game.shell.dialog import Button, Dialog, sized
from demo_game.shell.memory import DWELL_TIMES, Memory

_PANEL, _FOOT, _MARGIN = 560, 470, 20
_NAME_COLOURS = {"tracker": TRACKER, "gazeplug": GAZEPLUG}
_CAVEAT = "Both come from the same gaze. gazeplug did the aiming, so the hits favour it."
REST_PLACE = 1, 2


class Page(NamedTuple):
    """The panel's text. `rows` are two columns."""

    title: str
    lead: str
    rows: Mapping[str, str]
    colour: Colour = ACCENT
    lead_colour: Colour = WHITE
    comparison: Sequence[Row] = ()


def draw_page(session: Session, page: Page) -> None:
    canvas, objects = session.display.canvas, session.hook.objects
    if "panel" not in objects:  # an object, so that reading it presses no button
        objects.add("panel", ["panel"], dwell=float("inf"))
    middle, fill = canvas.width / 2, (0.04, 0.06, 0.12, 0.95)
    canvas.rect(middle - _PANEL / 2, _MARGIN, _PANEL, _FOOT - _MARGIN, fill, 14, objects.id_of("panel"))
    canvas.rect(middle - 240, _MARGIN, 480, 3, page.colour)
    canvas.text(middle, 62, page.title, 40, page.colour, "centre")
    top, foot = paragraph(canvas, middle, 106, _PANEL - 50, page.lead, 18, page.lead_colour), _FOOT - 14.0
    if page.comparison:
        foot = _draw_comparison(session, page.comparison)
    pitch = min((foot - top) / len(page.rows), 46)
    left, right = (
        max(font.set_line(text).width for text in column) for column in zip(*page.rows.items(), strict=True)
    )
    size = min(0.72 * pitch, 24, (_PANEL - 80) / (left + right))
    split = middle + (left - right) * size / 2
    for row, (name, value) in enumerate(page.rows.items()):
        y = (top + foot) / 2 + (row - (len(page.rows) - 1) / 2) * pitch
        canvas.text(split - 12, y, name, size, _NAME_COLOURS.get(name, DIM), "right")
        canvas.text(split + 12, y, value, size)


def _draw_comparison(session: Session, rows: Sequence[Row]) -> float:
    """At the foot of the panel. Returns its top."""
    canvas = session.display.canvas
    middle, top = canvas.width / 2, _FOOT - 76 - 28 * len(rows)
    canvas.rect(middle - 255, top, 510, 1, (*DIM, 0.4))
    for number, row in enumerate([Row("", *_NAME_COLOURS), *rows]):
        y = top + 22 + 28 * number
        canvas.text(middle - 255, y, row.name, 17, DIM)
        canvas.text(middle + 105, y, row.tracker, 20, TRACKER, "centre")
        canvas.text(middle + 210, y, row.gazeplug, 20, GAZEPLUG, "centre")
    canvas.text(middle, _FOOT - 22, _CAVEAT, 14, DIM, "centre")
    return top - 6


def place(session: Session, side: int, row: int = 2) -> Box:
    """One of three rows to the left (-1) or right (1) of the panel, or the place under it (0)."""
    middle = session.display.canvas.width / 2
    width = middle - _PANEL / 2 - 3 * _MARGIN if side else _PANEL
    left = middle + side * (_PANEL / 2 + 2 * _MARGIN + width / 2) - width / 2
    return sized(session, (left, _MARGIN + 245 * row, width, 190))


def pause_buttons(session: Session) -> list[Button]:
    main = place(session, 0)
    shown = [
        Button("restart", main, "Play again", "R")
        if session.game.over
        else Button("resume", main, "Resume", "Esc"),
        Button("options", place(session, 1, 0), "Options"),
        Button("quit", place(session, 1, 1), "Quit", "X", dwell=2.5),
    ]
    if session.tracker:
        shown.append(
            Button("recentre", place(session, -1, 0), "Recentre", "C, or shut your eyes for a second")
        )
        shown.append(Button("rest", place(session, *REST_PLACE), "Rest", "Look around, and press nothing"))
    if session.source:
        label = f"Gaze: {session.hook.method}"
        shown.append(Button("correction", place(session, -1, 1), label, "Tab switches raw and fused"))
    if not session.game.over:
        shown.append(Button("restart", place(session, -1, 2), "Restart", "R", dwell=2.0))
    return shown


def choose_options(session: Session, memory: Memory, playing: bool) -> str | None:
    """Change settings until the player goes back, or asks to "calibrate" or for another "source"."""
    backend, complaint = session.display.backend, ""
    rows = {"Dwell time": "how long a look takes to press", "Full screen": "makes everything larger"}

    def buttons() -> list[Button]:
        fullscreen, sound = (
            "on" if each else "off" for each in (backend.fullscreen, not session.sound.muted)
        )
        remember = Button(  # away from where Options was, since the eye may still be there
            "remember", place(session, -1, 2), "Remember me: off", "Keep my calibration here", dwell=2
        )
        shown = [
            Button("back", place(session, 0), "Back", "Esc"),
            Button("dwell", place(session, -1, 0), f"Dwell time: {memory.dwell} s"),
            Button("fullscreen", place(session, -1, 1), f"Full screen: {fullscreen}"),
            remember._replace(label="Remember me: on", detail="Press to delete what is stored", colour=GREEN)
            if memory.on
            else remember,
        ]
        if playing:
            shown.append(Button("sound", place(session, 1, 0), f"Sound: {sound}"))
        if playing and session.tracker:
            shown.append(Button("calibrate", place(session, 1, 1), "Calibrate", dwell=2.0))
        if playing and not session.recording:  # a recording holds one tracker
            shown.append(Button("source", place(session, 1, 2), "Change tracker"))
        return shown

    def draw() -> None:
        draw_page(session, Page("Options", complaint, rows, lead_colour=WARNING))

    for input, pressed in Dialog(session, memory, "back", live=not playing).frames(buttons, draw):
        if pressed in ("back", "calibrate", "source") or "escape" in input.pressed:
            return None if pressed == "back" else pressed
        if pressed == "dwell":
            memory.dwell = next((each for each in DWELL_TIMES if each > memory.dwell), DWELL_TIMES[0])
        elif pressed == "fullscreen":
            memory.fullscreen = backend.fullscreen = not backend.fullscreen
        elif pressed == "sound":
            session.sound.muted = not session.sound.muted
        elif pressed == "remember":
            complaint = _toggle(session, memory)
    return None


def offer_memory(session: Session, memory: Memory) -> str:
    """Ask whether to store a new calibration. Returns what went wrong, if anything."""
    rows = {"Stored": "on this computer, with no picture", "To delete it": "switch it off in Options"}
    page = Page("Remember me?", "Then you need not calibrate next time.", rows)

    def buttons() -> list[Button]:
        return [
            Button("later", place(session, -1, 1), "Not now", "Esc"),
            Button("remember", place(session, 1, 1), "Remember me", dwell=2.0),
        ]

    for input, pressed in Dialog(session, memory, "later").frames(buttons, lambda: draw_page(session, page)):
        if pressed in ("later", "remember") or "escape" in input.pressed:
            return _toggle(session, memory) if pressed == "remember" else ""
    return ""


def _toggle(session: Session, memory: Memory) -> str:
    try:
        memory.toggle(session)
    except gp.FileError as error:
        return str(error)
    return ""
