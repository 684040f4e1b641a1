"""A Panda3D scene with what could go wrong in it. Prints what the hook saw, as JSON."""

import json
import sys

import numpy as np
from direct.filter.FilterManager import FilterManager
from direct.showbase.ShowBase import ShowBase
from panda3d import core as panda

import gazeplug as gp
from gazeplug.hosts.panda3d import SceneHook, set_id

panda.load_prc_file_data("", "win-size 240 120\naudio-library-name null\n" + sys.argv[1])
base = ShowBase()
base.disable_mouse()
VERTEX = """#version 150
uniform mat4 p3d_ModelViewProjectionMatrix; in vec4 p3d_Vertex;
void main() { gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex; }"""
FRAGMENT = "#version 150\nout vec4 colour; void main() { colour = vec4(1, 0, 1, 1); }"


def card(parent, left, right, distance, id=None, alpha=1.0):
    maker = panda.CardMaker("card")
    maker.set_frame(left, right, -1, 1)
    node = parent.attach_new_node(maker.generate())
    node.set_y(distance)
    node.set_color(distance / 10, 0.5, right % 1, alpha)
    node.set_transparency(alpha < 1)
    if id is not None:
        set_id(node, id)
    return node


def frame():
    base.task_mgr.step()
    base.task_mgr.step()
    return bytes(base.win.get_screenshot().get_ram_image())


def eighths():
    frame()
    width, height = hook.view.layout.size
    return [hook.view.grid.at(x, height / 2) for x in (np.arange(8) + 0.5) * width / 8]


lens = panda.OrthographicLens()
lens.set_film_size(8, 2)
base.cam.node().set_lens(lens)
card(base.render, -4, -3, 2, 2**32 - 1)
card(base.render, -3, -2, 2)  # a wall
card(base.render, -2, -1, 2, 2, alpha=0.1)  # too faint
card(base.render, -1, 0, 2, 3, alpha=0.6)
card(base.render, 0, 1, 2, 4).set_shader(panda.Shader.make(panda.Shader.SL_GLSL, VERTEX, FRAGMENT), 5)
set_id(parent := base.render.attach_new_node("parent"), 5)
card(parent, 1, 2, 2)
card(base.render, -4, 4, 8, 1)  # behind them all
card(base.render2d, 0.5, 0.75, 0, 6)  # a HUD
card(base.render2dp, 0.75, 1, 0, 7)  # gaze feedback

without, focuses = frame(), []
hook = gp.GazeHook(gp.MouseSource(lambda: (0.8, 0.5)), blocking=True, view_rate=np.inf)
scene = SceneHook(base, hook, gp.ItemBuffer(), focuses.append)
report = {"ids": eighths(), "same": frame() == without, "focuses": len(focuses), "object": focuses[-1].object}
base.cam.node().set_lens(lens := panda.OrthographicLens())
lens.set_film_size(4, 2)
base.win.request_properties(panda.WindowProperties(size=(320, 100)))
while hook.view.layout.size != (320, 100):
    frame()
report["zoomed"] = eighths()


def region(sort, left, right, *, clear=False):
    """A display region with a scene of its own."""
    made, root = base.win.make_display_region(left, right, 0, 1), panda.NodePath("root")
    made.sort, made.camera = sort, root.attach_new_node(panda.Camera("own", own := panda.OrthographicLens()))
    own.set_film_size(2, 2)
    made.set_clear_color_active(clear)
    made.set_clear_depth_active(True)
    return made, root


menu, menu_root = region(30, 0, 0.25)  # made first, but drawn last
card(menu_root, -1, 0, 2, 8)
card(region(20, 0, 0.5, clear=True)[1], -1, 0.5, 2, 9)
card(region(5, 0.5, 1)[1], -1, 1, 2, 10).set_scissor(0, 0.75, 0, 1)
report["regions"] = eighths()
menu.active = False
report["menu closed"] = eighths()[0]
filters = FilterManager(base.win, base.cam)
filters.renderSceneInto(colortex=panda.Texture())
report["filtered"], hooked = eighths()[7], frame()
scene.player = "not a dict"
try:
    frame()
except gp.InputError as error:
    report["error"] = str(error)
scene.close()
scene.close()
report["same after"] = frame() == hooked
print(json.dumps(report))
