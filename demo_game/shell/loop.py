"""The loop round a game in a window: the shared keys, pauses and messages."""

import itertools
import math
from dataclasses import replace
from pathlib import Path

from PIL import Image

import gazeplug as gp
from demo_game.engine import Input, Session
from demo_game.engine.panels import ACCENT, GREEN, NIGHT, WARNING, notice
from demo_game.engine.target import save_picture
from demo_game.options import METHODS
from demo_game.shell import interludes, pages
from demo_game.shell.dialog import BLINK, Dialog
from demo_game.shell.memory import Memory
from demo_game.shell.menu import choose_source
from demo_game.shell.overlays import Overlays
from demo_game.shell.tracker import absence, calibrate

_HELP = {
    "U": "mark the tracker's point and gazeplug's",
    "J": "how it works, step by step",
    "M or 1 2 3": "method: raw, snap, fused",
    "O, K, F12": "debug overlay, calibrate, screenshot",
}
_ACTIONS = {
    "tab": "correction", "m": "method", "1": "raw", "2": "snap", "3": "fused", "o": "overlay", "v": "sound",
    "r": "restart", "c": "recentre", "k": "calibrate", "f12": "screenshot", "u": "marks", "j": "step",
}  # fmt: skip
_PAUSE_KEYS = {"escape", "p", "h", "f1"}
_METHODS = {"raw": "the tracker alone", "snap": "snapped to saliency", "fused": "corrected by gazeplug"}
_AFTERMATH, _MESSAGE_SECONDS = 1.6, 3.0
_PAUSE_AFTER = {"looking": math.inf, "away": 0.7, "absent": 1.2}  # seconds without gaze on the frame


def _no_cover() -> None:
    """Holds the game still, with nothing drawn over it."""


