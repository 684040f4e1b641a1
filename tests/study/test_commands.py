import json
import os
import shutil
import socket
import sys

import pytest

import gazeplug as gp
from gazeplug.study import parallel
from gazeplug.study.fixations import cache
from tests.importance.made import entries
from tests.recording.synthetic import Playtest, record, view

RULES = (
    "begin Rules\nif velocity > 0 then Moving\nif walll then Exclude\nend\nbegin Selection Moving, advert end"
)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    for seed in range(3):
        Playtest(seed).record(
            folder / f"{seed}.gaze", 24, participant=f"p{seed}", phases={0: "search", 10: "fight"}
        )
    return folder


@pytest.fixture
def study(original, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "moving.rules").write_text(RULES)
    (tmp_path / "blind.rules").write_text("begin Selection Player.isArmed end")
    return shutil.copytree(original, tmp_path / "study")


def test_learn_writes_a_map_that_holds_its_rules(cli, study):
    result = cli("learn", *sorted(study.glob("*.gaze")), "--rules", "moving.rules", "-o", "map.json")
    assert result.status == 0
    assert (
        "moving.rules, line 3, column 4: 'walll' occurs in no recording. Did you mean 'wall'?" in result.err
    )
    assert result.out.index("Moving") < result.out.index("advert") < result.out.index("(none)")
    importance = gp.ImportanceMap.load("map.json")
    assert (importance.rules.text, importance.learned["participants"]) == (RULES, 3)
    assert entries(importance)["Moving"].low > entries(importance)["advert"].high
    assert "p0" not in (study.parent / "map.json").read_text()


def test_learn_needs_no_rules_and_counts_a_file_once(cli, study):
    stored = json.loads(
        cli("learn", study, study / "0.gaze", "-o", "map.json", "--model", "table", "--json").out
    )
    assert stored["learned"]["recordings"] == 3
    assert [entry["properties"][-1] for entry in stored["entries"][:2]] == ["enemy", "enemy"]


def test_learn_replaces_a_map_and_nothing_else(cli, study):
    before = (study / "0.gaze").read_bytes()
    assert "is not an importance map" in cli("learn", "-o", *sorted(study.glob("*.gaze"))).err
    assert (study / "0.gaze").read_bytes() == before
    assert [cli("learn", study, "-o", "map.json").status for _ in range(2)] == [0, 0]


def test_learn_drops_no_script_in_silence(cli, study):
    result = cli("learn", study, "-o", "map.json", "--rules", "moving.rules", "--rules", "blind.rules")
    assert "one rule script, not 2" in result.err


def test_the_crosshair_stands_in_for_a_tracker(cli, tmp_path):
    game = gp.Objects()
    game.add(1, ["enemy"])
    game.add(2, ["barrel"])
    middle, side = (360, 260, 440, 340), (60, 260, 140, 340)
    scene = lambda t: view(t, {1: middle, 2: side} if t % 5 < 4 else {1: side, 2: middle}, game)  # noqa: E731
    path = record(tmp_path / "aim.gaze", 40, scene, None)
    assert "--crosshair" in cli("learn", path, "-o", tmp_path / "map.json").err
    stored = json.loads(cli("learn", path, "-o", tmp_path / "map.json", "--crosshair", "--json").out)
    enemy, barrel = stored["entries"]
    assert (stored["learned"]["from"], enemy["properties"]) == ("crosshair", ["enemy"])
    assert enemy["importance"] / barrel["importance"] == pytest.approx(4, rel=0.3)


def test_evaluate_scores_each_phase_and_pairs_the_rule_files(cli, study):
    arguments = "evaluate", study, "--rules", "moving.rules", "--rules", "blind.rules", "--model", "table"
    figures = json.loads(cli(*arguments, "--json").out)
    assert (figures["participants"], figures["phases"]) == (["p0", "p1", "p2"], ["search", "fight"])
    moving, blind = figures["maps"]
    assert moving["overall"]["nif"] > 0.5
    assert moving["overall"]["chance"]["p"] < 0.05
    assert blind["overall"]["nif"] == 0
    assert sum(phase["fixations"] for phase in moving["phases"].values()) == moving["overall"]["fixations"]
    assert [(pair["phase"], pair["p"] < 0.05) for pair in figures["comparisons"]] == [
        (None, True),
        ("search", True),
        ("fight", True),
    ]
    assert f"{moving['phases']['fight']['nif']:.2f} ± " in cli(*arguments).out


