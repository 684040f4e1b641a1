"""A screen that follows pygame's window."""

import warnings
from collections.abc import Callable
from typing import Any

import pygame
from pygame._sdl2.video import Renderer

from gazeplug.core.errors import InputError
from gazeplug.core.monitor import Monitor
from gazeplug.core.samples import Point
from gazeplug.core.screen import Rect
from gazeplug.gpu.canvas import Canvas, Colour, Sprites
from gazeplug.hosts.window import Frames, Keys, WindowScreen, WindowState, desktop_monitors, monitor_under

# Input that is meant for calibration, or that would fill SDL's queue meanwhile.
_TAKEN = (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT, pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN)


class PygameScreen(WindowScreen):
    """Follows a `pygame.Window`, or else that of `set_mode`, and its pointer. The rest is as for `Screen`."""

    def __init__(
        self,
        px_per_degree: float | Point | None = None,
        *,
        monitor: Monitor | None = None,
        window: pygame.Window | None = None,
    ) -> None:
        if isinstance(px_per_degree, pygame.Window):  # as the other hosts take theirs
            window, px_per_degree = px_per_degree, None
        super().__init__(px_per_degree, monitor=monitor)
        self._window = window

    @property
    def uses_gl(self) -> bool:
        if self._window:
            return self._window.opengl
        # SDL may keep a GL context of its own behind a plain surface, which then has the OPENGL flag too.
        # Only a true OpenGL display refuses `update`. Under a renderer, that call would show a frame.
        surface = pygame.display.get_surface()
        if not surface or not surface.get_flags() & pygame.OPENGL or _has_renderer():
            return False
        try:
            pygame.display.update(None)
        except pygame.error:
            return True
        return False

    def state(self) -> WindowState:
        if not self._size():
            return super().state()
        if self._window:
            return WindowState(shown=True, focused=self._window.focused)  # it loses that when it is hidden
        return WindowState(shown=pygame.display.get_active(), focused=pygame.key.get_focused())

    def follow(self) -> None:
        if not (size := self._size()):
            if pygame.display.get_init() and self._placed is None:
                raise InputError("There is no window of set_mode. Pass yours: PygameScreen(window=window).")
            return
        scale = 1.0
        if self._window:
            window, full_screen = Rect(*self._window.position, *size), False
        else:
            window = Rect(*pygame.display.get_window_position(), *pygame.display.get_window_size())
            full_screen = pygame.display.is_fullscreen()
            scale = _scale() if _has_renderer() else min(window.width / size[0], window.height / size[1])
        # With pygame.SCALED the surface is enlarged about the window's centre.
        width, height = scale * size[0], scale * size[1]
        area = window.x + (window.width - width) / 2, window.y + (window.height - height) / 2, width, height
        monitors = [window] if full_screen else desktop_monitors(*pygame.display.get_desktop_sizes())
        self.place(area, monitor_under(window, monitors), framebuffer=size)

    def pointer(self) -> Point | None:
        if not (size := self._size()) or not pygame.mouse.get_focused():
            return None
        x, y = pygame.mouse.get_pos()
        return x / size[0], y / size[1]

    def surface(self) -> object:
        surface = None if self.uses_gl else self._surface()
        return pygame.surfarray.pixels3d(surface).swapaxes(0, 1) if surface else None

    def canvas(self) -> Canvas:
        return super().canvas() if self.uses_gl else SurfaceCanvas(self._surface)

    def _surface(self) -> pygame.Surface | None:
        return self._window.get_surface() if self._window else pygame.display.get_surface()

    def _size(self) -> tuple[int, int] | None:
        sized: Any = self._window or pygame.display.get_surface()
        return sized and sized.size

    def take_over(self, draw: Callable[[], None]) -> Frames:
        finish = pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE
        keys = Keys(finish=finish, repeat=pygame.K_r, cancel=pygame.K_ESCAPE)
        for_the_game = []
        try:
            while True:
                draw()
                (self._window or pygame.display).flip()
                for event in pygame.event.get(_TAKEN):
                    if event.type == pygame.KEYDOWN:
                        keys.press(event.key)
                    elif event.type == pygame.KEYUP and not keys.release(event.key):
                        for_the_game.append(event)
                yield "cancel" if pygame.event.peek(pygame.QUIT) else keys.take()
        finally:
            for event in for_the_game:
                pygame.event.post(event)


class SurfaceCanvas:
    """Draws on the window's surface."""

    def __init__(self, surface: Callable[[], pygame.Surface | None]) -> None:
        self._surface = surface

    def draw(self, background: Colour, sprites: Sprites) -> None:
        if not (surface := self._surface()):
            return
        clip = surface.get_clip()
        surface.set_clip(None)
        surface.fill(background)
        for picture, (x, y), scale, _ in sprites(surface.get_size()):
            rows, columns, channels = picture.shape
            image = pygame.image.frombytes(
                picture.tobytes(), (columns, rows), "RGBA" if channels == 4 else "RGB"
            )
            if scale != 1:
                image = pygame.transform.smoothscale_by(image, scale)
            surface.blit(image, (round(x - image.get_width() / 2), round(y - image.get_height() / 2)))
        surface.set_clip(clip)

    def close(self) -> None:
        """There is nothing to free."""


def _has_renderer() -> bool:
    return bool(pygame.display._get_renderer_info())  # type: ignore[attr-defined]


def _scale() -> float:
    """Only SDL knows whether it scales by whole steps: maximising the window switches that off."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # there is no other way in
        return max(Renderer.from_window(pygame.Window.from_display_module()).scale)
