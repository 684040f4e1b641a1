"""Gets a person's tracker ready: waits for it, and calibrates it."""

import gazeplug as gp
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
    else:
        _wait(display, source)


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


def _wait(display: Display, source: gp.Source) -> None:
    canvas, began = display.canvas, None
    for time, input in display.frames():
        source.poll(time, display.backend.screen.layout(display.target.size))
        (state, message), began = source.status, began or time
        if state == "tracking":
            return
        if state != "connecting" or (time > began + PATIENCE and source.name != "webcam"):
            raise NoGaze(message or f"No gaze comes from {source.name}.")
        if input.pressed & {"escape", "mouse_left"}:
            break
        display.target.begin(NIGHT)
        canvas.ring(canvas.width / 2, 270, 44, 5, ACCENT, (time - began) / PATIENCE % 1)
        paragraph(canvas, canvas.width / 2, 370, 760, message or f"Waiting for {source.name}.", 24, (1, 1, 1))
        canvas.text(canvas.width / 2, 660, "Esc or a click goes back", 17, DIM, "centre")
    raise NoGaze
