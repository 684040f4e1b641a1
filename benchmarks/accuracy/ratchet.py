"""The figures that the manual states, and the check that none gets worse."""

import json
import re
from pathlib import Path

from benchmarks.accuracy.measure import Figures

FILE = Path(__file__).with_name("figures.json")
_HIGHER_IS_BETTER = {"right", "good", "recall", "precision", "F1", "NSS", "F1 / baseline", "right / baseline"}
NEVER_WORSE = {
    "error / raw": "(maze|billiards|fortress|photographs|good tracker|head shift|targets).*",
    "right / baseline": "(maze|photographs|head shift).*|good tracker",
    "false share / baseline": "(billiards|fortress|targets).*",
    "F1 / baseline": "typing.*",
}
"""Ratios to the tracker alone or the nearest box, and the sets in which their intervals must reach 1."""


def load() -> dict[str, Figures]:
    return json.loads(FILE.read_text("utf-8"))


def save(kept: dict[str, Figures]) -> None:
    """A line for each figure, so that a change is easy to read."""

    def lines(figures: Figures) -> str:
        rounded = {name: [float(f"{value:.4g}") for value in each] for name, each in figures.items()}
        return ",\n".join(f'    "{name}": {each}' for name, each in rounded.items())

    body = ",\n".join(f'  "{name}": {{\n{lines(figures)}\n  }}' for name, figures in kept.items())
    FILE.write_text(f"{{\n{body}\n}}\n", "utf-8")


def faults(found: dict[str, Figures], kept: dict[str, Figures]) -> list[str]:
    messages = []
    for name, figures in found.items():
        for figure, (value, low, high) in figures.items():
            sign = 1 if figure in _HIGHER_IS_BETTER else -1
            if (before := kept.get(name, {}).get(figure)) and not figure.startswith(("raw", "baseline")):
                worst = min(sign * end for end in before)
                if sign * value < worst - 1e-3 * abs(worst):  # the file is rounded
                    messages.append(f"{name}: {figure} is {value:.3g}, and was {before[0]:.3g}.")
            ruled = figure in NEVER_WORSE and re.fullmatch(NEVER_WORSE[figure], name)
            if ruled and max(sign * low, sign * high) < sign:
                messages.append(f"{name}: {figure} is {value:.3g}, which is worse than without gazeplug.")
    return messages
