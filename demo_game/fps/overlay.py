"""The importance overlay of Fig. 14."""

import moderngl
import numpy as np

import gazeplug as gp
from demo_game.engine import Target, screen_pass
from demo_game.fps.things import ID_LIMIT

_ROW = 128  # as in importance.frag
_GAMMA = 1 / 2.2  # so that the light from the monitor, not the pixel's value, is in proportion


class ImportanceOverlay:
    """Greys the frame, each object as bright as it is important."""

    def __init__(self, ctx: moderngl.Context, target: Target) -> None:
        self._ctx, self._target = ctx, target
        self._pass = screen_pass(ctx, "fps/importance")
        self._pass.program["importance"] = 1
        self._table = ctx.texture((_ROW, ID_LIMIT // _ROW), 1)

    def draw(self, focus: gp.Focus) -> None:
        brightness = np.zeros(ID_LIMIT, np.uint8)
        for id, importance in focus.importance.items():
            if id < ID_LIMIT:  # a menu's buttons are not
                brightness[id] = round(255 * importance**_GAMMA)
        self._table.write(brightness)
        self._target.output.use()
        self._target.ids.use(0)
        self._table.use(1)
        self._ctx.enable_only(moderngl.BLEND)
        self._ctx.blend_func = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA
        self._pass.render()
