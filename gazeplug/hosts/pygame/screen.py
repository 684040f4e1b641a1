"""A screen that follows pygame's window."""

from collections.abc import Callable

import pygame

from gazeplug.core.samples import Point
from gazeplug.core.screen import Rect
from gazeplug.gpu.canvas import Canvas, Colour, Sprites
from gazeplug.hosts.window import Frames, Keys, WindowScreen, desktop_monitors, monitor_under

# Input that is meant for calibration, or that would fill SDL's queue meanwhile.
_TAKEN = (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT, pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN)


class PygameScreen(WindowScreen):
    """Follows the window of `pygame.display.set_mode` and its pointer. The arguments are `Screen`'s."""

    @property
    def uses_gl(self) -> bool:
        # SDL may keep a GL context of its own behind a plain surface, which then has the OPENGL flag too.
        # Only a true OpenGL display refuses `update`. Under a renderer, that call would show a frame.
        surface = pygame.display.get_surface()
        if not surface or not surface.get_flags() & pygame.OPENGL or pygame.display._get_renderer_info():  # type: ignore[attr-defined]
            return False
        try:
            pygame.display.update(None)
        except pygame.error:
            return True
        return False

    def follow(self) -> None:
        if not (surface := pygame.display.get_surface()):
            return
        window = Rect(*pygame.display.get_window_position(), *pygame.display.get_window_size())
        full_screen = pygame.display.is_fullscreen()
        # With pygame.SCALED the surface is enlarged about the window's centre: by whole steps, in a window.
        scale = min(window.width / surface.get_width(), window.height / surface.get_height())
        if scale > 1 and not full_screen:
            scale = int(scale)
        width, height = scale * surface.get_width(), scale * surface.get_height()
        area = window.x + (window.width - width) / 2, window.y + (window.height - height) / 2, width, height
        monitors = [window] if full_screen else desktop_monitors(*pygame.display.get_desktop_sizes())
        self.place(area, monitor_under(window, monitors), framebuffer=surface.get_size())

    def pointer(self) -> Point | None:
        if not (surface := pygame.display.get_surface()) or not pygame.mouse.get_focused():
            return None
        x, y = pygame.mouse.get_pos()
        return x / surface.get_width(), y / surface.get_height()

    def surface(self) -> object:
        surface = pygame.display.get_surface()
        return pygame.surfarray.pixels3d(surface).swapaxes(0, 1) if surface and not self.uses_gl else None

    def canvas(self) -> Canvas:
        return super().canvas() if self.uses_gl else SurfaceCanvas()

    def take_over(self, draw: Callable[[], None]) -> Frames:
        finish = pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE
        keys = Keys(finish=finish, repeat=pygame.K_r, cancel=pygame.K_ESCAPE)
        for_the_game = []
        try:
            while True:
                draw()
                pygame.display.flip()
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
    """Draws on the display surface."""

    def draw(self, background: Colour, sprites: Sprites) -> None:
        if not (surface := pygame.display.get_surface()):
            return
        clip = surface.get_clip()
        surface.set_clip(None)
        surface.fill(background)
        for picture, (x, y), scale in sprites(surface.get_size()):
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
