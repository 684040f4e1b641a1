"""Turns cells into numbers, however they are spelled, and names the one that is no number."""

import numpy as np
import polars as pl

from gazeplug.core.errors import FileError

_MISSING = r"(?i)^(\.|-+|n/?a|null|none|-nan\(ind\)|#.*)?$"
# Some trackers write the largest float for "no value"; nanoseconds since 1970 must still pass.
_LARGEST = 1e20


def to_numbers(cells: pl.Series, lines: pl.Series, column: str) -> pl.Series:
    """`cells` as floats, with null where one is empty, not finite, or a word for "no value"."""
    numbers = cells.cast(pl.Float64, strict=False)
    # Each step costs more than the one before, and most files need none.
    for mend in (_trim, _decimal_point, _respell):
        if numbers.null_count() == cells.null_count():
            break
        odd = (numbers.is_null() & cells.is_not_null()).arg_true()
        mended = mend(cells.gather(odd))
        numbers.scatter(odd, mended.cast(pl.Float64, strict=False))
        if mend is _respell:
            wrong = odd.filter(numbers.gather(odd).is_null() & ~mended.str.contains(_MISSING))
            if len(wrong):
                raise FileError(
                    f"line {lines[wrong[0]]} has {cells[wrong[0]][:40]!r} for {column!r}, which is not a "
                    "number. Mend the cell or empty it."
                )
    # A polars query for each column of each block would cost more than this.
    values = numbers.to_numpy()
    if len(wild := np.flatnonzero(~(np.abs(values) < _LARGEST))) > numbers.null_count():
        numbers = numbers.scatter(wild, None)
    return numbers


def check_grouping(numbers: pl.Series, lines: pl.Series, column: str) -> None:
    """Refuse a column such as 998, 999, 1.000, 1.001, in which the mark groups thousands."""
    if (numbers.max() or 0) < 100:  # type: ignore[operator]
        return
    broken = numbers != numbers.floor()
    thousands = numbers.filter(broken) * 1000
    if (
        len(thousands)
        and (thousands.is_between(1000, 9999) & ((thousands - thousands.round()).abs() < 1e-6)).all()
    ):
        at = broken.arg_true()[0]
        raise FileError(
            f"{column!r} holds whole numbers, but line {lines[at]} has {numbers[at]:.3f}, which may mean "
            f"{thousands[0]:.0f}. Save the file without thousands separators."
        )


def _trim(cells: pl.Series) -> pl.Series:
    return cells.str.strip_chars()


def _decimal_point(cells: pl.Series) -> pl.Series:
    return cells.str.replace(",", ".", literal=True)


def _respell(cells: pl.Series) -> pl.Series:
    """Drop a thousands mark where another mark after it shows what it is, and undo typography."""
    cell = pl.col(cells.name).str.normalize("NFKC").str.replace("−", "-", literal=True).str.strip_chars()
    cell = cell.str.replace_all(r"[ '’](\d\d\d)\b", "$1")
    spelled = (
        pl.when(cell.str.contains(r",\d\d\d[.,]"))
        .then(cell.str.replace_all(",", "", literal=True))
        .when(cell.str.contains(r"\.\d\d\d[.,]"))
        .then(cell.str.replace_all(".", "", literal=True))
        .otherwise(cell)
    )
    return cells.to_frame().select(spelled.str.replace(",", ".", literal=True)).to_series()
