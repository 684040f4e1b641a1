"""How far simulated players get in the arcade mode of Ships, from its lessons on, with each method.

    python -m benchmarks.arcade [--players 20] [--first-seed 500] [--tracker webcam] [--json]

The game is a window of 1280 by 720 on a 24-inch monitor of 1920 by 1080. It was tuned on other seeds.
"""

import dataclasses
from collections import deque
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer

import gazeplug as gp
from demo_game.engine import Session
from demo_game.engine.backends import Headless
from demo_game.engine.display import Display
from demo_game.options import SIZE, Options, TrackerName
from demo_game.players import Eye, Person, Sight
from demo_game.ships import ARCADE
from demo_game.ships.arcade.battle import BOSS_EVERY
from demo_game.ships.arcade.pilot import Pilot
from gazeplug.cli.output import AsJson, print_json, print_table, progress

SMALL = (400, 225)
REACTION = 0.3
"""Seconds. Choosing among several targets takes longer than the saccade to one that appears alone."""


class Hand(Eye):
    """A mouse in place of an eye. It is where the target was a reaction time ago, and anticipates nothing."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._trail = deque([(-np.inf, super().point)])

    @property
    def point(self) -> tuple[float, float]:
        return self._trail[0][1]

    def look(self, time: float, sights: list[Sight], intent: int | None = None) -> list[gp.Sample]:
        self._trail += [(time, (sight.x, sight.y)) for sight in sights if sight.id == intent]
        while len(self._trail) > 1 and self._trail[1][0] <= time - self.person.reaction:
            self._trail.popleft()
        return [gp.Sample(time, *self.point)]


def in_window(size: tuple[int, int]) -> Display:
    """The demo's window as the eye sees it, drawn with `size` pixels."""
    backend = Headless(size)
    backend.screen.place((320, 180, *SIZE), (0, 0, 1920, 1080), framebuffer=size)
    return Display(backend)


def play(
    options: Options, still: tuple[float, float] | None = None, by_hand: bool = False, waves: int = 99
) -> dict[str, Any]:
    """One game's score, after at most `waves`. With `still`, the eye stays at that fraction of the frame."""
    person = dataclasses.replace(Person.draw(options.seed), reaction=REACTION)
    with (
        in_window(options.size) as display,
        Session(ARCADE, options, display=display, person=person) as session,
    ):
        if by_hand:
            session.eye = Hand(person, options.size, session.px_per_degree)
            session.player = Pilot(session.game, session.eye)
        if still:
            look, (x, y) = session.player.look, np.multiply(still, options.size).tolist()
            session.player.look = lambda time: [sample._replace(x=x, y=y) for sample in look(time)]
        for _ in session:
            if session.game.battle.wave > waves:
                break
        score = session.game.score()
        return score | {"seconds_in_training": round(session.played - score["seconds"], 1)}


def _median(scores: list[dict[str, Any]], name: str) -> float:
    return round(float(np.median([score[name] for score in scores])), 1)


def main(
    players: int = 20,
    first_seed: int = 500,
    method: Annotated[list[str] | None, typer.Option(help="By default raw and fused.")] = None,
    tracker: TrackerName = "webcam",
    data: Annotated[Path | None, typer.Option(help="For the trackers calibrated and uncalibrated.")] = None,
    as_json: AsJson = False,
) -> None:
    waves, figures = BOSS_EVERY - 1, {}
    for player in ("eye", "mouse"):
        for each in method or ("raw", "fused"):
            options = Options(tracker=tracker, data=data, method=each, size=SMALL)
            scores = [
                play(dataclasses.replace(options, seed=seed), by_hand=player == "mouse", waves=waves)
                for seed in progress(range(first_seed, first_seed + players), f"{player}, {each}")
            ]
            figures[f"{player}, {each}"] = {
                "reach_the_flagship": sum(score["waves_cleared"] >= waves for score in scores),
                "median_seconds_in_training": _median(scores, "seconds_in_training"),
                "median_seconds_in_battle": _median(scores, "seconds"),
                "shortest_battle": min(score["seconds"] for score in scores),
            }
    if as_json:
        print_json({"simulated": True, "players": players, "tracker": tracker, **figures})
        return
    columns = [name.replace("_", " ") for name in next(iter(figures.values()))]
    rows = ([name, *each.values()] for name, each in figures.items())
    print_table(f"{players} simulated players, {tracker} tracker", ["", *columns], rows)


if __name__ == "__main__":
    typer.run(main)
