"""raylib: the game's own draw calls run again to make ids. Look at a column to light it.

python examples/raylib_cubes.py [SOURCE]
"""

import math
import sys
from time import monotonic

import pyray as rl

import gazeplug as gp  # hook
from gazeplug.hosts.raylib import IdPass, RaylibScreen  # hook


class Column:
    def __init__(self, number):
        self.x, self.z = 3.5 * (number % 4) - 5, 4 * (number // 4) - 3
        self.colour = rl.color_from_hsv(45 * number, 0.55, 0.8)

    def draw(self):
        height = 2 + math.sin(monotonic() + self.x + self.z)
        centre = self.x, height / 2, self.z
        rl.draw_cube(centre, 1.6, height, 1.6, rl.WHITE if self is looked_at else self.colour)
        rl.draw_cube_wires(centre, 1.6, height, 1.6, rl.DARKGRAY)


# Init
rl.set_trace_log_level(rl.LOG_WARNING)
rl.init_window(800, 450, "gazeplug: raylib")
rl.set_target_fps(60)
camera = rl.Camera3D((3, 9, 11), (0, 0, -1), (0, 1, 0), 40, rl.CAMERA_PERSPECTIVE)
columns, looked_at = [Column(number) for number in range(8)], None

source = gp.open_source(sys.argv[1] if sys.argv[1:] else "mouse")  # hook
ids = IdPass(hook := gp.GazeHook(source, screen=RaylibScreen()))  # hook

while not rl.window_should_close():
    # Draw
    rl.begin_drawing()
    rl.clear_background((24, 28, 38, 255))
    rl.begin_mode_3d(camera)
    rl.draw_grid(16, 1)
    for column in columns:
        column.draw()
    rl.end_mode_3d()
    looked_at = hook.update(ids=ids.draw(columns, Column.draw, camera)).target  # hook
    hook.draw_feedback()  # hook
    rl.end_drawing()

# Close
hook.close()  # hook
source.close()  # hook
rl.close_window()