def test_a_participants_recordings_are_left_out_together(study):
    Playtest(7, {"enemy": 1, "barrel": 9, "advert": 1}).record(study / "again.gaze", participant="p0")
    both = gp.evaluate(study).figures()["maps"][0]["overall"]["participants"]["p0"]
    finished = gp.evaluate(
        study, [], maps=[gp.learn(study, exclude="p0")], exclude=["p1", "2.gaze"]
    ).figures()
    assert finished["maps"][0]["overall"]["participants"] == {"p0": pytest.approx(both, abs=1e-3)}


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["evaluate", "study/0.gaze"], "leaves one participant out"),
        (["evaluate", "study", "--exclude", "p11"], "Did you mean 'p1'"),
        (["evaluate", "stdy"], "stdy does not exist"),
        (["evaluate", "study", "--rules", "study/0.gaze"], "0.gaze is not UTF-8"),
        (["learn", "study", "-o", "map.json", "--visibility", "area"], "--model table"),
    ],
)
def test_mistakes_are_explained(cli, study, arguments, said):
    result = cli(*arguments)
    assert result.status == 1
    assert said in result.err


def test_every_damaged_recording_is_named(cli, study):
    gp.learn(study)  # a cache from before the damage must not hide it
    (study / "1.gaze").write_bytes((study / "1.gaze").read_bytes()[:9000])
    (study / "empty.gaze").touch()
    result = cli("learn", study, "-o", "map.json")
    assert result.status == 1
    assert all(part in result.err for part in ("2 of 4", "1.gaze", "empty.gaze"))
    assert not os.path.exists("map.json")
    assert (
        cli("learn", study, "-o", "map.json", "--exclude", "1.gaze", "--exclude", "study/empty.gaze").status
        == 0
    )


def test_a_map_of_another_game_is_not_scored_in_silence(cli, study):
    gp.ImportanceMap.from_tags({"dragon": 5, "enemy": 2}).save("other.json")
    gp.ImportanceMap.from_tags({"Moving": 5}, gp.Rules.load("moving.rules")).save("ruled.json")
    assert cli("learn", study, "-o", "own.json").status == 0
    result = cli("evaluate", study, "--json", *(f"--map={name}.json" for name in ("other", "ruled", "own")))
    other, ruled = json.loads(result.out)["notes"]
    assert other == "other.json: It weighs names that occur in no recording: dragon."
    assert ruled.startswith("ruled.json: ") and "'walll' occurs in no recording" in ruled


def test_a_recording_that_adds_nothing_is_named(study):
    record(study / "stare.gaze", 3, Playtest().scene, lambda t: (-300, -300), participant="p9")
    assert gp.learn(study).notes == (f"{study / 'stare.gaze'} has no fixation on an object that counts.",)


def test_the_cache_saves_reading_and_goes_with_its_recording(study, monkeypatch):
    (study / "0.gaze").chmod(0o600)
    first = gp.learn(study)
    kept = sorted((study / cache.FOLDER).glob("*.npz"))
    assert kept[0].stat().st_mode & 0o777 == 0o600
    with monkeypatch.context() as patch:
        patch.setattr(cache, "read_fixations", None)
        assert gp.learn(study).entries == first.entries
    kept[1].write_bytes(kept[1].read_bytes()[:-300])
    assert gp.learn(study).entries == first.entries
    (study / "0.gaze").unlink()
    gp.learn(study)
    assert sorted((study / cache.FOLDER).glob("*.npz")) == kept[1:]


def test_learning_works_without_a_cache(study):
    uncached = gp.learn(study, cache=False)
    assert not (study / cache.FOLDER).exists()
    (study / cache.FOLDER).touch()  # as unwritable as a read-only folder, even for root
    assert gp.learn(study).entries == uncached.entries


def test_progress_is_reported(study):
    shown = []
    gp.evaluate(study, progress=lambda items, *about: shown.append(about) or items)
    assert shown == [("Learning", 3), ("Scoring", 3)]


def test_jobs_and_a_cluster_give_equal_results(cli, study, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(parallel, "cores", lambda: 2)
    arguments = "evaluate", "study", "--rules", "moving.rules", "--json", "--no-cache"
    alone = cli(*arguments, "--jobs", 1)
    assert alone.status == 0
    assert cli(*arguments, "--jobs", 2).out == alone.out
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        assert cli(*arguments, "--scheduler", cluster.scheduler_address).out == alone.out


def test_a_missing_cluster_or_extra_is_named(cli, study, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(parallel, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        arguments = "evaluate", study, "--scheduler", f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        assert "No Dask scheduler answers" in cli(*arguments).err
        monkeypatch.setitem(sys.modules, "distributed", None)
        assert "'cluster' extra" in cli(*arguments).err
