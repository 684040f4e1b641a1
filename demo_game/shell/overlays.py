"""Which of the hook's overlays the player sees."""

import math

import gazeplug as gp
from demo_game.engine import Session
from demo_game.engine.canvas import WHITE
from demo_game.engine.panels import notice

STEPS = ("picture", "ids", "saliency", "snap", "importance")
_AT_FIRST, _AFTER_A_SWITCH = 60.0, 6.0  # seconds of play for which the two points are marked unasked


class Overlays:
    """A mark that follows the gaze also draws it, so a recording starts with none."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._kind = "debug" if session.options.overlay else None
        self._marked_until = _AT_FIRST if session.source and not session.recording else 0.0

    @property
    def shows_step(self) -> bool:
        return self._kind in STEPS

    def toggle_debug(self) -> None:
        self._kind = None if self._kind == "debug" else "debug"

    def toggle_marks(self) -> None:
        self._marked_until = 0.0 if self._session.played < self._marked_until else math.inf

    def mark_briefly(self) -> None:
        self._marked_until = max(self._marked_until, self._session.played + _AFTER_A_SWITCH)

    def next_step(self) -> None:
        """After the last of the papers' steps comes the plain game."""
        following = dict(zip(STEPS, (*STEPS[1:], None), strict=True))
        self._kind = following.get(self._kind or "", STEPS[0])

    def draw(self, focus: gp.Focus) -> None:
        session = self._session
        marked = session.played < self._marked_until and not focus.markers  # they would hide the dots
        if kind := self._kind or ("points" if marked else None):
            session.display.use_output()
            session.hook.draw_overlay(kind)
        if kind in STEPS:
            step = STEPS.index(kind) + 1
            then = "shows the next" if step < len(STEPS) else "ends"
            words = f"Step {step} of {len(STEPS)}  ·  J {then}  ·  the game waits unless you hold a key"
            notice(session.display.canvas, 140, words, WHITE)
