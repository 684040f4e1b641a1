"""The report's tables as CSV files, written row by row so that memory does not grow with the study."""

import csv
import math
import shutil
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TextIO

from gazeplug.study.outputs import check_replaceable

_FORMULA = ("=", "+", "-", "@", "\t", "\r")


class Sheets(ExitStack):
    """Rows wait in unnamed files, and reach `folder` only on `save`. With no folder, they are dropped."""

    def __init__(self, folder: Path | None) -> None:
        super().__init__()
        self._folder = folder
        self._files: dict[str, TextIO] = {}

    def add(self, name: str, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
        if self._folder is None:
            return
        if name not in self._files:
            # Trackers' own software also writes a fixations.csv.
            check_replaceable(self._folder / f"{name}.csv", ",".join(header[:3]), "a report's table")
            self._folder.mkdir(parents=True, exist_ok=True)
            draft = tempfile.TemporaryFile("w+", encoding="utf-8", newline="", dir=self._folder)  # noqa: SIM115
            self._files[name] = self.enter_context(draft)
            csv.writer(draft).writerow(header)
        csv.writer(self._files[name]).writerows(map(_cell, row) for row in rows)

    def save(self) -> None:
        for name, draft in self._files.items():
            assert self._folder
            draft.seek(0)
            with (self._folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
                shutil.copyfileobj(draft, file)


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return round(value, 6) if math.isfinite(value) else None
    if isinstance(value, str) and value.startswith(_FORMULA):
        return f"'{value}"  # or a spreadsheet would run it
    return int(value) if isinstance(value, bool) else value
