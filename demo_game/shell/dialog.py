"""A screen of buttons over the game, pressed by the eyes, by the mouse or by keys."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import gazeplug as gp
from demo_game.engine import Input, Session, font
from demo_game.engine.canvas import WHITE, Box, Colour
from demo_game.engine.input import Point
from demo_game.engine.panels import ACCENT, DIM, NIGHT, WARNING, notice, paragraph
from demo_game.shell.memory import Memory

BLINK = "blink"
"""What `frames` yields as pressed for a deliberate blink."""
_DEGREES = 8.0, 4.0  # a button's width and height, where there is room
_ARROWS = {"left": -1, "right": 1, "up": -1j, "down": 1j}


class Button(NamedTuple):
    """`box` is x, y, width and height on the canvas.

    `dwell` is a factor on the player's dwell time, or `None` if the hook has been told of the button already.
    """

    name: str
    box: Box
    label: str
    detail: str = ""
    colour: Colour = WHITE
    dwell: float | None = 1.0

    @property
    def middle(self) -> complex:
        x, y, width, height = self.box
        return complex(x + width / 2, y + height / 2)

    def holds(self, point: Point) -> bool:
        x, y, width, height = self.box
        return 0 <= point[0] - x < width and 0 <= point[1] - y < height


def sized(session: Session, room: Box) -> Box:
    """A button in the middle of `room`. It is as large to the eye on any screen, unless the room is less."""
    x, y, *most = room
    unit = session.px_per_degree / session.display.canvas.scale
    width, height = (
        min(max(degrees * unit, 30 * degrees), side) for degrees, side in zip(_DEGREES, most, strict=True)
    )
    return x + (most[0] - width) / 2, y + (most[1] - height) / 2, width, height


class Countdown:
    """Lets a page go on by itself, unless the player touches a key or the mouse."""

    def __init__(self, seconds: float, running: bool = True) -> None:
        self.left = seconds
        self.running = running
        self._start: tuple[float, Point] | None = None

    @property
    def over(self) -> bool:
        return self.running and self.left <= 0

    def update(self, time: float, input: Input) -> None:
        self._start = ends, pointer = self._start or (time + self.left, input.pointer)
        self.running &= not input.pressed and input.pointer == pointer
        self.left = ends - time


class Dialog:
    """`chosen` names the button that Enter presses. The game stands still behind, unless it is `live`."""

    def __init__(self, session: Session, memory: Memory, chosen: str, live: bool = False) -> None:
        self.chosen = chosen
        self._session, self._memory, self._canvas, self._live = session, memory, session.display.canvas, live
        self._pointer: Point | None = None
        self._has_moved = False  # the pointer, since the page opened or something was pressed

    def frames(
        self, buttons: Callable[[], list[Button]], draw: Callable[[], None]
    ) -> Iterator[tuple[Input, str | None]]:
        """Yield each frame's input and the name of the button pressed. `draw` adds the text."""
        session, hook = self._session, self._session.hook
        backdrop = hook.objects.id_of("backdrop")
        hook.objects.add(backdrop, background=True)

        def cover() -> None:
            self._canvas.rect(0, 0, self._canvas.width, self._canvas.height, (*NIGHT, 0.62), id=backdrop)
            draw()
            for button in shown:
                self._draw(button)

        before = hook.importance, hook.markers
        hook.importance = None  # the game's map knows nothing of buttons
        session.display.backend.capture(False)
        session.forget_gaze()
        try:
            for time, input in session.display.frames():
                shown = buttons()
                for button in shown:
                    self._tell_hook(button)
                hook.markers = self._heeds_gaze and not self._live
                focus = session.step(time, Input(), None if self._live else cover)
                if self._live:
                    cover()
                    if session.game.over:
                        session.game.restart()
                pressed = self._by_hand(shown, input) or self._by_gaze(shown, focus)
                self._canvas.flush()
                if pressed:
                    session.sound.play("press")
                    self._pointer = None
                    self._has_moved = False
                yield input, pressed
        finally:
            hook.importance, hook.markers = before
            session.forget_gaze()

    @property
    def _heeds_gaze(self) -> bool:
        """Eyes move on to read a new page, but a pointer that stands for them is left where it was."""
        return self._has_moved or not self._session.options.mouse_is_eyes

    def _tell_hook(self, button: Button) -> None:
        if button.dwell is None:
            return
        objects, dwell = self._session.hook.objects, button.dwell * self._memory.dwell
        table = objects.table()
        if table.dwell[table.row(objects.id_of(button.name))] != dwell:
            objects.add(button.name, ["button"], dwell=dwell)

    def _by_hand(self, buttons: list[Button], input: Input) -> str | None:
        chosen = next((button for button in buttons if button.name == self.chosen), buttons[0])
        pointed = [button for button in buttons if button.holds(self._canvas.from_frame(input.pointer))]
        clicked = bool(pointed) and "mouse_left" in input.pressed
        moves = self._pointer not in (None, input.pointer)
        self._has_moved |= moves
        if clicked or (pointed and moves):
            chosen = pointed[0]
        for key in input.pressed & _ARROWS.keys():
            chosen = _neighbour(buttons, chosen, _ARROWS[key])
        if chosen.name != self.chosen:
            self._session.sound.play("select")
        self.chosen, self._pointer = chosen.name, input.pointer
        if not (clicked or "enter" in input.pressed):
            return None
        if self._session.tracker:
            self._session.hook.hint(chosen.name)  # or the same look would press what comes in its place
        return chosen.name

    def _by_gaze(self, buttons: list[Button], focus: gp.Focus) -> str | None:
        """Draw the progress and the markers, and return the button dwelt on."""
        session, names = self._session, [button.name for button in buttons]
        if not (session.tracker and self._heeds_gaze):
            return None
        if focus.target in names:
            self._canvas.rect(*buttons[names.index(focus.target)].box, (*ACCENT, 0.1), 12)
        if focus.markers:
            notice(self._canvas, 490, session.options.follow_dot("in your button's colour"), WARNING)
        session.display.use_output()
        session.hook.draw_feedback()
        for event in focus.events:
            if event.kind == "blink" or (event.kind == "dwell" and event.target in names):
                return BLINK if event.kind == "blink" else event.target
        return None

    def _draw(self, button: Button) -> None:
        canvas, (x, y, width, height), middle = self._canvas, button.box, button.middle
        chosen, id = button.name == self.chosen, self._session.hook.objects.id_of(button.name)
        canvas.rect(x, y, width, height, (*ACCENT, 1 if chosen else 0.25), 12, id)
        fill = (0.08, 0.22, 0.32) if chosen else (0.05, 0.08, 0.15)
        canvas.rect(x + 2, y + 2, width - 4, height - 4, fill, 10)
        size = min(27, (width - 20) / font.set_line(button.label).width)
        top = middle.imag - 11 * len(font.wrap(button.detail, (width - 24) / 16))
        canvas.text(middle.real, top, button.label, size, button.colour, "centre")
        paragraph(canvas, middle.real, top + 30, width - 24, button.detail, 16, DIM)


def _neighbour(buttons: list[Button], start: Button, way: complex) -> Button:
    """The nearest button in a direction; one in line is preferred."""
    ahead = [(step, button) for button in buttons if (step := (button.middle - start.middle) / way).real > 30]
    return min(ahead, key=lambda pair: pair[0].real + 2 * abs(pair[0].imag), default=(0, start))[1]
