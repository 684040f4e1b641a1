"""Reads the columns that say whether each eye was found."""

import re

import numpy as np
import polars as pl
from numpy.typing import NDArray

from gazeplug.core.errors import FileError
from gazeplug.exports.format import EYES, Format, Table
from gazeplug.exports.table.header import key

FLAGS = ("valid", *(f"{eye}valid" for eye in EYES))

_WORDS = {"true|t|yes|y|valid|ok|wahr|vrai": True, "false|f|no|n|invalid|lost|falsch|faux": False}
_NO_VALUE = "|na|nan|null|none"
# Tobii's code: 0 or 1 if the eye was found, 2 if it cannot tell which eye it sees, 3 or 4 if it was lost.
_TOBII_FOUND, _TOBII_LOST = 1, 4


def flagged_lost(table: Table, format: Format) -> dict[str, NDArray[np.bool_]]:
    """Which rows are lost: under an eye's prefix for that eye, and under "" for the point of both."""
    rows = table.rows
    values = {name: _values(table, name) for name in FLAGS if name in rows}
    numbers = [value for each in values.values() for value in each.values() if isinstance(value, float)]
    most, validity = max(numbers, default=1), any("validity" in key(table.titles[name]) for name in values)
    # A column of 0 and 1 is a flag: Tobii's 1 for one eye comes with a 3 for the other.
    tobii = format.coding == "tobii" or (
        not format.coding and (most == _TOBII_LOST or (validity and most in (0, 2, 3)))
    )
    lost = {
        name.removesuffix("valid"): rows[name]
        .is_in([text for text, value in each.items() if not _is_found(value, tobii)])
        .fill_null(False)
        .to_numpy()
        for name, each in values.items()
    }
    neither = np.zeros(len(rows), bool) | lost.pop("", False)
    if "confidence" in rows:
        neither |= rows["confidence"].to_numpy() < format.least_confidence
    both = neither | np.logical_and.reduce(list(lost.values())) if lost else neither
    return {"": both} | {eye: neither | lost.get(eye, False) for eye in EYES}


def _is_found(value: float | bool, tobii: bool) -> bool:
    if isinstance(value, bool):
        return value
    return 0 <= value <= _TOBII_FOUND if tobii else value > 0


def _values(table: Table, name: str) -> dict[str, float | bool]:
    """What each text in a column stands for."""
    values: dict[str, float | bool] = {}
    for text in table.rows[name].unique().drop_nulls():
        if re.fullmatch(r"\s*[+-]?\d+([.,]\d*)?([eE][+-]?\d+)?\s*", text):
            values[text] = float(text.replace(",", "."))
        elif words := [value for pattern, value in _WORDS.items() if re.fullmatch(pattern, key(text))]:
            values[text] = words[0]
        elif not re.fullmatch(_NO_VALUE, key(text)):
            line = table.rows.filter(pl.col(name) == text)["line"][0]
            raise FileError(
                f"line {line} has {text[:40]!r} for {table.titles[name]!r}. Write 1 where the eye was found "
                "and 0 where it was lost, or delete the column."
            )
    return values
