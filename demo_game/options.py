"""The command-line options that the games and experiments share."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from typer import Option

import gazeplug as gp
from gazeplug.cli.output import AsJson

Method = Literal["raw", "snap", "fused"]
METHODS: tuple[Method, ...] = get_args(Method)
SIZE = (1280, 720)

Seed = Annotated[int, Option(min=0, help="Fixes the scene, the simulated player and the tracker's errors.")]
TrackerName = Annotated[
    str,
    Option(
        help="The errors given to the mouse or the simulated eye: webcam, lab, perfect, "
        "or the real ones in --data: calibrated, uncalibrated."
    ),
]
Data = Annotated[Path | None, Option(help="The folder that holds scenes/runs.csv.gz, for real errors.")]
Jobs = Annotated[int, Option(min=1, help="Games played at once.")]


@dataclass(frozen=True)
class Options:
    """How to run a game."""

    source: Annotated[
        str | None,
        Option(
            help="mouse, simulated, none (prediction), or a tracker such as webcam. By default a menu asks."
        ),
    ] = None
    tracker: TrackerName = "webcam"
    data: Data = None
    method: Annotated[str, Option(help="raw, snap or fused.")] = "fused"
    headless: Annotated[bool, Option("--headless", help="No window: a simulated player plays.")] = False
    seed: Seed = 0
    size: Annotated[
        tuple[int, int] | None, Option(min=64, max=8192, help="Width and height; by default 1280 720.")
    ] = None
    fullscreen: Annotated[bool, Option("--fullscreen", help="Fill the monitor.")] = False
    seconds: Annotated[float | None, Option(min=0, help="Stop after this long.")] = None
    overlay: Annotated[bool, Option("--overlay", help="Start with the debug overlay on.")] = False
    intro: Annotated[
        bool, Option("--intro/--no-intro", help="Begin with the page on the mouse, and the lessons of Ships.")
    ] = True
    record: Annotated[Path | None, Option(help="Record the session to this file.")] = None
    participant: Annotated[str | None, Option(help="Who is recorded.")] = None
    picture: Annotated[Path | None, Option(help="Save a picture here; headless, gazeplug-GAME.png.")] = None
    picture_at: Annotated[
        float | None, Option(min=0, help="Seconds of play before the picture. Headless 8, else the end.")
    ] = None
    as_json: AsJson = False

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise gp.InputError(f"--method is {self.method!r}; it must be one of {', '.join(METHODS)}.")

    @property
    def mouse_is_eyes(self) -> bool:
        return (self.source or "").lower().startswith("mouse")

    @property
    def look_at(self) -> str:
        """How an instruction begins that tells this player to look at something."""
        return "Point at" if self.mouse_is_eyes else "Look at"

    def follow_dot(self, which: str) -> str:
        """The instruction for a round of markers."""
        if self.mouse_is_eyes:
            return f"Move the pointer along with the dot {which}. It turns twice."
        return f"Follow the dot {which} with your eyes. It turns twice."


def with_options(command: Callable[..., None]) -> Callable[..., None]:
    """Show typer the fields of `Options` in place of a command's first parameter."""
    shared = inspect.signature(Options).parameters
    parameters = [*list(inspect.signature(command).parameters.values())[1:], *shared.values()]

    @functools.wraps(command)
    def spread(**values: Any) -> None:
        command(Options(**{name: values.pop(name) for name in shared if name in values}), **values)

    spread.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    spread.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return spread
