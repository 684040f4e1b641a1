"""The report's pictures, each as a data address. Within an `img`, users' text in an SVG can run nothing."""

import base64
import io
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from gazeplug.core.errors import require
from gazeplug.core.grid import Floats
from gazeplug.importance.content import Entry
from gazeplug.study.tables.quality import POOR_ERROR

if TYPE_CHECKING:
    from matplotlib.figure import Figure

BLUE, PALE, ORANGE, GREY = "#2563a8", "#a9c8ea", "#d9730d", "#9aa3ad"
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "gazeplug",
    "text.parse_math": False,
    "font.size": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.titlesize": 10,
    "axes.axisbelow": True,
    "grid.color": "#e6e9ed",
    "legend.frameon": False,
}


class Width(NamedTuple):
    """A chart is drawn once for a desk and once for a phone, since its text shrinks with it."""

    inches: float
    letters: int  # in a line of a label
    panels: int  # side by side


WIDE, NARROW = Width(10, 44, 4), Width(4, 18, 1)


def importance(entries: Sequence[Entry], model: str, width: Width = WIDE) -> str:
    """Bars for all participants together and boxes of each one's own figure (Bernhard et al., Fig. 7)."""
    labels = [f"{_short(entry.label, width.letters)} ({entry.fixations})" for entry in entries]
    with _figure(width.inches, 0.7 + 0.34 * len(entries)) as figure:
        axes, places = figure.subplots(), np.arange(len(entries))
        values = np.array([entry.importance for entry in entries])
        own = {at: np.array([*it.participants.values()]) for at, it in enumerate(entries) if it.participants}
        shown = np.concatenate([values, *own.values(), [] if model == "table" else [1.0]])
        # Odds are ratios, so their bars grow either way from 1. A participant's 0 lies on the left edge.
        base, left = (0, 0) if model == "table" else (1, shown[shown > 0].min() / 1.5)
        axes.barh(places, values - base, 0.76, base, color=PALE)
        if own:
            axes.boxplot(
                [each.clip(left) for each in own.values()],
                positions=list(own),
                widths=0.36,
                orientation="horizontal",
                manage_ticks=False,
                medianprops={"color": ORANGE, "linewidth": 1.6},
                flierprops={"markersize": 3},
            )
        axes.set_yticks(places, labels)
        if model == "table":
            axes.set_xlabel("time fixated over time visible")
        else:
            axes.set_xscale("log")
            decades = np.log10(shown.max() / left)
            steps = [1, 2, 5] if decades < 0.4 * width.inches else [1]
            axes.set_xticks(np.outer(10.0 ** np.arange(-7, 8), steps).ravel())
            axes.minorticks_off()
            axes.xaxis.set_major_formatter("{x:g}")
            axes.axvline(1, color=GREY, linestyle=":")
            axes.set_xlabel("odds against an average object")
        axes.set(ylim=(len(entries) - 0.4, -0.6), xlim=(left, 1.1 * shown.max()))
        axes.grid(axis="x")
        return _svg(figure)


def comparison(
    panels: dict[tuple[str, str, str], list[Any]], differences: list[dict[str, Any]], width: Width = WIDE
) -> str:
    """For each measure, subject and title: its levels' means with intervals, and the difference of two."""
    levels = sorted({row["level"] for rows in panels.values() for row in rows})
    lines = -(-len(panels) // width.panels)
    with _figure(width.inches, lines * (1 + 0.22 * len(levels))) as figure:
        grid = figure.subplots(lines, width.panels, sharey=True, squeeze=False).ravel()
        for axes, ((measure, subject, title), rows) in zip(grid, panels.items(), strict=False):
            places = [levels.index(row["level"]) for row in rows]
            axes.hlines(
                places, [row["low"] for row in rows], [row["high"] for row in rows], PALE, linewidth=5
            )
            axes.plot([row["mean"] for row in rows], places, "o", color=BLUE)
            axes.set_title(f"{_short(subject, 28, lines=1)}\n{title}".strip(), loc="left")
            axes.locator_params("x", nbins=4)
            for it in differences if len(levels) == 2 else ():
                if (it["measure"], it["of"]) == (measure, subject) and np.isfinite(it["p"]):
                    text = "{difference:+.2g} ({low:.2g} to {high:.2g})".format_map(it)
                    axes.set_xlabel(text, color=ORANGE if it["p"] < 0.05 else "#5b6672")
        labels = [_short(level, width.letters) for level in levels]
        grid[0].set(yticks=range(len(levels)), yticklabels=labels, ylim=(len(levels) - 0.4, -0.6))
        for axes in grid[len(panels) :]:
            axes.set_visible(False)
        return _svg(figure)


def histograms(summary: dict[str, Any], width: Width = WIDE) -> str:
    """The three histograms of importance and their ratios (Eq. 15-19)."""
    lines = 2 if width.panels == 1 else 1
    with _figure(width.inches, 2.7 * lines) as figure:
        shares, ratios = figure.subplots(lines, 2 // lines)
        step = 1 / len(summary["histograms"]["fixated"])
        middles = np.arange(step / 2, 1, step)
        series = (
            ("fixated", "fixated objects", BLUE),
            ("objects", "all objects", ORANGE),
            ("pixels", "all pixels", GREY),
        )
        for place, (key, name, colour) in enumerate(series):
            shares.bar(
                middles + (place - 1) * step / 3.6,
                summary["histograms"][key],
                step / 3.6,
                color=colour,
                label=name,
            )
            if key in summary["ratios"]:
                ratios.plot(
                    middles, summary["ratios"][key], "o-", color=colour, markersize=4, label=f"over {name}"
                )
        ratios.axhline(1, color=GREY, linestyle=":")
        for axes, name in ((shares, "share"), (ratios, "fixated, as a ratio")):
            axes.set(xlabel="importance in its frame", ylabel=name, xlim=(0, 1), ylim=(0, None))
            axes.grid(axis="y")
            axes.legend()
        return _svg(figure)


def accuracy(time: Floats, recorded: Floats, corrected: Floats, edges: Floats, lost: Floats) -> str:
    """One recording's estimated error over time, before grey steps for the share of it that was lost."""
    with _figure(3.6, 1.5, layout=None) as figure:
        axes = figure.add_axes((0.1, 0.17, 0.85, 0.78))
        top = max(3.0, float(recorded.max(initial=0)) * 1.1)
        axes.plot(time, recorded, color=ORANGE)
        axes.plot(time, corrected, color=BLUE)
        axes.axhline(POOR_ERROR, color=GREY, linestyle=":")
        axes.stairs(lost * top, edges, fill=True, color="#dde1e6")
        axes.set(xlim=(0, edges[-1]), ylim=(0, top))
        axes.xaxis.set_major_formatter("{x:g} s")
        axes.yaxis.set_major_formatter("{x:g}°")
        return _svg(figure)


@contextmanager
def _figure(width: float, height: float, layout: str | None = "constrained") -> Iterator["Figure"]:
    with require("matplotlib", "report").rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the browser draws the text, with its own fonts
        yield require("matplotlib.figure", "report").Figure((width, height), layout=layout)


def _svg(figure: "Figure") -> str:
    file = io.BytesIO()
    figure.savefig(file, format="svg", metadata={"Date": None, "Creator": None}, transparent=True)
    return data_address("image/svg+xml", file.getvalue())


def data_address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _short(name: str, letters: int, lines: int = 2) -> str:
    printable = "".join(each if each.isprintable() else " " for each in name)  # XML forbids the others
    return "\n".join(textwrap.wrap(printable, letters, max_lines=lines, placeholder="…"))
