"""A table's column names, matched whatever their case, spacing and punctuation."""

import csv
import itertools
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

SEPARATORS = "\t;,|"


def key(name: str) -> str:
    """`Gaze point X [DACS px]` as `gazepointxdacspx`. A degree sign is `deg`, and μ is `u`."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    # A file saved in a Windows code page loses its μ.
    return re.sub(r"[\W_]", "", re.sub("μ|\ufffd(?=s\\b)", "u", folded).replace("°", "deg"))


def folded(name: str) -> str:
    """A name without the ways in which people type it differently."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).strip(" .")


def _cells(line: str, separator: str) -> tuple[str, ...]:
    """One line's cells, without quotes or outer spaces."""
    try:
        return tuple(map(str.strip, next(csv.reader([line], delimiter=separator, skipinitialspace=True))))
    except csv.Error:
        return ()


@dataclass(frozen=True)
class Header:
    """The names of a table's columns, and the character between its cells."""

    names: tuple[str, ...]
    separator: str

    @classmethod
    def of(cls, line: str) -> "Header":
        """`line` cut at the separator that gives it the most cells."""
        return max(
            (cls(_cells(line, separator), separator) for separator in SEPARATORS),
            key=lambda header: len(header.names),
        )

    @cached_property
    def keys(self) -> list[str]:
        return [key(name) for name in self.names]

    def cells_of(self, line: str) -> tuple[str, ...]:
        """Another line of the same table, cut into cells."""
        return _cells(line, self.separator)

    def find(self, *patterns: str) -> int | None:
        """The first column whose key fits the first of `patterns` that any fits."""
        return next(self._fitting(patterns), None)

    def find_all(self, *patterns: str) -> list[int]:
        """The columns whose keys fit, in the order of `patterns`."""
        return list(dict.fromkeys(self._fitting(patterns)))

    def _fitting(self, patterns: tuple[str, ...]) -> Iterator[int]:
        return (
            at for pattern in patterns for at, name in enumerate(self.keys) if re.fullmatch(pattern, name)
        )

    def has(self, pattern: str) -> bool:
        return self.find(pattern) is not None

    def with_units(self, line: str) -> "Header | None":
        """This header joined with the `line` below it, if that is a row of units."""
        units = self.cells_of(line)
        words = set(map(key, units)) - {"", "na", "nan"}
        if any(map(str.isdigit, line)) or not words or line.count('"') % 2:
            return None
        padded = units + ("",) * len(self.names)
        known = (unit if re.fullmatch("[mun]?s|px|pixels?|deg|mm", key(unit)) else "" for unit in padded)
        names = (
            name if key(name).endswith(key(unit)) else f"{name} [{unit}]"
            for name, unit in zip(self.names, known, strict=False)
        )
        return Header(tuple(names), self.separator)


def named_unit(column: str, units: Mapping[str, str]) -> str | None:
    """The unit in a name such as `time_ms`, `timeMs` or `Time (ms)`. `units` has each one's pattern."""
    words = [key(word) for word in re.split(r"[\s_.\[(（]+|(?<=[a-z])(?=[A-Z])", column)][1:]
    words += map("".join, itertools.pairwise(words.copy()))  # `MicroSec` is one unit
    return next((unit for unit, names in units.items() if any(re.fullmatch(names, w) for w in words)), None)
