import base64
import csv
import html
import io
import json
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import gazeplug as gp
from gazeplug.importance.content import Entry
from gazeplug.study.fixations.objects import read_fixations
from gazeplug.study.report import charts, heat
from tests.recording.synthetic import Playtest, record, view

HOSTILE = "=<script>document.title='ran'</script>$\\x$\x01敵"
# Added to a copy of the page, so that the browser says what it made of it.
PROBE = """<script>onload = () => document.body.textContent = JSON.stringify({
    title: document.title, scripts: document.scripts.length, text: document.body.innerText,
    pictures: [...document.images].map(it => it.naturalWidth),
    spill: document.documentElement.scrollWidth - innerWidth})</script>"""


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder, appeal = tmp_path_factory.mktemp("study"), {"enemy": 8, "barrel": 1, HOSTILE: 2}
    for seed, name in enumerate(("p01", "p02", HOSTILE)):
        play = Playtest(seed, appeal, error=lambda t, seed=seed: (t / 8 * seed / 2, 0))
        gaze = play.gaze if seed else lambda t, play=play: play.gaze(t) if t < 8 else (np.nan, np.nan)
        record(
            folder / f"{seed}.gaze", 16, play.scene, gaze, participant=name, phases={0: "search", 4: HOSTILE}
        )
    return folder


@pytest.fixture
def advert(tmp_path):
    """Advert 7 is there from 1 s to 5 s, and is looked at from 2.5 s to 3.5 s. Nobody fixations at 8."""
    objects = gp.Objects()
    for id, tag in ((1, "enemy"), (7, "advert"), (8, "advert")):
        objects.add(id, [tag])

    def scene(t):
        boxes = {1: (100, 400, 200, 500), 8: (100, 100, 200, 200)}
        return view(t, boxes | ({7: (500, 100, 700, 200)} if 0.99 < t % 10 < 4.99 else {}), objects)

    return record(
        tmp_path / "a.gaze", 6, scene, lambda t: (650, 125) if 2.5 <= t % 10 < 3.5 else (150, 450), start=30
    )


def test_what_an_advert_earned(cli, advert, tmp_path):
    result = cli("report", advert, "-o", tmp_path / "r.html", "--csv", tmp_path / "tables", "--json")
    objects = {row["object"]: row for row in rows(tmp_path / "tables/objects.csv")}
    names = ("seen_s", "looked_s", "fixations", "first_seen_s", "first_look_s", "time_to_first_look_s")
    assert [float(objects["7"][name]) for name in names] == pytest.approx([4, 1, 1, 1, 2.5, 1.5], abs=0.06)
    assert float(objects["7"]["mean_coverage"]) == pytest.approx(200 * 100 / (800 * 600), abs=1e-6)
    assert [objects["8"][name] for name in names[1:]] == ["0.0", "0", "0.0", "", ""]
    fixations = rows(tmp_path / "tables/fixations.csv")
    assert [(row["object"], row["tags"]) for row in fixations] == [
        ("1", "enemy"),
        ("7", "advert"),
        ("1", "enemy"),
    ]
    figures = json.loads(result.out)
    assert [(it["tags"], it["noticed"], it["shown"]) for it in figures["tags"]] == [
        ("enemy", 1, 1),
        ("advert", 1, 2),
    ]
    assert figures["evaluation"] is None and "Add another participant" in result.err


def test_heat_lies_where_the_eye_was(advert):
    fixations = read_fixations(advert)
    screen, within = (
        heat.on_screen(fixations)[""],
        heat.within_objects(fixations)["advert"],
    )
    assert screen[:27, 48:].sum() == pytest.approx(1, abs=0.06) and screen[27:, :48].sum() > 4.8
    assert np.unravel_index(within.argmax(), within.shape) == pytest.approx((10, 20), abs=2)


