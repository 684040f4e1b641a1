"""What the loop asks of a game and of its simulated player, and what it gives them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import moderngl

import gazeplug as gp
from demo_game.engine.canvas import Canvas
from demo_game.engine.comparison import Comparison
from demo_game.engine.display import Display
from demo_game.engine.input import Input
from demo_game.engine.sound import Sound
from demo_game.engine.target import Target
from demo_game.options import Options

if TYPE_CHECKING:
    from demo_game.players import Eye


@dataclass(frozen=True)
class Stage:
    """What a game draws with, and the hook that watches it."""

    display: Display
    sound: Sound
    hook: gp.GazeHook
    comparison: Comparison
    options: Options

    @property
    def ctx(self) -> moderngl.Context:
        return self.display.backend.ctx

    @property
    def target(self) -> Target:
        return self.display.target

    @property
    def canvas(self) -> Canvas:
        return self.display.canvas


class Ending(NamedTuple):
    """What the results screen says."""

    won: bool
    title: str
    lead: str
    rows: Mapping[str, str]


class Game(Protocol):
    """Each frame the loop calls `update`, `draw`, the hook, then `draw_feedback`."""

    @property
    def wants_depth(self) -> bool:
        """Whether the hook is given the depth buffer, for `focus.depth`."""

    @property
    def over(self) -> bool:
        """Won or lost. A headless run ends here; a window stays open."""

    @property
    def phase(self) -> str:
        """The label that a recording gives this part of the game."""

    @property
    def properties(self) -> Mapping[str, float]:
        """The player's properties, for rule scripts."""

    def restart(self) -> None:
        """Begin again."""

    def update(self, dt: float, input: Input, focus: gp.Focus) -> None:
        """Advance by `dt` seconds. `focus` is the hook's answer for the frame before."""

    def draw(self) -> None:
        """Begin the target, and draw all that the hook should see."""

    def draw_feedback(self, focus: gp.Focus) -> None:
        """Draw what follows the gaze. The hook never sees it, or a cursor would attract itself."""

    def score(self) -> dict[str, Any]:
        """The figures printed at the end."""

    def ending(self) -> Ending:
        """Asked once the game is over."""


class SimulatedPlayer(Protocol):
    """A simulated player. It knows the game's state, and never the hook's answer."""

    def act(self, dt: float, input: Input) -> None:
        """Fill in this frame's input, before the game's `update`."""

    def look(self, time: float) -> list[gp.Sample]:
        """The true gaze up to `time`, after the game's `update`: what its eye's `look` returns."""


@dataclass(frozen=True)
class Demo:
    """A game as the loop knows it.

    Attributes:
        name: its command, and the stem of its pictures.
        goal: one line that says what to do.
        keys: the game's own keys and what they do, for the help.
        captures_mouse: mouse look, unless the mouse is the eyes. Such a game also runs with no tracker.
    """

    name: str
    title: str
    goal: str
    keys: Mapping[str, str]
    game: Callable[[Stage], Game]
    player: Callable[[Any, "Eye"], SimulatedPlayer]
    captures_mouse: bool = False
