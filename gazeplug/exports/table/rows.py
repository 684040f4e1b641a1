"""Cuts a table's rows into cells, block by block, and keeps the wanted columns."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl

from gazeplug.core.errors import FileError
from gazeplug.exports.table.header import Header
from gazeplug.exports.table.numbers import is_word, of_pair, to_clock, to_numbers
from gazeplug.exports.table.other_lines import OtherLines
from gazeplug.exports.table.text import LONGEST_QUOTE

MOST_LINES = 200_000_000
"""More than a day at 2000 Hz."""

_SURPLUS = pl.col("surplus").str.strip_chars() != ""
# A spreadsheet's totals would pass for one more sample.
_FOOTER = re.compile(rb"(?i)(?:^|\n)(?:[^\w\n]*(?:total|sum|mean|average)s?\W{0,3}[\t;,|].*|```)\s*\Z")
_MOST_SURPLUS = 16  # cells by which a message or another table may be wider than the header
_LATEST = 1e20  # nanoseconds since 1970 are less


class Wanted(NamedTuple):
    """Our name for each column to read, and its place. An x and a y in one place are a pair in one cell."""

    numbers: dict[str, int]
    texts: dict[str, int]


def read_table(
    blocks: Iterable[bytes],
    first_line: int,
    header: Header,
    wanted: Wanted,
    prepare: Callable[[pl.DataFrame], pl.DataFrame] | None = None,
    other_lines: OtherLines | None = None,
) -> pl.DataFrame:
    """The wanted columns and the `line` of each row, but for rows that have no time and no position.

    Numbers are floats and texts are categories. `prepare` may change each block's cells first. Without
    `other_lines`, every line must be a row of the table.
    """
    numbers, columns = wanted.numbers, wanted.numbers | wanted.texts
    if header.separator == ",":  # a decimal comma would shift every cell after it
        columns["surplus"] = len(header.names)
    if other_lines:
        columns |= other_lines.columns()
    floats = [at for at in numbers.values() if list(columns.values()).count(at) == 1]
    tidy = (_tidy(block, header) for block in blocks)
    if "time" not in numbers:  # every row counts as a sample, also one of empty cells
        tidy = (re.sub(rb"(?m)^ *\r?\n", b"", block) for block in tidy)
    parts = []
    for block, cells in _cut_blocks(tidy, first_line, header.separator, columns, '"', floats):
        if other_lines:
            cells = other_lines.take(cells, partial(_whole_rows, block, cells["line"], header))
        if "surplus" in columns and cells["surplus"].count() and len(long := cells.filter(_SURPLUS)):
            raise FileError(
                f"line {long['line'][0]} has more cells than the header. Put quotes round a cell that holds "
                "a comma, or save the file with tabs or semicolons between cells."
            )
        cells = cells.drop("surplus", strict=False)
        parts.append(_parsed(prepare(cells) if prepare else cells, header, numbers))
    if not sum(map(len, parts)):
        raise FileError("it has a header but no samples. Export it again, with the samples in it.")
    rows = pl.concat(parts, how="diagonal", rechunk=False)
    return other_lines.restore(rows) if other_lines else rows


def _whole_rows(block: bytes, lines: pl.Series, header: Header) -> pl.DataFrame:
    places = {str(at): at for at in range(len(header.names) + _MOST_SURPLUS)}
    return next(cut([block], lines[0], header.separator, places, '"'))


def cut(
    blocks: Iterable[bytes], first_line: int, separator: str, columns: Mapping[str, int], quote: str | None
) -> Iterator[pl.DataFrame]:
    """Each block's cells as text, with their `line`. A cell that is empty or missing is null."""
    return (cells for _, cells in _cut_blocks(blocks, first_line, separator, columns, quote, ()))