def test_a_study_in_a_real_browser(cli, study, tmp_path):
    result = cli("report", study, "-o", tmp_path / "r.html", "--csv", tmp_path, "--json")
    figures, page = json.loads(result.out), (tmp_path / "r.html").read_text("utf-8")
    assert "enemy" in figures["importance"][0]["label"]
    assert figures["evaluation"] == json.loads(cli("evaluate", study, "--json").out)
    lost, _, drifted = figures["recordings"]
    assert lost["valid"] == pytest.approx(0.5, abs=0.01) and "found only 50%" in lost["doubts"][0]
    assert drifted["largest_drift_deg"] == pytest.approx(2, abs=0.8) and not drifted["doubts"]
    assert rows(tmp_path / "recordings.csv")[2]["participant"] == "'" + HOSTILE
    assert float(rows(tmp_path / "accuracy.csv")[-1]["drift_x_deg"]) == pytest.approx(2, abs=0.8)
    assert all(it.startswith(("data:", "#")) for it in re.findall(r'(?:src|href)="([^"]*)', page))

    if not (browser := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium")
    (tmp_path / "probe.html").write_text(re.sub('<meta http-equiv.*">', PROBE, page, count=1), "utf-8")
    options = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--dump-dom"]
    command = [browser, *options, "--window-size=600,800", f"--user-data-dir={tmp_path / 'profile'}"]
    shown = subprocess.run([*command, (tmp_path / "probe.html").as_uri()], capture_output=True, check=True)
    seen = json.loads(html.unescape(re.search("<body>(.*)</body>", shown.stdout.decode(), re.S)[1]))
    assert (seen["title"], seen["scripts"]) == ("What drew the eye", 1) and seen["spill"] <= 0
    assert len(seen["pictures"]) == 1 + 1 + 3 + 3 + 3 and min(seen["pictures"]) > 100
    for words in ("Importance", "NIF", "Time to first look", "Heat maps", "doubtful in 1 of 3", HOSTILE):
        assert words in seen["text"]


def test_rules_a_finished_map_and_exclusion(cli, study, tmp_path):
    gp.ImportanceMap.from_tags({"enemy": 5}).save(tmp_path / "hand.json")
    (tmp_path / "a.rules").write_text("begin Rules\nif enemy then Foe\nend\nbegin Selection\nFoe\nend")
    more = ("--rules", tmp_path / "a.rules", "--map", tmp_path / "hand.json", "--model", "table")
    figures = json.loads(
        cli("report", study, "-o", tmp_path / "r.html", "--exclude", "p01", "--json", *more).out
    )
    assert [it["participant"] for it in figures["recordings"]] == ["p02", HOSTILE]
    assert [it["name"] for it in figures["evaluation"]["maps"]] == ["a.rules, table", "hand.json"]
    assert figures["importance"][0]["label"] == "Foe"


@pytest.mark.parametrize("gaze", [None, lambda t: (np.nan, np.nan)])
def test_recordings_with_nothing_to_learn_still_get_a_page(cli, tmp_path, gaze):
    path = record(tmp_path / "a.gaze", 1, lambda t: view(t, {}), gaze)
    result = cli("report", path, "-o", tmp_path / "r.html", *([] if gaze else ["--crosshair"]))
    assert result.status == 0 and "nothing to learn" in (tmp_path / "r.html").read_text("utf-8")


def test_every_damaged_recording_is_named_and_nothing_is_written(cli, advert, tmp_path):
    for name, length in (("b.gaze", 30_000), ("c.gaze", 31_000)):
        (tmp_path / name).write_bytes(advert.read_bytes()[:length])
    result = cli("report", tmp_path, "-o", tmp_path / "out/r.html", "--csv", tmp_path / "out")
    assert result.status == 1 and "b.gaze" in result.err and "c.gaze" in result.err
    assert not list((tmp_path / "out").iterdir())


@pytest.mark.parametrize("attached", [False, True])
def test_a_copy_of_a_recording_is_refused_until_it_is_excluded(cli, advert, tmp_path, attached):
    copy = tmp_path / "copy.gaze"
    if attached:
        with gp.Recording(advert) as recording:
            time, x, y = recording.gaze.time, recording.gaze.x, recording.gaze.y
            recording.copy_with(copy, gp.Gaze(time, x + 5, y), gp.Tracker("another", (0.5, 0.5)))
    else:
        copy.write_bytes(advert.read_bytes())
    command = "report", advert, copy, "-o", tmp_path / "r.html"
    assert "would count twice" in cli(*command).err
    assert cli(*command, "--exclude", copy).status == 0


def test_only_an_earlier_report_is_replaced(cli, advert, tmp_path):
    (page := tmp_path / "index.html").write_text("<p>mine")
    assert "is not a report" in cli("report", advert, "-o", page).err and page.read_text() == "<p>mine"
    assert [cli("report", advert, "-o", tmp_path / "r.html").status for _ in range(2)] == [0, 0]


def test_a_slip_cannot_destroy_a_recording(cli, advert):
    before = advert.read_bytes()
    assert ".html" in cli("report", advert, "-o", advert).err
    assert (
        "Choose another folder"
        in cli("report", advert, "-o", advert.with_suffix(".html"), "--csv", advert).err
    )
    (theirs := advert.with_name("fixations.csv")).write_text("id,start_timestamp")
    assert (
        "not a report's"
        in cli("report", advert, "-o", advert.with_suffix(".html"), "--csv", advert.parent).err
    )
    assert advert.read_bytes() == before and theirs.read_text() == "id,start_timestamp"


def test_the_missing_extra_is_named(cli, advert, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "'report' extra" in cli("report", advert).err


def test_pictures_of_the_game_go_in_only_if_they_were_recorded(cli, advert, tmp_path):
    picture = np.full((150, 200, 3), (0, 120, 0), np.uint8)
    picture[25:50, 125:175] = 0, 0, 255
    boxes = {1: (100, 400, 200, 500), 7: (500, 100, 700, 200)}
    path = record(tmp_path / "b.gaze", 3, lambda t: view(t, boxes, picture=picture), lambda t: (150, 450))

    def shown(recording, kind):
        cli("report", recording, "-o", tmp_path / "r.html")
        tags = re.findall(rf"<img[^>]*{kind}[^>]*>", (tmp_path / "r.html").read_text("utf-8"))
        found = (base64.b64decode(re.search('base64,([^"]*)', tag)[1]) for tag in tags)
        return [np.asarray(Image.open(io.BytesIO(content)), int) for content in found]

    for kind in "Heat map of the screen", "Scan path":
        (drawn,) = shown(path, kind)
        assert drawn[10, 10] == pytest.approx((0, 120, 0), abs=12) and drawn[270, 83, 0] > 100
    assert shown(path, "thumbnail")[-1][24, 48] == pytest.approx((0, 0, 255), abs=12)
    assert not shown(advert, "thumbnail") and not shown(advert, "Scan path")


def test_the_importance_axis_is_logarithmic():
    entries = [Entry((name,), value, value, value, 5, 1, 1) for name, value in (("a", 10), ("b", 0.1))]
    svg = base64.b64decode(charts.importance(entries, "choice").split(",")[1]).decode()
    places = {text: float(x) for x, text in re.findall(r'<text[^>]* x="([\d.]+)"[^>]*>([\d.]+)<', svg)}
    assert places["10"] - places["1"] == pytest.approx(places["1"] - places["0.1"])


def test_control_characters_in_names_do_not_reach_the_terminal(cli, study, tmp_path):
    by = "--by", "phase"
    for command in ("learn", "-o", tmp_path / "m.json"), ("evaluate",), ("evaluate", "--phase", "none"):
        result = cli(command[0], study, *command[1:], *by)
        assert "\\x01" in result.out + result.err and "\x01" not in result.out + result.err
