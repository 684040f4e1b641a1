"""`gazeplug report`: a study as one self-contained page, and as tables."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import polars as pl

from gazeplug.core.errors import InputError, require
from gazeplug.core.storage import write_text
from gazeplug.importance.content import Entry
from gazeplug.importance.map import ImportanceMap
from gazeplug.study.evaluation.evaluate import Script, evaluate
from gazeplug.study.learning.learn import learn, recipe_for
from gazeplug.study.learning.tally import Model, Visibility
from gazeplug.study.outputs import check_replaceable
from gazeplug.study.report.findings import Findings
from gazeplug.study.report.page import GENERATOR, render
from gazeplug.study.report.session import read_session
from gazeplug.study.study import Name, Study
from gazeplug.study.tables.sheets import Sheets
from gazeplug.study.tables.summary import condition_tables

_ENTRY: dict[str, type] = {"label": str, "importance": float, "low": float, "high": float, "fixations": int}
_ENTRY |= {"fixated_s": float, "visible_s": float}


def report(
    recordings: Name | Iterable[Name],
    output: Name,
    *,
    rules: Sequence[Script] = (),
    model: Model = "choice",
    visibility: Visibility = "count",
    map: Name | None = None,
    csv: Name | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Write the page, and give its figures.

    Args:
        rules: scripts to evaluate; the first gives the bars and the tables' properties.
            With none, the tags are used.
        map: a finished map to score. With no rules, it gives the bars and nothing is learned.
        csv: a folder for the tables.
        options: those of `Study`.
    """
    for module in ("jinja2", "matplotlib"):
        require(module, "report")
    _check_replaceable(output)
    study, finished = Study(recordings, **options), ImportanceMap.load(map) if map else None
    given: Sequence[Script] = rules if rules or map else [None]
    scripts = [recipe_for(study, script, model, visibility).rules for script in given]
    with Sheets(None if csv is None else Path(csv)) as sheets:
        findings = Findings(study)
        read = partial(read_session, study.fixations, study.cache, scripts[0] if scripts else None)
        for session in study.visit(read, study.labels(), "Reading"):
            findings.add(session)
            for name, rows in session.tables.items():
                sheets.add(name, rows)
        learned, evaluation, notes = finished, None, list[str]()
        options = {**options, "exclude": (), "model": model, "visibility": visibility}
        try:
            learned = learn(study.paths, scripts[0], **options) if scripts else finished
            notes += learned.notes if learned else ()
            evaluation = evaluate(study.paths, scripts, maps=[map] if map else [], **options).figures()
            notes += evaluation["notes"]
        except InputError as error:  # one participant, or nothing to learn: the rest still stands
            notes.append(str(error))
        entries = [_row(entry) for entry in (learned.entries if learned else ())]
        figures = findings.figures()
        figures.update(importance=entries, evaluation=evaluation, notes=list(dict.fromkeys(notes)))
        compared = [learned.conditions if learned else None, evaluation["conditions"] if evaluation else None]
        for more, key in product(filter(None, compared), ("means", "differences")):
            figures["conditions"][key] += more[key]
        sheets.add("importance", pl.DataFrame(entries, _ENTRY))
        for name, rows in condition_tables(figures["conditions"]).items():
            sheets.add(name, rows)
        write_text(output, render(figures, findings, learned, study.fixations, map_is_finished=not scripts))
        sheets.save()
    return figures


def _row(entry: Entry) -> dict[str, Any]:
    row = {name: getattr(entry, name) for name in _ENTRY}
    return row | {"importance": None, "low": None} if entry.never_fixated else row


def _check_replaceable(output: Name) -> None:
    if Path(output).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The report would be written to {output}. Give a name that ends in .html.")
    check_replaceable(output, GENERATOR, "a report")
