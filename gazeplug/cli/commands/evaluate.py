"""`gazeplug evaluate`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from gazeplug.cli.figures import print_conditions, shown, shown_test
from gazeplug.cli.options import study, with_options
from gazeplug.cli.output import AsJson, print_json, print_notes, print_table

Figures = dict[str, Any]


@with_options(options=study.options)
def evaluate(
    recordings: study.Recordings,
    rules: study.Scripts = None,
    tags: Annotated[
        bool, typer.Option("--tags", help="Also try tags alone, as happens with no script.")
    ] = False,
    model: Annotated[
        list[study.Models] | None, typer.Option(help="choice by default. Repeat it to compare both.")
    ] = None,
    maps: Annotated[
        list[Path] | None,
        typer.Option(
            "--map", metavar="MAP", help="Score a finished map, on recordings that it has not seen."
        ),
    ] = None,
    visibility: study.VisibilityName = study.Counts.objects,
    *,
    options: dict[str, Any],
    as_json: AsJson = False,
) -> None:
    """Measure how well a map predicts a participant that it was not learned from."""
    from gazeplug.study.evaluation import evaluate as evaluation

    # With no script the tags are tried, unless a finished map is all that was asked for.
    tags = tags or not (rules or (maps and not model))
    figures = evaluation.evaluate(
        recordings,
        [*(rules or ()), *([None] if tags else [])],
        model=[each.value for each in model or [study.Models.choice]],
        visibility=visibility.value,
        maps=maps or (),
        **options,
    ).figures()
    print_notes(figures["notes"] + figures["cautions"])
    if as_json:
        print_json(figures)
    else:
        _show(figures)
        print_conditions(figures["conditions"])


def _show(figures: Figures) -> None:
    maps = figures["maps"]
    print_table(
        "NIF: by how many deviations the fixated object's importance exceeds the frame's mean. Chance is 0",
        ("Map", "Phase", "NIF", "Fixations", "Against chance", "KL, objects", "KL, pixels"),
        (
            (
                each["name"],
                phase,
                _nif(part),
                part["fixations"],
                shown_test(part["chance"]),
                *map(shown, part["kl"].values()),
            )
            for each in maps
            for phase, part in _parts(each)
        ),
    )
    print_table(
        "NIF of each participant",
        ("Participant", *(each["name"] for each in maps)),
        (
            (name, *(_nif(each["overall"]["participants"].get(name)) for each in maps))
            for name in figures["participants"]
        ),
    )
    for each in maps:
        histograms, ratios = each["overall"]["histograms"], each["overall"]["ratios"]
        bins = zip(*histograms.values(), *ratios.values(), strict=True)
        print_table(
            f"Histograms of importance: {each['name']}",
            ("Up to", "Fixated", "Objects", "Pixels", "Fixated/objects", "Fixated/pixels"),
            (((place + 1) / len(histograms["fixated"]), *map(shown, row)) for place, row in enumerate(bins)),
        )
    if figures["comparisons"]:
        print_table(
            "Paired tests over participants",
            ("First", "Second", "Phase", "First's lead in NIF", "Test"),
            (
                (
                    pair["first"],
                    pair["second"],
                    _phase(pair["phase"]),
                    shown(pair["difference"]),
                    shown_test(pair),
                )
                for pair in figures["comparisons"]
            ),
        )


def _parts(each: Figures) -> Iterator[tuple[str, Figures]]:
    return ((_phase(phase), part) for phase, part in {None: each["overall"], **each["phases"]}.items())


def _phase(phase: str | None) -> str:
    return "(all)" if phase is None else phase or "(unnamed)"


def _nif(part: Figures | None) -> str:
    return f"{shown(part['nif'])} ± {shown(part['spread'])}" if part else "-"
