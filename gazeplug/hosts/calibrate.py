"""Calibration in the game's own window, in one call."""

import contextlib
import math
import time

from gazeplug.calibration.procedure import Calibration
from gazeplug.calibration.renderer import CalibrationRenderer
from gazeplug.calibration.step import CalibrationStep
from gazeplug.core.errors import InputError
from gazeplug.core.screen import Screen
from gazeplug.hosts.window import WindowScreen
from gazeplug.sources.base import Source

# In seconds. An outcome closes by itself, for a player who has no keyboard and for scripts.
_OUTCOME_STAYS = 10.0
_SHORTEST_FRAME = 1 / 120


def calibrate(
    source: Source,
    screen: Screen,
    *,
    recentre: bool = False,
    profile: str | None = None,
    save: bool = True,
    follow: float = 28.0,
    hold: float = 1.5,
) -> CalibrationStep:
    """Run calibration in the window that `screen` follows. Call it between frames.

    It returns when the player leaves, with the last success, or else a failed step that says why.

    Args:
        recentre: show only the one dot of `Calibration.recentre`. The other arguments are `Calibration`'s.
    """
    if not isinstance(screen, WindowScreen):
        raise InputError(
            f"screen is {screen!r}; pass one that follows a window, from gp.Screen.from_glfw or "
            "gazeplug.hosts. In any other toolkit, step a gp.Calibration in your own loop."
        )

    def begin() -> Calibration:
        if recentre:
            return Calibration.recentre(source, screen, hold=hold)
        return Calibration(source, screen, profile=profile, save=save, follow=follow, hold=hold)

    def advance() -> CalibrationStep:
        return calibration.step(screen.window_size() or (0, 0))

    calibration, success, leave_at = begin(), None, math.inf
    step = advance()
    if screen.window_size() is None:
        raise InputError("The screen has no window to calibrate in. Open the game's window first.")
    with (
        CalibrationRenderer(screen.canvas()) as renderer,
        contextlib.closing(screen.take_over(lambda: renderer.draw(step))) as frames,
        contextlib.ExitStack() as leaving,
    ):
        leaving.callback(lambda: calibration.cancel())
        began = time.perf_counter()
        for command in frames:
            if step.finished:
                success = step if step.phase == "done" else success
                leave_at = min(leave_at, began + _OUTCOME_STAYS)
                if command == "finish" or began > leave_at or (recentre and success):
                    break
                if command == "repeat":
                    calibration, leave_at = begin(), math.inf
            if command == "cancel":
                break
            time.sleep(max(began + _SHORTEST_FRAME - time.perf_counter(), 0))  # not every swap waits
            began, step = time.perf_counter(), advance()
    return success or advance()
