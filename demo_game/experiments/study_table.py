"""Tables I and II of Bernhard et al. 2010, with the figures of `study` beside them."""

from typing import Any

import numpy as np

from demo_game.experiments.study import MODELS, SCRIPTS
from demo_game.fps.world import PHASES
from gazeplug.cli.output import print_table

PAPER = {
    "search": {"semantics": (0.82, 1.17), "eccentricity": (1.28, 1.26), "both": (1.33, 1.22)},
    "battle": {"semantics": (1.79, 1.37), "eccentricity": (2.04, 1.15), "both": (2.21, 1.22)},
    "boss": {"semantics": (2.13, 1.13), "eccentricity": (2.20, 0.94), "both": (2.40, 0.94)},
}
"""NIF and its spread: the means of Table I's ten participants."""
PAPER_FIXATIONS = {"search": 149, "battle": 157, "boss": 109}
PAPER_KL_PIXELS = {("search", "semantics"): 0.2}
"""Table II is a set of pictures. This is the one figure of it that the text gives."""
TARGET = 0.9


def show(figures: dict[str, Any]) -> None:
    first, second = figures["first_level"], figures["second_level"]
    phases = [phase for phase in PHASES if phase in first["maps"]["both, table"]]
    rows = [
        [
            phase,
            script,
            "{:.2f} ± {:.2f}".format(*PAPER[phase][script]),
            PAPER_FIXATIONS[phase],
            *(_nif(first["maps"][f"{script}, {model}"].get(phase)) for model in MODELS),
            round(first["maps"][f"{script}, table"][phase]["fixations"] / figures["players"]),
            *(_nif(second["maps"][f"{script}, {model}"].get(phase)) for model in MODELS),
        ]
        for phase in phases
        for script in SCRIPTS
    ]
    header = ["", "", "paper: table", "N", *(f"simulated: {model}" for model in MODELS), "N"]
    print_table(
        f"Table I, NIF ± spread, each player left out in turn. The paper: 10 people. Ours: "
        f"{figures['players']} simulated players, {figures['tracker']} tracker; "
        f"{figures['other_players']} others on an unseen level.",
        [*header, *(f"unseen level: {model}" for model in MODELS)],
        rows,
    )
    _show_histograms(first["maps"], phases)
    _show_tests(first, second, phases)
    _show_tastes(figures["tastes"])


def _nif(summary: dict[str, Any] | None) -> str:
    """The mean over participants, as for the paper."""
    each = [(one["nif"], one["spread"]) for one in (summary or {}).get("participants", {}).values()]
    return "{:.2f} ± {:.2f}".format(*np.nanmean(each, axis=0)) if each else ""


def _show_histograms(maps: dict[str, Any], phases: list[str]) -> None:
    rows = []
    for phase in phases:
        for script in SCRIPTS:
            summary = maps[f"{script}, table"][phase]
            for name, shares in summary["histograms"].items():
                distance = f"{summary['kl'][name]:.2f}" if name in summary["kl"] else ""
                paper = PAPER_KL_PIXELS.get((phase, script), "") if name == "pixels" else ""
                label = (phase, script) if name == "fixated" else ("", "")
                rows.append([*label, name, *(f"{100 * share:.0f}" for share in shares), distance, paper])
    header = ["", "", "", *(f"{edge / 10:.1f}" for edge in range(10)), "KL to fixated", "paper's KL"]
    print_table("Table II, simulated: % in each tenth of importance, by the paper's table.", header, rows)


def _show_tests(first: dict[str, Any], second: dict[str, Any], phases: list[str]) -> None:
    rows = []
    for phase in phases:
        pair = next(
            each
            for each in first["comparisons"]
            if (each["first"], each["second"], each["phase"]) == ("eccentricity, table", "both, table", phase)
        )
        tests = [
            (
                "semantics above chance",
                "t 27.3, p < 0.001",
                first["maps"]["semantics, table"][phase]["chance"],
            ),
            ("both above eccentricity", "t 4.56, p 0.001", {**pair, "t": -pair["t"]}),
        ]
        if unseen := second["maps"]["both, choice"].get(phase):
            tests.append(("the bundled map above chance on the unseen level", "", unseen["chance"]))
        for name, paper, test in tests:
            rows.append(
                [phase, name, paper if phase == "search" else "", f"t {test['t']:.1f}, p {test['p']:.2g}"]
            )
    print_table("Tests on each player's NIF.", ["", "", "paper", "simulated"], rows)


def _show_tastes(tastes: dict[str, Any]) -> None:
    put_in = tastes["both, choice"]["put_in"]
    rows = [
        [
            kind,
            f"{put_in[kind]:.2f}",
            *(f"{each['learned'].get(kind, np.nan):.3f}" for each in tastes.values()),
        ]
        for kind in sorted(put_in, key=put_in.get, reverse=True)
    ]
    for label, key in (
        ("rank correlation", "rank_correlation"),
        ("learned anew on the second level", "on_second_level"),
    ):
        rows.append([label, "", *(f"{each[key]:.2f}" for each in tastes.values())])
    print_table("Tastes, simulated: put in, and learned.", ["", "put in", *tastes], rows)
    bundled = tastes["both, choice"]["rank_correlation"]
    verdict = "met" if bundled >= TARGET else "missed"
    print(f"The map to bundle (both, choice) ranks the tastes at {bundled:.2f} (target {TARGET}: {verdict})")
