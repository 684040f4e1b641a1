import json
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import gazeplug as gp
from gazeplug.study.conditions.attributes import read_attributes
from gazeplug.study.conditions.statistics import compare_levels
from tests.recording.synthetic import Playtest

TABLE = "participant,group,age\n" + "".join(f"p{at},{'ab'[at % 2]},{20 + at}\n" for at in range(6))


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """Simulated players of group a are drawn to adverts, and those of b to enemies."""
    folder = tmp_path_factory.mktemp("study")
    for at in range(6):
        appeal = {"enemy": (1, 8)[at % 2], "barrel": 1, "advert": (8, 1)[at % 2]}
        Playtest(at, appeal).record(
            folder / f"{at}.gaze", 12, participant=f"p{at}", phases={0: "one", 6: "two"}
        )
    (folder / "people.csv").write_text(TABLE)
    return folder


def difference(conditions, measure, subject):
    (found,) = (it for it in conditions["differences"] if (it["measure"], it["of"]) == (measure, subject))
    return found


@pytest.mark.parametrize("paired", [False, True])
def test_differences_and_intervals_are_scipys(paired):
    first, second = np.random.default_rng(0).normal(0, [[1], [3]], (2, 7))
    second = second if paired else second[:5]
    values = {("a", f"p{at}"): it for at, it in enumerate(first)}
    values |= {("b", f"{'p' if paired else 'q'}{at}"): it for at, it in enumerate(second)}
    found = compare_levels("group", [("m", "", values | {("a", "lost"): np.nan})])
    test = stats.ttest_rel(first, second) if paired else stats.ttest_ind(first, second, equal_var=False)
    expected = [*test.confidence_interval(), test.statistic, test.df, test.pvalue]
    assert [found["differences"][0][name] for name in ("low", "high", "t", "df", "p")] == pytest.approx(
        expected
    )
    mean = found["means"][0]
    assert [mean["low"], mean["high"]] == pytest.approx(stats.ttest_1samp(first, 0).confidence_interval())


def test_the_report_compares_groups_over_participants(cli, study, tmp_path):
    by = "--participants", study / "people.csv", "--by", "Group"
    result = cli("report", study, "-o", tmp_path / "r.html", "--csv", tmp_path, *by, "--json")
    conditions = json.loads(result.out)["conditions"]
    objects = gp.tables(study, participants=study / "people.csv")["objects"].filter(tags="advert")
    sums = objects.select("participant", "group", "seen_s", "looked_s").group_by("participant", "group").sum()
    a, b = ((it["looked_s"] / it["seen_s"]).mean() for it in (sums.filter(group=name) for name in "ab"))
    looked = difference(conditions, "looked_share", "advert")
    assert (looked["difference"], looked["test"], looked["participants"]) == (
        pytest.approx(a - b),
        "Welch",
        6,
    )
    assert looked["low"] > 0 > difference(conditions, "looked_share", "enemy")["high"]
    barrels = difference(conditions, "looked_share", "barrel")
    assert barrels["low"] < 0 < barrels["high"]
    assert {"importance", "nif", "fixation_duration_s"} < {it["measure"] for it in conditions["means"]}
    assert "a − b" in (tmp_path / "r.html").read_text("utf-8")
    assert "looked_share,advert,a,b," in (tmp_path / "differences.csv").read_text()


def test_learn_writes_a_map_for_each_level(cli, study, tmp_path):
    (tmp_path / "people.csv").write_text(TABLE.replace(",b,", ",../b,"))
    by = "--participants", tmp_path / "people.csv", "--by", "group"
    assert "Differences" in cli("learn", study, "-o", tmp_path / "game.json", *by).out
    maps = (gp.ImportanceMap.load(tmp_path / f"game.{level}.json") for level in ("a", "_b"))
    assert [it.entries[0].properties[-1] for it in maps] == ["advert", "enemy"]
    conditions = gp.learn(study, participants=study / "people.csv", by="group").conditions
    assert difference(conditions, "importance", "advert")["low"] > 0


def test_phases_are_compared_within_participants(cli, study):
    figures = json.loads(cli("evaluate", study, "--by", "phase", "--json").out)
    found, phases = figures["conditions"]["differences"][0], figures["maps"][0]["phases"]
    one, two = ([it["nif"] for it in phases[name]["participants"].values()] for name in ("one", "two"))
    assert (found["test"], found["p"]) == ("paired", pytest.approx(stats.ttest_rel(one, two).pvalue))
    assert set(gp.learn(study, by="phase").levels) == {"one", "two"}


@pytest.mark.parametrize(
    "text",
    [
        "participant,group\nP1,Old\np2,new\n",
        "\ufeffStudy 4\r\n\r\nParticipant ID;group;\r\n p1 ;Old;\r\n;;\r\nP2;new;\r\np3;OLD;\r\n",
        'group\tparticipant_id\n"Old"\tp1\nnew\tp2\nold\tp1',
        "file,participant,group\none,x,Old\nday2/two.gaze,x,new\nday1/two.gaze,x,Old",
    ],
)
def test_the_table_as_people_save_it(tmp_path, text):
    (tmp_path / "people.csv").write_bytes(text.encode())
    found = read_attributes(tmp_path / "people.csv", {Path("one.gaze"): "p1", Path("day2/two.gaze"): "p2"})
    assert list(found.values()) == [{"group": "Old"}, {"group": "new"}]


@pytest.mark.parametrize(
    ("text", "by", "message"),
    [
        (None, "group", "--participants FILE"),
        (TABLE, "grop", "only group, age"),
        (TABLE.replace("p3", "p33"), "group", "no row for 'p3'"),
        (TABLE.replace("p3,b", "p3,"), "group", "3.gaze has no 'group'"),
        (TABLE + "P0,b,20", "group", "line 8 has 'P0' again"),
        (TABLE + "p9,b,20,5", "group", "line 8 has more cells"),
        ("who,group\np1,a", "group", "needs a header"),
    ],
)
def test_mistakes_are_explained(cli, study, tmp_path, text, by, message):
    (tmp_path / "people.csv").write_text(text or "")
    assert (
        message
        in cli("evaluate", study, "--by", by, *["--participants", tmp_path / "people.csv"] * bool(text)).err
    )
