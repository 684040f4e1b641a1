"""Reads the table that gives each participant's attributes, such as a group."""

import csv
import io
import os
import re
from collections.abc import Mapping
from pathlib import Path

from gazeplug.core.errors import FileError, InputError
from gazeplug.exports.table.header import Header, folded
from gazeplug.importance.files import read_text
from gazeplug.importance.rules.syntax import suggestion

_LARGEST = 10_000_000  # bytes
_LINES_ABOVE = 100
_MOST_LEVELS = 50
_UNKNOWN = "", "n/a", "na"
_PARTICIPANT, _FILE = ("(participant|subject)(id|name)?", "id|name"), "file(name)?|recording"


class Number(str):
    """A cell of a column of numbers, some of which have decimals. Whole numbers alone are likelier codes."""


def read_attributes(
    table: str | os.PathLike[str], participants: Mapping[Path, str]
) -> dict[Path, dict[str, str]]:
    """Each recording's attributes. A table with a `file` column has a row for each recording."""
    header, rows = _rows(table)
    file, person = header.find(_FILE), header.find(*_PARTICIPANT)
    columns = {at: name for at, name in enumerate(header.names) if name and at not in (file, person)}
    for at in columns:
        cells = [row[at] for _, row in rows if folded(row[at]) not in _UNKNOWN]
        if all(re.fullmatch(r"[+-]?\d*[.,]?\d+", cell) for cell in cells) and re.search(
            "[.,]", "".join(cells)
        ):
            for _, row in rows:
                row[at] = Number(
                    "" if folded(row[at]) in _UNKNOWN else f"{float(row[at].replace(',', '.')):.15g}"
                )
    spellings: dict[tuple[int, str], str] = {}
    known: dict[str, dict[str, str]] = {}
    for line, cells in rows:
        name = cells[file if file is not None else person or 0].replace("\\", "/")
        values = {it: spellings.setdefault((at, folded(cells[at])), cells[at]) for at, it in columns.items()}
        if name and known.setdefault(folded(name), values) != values:
            raise FileError(
                f"{table}: line {line} has {name!r} again, with other values. Keep one of the rows or, for a "
                "condition that differs between one person's recordings, add a column 'file'."
            )
    attributes = {}
    for path, participant in participants.items():
        tails = ["/".join(path.absolute().parts[-count:]) for count in (3, 2, 1)]
        names = [participant] if file is None else [path.as_posix(), *tails, path.stem]
        if (found := next((known[it] for it in map(folded, names) if it in known), None)) is None:
            raise FileError(
                f"{table} has no row for {names[-1]!r}, of {path}.{suggestion(folded(names[-1]), known)} "
                "Add one, or leave the recording out with --exclude."
            )
        attributes[path] = found
    return attributes


def column_of(by: str, attributes: Mapping[Path, Mapping[str, str]]) -> str:
    """The attribute that `by` names, if every recording has a value of it; or "phase"."""
    columns = {folded(name): name for own in attributes.values() for name in own}
    if folded(by) == "phase":
        return "phase"
    if not columns:
        raise InputError(
            f"--by {by} needs a table of attributes. Give it with --participants FILE, or use --by phase."
        )
    if (column := columns.get(folded(by))) is None:
        raise InputError(f"The participants have no attribute {by!r}, only {', '.join(columns.values())}.")
    for path, own in attributes.items():
        if folded(own[column]) in _UNKNOWN:
            raise InputError(
                f"{path} has no {column!r}. Fill it in, or leave the recording out with --exclude."
            )
    if len({own[column] for own in attributes.values()}) > _MOST_LEVELS:
        raise InputError(f"{column!r} has over {_MOST_LEVELS} levels. Add a column that groups them.")
    return column


def _rows(table: str | os.PathLike[str]) -> tuple[Header, list[tuple[int, list[str]]]]:
    """The header, and each row below it with its line."""
    lines = io.StringIO(read_text(table, _LARGEST), newline=None).readlines()
    headers = enumerate(map(Header.of, lines[:_LINES_ABOVE]), 1)
    above, header = next(
        ((at, it) for at, it in headers if len(it.names) > 1 and it.find(_FILE, *_PARTICIPANT) is not None),
        (0, None),
    )
    if header is None:
        raise FileError(f"{table} needs a header with 'participant' and an attribute, such as 'group'.")
    reader, width = (
        csv.reader(lines[above:], delimiter=header.separator, skipinitialspace=True),
        len(header.names),
    )
    try:
        rows = [
            (above + reader.line_num, [*map(str.strip, cells), *[""] * (width - len(cells))])
            for cells in reader
        ]
    except csv.Error as error:
        raise FileError(f"{table} cannot be read at line {above + reader.line_num}: {error}.") from None
    for line, cells in rows:
        if any(cells[width:]):
            raise FileError(f"{table}: line {line} has more cells than the header. Put quotes round a comma.")
    return header, rows
