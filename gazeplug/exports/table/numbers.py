"""Turns cells into numbers, however they are spelled, and names the one that is no number."""

import numpy as np
import polars as pl

from gazeplug.core.errors import FileError
from gazeplug.core.grid import Floats

_MISSING = r"(?i)^(\.|-+|n/?a|null|none|-nan\(ind\)|#.*)?$"
_CLOCK = (
    r"(?i)^\s*(?<day>.*?)[T_ ]*(?<h>\d\d?):(?<m>\d\d):(?<s>\d\d(?:[.,]\d*)?)\s*(?<half>[AP]M)?\s*"
    r"(?<zone>Z|UTC|(?<zone_h>[+-]\d\d):?(?<zone_m>\d\d)?)?\s*$"
)


def to_numbers(cells: pl.Series, lines: pl.Series, column: str) -> pl.Series:
    """`cells` as floats, with null where one is empty or a word for "no value"."""
    if cells.dtype == pl.Float64:
        return cells
    numbers = cells.cast(pl.Float64, strict=False)
    # Each step costs more than the one before, and most files need none.
    for mend in (_trim, _respell):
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
    return numbers


def is_word(cell: pl.Expr) -> pl.Expr:
    """Whether a cell is text that is neither a number nor a word for "no value"."""
    cell = cell.str.strip_chars()
    return (
        cell.str.contains(r"\pL\pL")
        & ~cell.str.contains(_MISSING)
        & ~cell.str.contains(r"(?i)^[+-]?(nan|inf|infinity)\b")
    )


def of_pair(cells: pl.Series, index: int) -> pl.Series:
    """One half of cells such as `(0.24, 0.6)`. Any other cell stays as it is."""
    return cells.str.replace(
        r"^\s*[(\[]?\s*([^\s,]+)(?:\s*,\s*|\s+)([^\s,)\]]+)\s*[)\]]?\s*$", f"${index + 1}"
    )


def to_clock(cells: pl.Series, lines: pl.Series, column: str) -> pl.DataFrame:
    """Cells such as `2027-01-04T10:00:00.020+01:00` or `10:00:00.020`.

    Gives `time` in seconds from midnight, in UTC if there is a zone, and `day`: the date, then Z if there is.
    """
    parts = cells.str.extract_groups(_CLOCK).struct.unnest()
    to_numbers(cells.filter(unfit := parts["h"].is_null()), lines.filter(unfit), column)  # names a bad cell
    return _time_of_day(parts)


def to_times(cells: pl.Series) -> pl.Series:
    """Numbers as they are, times of day as in `to_clock`, and null for anything else."""
    numbers = _trim(cells).cast(pl.Float64, strict=False)
    if numbers.has_nulls():
        numbers = numbers.fill_null(_respell(cells).cast(pl.Float64, strict=False))
    if not cells.str.contains(":", literal=True).any():
        return numbers
    return numbers.fill_null(_time_of_day(cells.str.extract_groups(_CLOCK).struct.unnest())["time"])


def _time_of_day(parts: pl.DataFrame) -> pl.DataFrame:
    hour, minute, second, zone_hour, zone_minute = (
        pl.col(name).str.replace(",", ".").cast(pl.Float64, strict=False)
        for name in ("h", "m", "s", "zone_h", "zone_m")
    )
    half = pl.col("half").str.to_uppercase()
    hour = pl.when(half.is_null()).then(hour).otherwise(hour % 12 + 12 * (half == "PM"))
    sign = 1 - 2 * pl.col("zone_h").str.starts_with("-")
    zone = (zone_hour * 60 + sign * zone_minute.fill_null(0)).fill_null(0)
    day = pl.col("day") + pl.when(pl.col("zone").is_null()).then(pl.lit("")).otherwise(pl.lit("Z"))
    return parts.select(time=(hour * 60 + minute - zone) * 60 + second, day=day.cast(pl.Categorical))


def check_grouping(numbers: Floats, lines: pl.Series, column: str) -> None:
    """Refuse a column such as 998, 999, 1.000, 1.001, in which the mark groups thousands."""
    for part in (numbers[:1000], numbers):  # the first rows clear most columns
        broken = np.flatnonzero(part > np.floor(part))
        thousands = part[broken] * 1000
        if not (
            (thousands >= 1000) & (thousands < 10_000) & (abs(thousands - thousands.round()) < 1e-6)
        ).all():
            return
    if len(broken) and np.nanmax(numbers) >= 100:
        raise FileError(
            f"{column!r} holds whole numbers, but line {lines[broken.item(0)]} has "
            f"{thousands[0] / 1000:.3f}, which may mean {thousands[0]:.0f}. Save the file without thousands "
            "separators."
        )


def _trim(cells: pl.Series) -> pl.Series:
    return cells.str.strip_chars().str.replace(",", ".", literal=True)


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
