"""Table 3 and Fig. 6 of Hillaire et al. 2010, with the figures of `navigation` beside them."""

import itertools
from typing import Any

import numpy as np

from demo_game.experiments.navigation import MEASURES, SCALES, THRESHOLDS, snap_name
from demo_game.experiments.statistics import mean_and_sd, wilcoxon
from gazeplug.cli.output import print_table

PAPER = {
    "zone": {"saliency": 4.4, "raw": 5.3, "snap": 12.3},
    "object": {"saliency": 23.5, "raw": 37.9, "snap": 63.1},
}
TARGET = 0.5
"""Fused's time on a wrong or missed object, over snap's."""

_METHODS = ("saliency", "raw", "snap", "fused", "fused with map")
_PAIRS = (
    ("snap", "raw"),
    ("snap", "saliency"),
    ("fused", "raw"),
    ("fused", "snap"),
    ("fused with map", "fused"),
)
_LABELS = {
    "zone": "In the true zone",
    "object": "On the true object",
    "wrong": "On a wrong object",
    "missed": "Missing the object",
    "late": "On the object that the tracker saw",
    "meant": "On the object meant",
}


def summarise(players: list[dict[str, dict[str, float]]], tracker: str) -> dict[str, Any]:
    """The figures. For each measure snap has the parameters that did best on these very walks."""

    def column(method: str, measure: str) -> list[float]:
        return [player[method][measure] for player in players]

    grid = list(itertools.product(SCALES, THRESHOLDS))
    best = {
        measure: max(grid, key=lambda pair: np.mean(column(snap_name(*pair), measure)))
        for measure in ("zone", "object", "late", "meant")
    }
    ours = {
        measure: {
            method: column(
                snap_name(*best.get(measure, best["object"])) if method == "snap" else method, measure
            )
            for method in _METHODS
        }
        for measure in MEASURES
    }
    return {
        "simulated": True,
        "players": len(players),
        "tracker": tracker,
        "paper": PAPER,
        "ours": ours,
        "best_snap": best,
        "sweep": {
            measure: [[np.mean(column(snap_name(s, t), measure)) for s in SCALES] for t in THRESHOLDS]
            for measure in PAPER
        },
        "wilcoxon_p": {
            measure: {f"{a} against {b}": wilcoxon(ours[measure][a], ours[measure][b]) for a, b in _PAIRS}
            for measure in PAPER
        },
        "astray_over_snap": {
            method: (100 - np.mean(column(method, "object"))) / (100 - np.mean(ours["object"]["snap"]))
            for method in (*_METHODS[3:], "oracle")
        },
    }


def show(figures: dict[str, Any]) -> None:
    who = f"{figures['players']} simulated players, {figures['tracker']} tracker"
    rows = [
        [
            _LABELS[measure],
            *(PAPER.get(measure, {}).get(method, "") for method in _METHODS[:3]),
            *(mean_and_sd(figures["ours"][measure][method]) for method in _METHODS),
        ]
        for measure in MEASURES
    ]
    header = [
        "",
        *(f"paper: {name}" for name in _METHODS[:3]),
        *(f"simulated: {name}" for name in _METHODS),
    ]
    print_table(f"Table 3, % of the time (SD). The paper: 10 people. Ours: {who}.", header, rows)
    for measure, sweep in figures["sweep"].items():
        scale, threshold = figures["best_snap"][measure]
        title = f"Fig. 6, simulated: snap {_LABELS[measure].lower()}, %. Best: w_s {scale}, S_t {threshold}."
        lines = [
            [f"S_t {t}", *(f"{value:.1f}" for value in row)] for t, row in zip(THRESHOLDS, sweep, strict=True)
        ]
        print_table(title, ["w_s", *map(str, SCALES)], lines)
    tests = figures["wilcoxon_p"]
    lines = [[pair, *(f"{tests[measure][pair]:.3f}" for measure in tests)] for pair in tests["zone"]]
    print_table("Wilcoxon's p, simulated. The paper has p < 0.01 for the first two.", ["", *tests], lines)
    print("The oracle always knows the true object, but is as late as the tracker.")
    for method, ratio in figures["astray_over_snap"].items():
        verdict = "met" if ratio <= TARGET else "missed"
        print(
            f"{method}: {ratio:.2f} of snap's time on a wrong or missed object (target {TARGET}: {verdict})"
        )
