"""`gazeplug report`: a study as one self-contained page, and as tables."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from gazeplug.core.errors import FileError, InputError, require
from gazeplug.core.storage import write_text
from gazeplug.importance.map import ImportanceMap
from gazeplug.study.evaluation.evaluate import Script, evaluate
from gazeplug.study.learning.learn import learn, recipe_for
from gazeplug.study.learning.tally import Model, Visibility
from gazeplug.study.outputs import check_replaceable
from gazeplug.study.report.findings import Findings
from gazeplug.study.report.page import GENERATOR, render
from gazeplug.study.report.session import read_session
from gazeplug.study.report.sheets import Sheets
from gazeplug.study.study import Name, Study

_ENTRY = ("label", "importance", "low", "high", "fixations", "fixated_s", "visible_s")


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
        rules: scripts to evaluate; the first gives the bars. With none, the tags are used.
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
    try:
        with Sheets(None if csv is None else Path(csv)) as sheets:
            findings, read = Findings(sheets), partial(read_session, study.fixations, study.cache)
            for session in study.visit(read, [str(path) for path in study.paths], "Reading"):
                findings.add(session)
            learned, evaluation, notes = finished, None, list[str]()
            options = {**options, "exclude": (), "model": model, "visibility": visibility}
            try:
                learned = learn(study.paths, scripts[0], **options) if scripts else finished
                notes += learned.notes if learned else ()
                evaluation = evaluate(study.paths, scripts, maps=[map] if map else [], **options).figures()
                notes += evaluation["notes"]
            except InputError as error:  # one participant, or nothing to learn: the rest still stands
                notes.append(str(error))
            entries = [
                [getattr(entry, name) for name in _ENTRY] for entry in (learned.entries if learned else ())
            ]
            figures = {
                **findings.figures(),
                "importance": [dict(zip(_ENTRY, entry, strict=True)) for entry in entries],
                "evaluation": evaluation,
                "notes": list(dict.fromkeys(notes)),
            }
            sheets.add("importance", _ENTRY, entries)
            write_text(output, render(figures, findings, learned, study.fixations))
            sheets.save()
    except OSError as error:
        raise FileError(
            f"The tables cannot be written to {csv}: {error.strerror}. Choose another folder."
        ) from error
    return figures


def _check_replaceable(output: Name) -> None:
    if Path(output).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The report would be written to {output}. Give a name that ends in .html.")
    check_replaceable(output, GENERATOR, "a report")
