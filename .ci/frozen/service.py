"""The script of `gazeplug-service`, which is `gazeplug serve --page`."""

import gazeplug.webcam  # noqa: F401

# isort: split
import sys

import typer
from launch import launch

from gazeplug.cli.commands.serve import serve
from gazeplug.cli.output import run

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
app.command()(serve)
launch(lambda: run(app, "gazeplug-service", ["--page", *sys.argv[1:]]))
