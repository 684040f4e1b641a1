"""Ursina: ids from entities, in the scene and in the UI. Look at a cube, or at the button over one.

python examples/ursina_entities.py [SOURCE]
"""

import sys
from time import monotonic

from ursina import Button, Entity, Ursina, application, camera, color, window

import gazeplug as gp  # hook
from gazeplug.hosts.ursina import EntityHook, UrsinaScreen  # hook

# Init
app = Ursina(title="gazeplug: Ursina", icon="", size=(800, 450), borderless=False)
window.editor_ui.enabled = False
window.color = color.hex("#1c2433")
camera.position, camera.rotation_x = (0, 6, -20), 16
Entity(model="plane", texture="grass", scale=18, y=-1)  # it is not added, so it only occludes
cubes = [Entity(model="cube", texture="brick", x=x, scale=2) for x in (-4, 0, 4)]
button = Button("Menu", scale=(0.3, 0.12), position=(0.52, -0.1), highlight_color=color.dark_gray)
colours = {**dict.fromkeys(cubes, color.white), button: color.dark_gray}
button.color = colours[button]


def update():
    for cube in cubes:
        cube.rotation_y = 15 * monotonic() + 10 * cube.x


def input(key):
    if key == "escape":
        application.base.task_mgr.stop()


def on_focus(focus):
    for entity, colour in colours.items():
        entity.color = color.orange if entity is focus.target else colour


source = gp.open_source(sys.argv[1] if sys.argv[1:] else "mouse")  # hook
gaze = EntityHook(gp.GazeHook(source, screen=UrsinaScreen()), on_focus)  # hook
gaze.add(*cubes, button)  # ids

# Update and draw
app.run()

# Close
gaze.close()  # hook
gaze.hook.close()  # hook
source.close()  # hook
