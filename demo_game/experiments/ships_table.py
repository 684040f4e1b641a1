"""Prints the ships experiment beside the paper's Table 4."""

from typing import Any

from demo_game.experiments.statistics import mean_and_sd
from gazeplug.cli.output import print_table

_HEADER = ("", "Enemies", "Allies", "Time (s)", "At D1", "At D2", "At D3", "On no ship (s)")
_PAPER = {
    "paper: raw (ANN)": "4.55 (2.5)|0.1 (0.3)|90.0 (0.0)|3.8 (1.8)|0.75 (1.3)|0.0 (0.0)|83.0 (2.3)",
    "paper: lab (Tobii)": "11.6 (2.7)|0.05 (0.2)|85.3 (10.5)|5.0 (0.0)|4.4 (1.1)|2.2 (1.9)|74.1 (11.2)",
    "paper: snap (GTVAM)": "15.0 (0.0)|0.75 (0.8)|33.2 (18.1)|5.0 (0.0)|5.0 (0.0)|5.0 (0.0)|21.2 (18.5)",
}


def print_figures(figures: dict[str, Any]) -> None:
    print(
        f"Mean (standard deviation) over {figures['players']} SIMULATED players, with {figures['games']} "
        f"game(s) each. The paper's rows are ten people.\nlab is the raw lab tracker; the other conditions "
        f"have the {figures['tracker']} tracker.\n"
    )
    for background, found in figures["backgrounds"].items():
        table = found["by_player"]
        rows = [(name, *row.split("|")) for name, row in _PAPER.items()] if background == "black" else []
        rows += [(f"simulated: {name}", *map(mean_and_sd, scores.values())) for name, scores in table.items()]
        print_table(f"Ships destroyed, background {background}", _HEADER, rows)
        if tests := found["wilcoxon_p"]:
            rows = [(pair, *(f"{p:.3f}" for p in each.values())) for pair, each in tests.items()]
            print_table("Paired Wilcoxon tests, p", _HEADER, rows)
        if snap := table.get("snap"):
            print("snap has", ", ".join(f"{name} {value:g}" for name, value in found["snap"].items()))
            for name in (name for name in table if name.startswith("fused")):
                ours, lost = table[name], "allies_destroyed"
                print(
                    f"{name} takes {sum(ours['seconds']) / sum(snap['seconds']):.0%} of snap's time, "
                    f"and loses {sum(ours[lost]):g} allies to snap's {sum(snap[lost]):g}"
                )
            print()
