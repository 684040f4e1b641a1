"""Fills in page.html."""

import math
from collections.abc import Callable
from importlib.resources import files
from typing import Any

from gazeplug.core.errors import require
from gazeplug.importance.map import ImportanceMap
from gazeplug.study.fixations.objects import FixationOptions
from gazeplug.study.report import charts, heat, pictures
from gazeplug.study.report.findings import Findings
from gazeplug.study.report.pictures import Heat
from gazeplug.study.tables.quality import POOR_ERROR

BARS, HEAT_MAPS, ROWS = 24, 12, 500
"""The most of each that a page shows. The CSV files hold every row."""
MEASURES = {
    "fixations_per_s": "Fixations a second",
    "fixation_duration_s": "Mean fixation, s",
    "saccade_amplitude_deg": "Mean saccade, °",
    "blinks_per_min": "Blinks a minute",
    "data_loss": "Share of gaze lost",
    "looked_share": "Looked at, of time on screen",
    "noticed_share": "Share noticed",
    "time_to_first_look_s": "Time to first look, s",
    "importance": "Importance",
    "nif": "NIF",
}
GENERATOR = '<meta name="generator" content="gazeplug">'
"""The line of page.html by which an earlier report is known."""


def render(
    figures: dict[str, Any],
    findings: Findings,
    learned: ImportanceMap | None,
    options: FixationOptions,
    map_is_finished: bool,
) -> str:
    jinja2 = require("jinja2", "report")
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(shown=_shown, plural=_plural)
    entries = learned.entries if learned else ()
    fixated = [entry for entry in entries if not entry.never_fixated]
    commonest = set(sorted(fixated, key=lambda entry: (-entry.fixations, -entry.visible_s))[:BARS])
    bars = [entry for entry in entries if entry in commonest]
    screens = {name or "(before any phase)": it for name, it in findings.on_screen.items()}
    if screens:
        screens = {"(all)": pictures.summed(screens.values()), **(screens if len(screens) > 1 else {})}
    within = dict(sorted(findings.within_objects.items(), key=lambda item: -item[1].total()))
    panels: dict[tuple[str, str, str], list[Any]] = {}
    for row in figures["conditions"]["means"] if figures["conditions"] else ():
        panels.setdefault((row["measure"], row["of"], MEASURES[row["measure"]]), []).append(row)
    panels = dict(list(panels.items())[:BARS])
    differences = figures["conditions"]["differences"] if panels else []
    maps = figures["evaluation"]["maps"] if figures["evaluation"] else []
    return environment.from_string(files(__package__).joinpath("page.html").read_text("utf-8")).render(
        figures,
        options=options,
        entries=entries,
        map_is_finished=map_is_finished,
        bars=_in_both_widths(charts.importance, bars, learned.model) if learned and len(bars) > 1 else None,
        model=learned.model if learned else None,
        histograms=[_in_both_widths(charts.histograms, each["overall"]) for each in maps],
        comparison=_in_both_widths(charts.comparison, panels, differences) if panels else None,
        levels=_heat_maps(
            {name: it for name, it in sorted(findings.by_level.items()) if name}, findings.aspect
        ),
        screens=_heat_maps(screens, findings.aspect),
        within=_heat_maps(within, 1),
        inset=100 * heat.MARGIN / (1 + 2 * heat.MARGIN),
        accuracies=findings.charts,
        scan_paths=findings.scan_paths[:HEAT_MAPS],
        thumbnails=findings.thumbnails,
        most={"bars": BARS, "rows": ROWS, "error": POOR_ERROR},
    )


def _in_both_widths(chart: Callable[..., str], *data: Any) -> tuple[str, str]:
    return chart(*data, charts.WIDE), chart(*data, charts.NARROW)


def _plural(word: str, count: int) -> str:
    return word if count == 1 else f"{word}s"


def _heat_maps(maps: dict[str, Heat], aspect: float) -> list[tuple[str, float, str]]:
    return [(name, it.total(), pictures.heat_map(it, aspect)) for name, it in list(maps.items())[:HEAT_MAPS]]


def _shown(value: float | None, form: str = ".2f", unit: str = "") -> str:
    return "–" if value is None or not math.isfinite(value) else f"{value:{form}}{unit}"
