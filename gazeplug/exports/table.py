"""The one way that rows of cells are read, for every vendor."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
import polars as pl

from gazeplug.core.errors import FileError
from gazeplug.core.grid import Floats
from gazeplug.exports.export import Mark
from gazeplug.exports.header import Header
from gazeplug.exports.numbers import to_numbers
from gazeplug.exports.text import LONGEST_QUOTE

Columns = Mapping[str, int | None]
"""Our name for each column that a reader wants, and its place in the file if it is there."""

MOST_LINES = 200_000_000
"""More than a day at 2000 Hz."""

_SURPLUS = pl.col("surplus").str.strip_chars() != ""
# A spreadsheet's totals would pass for one more sample.
_FOOTER = re.compile(rb"(?i)(?:^|\n)(?:[^\w\n]*(?:total|sum|mean|average)s?\W{0,3}[\t;,|].*|```)\s*\Z")


class Wanted(NamedTuple):
    """The columns to read. `time` is among the numbers; the text `recording` tells recordings apart."""

    numbers: Columns
    texts: Columns


def read_table(blocks: Iterable[bytes], first_line: int, header: Header, wanted: Wanted) -> pl.DataFrame:
    """The wanted columns of each row that has a time, and its `line` in the file."""
    numbers, texts = ({name: at for name, at in kind.items() if at is not None} for kind in wanted)
    columns = numbers | texts
    if header.separator == ",":  # a decimal comma would shift every cell after it
        columns["surplus"] = len(header.names)
    parts = []
    tidy = (_tidy(block, header) for block in blocks)
    for rows in cut(tidy, first_line, header.separator, columns, quote='"'):
        if "surplus" in columns and rows["surplus"].count() and len(long := rows.filter(_SURPLUS)):
            raise FileError(
                f"line {long['line'][0]} has more cells than the header. Put quotes round a cell that holds "
                "a comma, or save the file with tabs or semicolons between cells."
            )
        parsed = [to_numbers(rows[name], rows["line"], header.names[at]) for name, at in numbers.items()]
        part = pl.DataFrame([rows["line"], *parsed, *(rows[name].cast(pl.Categorical) for name in texts)])
        parts.append(part.drop_nulls("time") if part["time"].has_nulls() else part)
    if not sum(map(len, parts)):
        raise FileError("it has a header but no samples. Export it again, with the samples in it.")
    return pl.concat(parts, rechunk=False)


def cut(
    blocks: Iterable[bytes], first_line: int, separator: str, columns: Mapping[str, int], quote: str | None
) -> Iterator[pl.DataFrame]:
    """Each block's cells as text, with their `line`. A cell that is empty or missing is null."""
    places = sorted(set(columns.values()))
    schema = dict.fromkeys(map(str, range(places[-1] + 1)), pl.String)
    for block in filter(None, blocks):
        try:
            rows = pl.read_csv(
                block,
                encoding="utf8-lossy",
                has_header=False,
                schema=schema,
                columns=places,
                separator=separator,
                quote_char=quote,
                missing_columns="insert",
                extra_columns="ignore",
                raise_if_empty=False,
                truncate_ragged_lines=True,
            )
        except pl.exceptions.PolarsError as error:
            raise FileError(f"its quotes do not pair up, on line {first_line} or below.") from error
        line = pl.Series("line", np.arange(first_line, first_line + len(rows), dtype=np.uint32))
        yield pl.DataFrame([line, *(rows[str(at)].alias(name) for name, at in columns.items())])
        first_line += len(rows)
        if first_line > MOST_LINES:
            raise FileError(f"it has more than {MOST_LINES:,} lines. Export each recording by itself.")


def floats(rows: pl.DataFrame, name: str) -> Floats:
    """A column as an array, with NaN for null."""
    return rows[name].to_numpy()


def first_text(rows: pl.DataFrame, name: str) -> str:
    """The first value of a column that may be missing or empty."""
    return str(rows[name].first(ignore_nulls=True) or "").strip() if name in rows else ""


def marks(rows: pl.DataFrame, name: str = "mark") -> list[Mark]:
    """A mark wherever the text of a column begins. Some trackers repeat it in every row until the next."""
    if name not in rows:
        return []
    text = pl.col(name)
    begun = rows.filter(text.is_not_null() & text.ne_missing(text.shift())).select("time", name)
    return [(time, words.strip()) for time, words in begun.iter_rows() if words.strip()]


def both_eyes(rows: pl.DataFrame) -> pl.DataFrame:
    """`rows` with `x` and `y`: the mean of `left_` and `right_`, or whichever eye is not lost."""
    eyes = [[pl.col(f"{eye}_{axis}") for axis in "xy"] for eye in ("left", "right") if f"{eye}_x" in rows]
    seen = [[pl.when(x.is_not_null() & y.is_not_null()).then(axis) for axis in (x, y)] for x, y in eyes]
    return rows.with_columns(
        x=pl.mean_horizontal(x for x, _ in seen), y=pl.mean_horizontal(y for _, y in seen)
    ).select(pl.exclude("^(left|right)_.$"))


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
