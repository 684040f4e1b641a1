"""Finds out whose export a file is, and splits it into the recordings that it holds."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import polars as pl

from gazeplug.core.errors import FileError
from gazeplug.exports import eyelink, gazepoint, plain, pupil, table, tobii
from gazeplug.exports.export import Export, Options
from gazeplug.exports.header import Header
from gazeplug.exports.text import Text

_LINES_ABOVE = 500
_MOST_COLUMNS = 10_000
_MOST_RECORDINGS = 10_000


class Part(NamedTuple):
    """One recording in a file. A fault in it comes to light in `read`, and so spares the others."""

    name: str
    participant: str
    read: Callable[[], Export]


def read_parts(text: Text, path: Path, options: Options) -> list[Part]:
    """Look down the file for a line that shows its format, and read on from there."""
    widest = Header((), ",")
    for number in range(1, _LINES_ABOVE + 1):
        if not (line := text.line()):
            break
        if "\0" in line[:20]:
            raise FileError(
                "it is not UTF-8 text. Save a workbook or UTF-16 file as CSV UTF-8, convert an EDF file with "
                "edf2asc, and end a gzipped file's name with .gz."
            )
        if not options.columns and eyelink.SIGNATURE.match(line):
            text.unread()
            return [Part("", "", partial(replace, eyelink.export(text.blocks(), number, options)))]
        header, first_line = Header.of(line), number + 1
        if len(header.names) > _MOST_COLUMNS:
            raise FileError(f"it has more than {_MOST_COLUMNS:,} columns. Export fewer.")
        widest = max(widest, header, key=lambda each: len(each.names))
        if options.columns and all(map(str.isdecimal, options.columns)):
            if not _is_row(header):
                continue
            names = tuple(str(at + 1) for at in range(len(header.names)))
            header, first_line = Header(names, header.separator), number
        for vendor in (plain,) if options.columns else (tobii, gazepoint, pupil, plain):
            if wanted := vendor.columns(header, options):
                if first_line > number and (joined := header.with_units(text.line())):
                    header, first_line = joined, first_line + 1
                else:
                    text.unread()
                rows = table.read_table(text.blocks(), first_line, header, wanted)
                places = {**wanted.numbers, **wanted.texts}
                titles = {name: header.names[at] for name, at in places.items() if at is not None}
                return [_part(vendor, each, titles, options, path) for each in _split(rows)]
    raise FileError(_unknown(widest, options))


def _is_row(line: Header) -> bool:
    return len(line.names) >= 3 and any(re.fullmatch(r"-?\d[\d.,eE+-]*", cell) for cell in line.names)


def _split(rows: pl.DataFrame) -> list[pl.DataFrame]:
    keys = [name for name in ("participant", "recording") if name in rows and rows[name].n_unique() > 1]
    if not keys:
        return [rows]
    # People write a name on a recording's first row only, and type it in more than one way.
    for name in keys:
        spellings: dict[str, str] = {}
        usual = {
            text: spellings.setdefault(unicodedata.normalize("NFKC", text).casefold().strip(" ."), text)
            for text in rows[name].unique(maintain_order=True).drop_nulls()
            if text.strip()
        }
        column = pl.col(name).cast(pl.String).replace_strict(usual, default=None, return_dtype=pl.String)
        rows = rows.with_columns(column.cast(pl.Categorical).forward_fill().backward_fill())
    if rows.select(keys).n_unique() > _MOST_RECORDINGS:
        raise FileError(f"its column {keys[-1]!r} names over {_MOST_RECORDINGS:,} recordings. Rename it.")
    return rows.partition_by(keys)


def _part(
    vendor: ModuleType, rows: pl.DataFrame, titles: dict[str, str], options: Options, path: Path
) -> Part:
    name, participant = table.first_text(rows, "recording"), table.first_text(rows, "participant")

    def read() -> Export:
        return replace(vendor.export(rows, titles, options, path), name=name, participant=participant)

    return Part(name, participant, read)


def _unknown(widest: Header, options: Options) -> str:
    found = ", ".join(widest.names)
    if not found.strip():
        return "it is empty. Export it again."
    wanted = ", ".join(options.columns) if options.columns else "time, x and y"
    return (
        f"no line names the columns {wanted}; the widest has {found[:300]!r}. Pick three by name or by "
        "number with --columns TIME,X,Y (columns= in Python), with commas, tabs or semicolons between cells."
    )
