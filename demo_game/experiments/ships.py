"""Experiment 2 of Hillaire et al. 2010, with simulated players.

Every condition gets the same players, flight paths and tracker errors.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import gazeplug as gp
from demo_game.engine import Session
from demo_game.experiments.runs import run_all
from demo_game.experiments.statistics import wilcoxon
from demo_game.options import Options
from demo_game.players import Person
from demo_game.ships import Setup, demo
from demo_game.ships.paper.fleet import ENEMIES
from demo_game.ships.paper.game import TIME_LIMIT

SIZE = (384, 216)
"""Small, to be quick on a software rasteriser. The smallest ship is still 8 pixels long."""
CONDITIONS = {"raw": "raw", "lab": "raw", "snap": "snap", "fused": "fused", "fused+map": "fused"}
"""Each one's method."""
_COMPARED = (("snap", "raw"), ("snap", "lab"), ("fused", "lab"), ("fused", "snap"), ("fused+map", "snap"))


class Tuning(NamedTuple):
    """All that can be set of snap."""

    window_scale: float
    threshold: float
    cutoff: float
    saliency_size: int


BEST = Tuning(2, 0, 12, 256)
"""The cheapest settings found for the webcam preset, on either background. `tune` starts from them."""
_CHOICES: dict[str, tuple[Any, ...]] = {
    "window_scale": (1, 1.5, 2, 2.5, 3, 4),  # these and the thresholds are the paper's, from section 5.2
    "threshold": (0, 0.25, 0.5),
    "cutoff": (4, 12),
    "saliency_size": (64, 128, 256),
}
_TUNING_PLAYERS = range(1_000_000, 1_000_004)  # far from those that are compared


@dataclass(frozen=True)
class Plan:
    """What an experiment's games have in common. The players are numbered from `seed`."""

    players: int = 10
    games: int = 1
    tracker: str = "webcam"
    data: Path | None = None
    seconds: float = TIME_LIMIT
    seed: int = 0
    jobs: int = 1


class Trial(NamedTuple):
    plan: Plan
    background: str
    condition: str
    player: int
    game: int
    tuning: Tuning


def play(trial: Trial) -> dict[str, float]:
    """One headless game's score. Only snap is tuned: the others have the hook's defaults."""
    plan, background, condition, player, game, tuning = trial
    options = Options(
        tracker="lab" if condition == "lab" else plan.tracker,
        data=plan.data,
        method=CONDITIONS[condition],
        seed=player + 1009 * game,
        size=SIZE,
        seconds=plan.seconds,
    )
    settings: dict[str, Any] = {}
    if condition == "snap":
        settings = {"snap": gp.Snap(*tuning[:3]), "saliency_size": tuning.saliency_size}
    ships = demo(Setup(background, importance=condition == "fused+map"))
    with Session(ships, options, person=Person.draw(player), **settings) as session:
        for _ in session:
            pass
        return session.game.score()


def cost(score: dict[str, float]) -> float:
    """Seconds for all 15 at the game's rate, and for each ally an enemy's share of the time limit."""
    pace = score["seconds"] / max(score["enemies_destroyed"], 1)
    return pace * ENEMIES + score["allies_destroyed"] * TIME_LIMIT / ENEMIES


def tune(plan: Plan, background: str) -> Tuning:
    """Snap's cheapest settings on other players, searched one setting after another."""
    best, costs = BEST, dict[Tuning, float]()
    for name, values in _CHOICES.items():
        for tuning in (best._replace(**{name: value}) for value in values):
            if tuning not in costs:
                trials = [Trial(plan, background, "snap", player, 0, tuning) for player in _TUNING_PLAYERS]
                costs[tuning] = sum(map(cost, run_all(play, trials, f"Tuning snap's {name}", plan.jobs)))
        best = min(costs, key=costs.__getitem__)
    return best


def run(plan: Plan, backgrounds: Sequence[str], conditions: Sequence[str], retune: bool) -> dict[str, Any]:
    """The figures of each background: snap's settings, each player's mean scores, and Wilcoxon's tests."""
    if unknown := set(conditions) - set(CONDITIONS):
        raise gp.InputError(f"--condition is {min(unknown)!r}; it must be one of {', '.join(CONDITIONS)}.")
    retune = "snap" in conditions and (retune or plan.tracker != "webcam")
    found = {}
    for background in [Setup(name).background for name in backgrounds]:
        tuning = tune(plan, background) if retune else BEST
        table = {name: _by_player(plan, background, name, tuning) for name in conditions}
        tests = {
            f"{a} against {b}": {key: wilcoxon(table[a][key], table[b][key]) for key in table[a]}
            for a, b in _COMPARED
            if a in table and b in table
        }
        found[background] = {"snap": tuning._asdict(), "by_player": table, "wilcoxon_p": tests}
    about = {"simulated": True, "tracker": plan.tracker, "players": plan.players, "games": plan.games}
    return about | {"backgrounds": found}


def _by_player(plan: Plan, background: str, condition: str, tuning: Tuning) -> dict[str, list[float]]:
    cases = itertools.product(range(plan.seed, plan.seed + plan.players), range(plan.games))
    trials = [Trial(plan, background, condition, player, game, tuning) for player, game in cases]
    scores = run_all(play, trials, f"Playing {condition}, {background}", plan.jobs)
    return {
        key: np.reshape([score[key] for score in scores], (plan.players, -1)).mean(axis=1).tolist()
        for key in scores[0]
    }
