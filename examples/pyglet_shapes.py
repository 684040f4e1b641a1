"""pyglet: the hook reads the window itself, and plain meshes stand in for shapes. Look at a planet.

python examples/pyglet_shapes.py [SOURCE]
"""

import math
import sys
from time import monotonic

import pyglet
from pyglet.math import Mat4, Vec3

import gazeplug as gp  # hook
from gazeplug.hosts.pyglet import PygletScreen  # hook

PLANETS = {  # id: name, radius, colour
    1: ("Venus", 30, (222, 184, 120)),
    2: ("Earth", 32, (80, 140, 220)),
    3: ("Mars", 22, (205, 100, 70)),
    4: ("Jupiter", 70, (200, 160, 130)),
    5: ("Neptune", 45, (80, 100, 215)),
}

# Init
window = pyglet.window.Window(800, 450, "gazeplug: pyglet")
pyglet.gl.glClearColor(0.08, 0.09, 0.12, 1)
batch = pyglet.graphics.Batch()
planets = {id: pyglet.shapes.Circle(0, 0, radius, batch=batch) for id, (_, radius, _) in PLANETS.items()}
label = pyglet.text.Label("", 400, 30, anchor_x="center", font_size=24)
looked_at = None

items = gp.ItemBuffer()  # ids
rim = [(math.cos(n * math.tau / 32), math.sin(n * math.tau / 32), 0) for n in range(32)]  # ids
disc = items.mesh(rim, [(0, n, n + 1) for n in range(1, 31)])  # ids
source = gp.open_source(sys.argv[1] if sys.argv[1:] else "mouse")  # hook
hook = gp.GazeHook(source, screen=PygletScreen(window))  # hook


def update(_):
    for id, planet in planets.items():
        planet.position = 140 * id - 30, 250 + 60 * math.sin(monotonic() / 2 + id)
        planet.color = (255, 255, 255) if id == looked_at else PLANETS[id][2]
    label.text = PLANETS[looked_at][0] if looked_at else ""


@window.event
def on_draw():
    global looked_at
    window.clear()
    batch.draw()
    with items.drawing(window.get_framebuffer_size()):  # ids
        for id, planet in planets.items():  # ids
            place = window.projection @ Mat4.from_translation(Vec3(*planet.position))  # ids
            items.draw(disc, id, place @ Mat4.from_scale(Vec3(planet.radius, planet.radius, 1)))  # ids
    looked_at = hook.update(ids=items.texture).object  # hook
    hook.draw_feedback()  # hook
    label.draw()  # feedback comes after the hook, or it would attract the gaze itself


pyglet.clock.schedule_interval(update, 1 / 60)
pyglet.app.run()

# Close
items.close()  # ids
hook.close()  # hook
source.close()  # hook
