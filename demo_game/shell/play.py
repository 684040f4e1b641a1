"""Runs a game from the command line: menu, play, score and picture."""

import math
import sys
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

from PIL import Image

import gazeplug as gp
from demo_game.engine import Demo, Session
from demo_game.engine.backends import Headless, Window
from demo_game.engine.display import Display
from demo_game.engine.session import open_tracker
from demo_game.engine.sound import Sound
from demo_game.engine.target import save_picture
from demo_game.options import SIZE, Options
from demo_game.shell.loop import Shell
from demo_game.shell.memory import Memory
from demo_game.shell.menu import choose_source
from demo_game.shell.tracker import NoGaze, connect
from gazeplug.cli.output import print_json, print_table

_SMALL = (400, 225)  # headless, a frame's cost is its pixels, and the hook's id grid is no finer than this
_PICTURE_AT, _REPORT_EVERY, TIME_LIMIT = 8.0, 5.0, 45.0


class Result(NamedTuple):
    figures: dict[str, Any]
    picture: Image.Image


def play(demo: Demo, options: Options, importance: "gp.ImportanceMap | None" = None) -> None:
    """Play in a window or, with no display, headless; then print the score."""
    path = options.picture
    if window := _window(demo, options):
        with Display(window) as display, Sound() as sound:
            result = _in_window(demo, options, importance, display, sound)
    else:
        result, path = _headless(demo, options, importance), path or Path(f"gazeplug-{demo.name}.png")
    if result is None:
        return
    figures = result.figures | ({"picture": str(path)} if path else {})
    if options.as_json:
        print_json(figures)
    else:
        print_table(demo.title, (), ((name.replace("_", " "), value) for name, value in figures.items()))
    if path:
        save_picture(result.picture, path)


def _window(demo: Demo, options: Options) -> Window | None:
    needed = options.source not in (None, "simulated", "none")
    if options.headless and needed:
        raise gp.InputError(f"--source {options.source} needs a window to look at. Leave out --headless.")
    if not options.headless:
        try:
            return Window(f"gazeplug: {demo.title}", options.size or SIZE, options.fullscreen)
        except gp.ContextError as error:
            if needed:
                raise gp.ContextError(f"{error}. Playing with {options.source} needs one.") from None
            print(f"{error}. A simulated player plays instead.", file=sys.stderr)
    return None


def _in_window(
    demo: Demo, options: Options, importance: "gp.ImportanceMap | None", display: Display, sound: Sound
) -> Result | None:
    """A source that gives no gaze leads back to the menu, with the reason."""
    memory, name, complaint, result = Memory(), options.source, "", None
    display.backend.fullscreen |= memory.fullscreen
    while not display.backend.closing:
        display.release_unused()
        if name is None:
            backdrop = replace(options, source="simulated", record=None, intro=False)
            with Session(demo, backdrop, importance, display=display) as session:
                name = choose_source(session, memory, complaint, first=True)
            del session
        if name is None:
            break
        try:
            result, name = _attend(demo, replace(options, source=name), importance, display, sound, memory)
        except (NoGaze, gp.SourceError, gp.MissingExtraError) as error:
            if name == options.source and not isinstance(error, NoGaze):
                raise  # a mistake on the command line
            name, complaint = None, str(error)
        else:
            if name is None:
                break
    return result


def _attend(
    demo: Demo,
    options: Options,
    importance: "gp.ImportanceMap | None",
    display: Display,
    sound: Sound,
    memory: Memory,
) -> tuple[Result, str | None]:
    """Play until the player quits, or names another source."""
    with open_tracker(options) or nullcontext() as tracker:
        memory.calibration = None
        if tracker:
            connect(display, tracker, memory)
        with Session(demo, options, importance, display=display, sound=sound, tracker=tracker) as session:
            shell, picture = Shell(session, memory), None
            shell.begin()
            memory.recall(session)
            for time, input in display.frames():
                shell.frame(time, input)
                if (
                    picture is None
                    and options.picture_at is not None
                    and session.played >= options.picture_at
                ):
                    picture = shell.picture()
                if shell.ended or session.out_of_time:
                    break
            try:
                memory.keep(session)
            except gp.FileError as error:
                print(error, file=sys.stderr)
            return Result(_figures(session), picture or shell.picture()), shell.next_source


def _headless(demo: Demo, options: Options, importance: "gp.ImportanceMap | None") -> Result:
    """Unless the options ask for more, the game is drawn small and stops after `TIME_LIMIT` real seconds."""
    size = options.size or (SIZE if options.record else _SMALL)
    limit = TIME_LIMIT if options.seconds is None and not options.record else math.inf
    picture_at = _PICTURE_AT if options.picture_at is None else options.picture_at
    began = reported = monotonic()
    with Display(Headless(size)) as display, Session(demo, options, importance, display=display) as session:
        shell, picture = Shell(session, Memory()), None
        for _ in session:
            if picture is None and session.played >= picture_at:
                picture = shell.picture(options.size or SIZE)
            if (now := monotonic()) > reported + _REPORT_EVERY:
                print(f"{session.played:.0f} s played: {session.game.phase}", file=sys.stderr, flush=True)
                reported = now
            if now > began + limit:
                print(
                    f"Stopped after {limit:.0f} s of real time. --seconds lifts that limit.", file=sys.stderr
                )
                break
        return Result(_figures(session), picture or shell.picture(options.size or SIZE))


def _figures(session: Session) -> dict[str, Any]:
    return {
        "player": "simulated" if session.player else "person",
        "source": session.source.name if session.source else "none",
        "method": session.hook.method,
        **session.game.score(),
    }
