"""The manual's tables of accuracy, made from figures.json. Each follows a comment that names it."""

import re
from collections.abc import Callable
from pathlib import Path

from benchmarks.accuracy.measure import Figures

PAGES = [Path(__file__).parents[2] / "docs" / "validation.md"]
_TABLE = re.compile(r"(<!-- figures: (.+?) -->\n)(?:\|.*\n)*")

Format = Callable[[list[float]], str]


def _share(figure: list[float]) -> str:
    return f"{figure[0]:.0%}"


def _share_with_interval(figure: list[float]) -> str:
    value, low, high = (100 * each for each in figure)
    return f"{value:.1f}% ({low:.1f}–{high:.1f})"


def _degrees(figure: list[float]) -> str:
    return f"{figure[0]:.2f}°"


def _degrees_with_interval(figure: list[float]) -> str:
    return "{:.2f}° ({:.2f}–{:.2f})".format(*figure)


def _number(figure: list[float]) -> str:
    return f"{figure[0]:.2f}"


def _count(figure: list[float]) -> str:
    return f"{figure[0]:.0f}"


_RIGHT = "Right", "right", _share_with_interval
_WRONG = "Wrong", "wrong", _share_with_interval
_ASKED = "Asked", "asked", _share
_PRESSES = [_RIGHT, _WRONG, _ASKED, ("Median seconds", "seconds", _number)]
_ERRORS = [("Tracker's error", "raw error", _degrees), ("gazeplug's", "error", _degrees_with_interval)]
_TABLES: dict[str, tuple[tuple[str, ...], list[tuple[str, str, Format]]]] = {
    "buttons": (("markers", "switch", "no markers"), _PRESSES),
    "looking": (("scanning", "reading"), [_WRONG, _ASKED]),
    "shifts": (("shifted", "shrunk"), _PRESSES[:3]),
    "habits": (("habits",), [*_PRESSES[:3], ("False dwells", "false", _count)]),
    "interfaces": (("interface",), [("Good dwells", "good", _count), ("False dwells", "false", _count)]),
    "games": (
        ("billiards", "fortress", "targets"),
        [
            *_ERRORS,
            ("False dwells", "false share", _share_with_interval),
            ("Nearest's", "baseline false share", _share),
            ("Recall", "recall", _share),
            ("Nearest's", "baseline recall", _share),
        ],
    ),
    "pictures": (
        ("maze", "photographs", "good tracker", "head shift"),
        [
            *_ERRORS,
            ("Worst run, over the tracker's", "worst run / raw", _number),
            ("Right", "right", _share),
            ("Tracker's", "baseline right", _share),
            ("Wrong", "wrong", _share),
        ],
    ),
    "typing": (
        ("typing",),
        [
            ("Recall", "recall", _share),
            ("Precision", "precision", _share),
            ("F1", "F1", _number),
            ("Nearest's", "baseline F1", _number),
        ],
    ),
    "meteors": (("meteors",), [_RIGHT, _WRONG]),
    "attention": (("attention",), [("Normalised scanpath saliency", "NSS", _number)]),
}
"""For each table: how its sets' names begin, and each column's heading, figure and format."""


def _table(name: str, kept: dict[str, Figures]) -> str:
    starts, columns = _TABLES[name]
    rows = [["Set", *(heading for heading, _, _ in columns)], ["---"] * (len(columns) + 1)]
    for start in starts:
        for title, figures in kept.items():
            if title.startswith(start):
                cells = [text(figures[figure]) if figure in figures else "" for _, figure, text in columns]
                rows.append([title.capitalize(), *cells])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def filled(page: str, kept: dict[str, Figures]) -> str:
    return _TABLE.sub(lambda found: found[1] + _table(found[2], kept), page)


def write(kept: dict[str, Figures]) -> None:
    for page in PAGES:
        page.write_text(filled(page.read_text("utf-8"), kept), "utf-8")
