"""Fills in page.html."""

import math
from importlib.resources import files
from typing import Any

from gazeplug.core.errors import require
from gazeplug.core.grid import Floats
from gazeplug.importance.map import ImportanceMap
from gazeplug.study.fixations.objects import FixationOptions
from gazeplug.study.report import charts, heat
from gazeplug.study.report.findings import Findings
from gazeplug.study.report.quality import POOR_ERROR

BARS, HEAT_MAPS, ROWS = 24, 12, 500
"""The most of each that a page shows. The CSV files hold every row."""
GENERATOR = '<meta name="generator" content="gazeplug">'
"""The line of page.html by which an earlier report is known."""


def render(
    figures: dict[str, Any], findings: Findings, learned: ImportanceMap | None, options: FixationOptions
) -> str:
    jinja2 = require("jinja2", "report")
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["shown"] = _shown
    entries = learned.entries if learned else ()
    commonest = set(sorted(entries, key=lambda entry: (-entry.fixations, -entry.visible_s))[:BARS])
    bars = [entry for entry in entries if entry in commonest]
    phases = {name or "(before any phase)": seconds for name, seconds in findings.on_screen.items()}
    screens = {"(all)": sum(phases.values()), **(phases if len(phases) > 1 else {})} if phases else {}
    within = dict(sorted(findings.within_objects.items(), key=lambda item: -item[1].sum()))
    maps = figures["evaluation"]["maps"] if figures["evaluation"] else []
    return environment.from_string(files(__package__).joinpath("page.html").read_text("utf-8")).render(
        figures,
        options=options,
        entries=entries,
        bars=charts.importance(bars, learned.model) if learned and bars else "",
        histograms=[charts.histograms(each["overall"]) for each in maps],
        screens=_heat_maps(screens, findings.aspect),
        within=_heat_maps(within, 1),
        inset=100 * heat.MARGIN / (1 + 2 * heat.MARGIN),
        accuracies=findings.charts,
        most={"bars": BARS, "rows": ROWS, "error": POOR_ERROR},
    )


def _heat_maps(maps: dict[str, Any], aspect: float) -> list[tuple[str, float, str]]:
    shown: list[tuple[str, Floats]] = list(maps.items())[:HEAT_MAPS]
    return [(name, float(seconds.sum()), charts.heat_map(seconds, aspect)) for name, seconds in shown]


def _shown(value: float | None, form: str = ".2f", unit: str = "") -> str:
    return "–" if value is None or not math.isfinite(value) else f"{value:{form}}{unit}"
