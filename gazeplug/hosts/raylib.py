"""For raylib: ids from the game's own draw calls, and a screen that follows the window."""

import contextlib
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Self

import pyray as rl

from gazeplug.core.errors import ClosedError, InputError, number
from gazeplug.core.grid import id_colour
from gazeplug.core.lazy_ids import ids_of
from gazeplug.core.samples import Point
from gazeplug.core.screen import Rect
from gazeplug.gpu import glsl
from gazeplug.gpu.inputs import GLTexture
from gazeplug.hosts.window import Frames, Keys, WindowScreen, WindowState, monitor_under

if TYPE_CHECKING:
    from gazeplug.hook import GazeHook

_MODELVIEW, _PROJECTION = 0x1700, 0x1701  # rlgl's matrix modes


class RaylibScreen(WindowScreen):
    """Follows raylib's window and its pointer. The arguments are `Screen`'s."""

    def state(self) -> WindowState:
        if not rl.is_window_ready():
            return super().state()
        hidden = rl.is_window_hidden() or rl.is_window_minimized()
        return WindowState(shown=not hidden, focused=rl.is_window_focused())

    def follow(self) -> None:
        if not rl.is_window_ready():
            return
        pixels, corner = _pixels(), rl.get_window_position()
        # Only macOS counts its desktop in something other than pixels.
        size = (rl.get_screen_width(), rl.get_screen_height()) if sys.platform == "darwin" else pixels
        window = Rect(corner.x, corner.y, *size)
        monitors = [
            Rect(place.x, place.y, rl.get_monitor_width(index), rl.get_monitor_height(index))
            for index, place in enumerate(map(rl.get_monitor_position, range(rl.get_monitor_count())))
        ]
        whole = window if rl.is_window_fullscreen() else monitor_under(window, monitors)
        self.place(window, whole, framebuffer=pixels)

    def pointer(self) -> Point | None:
        pointer, width, height = rl.get_mouse_position(), rl.get_screen_width(), rl.get_screen_height()
        return (
            (pointer.x / width, pointer.y / height) if rl.is_cursor_on_screen() and width * height else None
        )

    def surface(self) -> None:
        rl.rl_draw_render_batch_active()  # or what the game has queued would be drawn over the feedback

    def take_over(self, draw: Callable[[], None]) -> Frames:
        key = rl.KeyboardKey
        finish = key.KEY_ENTER, key.KEY_KP_ENTER, key.KEY_SPACE
        keys = Keys(finish=finish, repeat=key.KEY_R, cancel=key.KEY_ESCAPE)
        held: set[int] = set()
        while True:
            rl.begin_drawing()
            draw()
            rl.end_drawing()
            # Esc also asks raylib to close, but only for that frame, so releases count from the next.
            for up in [each for each in held if rl.is_key_up(each)]:
                held.remove(up)
                keys.release(up)
            while down := rl.get_key_pressed():
                held.add(down)
                keys.press(down)
            yield "cancel" if rl.window_should_close() and key.KEY_ESCAPE not in held else keys.take()


class IdPass:
    """Runs the game's draw calls again, into an RGBA8 texture of ids.

    Args:
        hook: whose `objects` give the ids.
        threshold: fragments fainter than this have no id.
    """

    def __init__(self, hook: "GazeHook", *, threshold: float = 0.25) -> None:
        if not rl.is_window_ready():
            raise InputError("raylib has no window yet. Call init_window first.")
        self._id_of = hook.objects.id_of
        fragment = glsl.source("raylib_item.frag", THRESHOLD=number("threshold", threshold, 0, 1))
        self._shader: Any = rl.load_shader_from_memory(rl.ffi.NULL, fragment)
        self._colour = rl.get_shader_location(self._shader, "id")
        self._target: Any = None

    def draw(
        self,
        keys: Iterable[Any],
        draw: Callable[[Any], object],
        camera: Any = None,
        *,
        models: Iterable[Any] = (),
        over: bool = False,
    ) -> GLTexture:
        """Call `draw(key)` for each key, and return the hook's `ids`. Call it outside any `begin_mode_*`.

        Args:
            keys: the game's objects, names or ids, as for `Shapes`.
            draw: draws one of them, in any colours, but with no shader of its own.
            camera: a `Camera3D` or `Camera2D`, if they are drawn with one.
            models: every `Model` that `draw` draws, since a model ignores the current shader.
            over: keep the ids so far, as for a HUD.
        """
        if self._shader is None:
            raise ClosedError("This IdPass is closed. Make a new one.")
        keys = list(keys)
        colours = [id_colour(id) for id in ids_of(keys, self._id_of)]
        with self._drawing(camera, models, over):
            for key, colour in zip(keys, colours, strict=True):
                rl.rl_draw_render_batch_active()  # what is queued must be drawn with the id before
                value = rl.ffi.new("int[4]", colour)
                rl.set_shader_value(
                    self._shader, self._colour, value, rl.ShaderUniformDataType.SHADER_UNIFORM_IVEC4
                )
                draw(key)
        return GLTexture(self._target.texture.id)

    def close(self) -> None:
        """Free the texture and the shader. Closing twice is harmless."""
        if self._shader is not None and rl.is_window_ready():
            rl.unload_shader(self._shader)
            self._unload_target()
        self._shader = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextlib.contextmanager
    def _drawing(self, camera: Any, models: Iterable[Any], over: bool) -> Iterator[None]:
        width, height = (max(side, 1) for side in _pixels())
        if self._target is None or (self._target.texture.width, self._target.texture.height) != (
            width,
            height,
        ):
            self._unload_target()
            self._target, over = rl.load_render_texture(width, height), False
        with contextlib.ExitStack() as stack:
            projection = rl.rl_get_matrix_projection()
            rl.begin_texture_mode(self._target)  # it draws what the game has queued, for the hook to see
            stack.callback(rl.end_texture_mode)
            _clear(colour=not over)
            if camera is None:
                _use_window_units()
            else:
                rl.rl_set_matrix_projection(projection)  # a Camera2D's units differ between raylib's versions
                is_3d = hasattr(camera, "fovy")
                (rl.begin_mode_3d if is_3d else rl.begin_mode_2d)(camera)
                stack.callback(rl.end_mode_3d if is_3d else rl.end_mode_2d)
            for material in (model.materials[i] for model in models for i in range(model.materialCount)):
                own = {"id": material.shader.id, "locs": material.shader.locs}
                stack.callback(setattr, material, "shader", own)
                material.shader = self._shader
            rl.rl_disable_color_blend()
            stack.callback(rl.rl_enable_color_blend)
            rl.begin_shader_mode(self._shader)
            stack.callback(rl.end_shader_mode)
            yield

    def _unload_target(self) -> None:
        if self._target is not None:
            rl.unload_render_texture(self._target)


def _pixels() -> tuple[int, int]:
    return rl.get_render_width(), rl.get_render_height()


def _clear(colour: bool) -> None:
    """Clear the depth, and the colour if asked. raylib has no call for the depth alone."""
    rl.rl_color_mask(colour, colour, colour, colour)
    rl.clear_background(rl.BLACK)
    rl.rl_color_mask(True, True, True, True)


def _use_window_units() -> None:
    """On a high-density display, 2D calls count in larger units than the texture's pixels."""
    rl.rl_matrix_mode(_PROJECTION)
    rl.rl_load_identity()
    rl.rl_ortho(0, rl.get_screen_width(), rl.get_screen_height(), 0, 0, 1)
    rl.rl_matrix_mode(_MODELVIEW)
