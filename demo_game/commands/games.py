"""`gazeplug-demo ships` and `fps`. Each imports its game, so that `--help` is quick."""

from pathlib import Path
from typing import Annotated, Any

from typer import Context, Option

import gazeplug as gp
from demo_game.options import Options, with_options


def choose(context: Context) -> None:
    """Games that you play with your eyes. With no command, a window offers both."""
    if context.invoked_subcommand:
        return
    from demo_game.shell.launcher import choose_game

    try:
        name = choose_game()
    except gp.ContextError:  # no display
        print(context.get_help())
        return
    if name:
        {"ships": ships, "fps": fps}[name]()


@with_options
def ships(
    options: Options,
    mode: Annotated[
        str | None, Option(help="arcade (the default), or paper, which the next three options imply.")
    ] = None,
    background: Annotated[str | None, Option(help="planets, or black as in the paper.")] = None,
    fire: Annotated[
        str | None, Option(help="dwell (look for 600 ms), or key (look and press Space).")
    ] = None,
    importance: Annotated[
        bool | None,
        Option("--importance/--no-importance", help="Weigh enemies above allies with an importance map."),
    ] = None,
) -> None:
    """Destroy the red ships by looking at them, and spare the blue ones."""
    from demo_game.shell.play import play
    from demo_game.ships import ARCADE, Setup, demo

    setup: dict[str, Any] = {"background": background, "fire": fire, "importance": importance}
    setup = {name: value for name, value in setup.items() if value is not None}
    mode = (mode or ("paper" if setup else "arcade")).lower()
    if mode not in ("arcade", "paper"):
        raise gp.InputError(f"--mode is {mode!r}; it must be arcade or paper.")
    if mode == "arcade" and setup:
        raise gp.InputError(f"--{min(setup)} belongs to the paper's game. Use --mode paper, or leave it out.")
    play(ARCADE if mode == "arcade" else demo(Setup(**setup)), options)


@with_options
def fps(
    options: Options,
    level: Annotated[str, Option(help="foundry, archive, or a level file.")] = "foundry",
    feature: Annotated[
        list[str] | None,
        Option(
            help="Start with only these on: aim, notice, blur, fade, lean, detail, importance, or none. May "
            "be repeated. By default all but blur and importance are on, or none when recording."
        ),
    ] = None,
    importance: Annotated[
        Path | None, Option(help="An importance map to use in place of the bundled one.")
    ] = None,
    peaceful: Annotated[
        bool, Option("--peaceful", help="Free navigation: no task, locks or robots.")
    ] = False,
    search: Annotated[
        bool | None,
        Option(
            "--search/--no-search", help="Find the weapon first, as in the paper. The default when recording."
        ),
    ] = None,
) -> None:
    """A first-person shooter that knows what you look at."""
    from demo_game.fps.demo import BUNDLED_MAP, fps_demo
    from demo_game.fps.gaze import DEFAULT_FEATURES
    from demo_game.fps.level import load_level
    from demo_game.shell.play import play

    is_study = options.record is not None
    features = feature or (() if is_study else DEFAULT_FEATURES)
    demo = fps_demo(load_level(level), features, peaceful, is_study if search is None else search)
    play(demo, options, gp.ImportanceMap.load(importance or BUNDLED_MAP))
