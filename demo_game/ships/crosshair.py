"""The crosshair of both modes."""

import gazeplug as gp
from demo_game.engine import Stage
from demo_game.engine.panels import gaze_colour

_ARMS = (-19, -1, 8, 2), (11, -1, 8, 2), (-1, -19, 2, 8), (-1, 11, 2, 8)


def draw_crosshair(stage: Stage, focus: gp.Focus, firing: bool = False) -> None:
    if focus.point:
        canvas, colour = stage.canvas, gaze_colour(stage.hook.method)
        x, y = canvas.from_frame(focus.point)
        canvas.ring(x, y, 18 if firing else 12, 5 if firing else 2, colour)
        for left, top, width, height in _ARMS:
            canvas.rect(x + left, y + top, width, height, colour)
