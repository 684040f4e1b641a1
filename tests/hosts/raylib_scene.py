"""A tinted model, a sprite with a hole and a HUD in raylib. Prints the ids across the middle, as JSON."""

import json

import numpy as np
import pyray as rl

import gazeplug as gp
from gazeplug.hosts.raylib import IdPass, RaylibScreen

rl.set_trace_log_level(rl.LOG_WARNING)
rl.set_config_flags(rl.FLAG_MSAA_4X_HINT | rl.FLAG_WINDOW_HIGHDPI)
rl.init_window(240, 120, "gazeplug")
camera = rl.Camera3D((0, 0, 9), (0, 0, 0), (0, 1, 0), 4, rl.CAMERA_ORTHOGRAPHIC)
model = rl.load_model_from_mesh(rl.gen_mesh_cube(1, 1, 1))
image = rl.gen_image_color(60, 120, rl.BLANK)
rl.image_draw_rectangle(image, 0, 0, 30, 120, rl.GREEN)
sprite = rl.load_texture_from_image(image)
WORLD = {
    "model": lambda: rl.draw_model(model, (-3.5, 0, 0), 1, rl.RED),
    None: lambda: rl.draw_cube((-2.5, 0, 0), 1, 1, 1, rl.GRAY),
    2**24 - 1: lambda: rl.draw_cube((0, 0, -3), 8, 1, 1, rl.BLUE),  # drawn last, but behind
}
HUD = {
    "sprite": lambda: rl.draw_texture(sprite, 90, 0, rl.WHITE),
    "faint": lambda: rl.draw_rectangle(150, 0, 30, 120, (255, 255, 255, 30)),
    "glass": lambda: rl.draw_rectangle(180, 0, 30, 120, (255, 255, 255, 130)),
}
hook = gp.GazeHook(gp.MouseSource(lambda: (0.06, 0.5)), screen=RaylibScreen(), method="raw", blocking=True)
ids = IdPass(hook)


def frame(hooked):
    rl.begin_drawing()
    rl.clear_background(rl.BLACK)
    rl.begin_mode_3d(camera)
    for draw in WORLD.values():
        draw()
    rl.end_mode_3d()
    for draw in HUD.values():
        draw()
    if hooked:
        ids.draw(WORLD, lambda key: WORLD[key](), camera, models=[model])
        report["target"] = hook.update(ids=ids.draw(HUD, lambda key: HUD[key](), over=True)).target
    rl.draw_circle(200, 60, 20, (255, 0, 0, 100))  # feedback, which must still blend
    rl.rl_draw_render_batch_active()
    picture = bytes(rl.ffi.buffer(rl.load_image_from_screen().data, 240 * 120 * 4))
    rl.end_drawing()
    return picture


report = {}
frame(False)  # on a scaled desktop, raylib's first frame differs
report["same"] = frame(False) == frame(True) == frame(True)
view = hook.view
report["ids"] = [
    view.objects.target(view.grid.at(x * view.layout.size[0] / 240, view.layout.size[1] / 2))
    for x in range(15, 240, 30)
]

# Where raylib itself draws a square with a 2D camera, and where its id is.
flat, scale = rl.Camera2D((10, 5), (20, 0), 0, 1.5), rl.get_render_width() / 240
rl.begin_drawing()
rl.clear_background(rl.BLACK)
rl.begin_mode_2d(flat)
rl.draw_rectangle(40, 10, 30, 20, rl.RED)
rl.end_mode_2d()
shot = rl.load_image_from_screen()
picture = np.frombuffer(rl.ffi.buffer(shot.data, shot.width * shot.height * 4), np.uint8)
rows, columns = picture.reshape(shot.height, shot.width, 4)[..., 0].nonzero()
hook.reset()
hook.update(ids=ids.draw([1], lambda _: rl.draw_rectangle(40, 10, 30, 20, rl.RED), flat))
drawn = np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])
report |= {"scale": scale, "2D error": float(abs(hook.view.grid.box[0] - drawn).max())}
ids.close()
ids.close()
print(json.dumps(report))
