import json

import pytest

from demo_game.cli import main
from demo_game.experiments import ships
from demo_game.experiments.ships_table import print_figures
from demo_game.experiments.statistics import mean_and_sd, wilcoxon


def test_statistics_match_cases_worked_by_hand():
    assert wilcoxon(range(1, 11), [0] * 10) == pytest.approx(2 / 2**10)
    assert wilcoxon([-1, 2, 3, 4, 5], [0] * 5) == pytest.approx(4 / 2**5)
    assert wilcoxon([90, 90], [90, 90]) == 1
    assert mean_and_sd([1, 2, 3]) == "2.0 (1.0)"


def test_tuning_finds_the_best_settings_without_the_compared_players(monkeypatch):
    best, players = ships.Tuning(3, 0.25, 4, 128), set()

    def play(trial):
        players.add(trial.player)
        seconds = 20 + sum(abs(a - b) for a, b in zip(trial.tuning, best, strict=True))
        return {"seconds": seconds, "enemies_destroyed": 15, "allies_destroyed": 0}

    monkeypatch.setattr(ships, "play", play)
    assert ships.tune(ships.Plan(), "black") == best
    assert min(players) > 500


def test_the_command_prints_our_rows_beside_the_papers(capsys, long_steps):
    with pytest.raises(SystemExit, match="0"):
        main(["experiment", "ships", "--players", "2", "--seconds", "1.5", "--background", "black", "--json"])
    figures = json.loads(capsys.readouterr().out)
    table = figures["backgrounds"]["black"]["by_player"]
    assert list(table) == list(ships.CONDITIONS)
    assert table["raw"]["seconds"] == [1.5, 1.5]
    assert sum(table["lab"]["seconds_on_no_ship"]) < sum(table["raw"]["seconds_on_no_ship"])

    print_figures(figures)
    text = capsys.readouterr().out
    assert all(
        part in text for part in ("SIMULATED", "33.2 (18.1)", "simulated: fused+map", "fused against snap")
    )
