"""Gets a person's tracker ready: waits for it, calibrates it, and says why it gives no gaze."""

import math

import gazeplug as gp
from demo_game.engine import Session
from demo_game.engine.display import Display
from demo_game.engine.panels import ACCENT, DIM, NIGHT, paragraph
from demo_game.shell.memory import PROFILE, Memory

PATIENCE = 8.0
"""Seconds to wait for a tracker's first gaze. A webcam, which may be fetching its models, has no limit."""
_RESULT_SECONDS = 3.0


class NoGaze(Exception):
    """The tracker gives no gaze. The message, if any, is the reason to show in the menu."""


def connect(display: Display, source: gp.Source, memory: Memory) -> None:
    """Return once `source` gives gaze, or raise `NoGaze`."""
    if memory.on:
        try:
            gp.Calibration.restore(source, PROFILE, display.backend.screen)
        except gp.FileError as error:
            raise NoGaze(f"{error} Switching Remember me off deletes it.") from error
    if gp.Calibration.needed(source):
        message = calibrate(display, source, memory)
        if gp.Calibration.needed(source):
            raise NoGaze(message)
    elif not _wait(display, source):
        before = memory.calibration
        message = calibrate(display, source, memory)
        if memory.calibration is before:
            raise NoGaze(message)


def absence(session: Session, focus: gp.Focus) -> str:
    """Why the game has paused by itself."""
    if not session.hook.screen.active:
        return "The window was hidden, or another program had the focus."
    if session.tracker and session.tracker.status.message:
        return session.tracker.status.message
    if session.options.mouse_is_eyes:
        return "The pointer, which stands in for your eyes, left the window."
    return "You looked away." if focus.presence == "away" else "The tracker does not see your eyes."


def calibrate(display: Display, source: gp.Source, memory: Memory, recentre: bool = False) -> str:
    """Run a calibration or a recentring, and return its last message. It ends by itself, needing no key."""
    screen, shown_until = display.backend.screen, None
    calibration = (
        gp.Calibration.recentre(source, screen)
        if recentre
        else gp.Calibration(source, screen, profile=PROFILE, save=False)
    )
    display.backend.capture(False)
    with gp.CalibrationRenderer() as renderer:
        for time, input in display.frames():
            step = calibration.step(display.target.size, time=None if source.realtime else time)
            if not step.finished and source.status.state == "failed":
                calibration.cancel()
                return source.status.message
            display.target.begin()
            display.target.paint.use()
            renderer.draw(step, keys="" if step.finished else "Esc: cancel")
            if step.points:
                memory.calibration, shown_until = calibration, shown_until or time + _RESULT_SECONDS
            if step.finished and (input.pressed or time > (shown_until or 0)):
                return step.message
            if "escape" in input.pressed:
                break
    calibration.cancel()
    return ""


def _wait(display: Display, source: gp.Source) -> bool:
    """True once there is gaze, and False if it is time to calibrate anew.

    A webcam that has moved since its calibration sees a face and gives no gaze. Its player can press nothing
    by eye, so calibration then starts by itself.
    """
    canvas, began = display.canvas, None
    is_webcam, calibrates_at = source.name == "webcam", math.inf
    for time, input in display.frames():
        source.poll(time, display.backend.screen.layout(display.target.size))
        (state, message), began = source.status, began or time
        if state == "tracking":
            return True
        if state != "connecting" or (time > began + PATIENCE and not is_webcam):
            raise NoGaze(message or f"No gaze comes from {source.name}.")
        if input.pressed & {"escape", "mouse_left"}:
            break
        if source.head:
            calibrates_at = min(calibrates_at, time + PATIENCE)
        if is_webcam and (time > calibrates_at or input.pressed & {"k", "enter"}):
            return False
        display.target.begin(NIGHT)
        middle = canvas.width / 2
        canvas.ring(middle, 270, 44, 5, ACCENT, (time - began) / PATIENCE % 1)
        paragraph(canvas, middle, 370, 760, message or f"Waiting for {source.name}.", 24, (1, 1, 1))
        if is_webcam:
            offer = "Enter calibrates again."
            if calibrates_at < math.inf:
                offer += f" That starts by itself in {math.ceil(calibrates_at - time)} s."
            canvas.text(middle, 560, offer, 22, ACCENT, "centre")
        canvas.text(middle, 660, "Esc or a click goes back", 17, DIM, "centre")
    raise NoGaze
