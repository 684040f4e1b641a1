"""A backend with the target and the canvas that everything is drawn on."""

import gc
from collections.abc import Iterator
from typing import Self

from demo_game.engine.backends import Backend
from demo_game.engine.canvas import Canvas
from demo_game.engine.input import Input
from demo_game.engine.target import Target


class Display:
    """The one loop that games and menus run in. Closing it closes the backend and frees its GL objects."""

    def __init__(self, backend: Backend) -> None:
        self.backend, backend.ctx.gc_mode = backend, "context_gc"
        self.target = Target(backend.ctx, backend.size, backend.framebuffer)
        self.canvas = Canvas(backend.ctx, self.target)

    def frames(self) -> Iterator[tuple[float, Input]]:
        """Yield each frame's time and input, and show what was drawn, until the window is closed."""
        while not self.backend.closing:
            time, input = self.backend.poll()
            self.target.resize(self.backend.size)
            yield time, input
            self.canvas.flush()
            self.backend.present(self.target)

    def use_output(self) -> None:
        """Let the hook draw over all that is drawn so far."""
        self.canvas.flush()
        self.target.output.use()

    def release_unused(self) -> None:
        """Free the GL objects of games that have ended."""
        gc.collect()
        while unused := self.backend.ctx.objects:
            if hasattr(each := unused.popleft(), "release"):  # `ctx.gc` fails on those released before
                each.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.backend.close()
