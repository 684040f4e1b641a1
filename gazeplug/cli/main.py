"""Gathers the subcommands."""

import importlib
import pkgutil
from collections.abc import Sequence
from typing import Annotated

import typer

from gazeplug import __version__
from gazeplug.cli import commands
from gazeplug.cli.output import run


def main(arguments: Sequence[str] | None = None) -> None:
    # Plain help, because importing rich would double the time that --help takes.
    app = typer.Typer(
        no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False
    )
    app.callback()(_gazeplug)
    for module in pkgutil.iter_modules(commands.__path__):
        app.command()(getattr(importlib.import_module(f"{commands.__name__}.{module.name}"), module.name))
    run(app, "gazeplug", arguments)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"gazeplug {__version__}")
        raise typer.Exit


def _gazeplug(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Set up a tracker, and study recorded play."""
