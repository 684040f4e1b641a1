"""`gazeplug learn`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gazeplug.cli.options import study, with_options
from gazeplug.cli.output import AsJson, print_json, print_notes, print_table

if TYPE_CHECKING:
    from gazeplug.importance.map import ImportanceMap

_SHOWN = 40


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
    learned.save(output)
    print_notes(learned.notes)
    if as_json:
        print_json({**document(learned), "notes": learned.notes})
    else:
        _show(learned, output)


def _show(learned: "ImportanceMap", output: Path) -> None:
    rows = (
        (
            entry.label,
            f"{entry.importance:.3g}",
            f"{entry.low:.3g} to {entry.high:.3g}",
            entry.fixations,
            f"{entry.fixated_s:.1f}",
            f"{entry.visible_s:.1f}",
        )
        for entry in learned.entries[:_SHOWN]
    )
    table = learned.model == "table"
    title = (
        "Time fixated over time visible" if table else "Odds against an average object of that size and place"
    )
    print_table(
        title, ("Properties", "Importance", "95% interval", "Fixations", "Fixated s", "Visible s"), rows
    )
    if len(learned.entries) > _SHOWN:
        print(f"These are the first {_SHOWN} of {len(learned.entries)} entries.")
    facts = ", ".join(
        f"{name}: {learned.learned[name]}" for name in ("participants", "recordings", "fixations")
    )
    print(f"Wrote {output} ({facts}).")
