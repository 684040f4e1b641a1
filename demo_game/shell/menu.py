"""The start menu, where the player picks a source of gaze."""

import math
import re

import gazeplug as gp
from demo_game.engine import Canvas, Session
from demo_game.engine.panels import ACCENT, DIM, GREEN, WARNING, paragraph
from demo_game.shell.dialog import Box, Button, Dialog
from demo_game.shell.memory import Memory

_SOURCES = {  # the label, what it is, and for a device that can be searched for, what to do if it is missing
    "mouse": ("Mouse", "The pointer stands in for your eyes, with a tracker's errors", ""),
    "simulated": ("Watch", "A simulated player plays", ""),
    "none": ("No tracker", "The game predicts where you look", ""),
    "webcam": ("Webcam", "No picture leaves this computer", "Plug in a camera"),
    "tobii": ("Tobii", "Through Stream Engine", "Install Tobii's software"),
    "gazepoint": ("Gazepoint", "Through Gazepoint Control", "Start Gazepoint Control"),
    "pupil": ("Pupil Core", "It needs a surface on the screen", "Start Pupil Capture"),
    "udp": ("UDP", "Waits for a program that sends gaze", ""),
    "lsl": ("Lab Streaming Layer", "Looks for a stream of gaze", ""),
}
COUNTDOWN, _SEARCH_EVERY = 10.0, 2.0


def choose_source(session: Session, memory: Memory, complaint: str = "", first: bool = False) -> str | None:
    """The name of the source picked, or `None` to leave.

    Behind the `first` menu, a simulated player plays `session`. Left alone, that menu soon starts the game.
    """
    canvas, found, search = session.display.canvas, dict[str, str](), gp.find_sources()
    dialog = Dialog(session, _kind(memory.source), live=first)
    counting, left, searched = first and not complaint, COUNTDOWN, -math.inf
    began = pointer = None

    def draw() -> None:
        middle, foot = canvas.width / 2, "Arrows choose  ·  Enter starts"
        canvas.text(middle, 60, session.demo.title.upper(), 68, ACCENT, "centre")
        if complaint:
            paragraph(canvas, middle, 116, canvas.width - 120, complaint, 19, WARNING)
        else:
            canvas.text(middle, 120, session.demo.goal, 22, align="centre")
            canvas.text(middle, 162, "WHERE DOES YOUR GAZE COME FROM?", 14, DIM, "centre")
        canvas.text(middle, 640, foot, 17, DIM, "centre")
        if counting:
            canvas.text(middle, 668, f"Starting in {math.ceil(left)} s", 20, ACCENT, "centre")

    def buttons() -> list[Button]:
        leave = Button("leave", tile(canvas, 11), "Quit" if first else "Back", "Esc")
        return [*_source_buttons(session, found), remember_button(memory, tile(canvas, 9)), leave]

    for input, pressed in dialog.frames(buttons, draw):
        began, pointer = began or session.time, pointer or input.pointer
        counting &= not input.pressed and input.pointer == pointer
        left = began + COUNTDOWN - session.time
        if search.done() and session.time > searched + _SEARCH_EVERY:
            names = sorted(search.result(), key=lambda name: name != memory.source)
            found = {_kind(name): name for name in reversed(names)}  # of each kind, the first
            search, searched = gp.find_sources(), session.time
        if "space" in input.pressed or (counting and left <= 0):
            pressed = dialog.chosen
        if pressed == "leave" or "escape" in input.pressed:
            break
        if pressed == "remember":
            complaint = toggle_memory(session, memory)
        elif pressed:
            return found.get(pressed, memory.source if _kind(memory.source) == pressed else pressed)
    return None


def _kind(source: str) -> str:
    return re.split("[:,]", source.lower())[0]


def tile(canvas: Canvas, place: int) -> Box:
    """A place in the menu's grid, which has three columns."""
    (row, column), pitch = divmod(place, 3), min(canvas.width - 40, 1140) / 3
    return canvas.width / 2 + (column - 1.5) * pitch + 15, 184 + 134 * row, pitch - 30, 108


def remember_button(memory: Memory, box: Box) -> Button:
    if memory.on:
        return Button("remember", box, "Remember me: on", "Press to delete what is stored", GREEN, 2.0)
    return Button("remember", box, "Remember me: off", "Keep my calibration on this computer", dwell=2.0)


def toggle_memory(session: Session, memory: Memory) -> str:
    """Returns what went wrong, if anything."""
    try:
        memory.toggle(session)
    except gp.FileError as error:
        return str(error)
    return ""


def _source_buttons(session: Session, found: dict[str, str]) -> list[Button]:
    """What always works, then the devices, then the network. A game of dwell cannot run on a prediction."""
    buttons: list[Button] = []
    for name, (label, detail, missing) in _SOURCES.items():
        button = Button(name, tile(session.display.canvas, len(buttons)), label, detail, dwell=2.0)
        if name in found:
            button = button._replace(detail=f"Found. {detail}", colour=GREEN)
        elif missing:  # only a hand may try it: the eyes would give up the tracker that works
            button = button._replace(detail=f"Not found. {missing}", colour=(*DIM, 0.6), dwell=math.inf)
        if name != "none" or session.demo.captures_mouse:
            buttons.append(button)
    return buttons
