"""The start menu, where the player picks a source of gaze."""

import math
import re

import gazeplug as gp
from demo_game.engine import Session
from demo_game.engine.canvas import Box
from demo_game.engine.panels import ACCENT, DIM, GREEN, WARNING, paragraph
from demo_game.shell.dialog import Button, Countdown, Dialog, sized
from demo_game.shell.memory import Memory
from demo_game.shell.pages import choose_options

_SOURCES = {  # the label, what it is, and for a device that can be searched for, what to do if it is missing
    "mouse": ("Mouse", "The pointer is your eye, made inaccurate on purpose", ""),
    "simulated": ("Watch", "A simulated player plays", ""),
    "none": ("No tracker", "The game predicts where you look", ""),
    "webcam": (
        "Webcam",
        "Downloads 4 MB of face models, once. No picture leaves this computer",
        "Plug in a camera",
    ),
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
    canvas, found, search = session.display.canvas, list[str](), gp.find_sources()
    dialog = Dialog(session, memory, _kind(memory.source), live=first)
    countdown = Countdown(COUNTDOWN, running=first and not complaint)
    searched = -math.inf

    def draw() -> None:
        middle = canvas.width / 2
        canvas.text(middle, 44, session.demo.title.upper(), 56, ACCENT, "centre")
        if complaint:
            paragraph(canvas, middle, 96, canvas.width - 120, complaint, 19, WARNING)
        else:
            canvas.text(middle, 94, session.demo.goal, 22, align="centre")
            canvas.text(middle, 126, "WHERE DOES YOUR GAZE COME FROM?", 14, DIM, "centre")
        if countdown.running:
            canvas.text(middle, 698, f"Starting in {math.ceil(countdown.left)} s", 20, ACCENT, "centre")
        else:
            canvas.text(middle, 698, "Arrows choose  ·  Enter starts", 20, DIM, "centre")

    def buttons() -> list[Button]:
        leave = Button("leave", _tile(session, 11), "Quit" if first else "Back", "Esc")
        options = Button("options", _tile(session, 10), "Options", "Dwell time, full screen, Remember me")
        return [*_source_buttons(session, found), *[options] * first, leave]

    for input, pressed in dialog.frames(buttons, draw):
        countdown.update(session.time, input)
        if search.done() and session.time > searched + _SEARCH_EVERY:
            found = sorted(search.result(), key=lambda name: name != memory.source)
            search, searched = gp.find_sources(), session.time
            if countdown.running and not memory.source:  # a camera is switched on only when asked for
                dialog.chosen = next((name for name in found if _kind(name) != "webcam"), dialog.chosen)
        if "space" in input.pressed or countdown.over:
            pressed = dialog.chosen
        if pressed == "leave" or "escape" in input.pressed:
            break
        if pressed == "options":
            choose_options(session, memory, playing=False)
        elif pressed in _SOURCES:
            names = [name for name in found if _kind(name) == pressed]
            if countdown.running or not names[1:]:
                return next((name for name in (*names, memory.source) if _kind(name) == pressed), pressed)
            if name := _choose_camera(session, memory, sorted(names), first):
                return name
    return None


def _choose_camera(session: Session, memory: Memory, names: list[str], live: bool) -> str | None:
    canvas = session.display.canvas

    def buttons() -> list[Button]:
        cameras = [
            Button(name, _tile(session, place), f"Camera {name.partition(':')[2]}")
            for place, name in enumerate(names[:11])
        ]
        return [*cameras, Button("back", _tile(session, 11), "Back", "Esc")]

    def draw() -> None:
        canvas.text(canvas.width / 2, 70, "Which camera faces you?", 40, ACCENT, "centre")

    for input, pressed in Dialog(session, memory, memory.source, live).frames(buttons, draw):
        if pressed in (*names, "back") or "escape" in input.pressed:
            return pressed if pressed in names else None
    return None


def _kind(source: str) -> str:
    return re.split("[:,]", source.lower())[0]


def _tile(session: Session, place: int) -> Box:
    """A place in the menu's grid, which has four columns."""
    width = session.display.canvas.width
    (row, column), pitch = divmod(place, 4), min(width - 20, 1260) / 4
    return sized(session, (width / 2 + (column - 2) * pitch + 12, 148 + 182 * row, pitch - 24, 160))


def _source_buttons(session: Session, found: list[str]) -> list[Button]:
    """What always works, then the devices, then the network. A game of dwell cannot run on a prediction."""
    buttons: list[Button] = []
    for name, (label, detail, missing) in _SOURCES.items():
        button = Button(name, _tile(session, len(buttons)), label, detail, dwell=2.0)
        if name in map(_kind, found):
            button = button._replace(detail=f"Found. {detail}", colour=GREEN)
        elif missing:  # only a hand may try it: the eyes would give up the tracker that works
            button = button._replace(detail=f"Not found. {missing}", colour=(*DIM, 0.6), dwell=math.inf)
        if name != "none" or session.demo.captures_mouse:
            buttons.append(button)
    return buttons
