"""The game as the engine and the experiments take it."""

from collections.abc import Iterable
from functools import partial

import gazeplug as gp
from demo_game.engine import Demo
from demo_game.files import ASSETS
from demo_game.fps.bot import Bot
from demo_game.fps.game import Fps
from demo_game.fps.gaze import FEATURES
from demo_game.fps.hud import LABELS
from demo_game.fps.level import Level

BUNDLED_MAP = ASSETS / "fps.importance.json"
_KEYS = {
    "W A S D": "walk",
    "Mouse, Q E, arrows": "turn",
    "Click or Space": "shoot",
    **{key.upper(): LABELS[name] for key, name in FEATURES.items()},
}


def fps_demo(level: Level, features: Iterable[str] = (), peaceful: bool = False, search: bool = True) -> Demo:
    """`features` are on from the start. A `peaceful` game has no task, no locks and no robots.

    The `search` for the weapon is the paper's first phase. Without it the player starts armed, and is shown
    the way.
    """
    chosen = [name.lower() for name in features if name.lower() != "none"]
    if unknown := [name for name in chosen if name not in LABELS]:
        raise gp.InputError(f"--feature is {unknown[0]!r}; it must be none or one of {', '.join(LABELS)}.")
    goal = f"{'Find the weapon, fight' if search else 'Fight'} past the robots, and clear the boss room."
    game = partial(Fps, level=level, features=chosen, peaceful=peaceful, search=search)
    return Demo("fps", level.name, "Look around." if peaceful else goal, _KEYS, game, Bot, True)
