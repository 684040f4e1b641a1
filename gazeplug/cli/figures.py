"""How the study commands print statistics."""

import math
from collections.abc import Mapping
from typing import Any

from gazeplug.cli.output import print_table

ROWS = 40
"""The most that a table of a map's entries shows."""


def shown(value: float, form: str = ".2f") -> str:
    return "-" if math.isnan(value) else f"{value:{form}}"


def shown_test(test: Mapping[str, Any]) -> str:
    if math.isnan(test["t"]):
        return "-"
    return f"t({test['df']:.3g}) = {test['t']:.2f}, " + (
        "p < 0.001" if test["p"] < 0.001 else f"p = {test['p']:.3f}"
    )


def print_conditions(conditions: Mapping[str, Any] | None) -> None:
    if not conditions:
        return

    def estimate(row: Mapping[str, Any], name: str) -> list[object]:
        return [
            shown(row[name], ".3g"),
            f"{shown(row['low'], '.3g')} to {shown(row['high'], '.3g')}",
            row["participants"],
        ]

    means, differences = conditions["means"], conditions["differences"]
    print_table(
        f"By {conditions['by']}, over participants",
        ("Measure", "Of", "Level", "Mean", "95% interval", "Participants"),
        ((it["measure"], it["of"], it["level"], *estimate(it, "mean")) for it in means[:ROWS]),
    )
    print_table(
        "Differences",
        ("Measure", "Of", "Levels", "Difference", "95% interval", "Participants", "Test"),
        (
            (
                it["measure"],
                it["of"],
                f"{it['first']} - {it['second']}",
                *estimate(it, "difference"),
                f"{it['test']} {shown_test(it)}",
            )
            for it in differences[:ROWS]
        ),
    )
    if max(len(means), len(differences)) > ROWS:
        print(f"These are the first {ROWS} rows. --json gives all.")
