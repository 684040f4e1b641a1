"""A study as tidy tables: a row for each fixation, saccade, blink, visit, object and recording."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gazeplug.core.errors import require
from gazeplug.importance.rules import Rules
from gazeplug.study.study import Name, Study

if TYPE_CHECKING:
    import polars as pl


def tables(
    recordings: Name | Iterable[Name],
    rules: Rules | Name | None = None,
    *,
    gaze: bool = False,
    **options: Any,
) -> "dict[str, pl.DataFrame]":
    """The tables that `gazeplug tables` writes, as polars data frames by name.

    Args:
        rules: a script or its file. Each property that it selects is a column of `fixations`.
        gaze: add the table of raw samples.
        options: those of `Study`, such as `participants`, `by`, `phases` and `between`.
    """
    polars, parts = require("polars", "study"), dict[str, list[Any]]()
    for name, rows in _stream(Study(recordings, **options), rules, gaze):
        parts.setdefault(name, []).append(rows)
    return {name: polars.concat(each, how="vertical_relaxed") for name, each in parts.items()}


def write_tables(
    recordings: Name | Iterable[Name],
    folder: Name,
    rules: Rules | Name | None = None,
    *,
    gaze: bool = False,
    **options: Any,
) -> list[str]:
    """Write `tables` as CSV files, without holding them in memory. Gives their names."""
    require("polars", "study")
    from gazeplug.study.tables.sheets import Sheets

    with Sheets(Path(folder)) as sheets:
        for name, rows in _stream(Study(recordings, **options), rules, gaze):
            sheets.add(name, rows)
        return sheets.save()


def _stream(study: Study, rules: Rules | Name | None, gaze: bool) -> "Iterator[tuple[str, pl.DataFrame]]":
    from gazeplug.study.tables.recording import read_tables
    from gazeplug.study.tables.summary import Summary, condition_tables

    script = rules if rules is None or isinstance(rules, Rules) else Rules.load(rules)
    summary = Summary(study)
    results = study.visit(partial(read_tables, study.fixations, script, gaze), study.labels(), "Reading")
    for each in results:
        summary.add(each)
        yield from each.items()
    yield from condition_tables(summary.conditions()).items()
