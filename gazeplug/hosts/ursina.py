"""For Ursina, which is built on Panda3D: ids from entities, and a screen that follows the window."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

import ursina

from gazeplug.core.errors import InputError
from gazeplug.core.focus import Focus
from gazeplug.core.monitor import Monitor
from gazeplug.core.samples import Point
from gazeplug.gpu.item_buffer import ItemBuffer
from gazeplug.hosts.panda3d import PandaScreen, SceneHook, set_id

if TYPE_CHECKING:
    from gazeplug.hook import GazeHook


class UrsinaScreen(PandaScreen):
    """Follows Ursina's window and its pointer. The arguments are `Screen`'s."""

    def __init__(self, px_per_degree: float | Point | None = None, *, monitor: Monitor | None = None) -> None:
        super().__init__(_app().win, px_per_degree, monitor=monitor)


class EntityHook(SceneHook):
    """Updates a hook in each frame. Entities that were not added only occlude, in the scene or in the UI.

    The arguments are `SceneHook`'s.

    Attributes:
        feedback: a parent for gaze feedback, with the coordinates of `camera.ui`. The hook does not see it.
    """

    def __init__(
        self, hook: "GazeHook", on_focus: Callable[[Focus], object], *, threshold: float = 0.25
    ) -> None:
        super().__init__(_app(), hook, ItemBuffer(), on_focus, threshold=threshold)
        self.feedback = ursina.Entity(parent=_app().render2dp, name="gaze feedback", eternal=True)
        self._entities: WeakValueDictionary[int, Any] = WeakValueDictionary()

    def add(self, *entities: Any, **description: Any) -> None:
        """Let each entity, with its children, be `focus.target`. The keywords are `hook.objects.add`'s."""
        for entity in entities:
            id = self.hook.objects.id_of(entity)
            set_id(entity, id)
            self.hook.objects.add(id, **description)
            self._entities[id] = entity

    def _prepare(self, task: Any) -> int:
        # The hook's view can be older than this frame, and a destroyed entity raises when it is used.
        for id in [id for id, entity in self._entities.items() if entity.is_empty()]:
            self.hook.objects.remove(id)
            del self._entities[id]
        self.feedback.set_scale(2 / ursina.window.aspect_ratio, 2, 1)
        return super()._prepare(task)


def _app() -> Any:
    if not getattr(ursina.application, "base", None):
        raise InputError("Ursina has no window yet. Call Ursina() first.")
    return ursina.application.base
