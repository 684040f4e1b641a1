"""What a double click opens: the choice of game."""

import math

from demo_game.engine import Session
from demo_game.engine.backends import Window
from demo_game.engine.display import Display
from demo_game.engine.panels import ACCENT, DIM
from demo_game.options import SIZE, Options
from demo_game.shell.dialog import Button, Countdown, Dialog
from demo_game.shell.memory import Memory
from demo_game.shell.menu import COUNTDOWN
from demo_game.ships import ARCADE


def choose_game() -> str | None:
    """The name of a command, or `None` to quit."""
    with (
        Display(Window("gazeplug", SIZE)) as display,
        Session(ARCADE, Options(intro=False), display=display) as session,
    ):
        canvas, countdown = display.canvas, Countdown(COUNTDOWN)

        def draw() -> None:
            canvas.text(canvas.width / 2, 150, "GAZEPLUG", 84, ACCENT, "centre")
            canvas.text(canvas.width / 2, 224, "Games that you play with your eyes", 26, align="centre")
            canvas.text(
                canvas.width / 2, 560, "No eye tracker? A webcam or the mouse will do.", 20, DIM, "centre"
            )
            if countdown.running:
                left = math.ceil(countdown.left)
                canvas.text(canvas.width / 2, 698, f"Ships starts in {left} s", 20, ACCENT, "centre")

        def buttons() -> list[Button]:
            left = canvas.width / 2 - 420
            return [
                Button("ships", (left, 310, 400, 180), "Ships", "An arcade shooter that needs no hands"),
                Button(
                    "fps", (left + 440, 310, 400, 180), "Foundry", "A first-person shooter that sees you look"
                ),
            ]

        for input, pressed in Dialog(session, Memory(), "ships", live=True).frames(buttons, draw):
            countdown.update(session.time, input)
            if countdown.over:
                return "ships"
            if pressed or "escape" in input.pressed:
                return pressed
    return None
