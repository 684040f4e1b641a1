import json
from types import SimpleNamespace

import numpy as np
import pytest

import gazeplug as gp
from demo_game.cli import main
from demo_game.experiments import navigation, navigation_table, study
from demo_game.files import ASSETS
from demo_game.fps.demo import BUNDLED_MAP
from demo_game.fps.sights import TASTES
from demo_game.fps.things import BACKGROUND, BODIES
from demo_game.players import Person


def demo(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(["experiment", *map(str, arguments)])
    assert not stop.value.code
    return capsys.readouterr().out


@pytest.mark.parametrize(
    ("point", "answer", "truth", "expected"),
    [
        ((134, 66), 7, 7, {"zone", "object"}),
        ((136, 100), 8, 7, {"wrong", "late"}),
        ((100, 100), 9, None, {"zone", "wrong", "meant"}),
        (None, None, 7, {"missed"}),
        (None, None, None, {"object"}),
    ],
)
def test_a_frame_is_judged_as_worked_by_hand(point, answer, truth, expected):
    view = SimpleNamespace(layout=SimpleNamespace(size=(1280, 1024)))
    frame = navigation.Frame(view, view, None, [], (100, 100), under_gaze=truth, late=8, meant=9)
    verdicts = navigation.verdicts(gp.Focus(0, point, object=answer), frame)
    assert {measure for measure, holds in verdicts.items() if holds} == expected


def test_with_a_perfect_tracker_raw_is_right_and_saliency_alone_is_not():
    scores = navigation.score(navigation.Visit(0, 1.5, "perfect", None))
    assert scores["raw"]["zone"] == 100 and scores["raw"]["object"] > 95 > scores["saliency"]["object"]


def test_snap_gets_its_best_parameters_for_each_measure(capsys):
    def player(shift):
        names = [*navigation.pipelines(gp.Tracker("t", (1, 1))), "oracle"]
        scores = {name: dict.fromkeys(navigation.MEASURES, 10.0 + shift) for name in names}
        scores["snap 2 0.25"]["zone"], scores["snap 1 0"]["object"], scores["fused"]["object"] = 30, 60, 90
        return scores

    figures = navigation_table.summarise([player(shift) for shift in range(10)], "webcam")
    assert (figures["best_snap"]["zone"], figures["best_snap"]["object"]) == ((2, 0.25), (1, 0))
    assert figures["astray_over_snap"]["fused"] == 0.25
    assert figures["wilcoxon_p"]["object"]["snap against raw"] == pytest.approx(2 / 2**10)
    navigation_table.show(figures)
    assert "fused: 0.25 of snap's time" in capsys.readouterr().out


def test_navigation_prints_the_papers_table_beside_ours(capsys):
    printed = demo(capsys, "navigation", "--players", 1, "--seconds", 1)
    assert all(words in printed for words in ("63.1", "simulated", "Fig. 6", "Wilcoxon"))


def test_the_study_prints_its_tables_keeps_its_games_and_saves_a_map(tmp_path, capsys):
    command = ["study", "--players", 2, "--seconds", 5, "--recordings", tmp_path / "games"]
    printed = demo(capsys, *command, "--save-map", tmp_path / "map.json")
    assert all(words in printed for words in ("0.82 ± 1.17", "simulated", "Table II", "rank correlation"))
    assert gp.ImportanceMap.load(tmp_path / "map.json").learned["participants"] == 2
    games = {path: path.stat().st_mtime_ns for path in (tmp_path / "games").glob("*.gaze")}
    figures = json.loads(demo(capsys, *command, "--json"))
    assert len(games) == 4 and all(path.stat().st_mtime_ns == time for path, time in games.items())
    assert figures["first_level"]["maps"]["semantics, choice"]["search"]["nif"] > 0.2


@pytest.mark.parametrize("power", [1, -1])
def test_recovery_is_a_rank_correlation_with_the_tastes(power):
    own = {kind: (TASTES[kind] * Person.draw(3).taste(kind)) ** power for kind in TASTES}
    learned = gp.ImportanceMap.from_tags({**own, "OnCrosshair": 5})
    assert study.recovery(learned, [3])["rank_correlation"] == pytest.approx(power)
    assert abs(study.recovery(learned, [4])["rank_correlation"]) < 0.999  # tastes differ


def test_the_bundled_map_is_the_studys_and_ranks_things_sensibly():
    bundled, objects = gp.ImportanceMap.load(BUNDLED_MAP), gp.Objects()
    assert bundled.rules.text == (ASSETS / "rules" / "both.rules").read_text(encoding="utf-8")
    assert (bundled.model, bundled.learned["participants"]) == ("choice", 10)
    for id, tag in enumerate(["enemy", "picture", "box", "wall"], 1):
        objects.add(id, [tag])
    scores = bundled.score_visible(
        objects, [1, 2, 3, 4], [[700, 300, 800, 400]] * 4, (1280, 720), {"isArmed": True}
    )
    assert (np.diff(scores) < 0).all() and scores[-1] == 0


def test_the_papers_own_scripts_find_their_names_in_the_game(shared):
    for name in ("semantic", "eccentricity", "combined"):
        rules = gp.Rules.load(shared(f"rules/{name}.rules"))
        numbers = frozenset({"velocity", "Player.isArmed"})
        notes = rules.missing(frozenset({*BODIES, *BACKGROUND}), numbers)
        assert all("speakerbox" in note for note in notes), notes  # the paper's slip for loudspeaker
