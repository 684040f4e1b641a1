"""Panda3D: ids from the scene graph, walking actors included. Look at a panda to light it.

python examples/panda3d_scene.py [SOURCE]
"""

import sys
from time import monotonic

from direct.actor.Actor import Actor
from direct.showbase.ShowBase import ShowBase
from panda3d.core import load_prc_file_data

import gazeplug as gp  # hook
from gazeplug.hosts.panda3d import PandaScreen, SceneHook, set_id  # hook

# Init
load_prc_file_data("", "win-size 800 450\nwindow-title gazeplug: Panda3D\naudio-library-name null")
load_prc_file_data("", "gl-version 3 3")  # macOS otherwise gives OpenGL 2.1
base = ShowBase()
base.disable_mouse()
base.camera.set_pos_hpr((0, -24, 7), (0, -12, 0))
base.accept("escape", base.task_mgr.stop)
base.finalizeExit = base.task_mgr.stop  # or closing the window would end the process at once

forest = base.loader.load_model("models/environment")  # it has no id, so it only occludes
forest.reparent_to(base.render)
forest.set_pos_hpr_scale((-8, 42, 0), (0, 0, 0), (0.25, 0.25, 0.25))
pandas = {id: Actor("models/panda-model", {"walk": "models/panda-walk4"}) for id in (1, 2, 3)}
for id, panda in pandas.items():
    panda.reparent_to(base.render)
    panda.set_pos_hpr_scale((6 * (id - 2), 0, 0), (40 * id - 50, 0, 0), (0.005, 0.005, 0.005))
    set_id(panda, id)  # ids


def update(task):
    for id, panda in pandas.items():
        panda.pose("walk", (24 * monotonic() + 20 * id) % panda.get_num_frames("walk"))
    return task.cont


def on_focus(focus):
    for id, panda in pandas.items():
        panda.set_color_scale((1, 0.7, 0.1, 1) if id == focus.object else (1, 1, 1, 1))


source = gp.open_source(sys.argv[1] if sys.argv[1:] else "mouse")  # hook
hook = gp.GazeHook(source, screen=PandaScreen(base.win))  # hook
scene_hook = SceneHook(base, hook, gp.ItemBuffer(), on_focus)  # hook

# Update and draw
base.task_mgr.add(update)
base.run()

# Close
scene_hook.close()  # hook
hook.close()  # hook
source.close()  # hook
base.destroy()
