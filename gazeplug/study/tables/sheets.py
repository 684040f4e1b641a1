"""Tables as CSV files, written part by part so that memory does not grow with the study."""

import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

import polars as pl

from gazeplug.core.errors import FileError
from gazeplug.study.outputs import check_replaceable

_FORMULA = r"^[=+\-@\t\r]"


def frame(columns: Mapping[str, Any]) -> pl.DataFrame:
    """Columns as a table, in which an unknown number is null."""
    return pl.DataFrame(dict(columns)).fill_nan(None)


def csv_text(rows: pl.DataFrame, header: bool = True) -> str:
    """Flags are 0 or 1, and what is unknown is empty, as pandas and R read them by default."""
    names = pl.Series(rows.columns).str.replace(_FORMULA, "'$0").to_list()  # or a spreadsheet would run it
    return (
        rows.with_columns(
            pl.col(pl.String).str.replace(_FORMULA, "'$0").replace("", None),
            pl.col(pl.Float64).round(6).replace(-0.0, 0.0),
            pl.col(pl.Boolean).cast(pl.Int8),
        )
        .rename(dict(zip(rows.columns, names, strict=True)))
        .write_csv(include_header=header)
    )


class Sheets(ExitStack):
    """Rows wait in drafts, and take their names only on `save`. With no folder, they are dropped.

    Only their owner can read the files, as with the recordings that they come from.
    """

    def __init__(self, folder: Path | None) -> None:
        super().__init__()
        self._folder = folder
        self._drafts: dict[Path, tuple[IO[str], str]] = {}

    def add(self, name: str, rows: pl.DataFrame) -> None:
        if self._folder is None:
            return
        with self._explained():
            if new := (target := self._folder / f"{name}.csv") not in self._drafts:
                # Trackers' own software also writes a fixations.csv.
                check_replaceable(target, ",".join(rows.columns[:3]), "a report's table")
                self._folder.mkdir(parents=True, exist_ok=True)
                descriptor, draft = tempfile.mkstemp(".part", f".{name}.", self._folder)
                self.callback(Path(draft).unlink, missing_ok=True)
                file = self.enter_context(open(descriptor, "w", encoding="utf-8", newline=""))  # noqa: SIM115
                self._drafts[target] = file, draft
            self._drafts[target][0].write(csv_text(rows, header=new))

    def save(self) -> list[str]:
        with self._explained():
            for file, _ in self._drafts.values():
                file.close()
            for target, (_, draft) in self._drafts.items():
                os.replace(draft, target)
        return [target.name for target in self._drafts]

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise FileError(
                f"The tables cannot be written to {self._folder}: {error.strerror}. Choose another folder."
            ) from error
