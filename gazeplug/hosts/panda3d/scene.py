"""Ids from Panda3D's scene graph."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from panda3d import core as panda

from gazeplug.core.errors import InputError
from gazeplug.core.focus import Focus
from gazeplug.core.objects import checked_id
from gazeplug.gpu import gl as GL
from gazeplug.gpu import glsl
from gazeplug.hosts.panda3d.screen import callback_region, remove_region

if TYPE_CHECKING:
    from gazeplug.gpu.item_buffer import ItemBuffer
    from gazeplug.hook import GazeHook

_BEFORE_DRAWING, _AFTER_DRAWING = 49, 51  # ShowBase's task that draws has the sort 50
_OVER_ANY_SHADER = 1_000_000
_FILTER_CAMERA = "filter-quad-cam"  # FilterManager's, which shows the main camera's picture on a quad


def set_id(node: Any, id: int) -> None:
    """Give an id to a `NodePath` and to all below it that have none. With 0, they only occlude."""
    if not isinstance(node, panda.NodePath) or node.is_empty():
        raise InputError(f"node is {node!r}; pass a NodePath, as from loader.load_model.")
    # Subclasses such as Ursina's Entity override this method with another signature.
    panda.NodePath.set_shader_input(node, _id_input(id and checked_id(id)))


class _IdPass(NamedTuple):
    """Redraws one of the game's display regions as ids."""

    region: Any
    camera: Any


class SceneHook:
    """Updates a hook in each frame that ShowBase draws, with the ids that `set_id` gave.

    The hook sees every display region of the window, in order, except that of `render2dp`, which is for
    gaze feedback.

    Args:
        base: the ShowBase.
        hook: the hook, which `close` does not close.
        items: a new `gp.ItemBuffer`, which `close` closes.
        on_focus: called with each frame's `Focus` from a task, where it is safe to change the scene.
        threshold: fragments fainter than this have no id.

    Attributes:
        player: passed to each `hook.update`.
        draws_feedback: whether to call `hook.draw_feedback` in each frame. With `hook.markers`, it always is.
    """

    def __init__(
        self,
        base: Any,
        hook: "GazeHook",
        items: "ItemBuffer",
        on_focus: Callable[[Focus], object],
        *,
        threshold: float = 0.25,
    ) -> None:
        self.player: Mapping[str, float] | None = None
        self.draws_feedback = False
        self._base, self.hook, self._items, self._on_focus = base, hook, items, on_focus
        self._outcomes: list[Focus | Exception] = []
        opacity = glsl.source("panda3d_opacity.glsl")
        sources = items.shaders(
            glsl.source("panda3d_item.vert"), opacity=opacity, threshold=threshold
        ).values()
        shader = panda.ShaderAttrib.make(panda.Shader.make(panda.Shader.SL_GLSL, *sources), _OVER_ANY_SHADER)
        self._state = panda.RenderState.make(shader.set_shader_input(_id_input(0)))
        self._passes: list[_IdPass] = []
        self._seen: list[Any] = []
        self._drawn = False
        self._updating: Any = None
        self._match_regions()
        self._tasks = [
            base.task_mgr.add(self._prepare, "gazeplug ids", sort=_BEFORE_DRAWING),
            base.task_mgr.add(self._deliver, "gazeplug focus", sort=_AFTER_DRAWING),
        ]

    def close(self) -> None:
        """Take the id passes out of the window. Closing twice is harmless."""
        while self._tasks:
            self._tasks.pop().remove()
        self._remove_regions()
        self._items.close()

    def _match_regions(self) -> None:
        """Give each of the game's regions an id pass, with its camera as it is now."""
        base, ours = self._base, [each.region for each in self._passes]
        regions = [each for each in base.win.active_display_regions if each.camera and each not in ours]
        feedback = [each for each in regions if each.camera == base.cam2dp]
        self._seen = [each for each in regions if each not in feedback and each.camera.node().active]
        self._seen.sort(key=lambda each: each.sort)
        if not self._updating or len(self._passes) != len(self._seen):
            self._make_regions()
        for seen, (region, camera) in zip(self._seen, self._passes, strict=True):
            original = base.cam if seen.camera.name == _FILTER_CAMERA else seen.camera
            if camera.get_parent() != original:
                camera.reparent_to(original)
            node, like = camera.node(), original.node()
            node.set_lens(like.get_lens(seen.lens_index))
            node.camera_mask, node.scene = like.camera_mask, like.scene
            node.initial_state = like.initial_state.compose(self._state)
            region.dimensions = seen.dimensions
        # The picture is read before the feedback is drawn. Ursina's UI ties with that, so the tie is broken.
        limit = min((each.sort for each in feedback), default=float("inf"))
        last = max((each.sort for each in self._seen if each.sort <= limit), default=0)
        for each in (*(region for region, _ in self._passes), self._updating):
            each.sort = last + 1
        for each in feedback:
            each.sort = max(each.sort, last + 2)

    def _make_regions(self) -> None:
        """Regions of equal sort are drawn in the order in which they were made."""
        self._remove_regions()
        self._passes = [self._new_pass(index) for index in range(len(self._seen))]
        # A region of its own, and last, because Panda3D resets its idea of GL's state only before a callback.
        self._updating = callback_region(self._base.win, self._update, self._outcomes.append)

    def _remove_regions(self) -> None:
        for region, camera in self._passes:
            remove_region(region)
            camera.remove_node()
        if self._updating:
            remove_region(self._updating)
        self._passes, self._updating = [], None

    def _new_pass(self, index: int) -> _IdPass:
        region = callback_region(
            self._base.win, lambda data: self._draw_ids(data, index), self._outcomes.append
        )
        region.camera = camera = panda.NodePath(panda.Camera("gazeplug ids"))
        return _IdPass(region, camera)

    @cached_property
    def _gl(self) -> GL.Functions:
        return GL.Functions()

    def _draw_ids(self, data: Any, index: int) -> None:
        gl, seen = self._gl, self._seen[index]
        scissored = gl.IsEnabled(GL.SCISSOR_TEST)  # Panda3D has set the box to the region
        gl.get(GL.VIEWPORT)
        viewport = gl.values[:]
        with self._items.drawing(tuple(self._base.win.size), over=self._drawn):
            self._drawn = True
            gl.Viewport(*viewport)
            if scissored:
                gl.Enable(GL.SCISSOR_TEST)
            if seen.get_clear_color_active():  # such a region hides what is under it
                gl.ClearBufferuiv(GL.COLOR, 0, bytes(16))
            data.upcall()

    def _update(self, _: Any) -> None:
        ids, self._drawn = self._items.texture if self._drawn else None, False
        self._outcomes.append(self.hook.update(ids=ids, player=self.player))
        if self.hook.markers or self.draws_feedback:
            self.hook.draw_feedback()

    def _prepare(self, task: Any) -> int:
        if self._base.win:
            self._match_regions()
        return int(task.cont)

    def _deliver(self, task: Any) -> int:
        while self._outcomes:
            outcome = self._outcomes.pop(0)
            if isinstance(outcome, Exception):
                self._outcomes.clear()
                raise outcome
            self._on_focus(outcome)
        return int(task.cont)


def _id_input(id: int) -> Any:
    # Panda3D has arrays of signed integers only, and hands their bits to an unsigned uniform.
    return panda.ShaderInput("gazeplug_id", panda.PTA_int([int(np.uint32(id).view(np.int32))]))
