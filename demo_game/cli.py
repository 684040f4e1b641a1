"""`gazeplug-demo`: the games and the experiments."""

from collections.abc import Sequence

import typer

from demo_game.commands import experiment, games
from gazeplug.cli.output import run

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
app.callback(invoke_without_command=True)(games.choose)
app.command()(games.ships)
app.command()(games.fps)
app.add_typer(experiment.app, name="experiment")


def main(arguments: Sequence[str] | None = None) -> None:
    run(app, "gazeplug-demo", arguments)
