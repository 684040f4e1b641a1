"""A screen of buttons over the game, pressed by dwell, by the mouse or by keys."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import gazeplug as gp
from demo_game.engine import Input, Session, font
from demo_game.engine.canvas import WHITE, Colour
from demo_game.engine.input import Point
from demo_game.engine.panels import ACCENT, DIM, NIGHT, paragraph

Box = tuple[float, float, float, float]
_ARROWS = {"left": -1, "right": 1, "up": -1j, "down": 1j}
_MOVED = 100  # canvas units


class Button(NamedTuple):
    """`box` is x, y, width and height on the canvas. What cannot be undone gets a longer `dwell`."""

    name: str
    box: Box
    label: str
    detail: str = ""
    colour: Colour = WHITE
    dwell: float = 1.2

    @property
    def middle(self) -> complex:
        x, y, width, height = self.box
        return complex(x + width / 2, y + height / 2)

    def holds(self, point: Point) -> bool:
        x, y, width, height = self.box
        return 0 <= point[0] - x < width and 0 <= point[1] - y < height


class Dialog:
    """`chosen` names the button that Enter presses. The game stands still behind, unless it is `live`.

    Unless it is `armed` at once, the gaze must move first: a button may have appeared under it.
    """

    def __init__(self, session: Session, chosen: str, live: bool = False, armed: bool = False) -> None:
        self.chosen = chosen
        self._session, self._canvas, self._live = session, session.display.canvas, live
        self._pointer: Point | None = None
        self._first_gaze: Point | None = None
        self._armed = armed

    def frames(
        self, buttons: Callable[[], list[Button]], draw: Callable[[], None]
    ) -> Iterator[tuple[Input, str | None]]:
        """Yield each frame's input and the name of the button pressed. `draw` adds the text."""
        session, hook = self._session, self._session.hook
        backdrop = hook.objects.id_of("backdrop")
        hook.objects.add(backdrop, background=True)
        dwells: dict[str, float] = {}

        def cover() -> None:
            self._canvas.rect(0, 0, self._canvas.width, self._canvas.height, (*NIGHT, 0.62), id=backdrop)
            draw()
            for button in shown:
                self._draw(button)

        importance, hook.importance = hook.importance, None  # the game's map knows nothing of buttons
        session.display.backend.capture(False)
        session.forget_gaze()
        try:
            for time, input in session.display.frames():
                shown = buttons()
                for button in shown:
                    if dwells.get(button.name) != button.dwell:
                        dwells[button.name] = button.dwell
                        hook.objects.add(hook.objects.id_of(button.name), ["button"], dwell=button.dwell)
                focus = session.step(time, Input(), None if self._live else cover)
                if self._live:
                    cover()
                    if session.game.over:
                        session.game.restart()
                pressed = self._by_hand(shown, input) or self._by_gaze(shown, focus)
                self._canvas.flush()
                if pressed:
                    session.sound.play("press")
                yield input, pressed
        finally:
            hook.importance = importance
            session.forget_gaze()

    def _by_hand(self, buttons: list[Button], input: Input) -> str | None:
        chosen = next((button for button in buttons if button.name == self.chosen), buttons[0])
        pointed = [button for button in buttons if button.holds(self._canvas.from_frame(input.pointer))]
        clicked = bool(pointed) and "mouse_left" in input.pressed
        if clicked or (pointed and self._pointer not in (None, input.pointer)):
            chosen = pointed[0]
        for key in input.pressed & _ARROWS.keys():
            chosen = _neighbour(buttons, chosen, _ARROWS[key])
        if chosen.name != self.chosen:
            self._session.sound.play("select")
        self.chosen, self._pointer = chosen.name, input.pointer
        return chosen.name if clicked or "enter" in input.pressed else None

    def _by_gaze(self, buttons: list[Button], focus: gp.Focus) -> str | None:
        """Draw the gaze and its progress, and return the button dwelt on."""
        if not (self._session.tracker and focus.point):
            return None
        point = self._canvas.from_frame(focus.point)
        self._canvas.ring(*point, 5, 5, (*ACCENT, 0.5))
        if not self._armed:
            if self._session.options.mouse_is_eyes and self._pointer:
                point = self._canvas.from_frame(self._pointer)
            self._first_gaze = self._first_gaze or point
            self._armed = math.dist(point, self._first_gaze) > _MOVED
            if self._armed:
                self._session.forget_gaze()
            return None
        for button in buttons:
            if button.name == focus.target:
                x, y, width, height = button.box
                self._canvas.rect(x, y, width, height, (*ACCENT, 0.1), 12)
                self._canvas.rect(x + 12, y + height - 10, (width - 24) * focus.progress, 5, ACCENT, 2)
        return next((event.target for event in focus.events if event.kind == "dwell"), None)

    def _draw(self, button: Button) -> None:
        canvas, (x, y, width, height), middle = self._canvas, button.box, button.middle
        chosen, id = button.name == self.chosen, self._session.hook.objects.id_of(button.name)
        canvas.rect(x, y, width, height, (*ACCENT, 1 if chosen else 0.25), 12, id)
        fill = (0.08, 0.22, 0.32) if chosen else (0.05, 0.08, 0.15)
        canvas.rect(x + 2, y + 2, width - 4, height - 4, fill, 10)
        size = min(25, (width - 20) / font.set_line(button.label).width)
        top = middle.imag - 11 * len(font.wrap(button.detail, (width - 24) / 15))
        canvas.text(middle.real, top, button.label, size, button.colour, "centre")
        paragraph(canvas, middle.real, top + 28, width - 24, button.detail, 15, DIM)


def _neighbour(buttons: list[Button], start: Button, way: complex) -> Button:
    """The nearest button in a direction; one in line is preferred."""
    ahead = [(step, button) for button in buttons if (step := (button.middle - start.middle) / way).real > 30]
    return min(ahead, key=lambda pair: pair[0].real + 2 * abs(pair[0].imag), default=(0, start))[1]
