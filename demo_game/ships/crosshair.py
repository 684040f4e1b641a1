"""The crosshair of both modes."""

import gazeplug as gp
from demo_game.engine import Canvas
from demo_game.engine.panels import GREEN


def draw_gaze(canvas: Canvas, focus: gp.Focus, firing: bool) -> None:
    """A faint dot for the tracker's point, and a crosshair for the corrected one."""
    if focus.raw:
        canvas.ring(*canvas.from_frame(focus.raw), 3, 3, (1, 1, 1, 0.35))
    if focus.point:
        x, y = canvas.from_frame(focus.point)
        canvas.ring(x, y, 16 if firing else 8, 5 if firing else 1.5, GREEN)
        for dx, dy, width, height in (
            (-15, -0.75, 8, 1.5),
            (7, -0.75, 8, 1.5),
            (-0.75, -15, 1.5, 8),
            (-0.75, 7, 1.5, 8),
        ):
            canvas.rect(x + dx, y + dy, width, height, GREEN)
