"""For Ursina, which is built on Panda3D: ids from entities, and a screen that follows the window."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

import ursina
from panda3d import core as panda

from gazeplug.core.errors import InputError
from gazeplug.core.focus import Focus
from gazeplug.core.monitor import Monitor
from gazeplug.core.samples import Point
from gazeplug.gpu.item_buffer import ItemBuffer
from gazeplug.hosts.panda3d import PandaScreen, SceneHook, set_id
from gazeplug.shapes import Shapes

if TYPE_CHECKING:
    from gazeplug.hook import GazeHook

_CARD_CORNERS = (-1, 1), (1, 1), (1, -1), (-1, -1)  # anticlockwise from the bottom left, with y down
_BEFORE_THE_IDS = 48  # the sort of the task


class UrsinaScreen(PandaScreen):
    """Follows Ursina's window and its pointer. The arguments are `Screen`'s."""

    def __init__(self, px_per_degree: float | Point | None = None, *, monitor: Monitor | None = None) -> None:
        super().__init__(_app().win, px_per_degree, monitor=monitor)

    @property
    def uses_gl(self) -> bool:
        return _has_gl_3()


class EntityHook:
    """Updates a hook in each frame. Entities that were not added only occlude, in the scene or in the UI.

    Without OpenGL 3.3, as on macOS, each entity counts as its bounding box and the picture is not read.
    The arguments are `SceneHook`'s.

    Attributes:
        feedback: a parent for gaze feedback, with the coordinates of `camera.ui`. The hook does not see it.
        player, draws_feedback: as in `SceneHook`.
    """

    def __init__(
        self, hook: "GazeHook", on_focus: Callable[[Focus], object], *, threshold: float = 0.25
    ) -> None:
        self.hook, self._on_focus, self._threshold = hook, on_focus, threshold
        self.player: Any = None
        self.draws_feedback = False
        self.feedback = ursina.Entity(parent=_app().render2dp, name="gaze feedback", eternal=True)
        self._entities: WeakValueDictionary[int, Any] = WeakValueDictionary()
        self._cards: list[Any] = []
        self._scene = (
            SceneHook(_app(), hook, ItemBuffer(), on_focus, threshold=threshold) if _has_gl_3() else None
        )
        self._task = _app().task_mgr.add(self._step, "gazeplug entities", sort=_BEFORE_THE_IDS)

    def add(self, *entities: Any, **description: Any) -> None:
        """Let each entity, with its children, be `focus.target`. The keywords are `hook.objects.add`'s."""
        for entity in entities:
            id = self.hook.objects.id_of(entity)
            set_id(entity, id)
            entity.set_python_tag("gazeplug", id)
            self.hook.objects.add(id, **description)
            self._entities[id] = entity

    def close(self) -> None:
        """Stop updating the hook. Closing twice is harmless."""
        self._task.remove()
        if self._scene:
            self._scene.close()

    def _step(self, task: Any) -> int:
        # The hook's view can be older than this frame, and a destroyed entity raises when it is used.
        for id in [id for id, entity in self._entities.items() if entity.is_empty()]:
            self.hook.objects.remove(id)
            del self._entities[id]
        self.feedback.set_scale(2 / ursina.window.aspect_ratio, 2, 1)
        if self._scene:
            self._scene.player, self._scene.draws_feedback = self.player, self.draws_feedback
        elif _app().win:
            focus = self.hook.update(ids=self._shapes, player=self.player)
            self._show()
            self._on_focus(focus)
        return int(task.cont)

    def _shapes(self) -> Shapes:
        app, (width, height) = _app(), _app().win.size
        shapes, flat = Shapes((width, height)), []
        for entity in ursina.scene.entities:
            model = not entity.is_empty() and entity.model
            if not model or model.is_hidden() or model.is_stashed() or self.feedback.is_ancestor_of(entity):
                continue
            in_ui, id = ursina.camera.ui.is_ancestor_of(entity), entity.get_net_python_tag("gazeplug")
            if entity.alpha >= self._threshold and (bounds := model.get_tight_bounds(entity)):
                camera = ursina.camera.ui_camera if in_ui else app.cam
                matrix = entity.get_mat(camera) * camera.node().get_lens().get_projection_mat()
                if in_ui:
                    flat.append((id, *map(matrix.xform_point_general, bounds)))
                elif ursina.scene.is_ancestor_of(entity):
                    shapes.box(id, bounds[0], bounds[1], [list(row) for row in matrix])
        for id, low, high in sorted(flat, key=lambda each: -each[1].z):
            left, top = (1 + min(low.x, high.x)) * width / 2, (1 - max(low.y, high.y)) * height / 2
            shapes.rect(id, left, top, abs(high.x - low.x) * width / 2, abs(high.y - low.y) * height / 2)
        return shapes

    def _show(self) -> None:
        """What `hook.draw_feedback` draws, as textured cards."""
        while self._cards:
            self._cards.pop().remove_node()
        if not (self.hook.view and (self.hook.markers or self.draws_feedback)):
            return
        width, height = size = self.hook.view.layout.size
        maker = panda.CardMaker("gaze feedback")
        for sprite in self.hook.feedback_sprites(size):
            rows, columns = sprite.picture.shape[:2]
            texture = panda.Texture()
            texture.setup_2d_texture(columns, rows, texture.T_unsigned_byte, texture.F_rgba)
            texture.set_ram_image_as(sprite.picture[::-1].tobytes(), "RGBA")
            across, down = sprite.axes()
            corners = [complex(*sprite.centre) + (x * across + y * down) / 2 for x, y in _CARD_CORNERS]
            maker.set_frame(
                *(panda.Point3.rfu(2 * at.real / width - 1, 0, 1 - 2 * at.imag / height) for at in corners)
            )
            card = _app().render2dp.attach_new_node(maker.generate())
            card.set_texture(texture)
            card.set_transparency(True)
            self._cards.append(card)


def _has_gl_3() -> bool:
    driver = _app().win.get_gsg()
    return (driver.driver_version_major, driver.driver_version_minor) >= (3, 3)


def _app() -> Any:
    if not getattr(ursina.application, "base", None):
        raise InputError("Ursina has no window yet. Call Ursina() first.")
    return ursina.application.base
