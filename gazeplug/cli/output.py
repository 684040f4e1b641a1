"""How every command shows figures and progress. Figures go to standard output, progress to standard error."""

import io
import json
import math
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, TypeVar

import typer

from gazeplug.core.errors import GazeplugError, missing_extra

Item = TypeVar("Item")
AsJson = Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")]

# C0 and C1 controls but the line feed, and the marks that reverse the direction of text.
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def run(app: typer.Typer, name: str, arguments: Sequence[str] | None = None) -> None:
    """Run a program, and turn gazeplug's errors into one line and exit status 1."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows is cp1252, which lacks most letters
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(arguments, prog_name=name)
    except GazeplugError as error:
        sys.exit(printable(f"{name}: {error}"))
    except ModuleNotFoundError as error:
        package = (error.name or "").partition(".")[0]
        if package not in ("polars", "scipy"):
            raise
        sys.exit(f"{name}: {missing_extra(package, 'study')}")


def printable(text: object) -> str:
    """`text` with its control characters written as escapes, so that it cannot steer a terminal."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], str(text))


def echo(text: object = "", *, err: bool = False) -> None:
    """Print a line that may hold names from a file."""
    typer.echo(printable(text), err=err)


def print_json(figures: Any) -> None:
    """Print strict JSON, in which a figure that is not finite is null."""
    print(json.dumps(_plain(figures), indent=2))


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a table. Cells are text, never markup, and are folded rather than cut."""
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    def cell(value: object) -> Text:
        return Text(printable(value).replace("\n", "\\n"))

    columns = (Column(cell(name), overflow="fold") for name in header)
    table = Table(*columns, box=box.SIMPLE_HEAD, show_header=bool(header))
    for row in rows:
        table.add_row(*map(cell, row))
    console = Console()
    echo(cell(title))
    (console if console.is_terminal else Console(width=200)).print(table)


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        echo(f"Note: {note}", err=True)


def progress(items: Iterable[Item], description: str, total: int | None = None) -> Iterable[Item]:
    """Yield `items`, with a progress bar if standard error is a terminal."""
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import track

    console = Console(stderr=True)
    text = escape(printable(description))
    return track(items, text, total, console=console, transient=True, disable=not console.is_terminal)


def _plain(value: Any) -> Any:
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
