"""For Panda3D: ids from the scene graph, and a screen that follows the window."""

from gazeplug.hosts.panda3d.scene import SceneHook, set_id
from gazeplug.hosts.panda3d.screen import PandaScreen

__all__ = ["PandaScreen", "SceneHook", "set_id"]
