"""A cube behind an opaque menu in Ursina. Prints what the hook named at each stage, as JSON."""

import json
import math

from panda3d.core import PNMImage
from ursina import Button, Entity, Shader, Ursina, camera, color, destroy, window

import gazeplug as gp
from gazeplug.hosts.ursina import EntityHook, UrsinaScreen

app, focuses = Ursina(size=(320, 200), icon=""), []
window.editor_ui.enabled = False
pointer = [0.5, 0.5]
hook = gp.GazeHook(
    gp.MouseSource(lambda: tuple(pointer)), screen=UrsinaScreen(), method="raw", view_rate=math.inf
)
gaze = EntityHook(hook, focuses.append)


def named():
    for _ in range(6):
        app.step()
    return focuses[-1].target and focuses[-1].target.name


gaze.add(Entity(name="cube", model="cube", scale=3))
hook.dwell = 1e6
report = {"plain": named()}
menu = Entity(parent=camera.ui, model="quad", scale=0.6, color=color.black)
report["behind a menu"] = named()
gaze.add(button := Button("OK", name="button", scale=0.2, z=-1), dwell=1e5)
report["button"] = named()
destroy(button)
app.step()
report["destroyed"] = focuses[-1].object
menu.alpha = 0.1
report["behind glass"] = named()
salient = hook.saliency()
Entity(parent=gaze.feedback, model="quad", scale=0.1, x=0.4, color=color.red)
Entity(parent=gaze.feedback, model="quad", scale=0.1, color=color.red)
report["behind a cursor"] = named()
report["cursor unseen"] = bool((hook.saliency() == salient).all())
app.win.get_screenshot().store(picture := PNMImage())
assert not any(picture.get_red(x, 100) < 0.15 for x in range(161, 200))
report["cursor drawn"] = [picture.get_green(x, 100) == 0 for x in (228, 232, 248, 252)]
gaze.draws_feedback, hook.dwell, pointer[0] = True, 1.0, 0.55
for _ in range(1000):
    if named() and 0.4 < focuses[-1].progress < 1:
        break
app.win.get_screenshot().store(picture)
report["ring drawn"] = any(picture.get_red(x, 100) < 0.15 for x in range(161, 200)) and bool(focuses[-1].ring)
vertex = """#version 140
uniform mat4 p3d_ModelViewProjectionMatrix; in vec4 p3d_Vertex;
void main() { gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex; }"""
camera.shader = Shader(vertex=vertex, fragment="#version 140\nout vec4 c; void main() { c = vec4(1); }")
report["post-processed"] = named()
print(json.dumps(report))
