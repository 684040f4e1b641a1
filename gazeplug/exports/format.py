"""The description of one kind of table: how its columns are named, and what their values mean."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

import polars as pl

from gazeplug.core.errors import FileError
from gazeplug.exports.export import TimeUnit
from gazeplug.exports.table.header import Header
from gazeplug.exports.table.rows import Wanted

EYES = {"left_": "(left|l)", "right_": "(right|r)"}
"""The prefix of each eye's columns in `Table.rows`, and the pattern of its name in a header."""
HEAD_WORN = (
    "it is from glasses, so its gaze is relative to a head-worn camera. "
    "Map it onto a snapshot of the screen, and pick those columns with --columns (columns= in Python)."
)


class Table(NamedTuple):
    """One recording's rows, with the file's name for each column and the lines above its header."""

    rows: pl.DataFrame
    titles: Mapping[str, str]
    above: str
    path: Path


@dataclass(frozen=True)
class Format:
    """Columns are named by regular expressions over `header.key`, in order of preference.

    In them, `{axis}` stands for x or y and `{eye}` for left or right.

    Attributes:
        signature: patterns that must all fit some column, for a table to be of this format.
        refusals: a pattern of a column that makes the table useless, and the advice.
        time, point, eye, valid, eye_valid: the stamps, the gaze of both eyes or of each, and their validity.
        missing: the advice if time or gaze is not there.
        numbers, texts: other columns. These names have a meaning: `confidence`; `recording`, `participant`,
            `kind` (of row), `message`, and any that begins with `mark`: a text that may go on over rows.
        sample_kind: how `kind` begins in the rows that are samples; `None` if all rows are.
        coding: of validity: a `flag` is 0 when lost, and `tobii` is 0 to 4. By default the values tell.
        least_confidence: below which a sample is lost.
        time_unit: the usual one, if the column's name has none.
        defaults: the `Options` that hold for every file; `stated` gives those that one file states.
        prepare: changes each block's cells before they are parsed; `mend` changes a recording's rows.
        zeros: the wall-clock times at which the stamps may have read 0.
    """

    name: str
    signature: Sequence[str]
    time: Sequence[str]
    point: Sequence[str] = ()
    eye: Sequence[str] = ()
    valid: Sequence[str] = ()
    eye_valid: Sequence[str] = ()
    missing: str = ""
    refusals: Mapping[str, str] = field(default_factory=dict)
    numbers: Mapping[str, str] = field(default_factory=dict)
    texts: Mapping[str, str] = field(default_factory=dict)
    sample_kind: str | None = "eye"
    coding: Literal["flag", "tobii"] | None = None
    least_confidence: float = 1e-9
    time_unit: TimeUnit | None = None
    defaults: Mapping[str, Any] = field(default_factory=dict)
    stated: Callable[[Table], Mapping[str, Any]] = lambda table: {}
    prepare: Callable[[pl.DataFrame], pl.DataFrame] | None = None
    mend: Callable[[Table], pl.DataFrame] = lambda table: table.rows
    zeros: Callable[[Table], Sequence[datetime]] = lambda table: ()

    def fits(self, header: Header) -> bool:
        return all(map(header.has, self.signature))

    def columns(self, header: Header) -> Wanted:
        """Raises the advice if a table that `fits` cannot be used."""
        for pattern, advice in self.refusals.items():
            if header.has(pattern):
                raise FileError(advice)
        time, positions = header.find(*self.time), self.point_in(header) or self.eyes_in(header)
        if time is None or not positions:
            raise FileError(self.missing)
        return self.with_others(header, {"time": time, **positions})

    def point_in(self, header: Header) -> dict[str, int]:
        return _pair(header, "", self.point)

    def eyes_in(self, header: Header) -> dict[str, int]:
        return {name: at for eye in EYES for name, at in _pair(header, eye, self.eye).items()}

    def flags_in(self, header: Header) -> dict[str, int]:
        flags = {f"{eye}valid": _find(header, self.eye_valid, eye) for eye in EYES}
        return {
            name: at for name, at in {"valid": header.find(*self.valid), **flags}.items() if at is not None
        }

    def with_others(self, header: Header, numbers: dict[str, int]) -> Wanted:
        """`numbers`, and whichever other columns of this format the header has."""
        more, texts = (
            {name: at for name, pattern in patterns.items() if (at := header.find(pattern)) is not None}
            for patterns in (self.numbers, self.texts)
        )
        return Wanted(numbers | more, texts | self.flags_in(header))


def _find(header: Header, patterns: Sequence[str], eye: str, axis: str = "") -> int | None:
    if eye and not header.has(f".*{EYES[eye]}.*"):  # compiling the patterns takes as long as reading a file
        return None
    return header.find(*(it.replace("{eye}", EYES.get(eye, "")).replace("{axis}", axis) for it in patterns))


def _pair(header: Header, eye: str, patterns: Sequence[str]) -> dict[str, int]:
    x, y = (_find(header, patterns, eye, axis) for axis in "xy")
    return {} if x is None or y is None else {f"{eye}x": x, f"{eye}y": y}