class Shell:
    """Call `frame` for each of the display's frames, until it has `ended`.

    Attributes:
        next_source: the source that the player has changed to, if that is why it ended.
    """

    def __init__(self, session: Session, memory: Memory) -> None:
        self.ended = False
        self.next_source: str | None = None
        self._session, self._memory = session, memory
        self._overlays = Overlays(session)
        self._message, self._message_ends = "", 0.0
        self._attended = self._unfinished = 0.0  # when the player last looked, and the game was last on

    def begin(self) -> None:
        """A tracker is seldom where it was calibrated, so play starts with a dot to look at."""
        session = self._session
        if self._memory.calibration:
            self._offer_memory()
        elif session.options.mouse_is_eyes:
            if session.options.intro:
                interludes.explain_mouse(session, self._memory)
        elif session.tracker:
            self._act("recentre")

    def frame(self, time: float, input: Input) -> None:
        session, game = self._session, self._session.game
        for key in input.pressed & _ACTIONS.keys():
            self._act(_ACTIONS[key])
        by_hand = not (session.player or session.options.mouse_is_eyes or game.over)
        session.display.backend.capture(session.demo.captures_mouse and by_hand)
        is_reading = self._overlays.shows_step and not input.held  # nobody should be shot at while they read
        focus = session.step(
            max(time, session.display.backend.time), input, _no_cover if is_reading else None
        )
        self.draw(focus)
        if (focus.presence == "looking" and focus.raw) or not session.tracker:
            self._attended = session.played
        if not game.over:
            self._unfinished = session.played
        is_gone = session.played > self._attended + _PAUSE_AFTER[focus.presence]
        if input.pressed & _PAUSE_KEYS or session.played > self._unfinished + _AFTERMATH:
            self._pause()
        elif not game.over and (is_gone or not session.hook.screen.active):
            self._pause(absence(session, focus))

    def draw(self, focus: gp.Focus) -> None:
        """What is drawn once the hook has seen the frame."""
        session, canvas, source = self._session, self._session.display.canvas, self._session.source
        session.game.draw_feedback(focus)
        self._overlays.draw(focus)
        status = f"{session.hook.method} · {source.name}" if source else "no tracker: gaze is predicted"
        status += " · recording" if session.recording else ""
        status += " · J how it works · Esc for help"
        for shift, colour in ((1, NIGHT), (0, (0.8, 0.85, 0.92))):  # with a shadow, for bright floors
            canvas.text(canvas.width / 2 + shift, 708 + shift, status, 14, colour, "centre")
        if session.time < self._message_ends:
            notice(canvas, 100, self._message, (1, 1, 1))
        canvas.flush()

    def _pause(self, reason: str = "") -> None:
        session, game = self._session, self._session.game
        page = pages.Page("Paused", session.demo.goal, {**session.demo.keys, **_HELP})
        if reason:
            page = page._replace(lead=reason, lead_colour=WARNING)
        if game.over:
            won, title, lead, rows = game.ending()
            comparison = session.comparison.rows("simulated eye" if session.eye else "pointer")
            page = pages.Page(title, lead, rows, GREEN if won else WARNING, comparison=comparison)

        def draw() -> None:
            fresh = session.time < self._message_ends
            pages.draw_page(session, page._replace(lead=self._message, lead_colour=ACCENT) if fresh else page)

        self._message_ends = 0.0
        dialog = Dialog(session, self._memory, "restart" if game.over else "resume")
        for input, pressed in dialog.frames(lambda: pages.pause_buttons(session), draw):
            actions = [
                pressed,
                *(_ACTIONS.get(key) for key in input.pressed),
                "quit" * ("x" in input.pressed),
            ]
            for action in filter(None, actions):
                self._act("recentre" if action == BLINK else action)
            resumed = pressed == "resume" or (input.pressed & {"space", *_PAUSE_KEYS} and not game.over)
            if self.ended or resumed or "restart" in actions:
                break
        self._attended = session.played

    def _act(self, action: str) -> None:
        session, hook = self._session, self._session.hook
        match action:
            case "correction":
                self._act("raw" if hook.method == "fused" else "fused")
            case "method":
                self._act(METHODS[(METHODS.index(hook.method) + 1) % len(METHODS)])
            case "raw" | "snap" | "fused":
                hook.method = action
                self._overlays.mark_briefly()
                self._say(f"Gaze is {action}: {_METHODS[action]}")
            case "overlay":
                self._overlays.toggle_debug()
            case "marks":
                self._overlays.toggle_marks()
            case "step":
                self._overlays.next_step()
            case "rest":
                interludes.rest(session, self._memory)
            case "sound":
                session.sound.muted = not session.sound.muted
                self._say(f"Sound is {'off' if session.sound.muted else 'on'}")
            case "restart":
                session.restart()
            case "recentre" | "calibrate" if session.tracker:
                before = self._memory.calibration
                self._say(calibrate(session.display, session.tracker, self._memory, action == "recentre"))
                session.forget_gaze()
                if self._memory.calibration is not before:
                    self._offer_memory()
            case "recentre" | "calibrate":
                self._say("There is no tracker to calibrate.")
            case "screenshot":
                self._screenshot()
            case "options":
                self._act(pages.choose_options(session, self._memory, playing=True) or "")
            case "source":
                self.next_source = choose_source(session, self._memory)
                self.ended = self.next_source is not None
            case "quit":
                self.ended = True

    def _offer_memory(self) -> None:
        if not self._memory.on:
            self._say(pages.offer_memory(self._session, self._memory))

    def _say(self, message: str) -> None:
        if message:
            self._message, self._message_ends = message, self._session.display.backend.time + _MESSAGE_SECONDS

    def _screenshot(self) -> None:
        paths = (Path(f"gazeplug-{self._session.demo.name}-{number}.png") for number in itertools.count(1))
        path = next(path for path in paths if not path.exists())
        try:
            save_picture(self.picture(), path)
            self._say(f"Saved {path}")
        except gp.FileError as error:
            self._say(str(error))

    def picture(self, size: tuple[int, int] | None = None) -> Image.Image:
        """The game as it now stands, drawn anew: by default at the frame's size."""
        session, target = self._session, self._session.display.target
        focus, before = session.focus, target.size
        target.resize(size or before)
        if focus.point:
            scale = target.size[1] / before[1]
            focus = replace(focus, point=(focus.point[0] * scale, focus.point[1] * scale))
        session.game.draw()
        session.display.canvas.flush()
        self.draw(focus)
        picture = target.picture()
        target.resize(before)
        return picture
