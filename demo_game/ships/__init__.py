"""Destroy ships by looking at them: an arcade game, and the game of Hillaire et al. 2010."""

from functools import partial

from demo_game.engine import Demo
from demo_game.ships.arcade.game import Arcade
from demo_game.ships.arcade.pilot import Pilot
from demo_game.ships.paper.game import Setup, Ships
from demo_game.ships.paper.gunner import Gunner

__all__ = ["ARCADE", "Setup", "demo"]

ARCADE = Demo(
    "ships",
    "Ships",
    "Destroy enemies and their shots by looking at them.",
    {
        "Red and orange ships": "look to fire",
        "Pink shots": "stop them before the shield",
        "Blue ships": "spare them: they repair it",
        "Quick kills": "raise the multiplier",
    },
    Arcade,
    Pilot,
)


def demo(setup: Setup) -> Demo:
    """The paper's game."""
    return Demo(
        "ships",
        "Ships",
        "Destroy the 15 red ships with your eyes. Spare the blue ones.",
        {
            "F": "fire by dwell or by key",
            "Space or click": "fire, by key",
            "B": "black or planets",
            "I": "importance map on or off",
        },
        game=partial(Ships, setup=setup),
        player=Gunner,
    )
