"""Pages with a single button: what the mouse stands for, and rest."""

import math

import gazeplug as gp
from demo_game.engine import Session
from demo_game.shell.dialog import Button, Countdown, Dialog
from demo_game.shell.memory import Memory
from demo_game.shell.pages import REST_PLACE, Page, draw_page, place

_READING_SECONDS = 15.0
_SPOILT = "It is made as inaccurate as an eye tracker, on purpose. Move it, and watch the two marks."
_EXACT = "This one is exact. The menu's Mouse is made as inaccurate as an eye tracker, on purpose."
_MOUSE_ROWS = {
    "tracker": "where the tracker says that you look",
    "gazeplug": "the same, corrected by the scene",
    "To look": "point, and stay there",
    "To follow a dot": "move the pointer along with it",
}
_REST_ROWS = {"To wake": "stay on Wake for two seconds", "By hand": "Enter, Esc or a click"}


def explain_mouse(session: Session, memory: Memory) -> None:
    lead = _EXACT if isinstance(session.tracker, gp.MouseSource) else _SPOILT
    page = Page("The pointer is your eye", lead, _MOUSE_ROWS)
    countdown = Countdown(_READING_SECONDS)

    def buttons() -> list[Button]:
        detail = f"Starting in {math.ceil(countdown.left)} s" if countdown.running else "Enter, or a click"
        return [Button("play", place(session, 0), "Play", detail, dwell=2.0)]

    for input, pressed in Dialog(session, memory, "play").frames(buttons, lambda: draw_page(session, page)):
        countdown.update(session.time, input)
        if pressed == "play" or input.pressed & {"space", "escape"} or countdown.over:
            return
        if not session.focus.markers:
            session.display.use_output()
            session.hook.draw_overlay("points")


def rest(session: Session, memory: Memory) -> None:
    """Return when the player wakes."""
    hook = session.hook
    hook.resting = True
    wake = gp.RestButton(hook, "wake")
    page = Page("Resting", "Look where you like. Only Wake can be pressed.", _REST_ROWS)

    def buttons() -> list[Button]:
        return [Button("wake", place(session, *REST_PLACE), wake.label, dwell=None)]

    for input, pressed in Dialog(session, memory, "wake").frames(buttons, lambda: draw_page(session, page)):
        wake.update(session.focus)
        if pressed == "wake" or "escape" in input.pressed:
            break
    hook.resting = False
