"""`gazeplug-demo experiment`. Each command imports its experiment, which needs the `study` extra."""

import tempfile
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from demo_game.options import Data, Jobs, Seed, TrackerName
from gazeplug.cli.output import AsJson, print_json

app = Typer(no_args_is_help=True, help="Rerun an experiment of the papers with simulated players.")


@app.command()
def ships(
    players: Annotated[int, Option(min=1, max=500, help="Simulated players.")] = 10,
    games: Annotated[int, Option(min=1, max=20, help="Games for each player and condition.")] = 1,
    background: Annotated[list[str] | None, Option(help="black or planets; by default both.")] = None,
    condition: Annotated[
        list[str] | None, Option(help="raw, lab, snap, fused or fused+map; by default all.")
    ] = None,
    tracker: TrackerName = "webcam",
    data: Data = None,
    tune: Annotated[bool, Option("--tune", help="Search anew for snap's best settings.")] = False,
    seconds: Annotated[float, Option(min=0.1, max=90, help="The time limit.")] = 90,
    seed: Seed = 0,
    jobs: Jobs = 1,
    as_json: AsJson = False,
) -> None:
    """The ships game under each tracker and method: Table 4 of Hillaire et al. 2010."""
    from demo_game.experiments.ships import CONDITIONS, Plan, run
    from demo_game.experiments.ships_table import print_figures

    plan = Plan(players, games, tracker, data, seconds, seed, jobs)
    figures = run(plan, background or ["black", "planets"], condition or list(CONDITIONS), tune)
    (print_json if as_json else print_figures)(figures)


@app.command()
def navigation(
    players: Annotated[int, Option(min=1, max=500, help="Simulated players.")] = 10,
    seconds: Annotated[float, Option(min=1, max=3600, help="How long each one walks.")] = 60,
    tracker: TrackerName = "webcam",
    data: Data = None,
    jobs: Jobs = 1,
    as_json: AsJson = False,
) -> None:
    """Free navigation under each method: Table 3 and Fig. 6 of Hillaire et al. 2010."""
    from demo_game.experiments.navigation import Visit, score
    from demo_game.experiments.navigation_table import show, summarise
    from demo_game.experiments.runs import run_all

    visits = [Visit(player, seconds, tracker, data) for player in range(players)]
    (print_json if as_json else show)(summarise(run_all(score, visits, "Walking", jobs), tracker))


@app.command()
def study(
    players: Annotated[int, Option(min=2, max=500, help="Simulated players on the first level.")] = 10,
    seconds: Annotated[float, Option(min=5, max=3600, help="Stop a game after this long.")] = 360,
    tracker: TrackerName = "lab",
    data: Data = None,
    recordings: Annotated[
        Path | None,
        Option(file_okay=False, help="Keep the games in this folder, and reuse those already there."),
    ] = None,
    save_map: Annotated[
        Path | None,
        Option(dir_okay=False, help="Save the choice model of both.rules, as the game bundles it."),
    ] = None,
    jobs: Jobs = 1,
    as_json: AsJson = False,
) -> None:
    """The FPS study: Tables I and II of Bernhard et al. 2010."""
    from demo_game.experiments.study import run
    from demo_game.experiments.study_table import show

    with tempfile.TemporaryDirectory() as scratch:
        figures, learned = run(players, tracker, data, seconds, recordings or Path(scratch), jobs)
    (print_json if as_json else show)(figures)
    if save_map:
        learned.save(save_map)
