import io
import sys

import pytest
import typer

import gazeplug as gp
from gazeplug.cli import output

NAME = "a\x1b]0;title\x07\r\x9b2J\u202eb"
SHOWN = r"a\x1b]0;title\x07\r\x9b2J\u202eb"


def run(command):
    app = typer.Typer(pretty_exceptions_enable=False)
    app.command()(command)
    with pytest.raises(SystemExit) as stop:
        output.run(app, "program", [])
    return stop.value.code


def test_control_characters_are_shown_and_not_obeyed(capsys):
    def command():
        output.print_table(NAME, [NAME], [[NAME + "\n[red]"]])
        output.print_notes([NAME])
        output.echo(NAME)
        raise gp.FileError(NAME)

    assert run(command) == f"program: {SHOWN}"
    printed = "".join(capsys.readouterr())
    assert printed.count(SHOWN) == 5 and r"\n[red]" in printed
    assert printed.replace("\n", "").isprintable()


def test_a_title_is_not_folded_to_a_narrow_table_without_a_header(capsys):
    output.print_table("The score of this game", (), [[1]])
    assert capsys.readouterr().out.split("\n")[0] == "The score of this game"


@pytest.mark.parametrize("encoding", ["cp1252", "ascii", "cp437"])
def test_any_name_can_be_printed_in_any_encoding(monkeypatch, encoding):
    def command():
        output.print_table("Players", ["Name"], [["Łukasz"]])
        print("Łukasz, 1°")

    monkeypatch.setattr(sys, "stdout", stream := io.TextIOWrapper(io.BytesIO(), encoding))
    assert not run(command)
    stream.flush()
    assert stream.buffer.getvalue().count(rb"\u0141ukasz") == 2


def test_a_missing_library_of_the_studies_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "polars", None)
    assert 'pip install ".[study]"' in run(lambda: __import__("polars"))
