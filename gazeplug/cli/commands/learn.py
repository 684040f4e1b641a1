"""`gazeplug learn`."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gazeplug.cli.figures import ROWS, print_conditions
from gazeplug.cli.options import study, with_options
from gazeplug.cli.output import AsJson, echo, print_json, print_notes, print_table

if TYPE_CHECKING:
    from gazeplug.importance.map import ImportanceMap


@with_options(options=study.options)
def learn(
    recordings: study.Recordings,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="MAP", help="The map to write, as JSON.")],
    rules: study.Script = None,
    model: study.ModelName = study.Models.choice,
    visibility: study.VisibilityName = study.Counts.objects,
    background: Annotated[bool, typer.Option("--background", help="Learn background objects too.")] = False,
    *,
    options: dict[str, Any],
    as_json: AsJson = False,
) -> None:
    """Learn from recordings what draws the eye, and write an importance map."""
    from gazeplug.importance.stored import FORMAT, document
    from gazeplug.study.learning import learn as learning
    from gazeplug.study.outputs import check_replaceable

    check_replaceable(output, FORMAT, "an importance map")
    learned = learning.learn(
        recordings,
        study.one_script(rules),
        model=model.value,
        visibility=visibility.value,
        background=background,
        **options,
    )
    files = _level_files(output, learned.levels)
    for path in files.values():
        check_replaceable(path, FORMAT, "an importance map")
    learned.save(output)
    for level, path in files.items():
        learned.levels[level].save(path)
    print_notes(learned.notes)
    written = {level: str(path) for level, path in files.items()}
    if as_json:
        print_json(
            {**document(learned), "notes": learned.notes, "conditions": learned.conditions, "levels": written}
        )
    else:
        _show(learned, output)
        print_conditions(learned.conditions)
        for level, name in written.items():
            echo(f"Wrote {name} for {level}.")


def _level_files(output: Path, levels: Iterable[str]) -> dict[str, Path]:
    """`game.json` gives `game.LEVEL.json`. A level's text must not lead to another folder."""
    names = {level: re.sub(r"[^\w-]+", "_", level)[:60] for level in levels}
    if len({name.casefold() for name in names.values()}) < len(names):
        names = {level: f"{at}-{name}" for at, (level, name) in enumerate(names.items(), 1)}
    return {level: output.with_name(f"{output.stem}.{name}{output.suffix}") for level, name in names.items()}


def _show(learned: "ImportanceMap", output: Path) -> None:
    rows = (
        (
            entry.label,
            "-" if entry.never_fixated else f"{entry.importance:.3g}",
            f"up to {entry.high:.3g}" if entry.never_fixated else f"{entry.low:.3g} to {entry.high:.3g}",
            entry.fixations,
            f"{entry.fixated_s:.1f}",
            f"{entry.visible_s:.1f}",
        )
        for entry in learned.entries[:ROWS]
    )
    table = learned.model == "table"
    title = (
        "Time fixated over time visible" if table else "Odds against an average object of that size and place"
    )
    print_table(
        title, ("Properties", "Importance", "95% interval", "Fixations", "Fixated s", "Visible s"), rows
    )
    if len(learned.entries) > ROWS:
        print(f"These are the first {ROWS} of {len(learned.entries)} entries.")
    facts = ", ".join(
        f"{name}: {learned.learned[name]}" for name in ("participants", "recordings", "fixations")
    )
    echo(f"Wrote {output} ({facts}).")