def _cut_blocks(
    blocks: Iterable[bytes],
    first_line: int,
    separator: str,
    columns: Mapping[str, int],
    quote: str | None,
    floats: Iterable[int],
) -> Iterator[tuple[bytes, pl.DataFrame]]:
    """The places in `floats` come as numbers from a block where all are plain, which takes half the time."""
    places = sorted(set(columns.values()))
    texts = dict.fromkeys(map(str, range(places[-1] + 1)), pl.String)
    typed, failures = {**texts, **dict.fromkeys(map(str, floats), pl.Float64)}, 0

    def read(block: bytes, schema: Mapping[str, type[pl.DataType]], comma: bool = False) -> pl.DataFrame:
        return pl.read_csv(
            block,
            encoding="utf8-lossy",
            has_header=False,
            schema=schema,
            columns=places,
            separator=separator,
            quote_char=quote,
            decimal_comma=comma,
            missing_columns="insert",
            extra_columns="ignore",
            raise_if_empty=False,
            null_values=[""] if quote and b'"' in block else None,  # a quoted empty cell; it costs a tenth
            truncate_ragged_lines=True,
        )

    for block in filter(None, blocks):
        rows = None
        if typed != texts and failures < 2:  # a file that spells numbers otherwise does so throughout
            with suppress(pl.exceptions.PolarsError):
                rows = read(block, typed, separator != "," and bool(re.search(rb"\d,\d", block[:4096])))
            failures = failures + 1 if rows is None else 0
        try:
            rows = read(block, texts) if rows is None else rows
        except pl.exceptions.PolarsError as error:
            raise FileError(f"its quotes do not pair up, on line {first_line} or below.") from error
        line = pl.Series("line", np.arange(first_line, first_line + len(rows), dtype=np.uint32))
        yield block, pl.DataFrame([line, *(rows[str(at)].alias(name) for name, at in columns.items())])
        first_line += len(rows)
        if first_line > MOST_LINES:
            raise FileError(f"it has more than {MOST_LINES:,} lines. Export each recording by itself.")


def first_text(rows: pl.DataFrame, name: str) -> str:
    """The first value of a column that may be missing or empty."""
    return str(rows[name].first(ignore_nulls=True) or "").strip() if name in rows else ""


def _parsed(cells: pl.DataFrame, header: Header, numbers: dict[str, int]) -> pl.DataFrame:
    lines, (x, y, *others) = cells["line"], (name for name in numbers if name[-1] in "xy")
    if numbers[x] == numbers[y]:
        cells = cells.with_columns(of_pair(cells[name], "xy".index(name[-1])) for name in (x, y, *others))
    elif (
        "message" not in cells
        and cells[x].dtype == pl.String
        and cells[y].null_count() > cells[x].null_count()
    ):
        # Logs often have a message straight after its time, in the place of x.
        message = is_word(pl.col(x)) & pl.all_horizontal(pl.col(y, *others).is_null())
        cells = cells.with_columns(
            pl.when(~message).then(pl.col(x)), message=pl.when(message).then(pl.col(x))
        )
    if "time" in cells and cells["time"].dtype == pl.String and ":" in first_text(cells, "time"):
        cells = cells.with_columns(to_clock(cells["time"], lines, header.names[numbers["time"]]))
    rows = pl.DataFrame(
        [
            to_numbers(cells[name], lines, header.names[numbers[name]])
            if name in numbers
            else cells[name].cast(pl.UInt32 if name == "line" else pl.Categorical)
            for name in cells.columns
        ]
    )
    if "time" in rows and not (timed := np.abs(rows["time"].to_numpy()) < _LATEST).all():
        placed = rows[x].is_not_null().to_numpy()  # such a row stays, so that it can be counted
        return rows.with_columns(time=pl.when(pl.Series(timed)).then("time")).filter(timed | placed)
    return rows


def _tidy(block: bytes, header: Header) -> bytes:
    if footer := _FOOTER.search(block, max(len(block) - 10_000, 0)):
        block = block[: footer.start()]
    if b'"' not in block:
        return block
    # Tobii writes a typed quote as it is, which would swallow the rows below. Keep only those round a cell.
    separator, most = re.escape(header.separator), f"{{0,{LONGEST_QUOTE}}}"
    whole_row = rf'(?=[^"]{most}\n)(?:[^"{separator}]{most}+{separator}){{{len(header.names) - 1}}}'
    quoted = rf'"(?!{whole_row})[^"]{most}+(?:""[^"]{most}+){most}+"'
    in_cell = rf"[^{separator}\r\n]"
    return re.sub(rf'(?<!{in_cell}) *+({quoted}) *+(?!{in_cell})|"'.encode(), rb"\1", block)
