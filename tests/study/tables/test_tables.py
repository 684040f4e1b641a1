import subprocess
import sys
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import gazeplug as gp
from gazeplug.eye.fixations import find_fixations
from gazeplug.recording.recorder import Recorder
from gazeplug.study import parallel
from tests.recording.synthetic import LAYOUT, SIZE, TRACKER, Playtest, record, view

PLACES = {1: (150, 450), 2: (150, 150), 3: (630, 150)}
TAGS = {1: "enemy", 2: "enemy", 3: "=advert"}
# When each fixation begins, its object, and how far right of that it lies.
SCRIPT = [(0, 1, -30), (0.5, 1, 30), (1, 3, 0), (2, 2, 0), (3, 3, 0), (4, 1, 0), (5, 3, 0)]


def scripted(t):
    _, id, aside = [each for each in SCRIPT if each[0] <= t - 30 + 1e-9][-1]
    return (np.nan, np.nan) if 32.4 <= t < 32.6 else (PLACES[id][0] + aside, PLACES[id][1])


@pytest.fixture(scope="module")
def play(tmp_path_factory):
    objects = gp.Objects()
    for id, tag in TAGS.items():
        objects.add(id, [tag], properties={"health": id})
    boxes = {id: (x - 70, y - 70, x + 70, y + 70) for id, (x, y) in PLACES.items()}
    marks = {
        30.2: "trial 1 on",
        30.7: "trial 1 on",
        32.2: "off",
        33.5: "trial 2 on",
        35.5: "off",
        35.8: "trial 3 on",
    }
    path = tmp_path_factory.mktemp("tables") / "a.gaze"
    options = {"phases": {30: "search", 33: "fight"}, "marks": marks, "rate": 100, "start": 30}
    return record(path, 6, lambda t: view(t, boxes, objects), scripted, **options)


def column(table, *names):
    return table.select(names).to_numpy().squeeze()


def test_each_table_of_a_scripted_play(play):
    rules = gp.Rules.parse("begin Rules if health > 1 then Strong end begin Selection Strong end")
    tables = gp.tables(play, rules, gaze=True)
    fixations, saccades, visits = (tables[name] for name in ("fixations", "saccades", "visits"))
    assert fixations["object"].to_list() == [1, 1, 3, 2, 2, 3, 1, 3]
    assert fixations["Strong"].to_list() == [id > 1 for id in fixations["object"]]
    assert fixations["phase"].to_list() == ["search"] * 5 + ["fight"] * 3
    assert column(fixations[2], "x_deg", "y_deg") == pytest.approx([230 / 24, -150 / 24], abs=0.1)
    assert column(saccades, "start_s") == pytest.approx([0.5, 1, 2, 3, 4, 5], abs=0.03)
    assert column(saccades[2:4], "amplitude_deg", "direction_deg").tolist() == [[20, 180], [20, 0]]
    assert column(tables["blinks"], "start_s", "duration_s") == pytest.approx([2.4, 0.2], abs=0.011)
    assert visits.select("object", "fixations", "visit").rows()[:4] == [
        (1, 2, 1),
        (3, 1, 1),
        (2, 2, 1),
        (3, 1, 2),
    ]
    assert column(visits[2], "duration_s", "looked_s") == pytest.approx([1, 0.8], abs=0.05)
    assert tables["transitions"].select("from_tags", "to_tags", "count").rows() == [
        ("=advert", "enemy", 2),
        ("enemy", "=advert", 3),
    ]
    assert column(tables["recordings"], "rate_hz", "data_loss", "blinks") == pytest.approx(
        [100, 1 / 30, 1], abs=0.002
    )
    assert (len(tables["gaze"]), tables["gaze"]["x"].null_count(), tables["gaze"]["x"][0]) == (601, 20, 0.15)


def test_windows_and_phases_cut_every_table(play):
    tables = gp.tables(play, gaze=True, between=("trial * on", "off"))
    assert column(tables["recordings"], "start_s", "seconds").round(3).tolist() == [[0.7, 1.5], [3.5, 2]]
    for name, rows in tables.items():
        assert set(rows["window"]) <= {1, 2}
        for start, end, window in (0.7, 2.2, 1), (3.5, 5.5, 2):
            for moment in {"start_s", "time_s", "first_look_s"} & set(rows.columns):
                times = rows.filter(window=window)[moment].drop_nulls()
                assert times.is_between(start - 1e-6, end + 1e-6).all(), name
    second = tables["objects"].filter(window=2)
    assert column(second, "seen_s", "looked_s") == pytest.approx(np.array([[2, 1], [2, 0], [2, 1]]), abs=0.06)
    assert second["time_to_first_look_s"][0] == pytest.approx(0.5, abs=0.03)
    fight = gp.tables(play, phases="fight")
    assert {phase for rows in fight.values() for phase in rows["phase"]} == {"fight"}
    assert (fight["recordings"]["seconds"][0], len(fight["blinks"])) == (3, 0)
    assert gp.learn(play, phases="fight").learned["fixations"] == 3
    with pytest.raises(gp.InputError, match=r"phase 'figth'.*'fight', 'search'"):
        gp.tables(play, phases="figth")


def test_a_recording_without_the_window_adds_no_rows(play, tmp_path):
    other = Playtest().record(tmp_path / "b.gaze", 2, participant="p02")
    tables = gp.tables([other, play], between=("trial * on", "off"))
    assert {name for rows in tables.values() for name in rows["participant"]} == {"p01"}


@pytest.mark.parametrize("appears", [0.3, 1.04, 1.5, 1.96])
@pytest.mark.parametrize("lasts", [0.4, 9])
def test_a_share_lies_within_its_objects_time_on_screen(tmp_path, appears, lasts):
    objects = gp.Objects()
    objects.add(100, ["wall"], background=True)

    def scene(t):
        return view(
            t, {100: (0, 0, *SIZE)} | ({7: (350, 250, 450, 350)} if 0 <= t - appears < lasts else {}), objects
        )

    tables = gp.tables(record(tmp_path / "a.gaze", 3, scene, lambda t: (400, 300) if t > 0.25 else (50, 50)))
    own, (row,) = tables["shares"].filter(object=7), tables["objects"].filter(object=7).to_dicts()
    assert row["first_seen_s"] <= row["first_look_s"] == own["start_s"][0] < appears + 0.11
    assert row["seen_s"] + 1e-9 >= row["looked_s"] == pytest.approx(own["duration_s"].sum())


def test_a_fixation_is_the_eye_s_whatever_is_drawn_and_its_time_is_shared(tmp_path):
    play, box = Playtest(2), (350, 250, 450, 350)
    scenes = {"empty": lambda t: view(t, {}), "changing": lambda t: view(t, {1 + int(2 * t + 0.01): box})}
    gaze = lambda t: (400, 300) if t < 2 else tuple(play.eye(t))  # noqa: E731
    empty, changing = (
        gp.tables(record(tmp_path / f"{name}.gaze", 6, it, gaze)) for name, it in scenes.items()
    )
    with gp.Recording(tmp_path / "empty.gaze") as recording:
        alone = find_fixations(recording.in_degrees())
    for tables in (empty, changing):
        assert tables["fixations"]["duration_s"].to_list() == pytest.approx(alone.duration)
        shared = tables["shares"].group_by("fixation", maintain_order=True).agg(pl.col("duration_s").sum())
        assert shared["duration_s"].to_list() == pytest.approx(alone.duration)
        assert tables["recordings"]["fixations"].item() == len(alone)
    first = changing["shares"].filter(fixation=1)
    assert first["object"].to_list() == [1, 2, 3, 4] and column(first, "duration_s") == pytest.approx(0.5)


@pytest.mark.parametrize(("tolerance", "looked"), [(None, 2), (0.2, 0)])
def test_a_small_object_within_the_tolerance_is_looked_at(tmp_path, cli, tolerance, looked):
    disc, tracker = {1: (394, 294, 406, 306)}, TRACKER._replace(accuracy=(1, 1))
    path = record(tmp_path / "a.gaze", 2, lambda t: view(t, disc), lambda t: (414.4, 300), tracker=tracker)
    assert cli("tables", path, "-o", tmp_path, *["--tolerance", tolerance] * bool(tolerance)).status == 0
    assert pl.read_csv(tmp_path / "objects.csv")["looked_s"].item() == pytest.approx(looked, abs=0.05)
    assert pl.read_csv(tmp_path / "recordings.csv")["tolerance_deg"].item() >= (tolerance or 0.5)


def test_what_appears_under_a_resting_eye_did_not_draw_it(tmp_path):
    """Each look ends with its object turning into an explosion."""
    play = Playtest(4)
    play.objects.add(50, ["explosion"])

    def scene(t):
        boxes = dict(play.boxes(t))
        if (t + 0.01) % 0.4 > 0.2:
            boxes[50] = boxes.pop(play.target(t))
        return view(t, boxes, play.objects)

    learned = gp.learn(record(tmp_path / "a.gaze", 120, scene, play.gaze))
    order = [entry.label for entry in sorted(learned.entries, key=lambda entry: -entry.importance)]
    assert order == ["enemy", "advert", "barrel"]  # and no explosion, which is on screen only while looked at


def test_a_decimal_comma_in_the_participants_table_is_a_number(tmp_path):
    (tmp_path / "people.csv").write_text("participant;dose;group\np01;-1,5;1\np02;n/a;2")
    objects = gp.tables(Playtest().record(tmp_path / "a.gaze", 1), participants=tmp_path / "people.csv")[
        "objects"
    ]
    assert objects.select("dose", "group").row(0) == (-1.5, "1")


@pytest.mark.parametrize("rate", [4, 12, 20])
def test_views_at_any_rate_give_the_same_times(tmp_path, rate):
    play = Playtest(1)
    with Recorder(tmp_path / "a.gaze", tracker=TRACKER) as recorder:
        for frame in range(481):
            time = frame / 60
            views = [play.scene(time)] if frame % (60 // rate) == 0 else []
            recorder.add(gp.Focus(time), LAYOUT, [gp.Sample(time, *play.gaze(time))], views)
    tables = gp.tables(recorder.path)
    assert column(tables["objects"], "seen_s") == pytest.approx(8, abs=0.11)
    middles = tables["fixations"]["start_s"] + tables["fixations"]["duration_s"] / 2
    assert tables["fixations"]["object"].to_list() == [play.target(middle) for middle in middles]
    assert tables["objects"]["looked_s"].sum() > 7.3


def test_the_files_are_private_and_load_in_pandas_as_the_call_gives_them(cli, play, tmp_path):
    assert "gaze.csv" in cli("tables", play, "-o", tmp_path / "out", "--gaze").out
    tables = gp.tables(play, gaze=True)
    assert {path.name for path in (tmp_path / "out").iterdir()} == {f"{name}.csv" for name in tables}
    assert sys.platform == "win32" or (tmp_path / "out/gaze.csv").stat().st_mode & 0o777 == 0o600
    pandas = pytest.importorskip("pandas")
    for name, rows in tables.items():
        loaded = pandas.read_csv(tmp_path / f"out/{name}.csv")
        assert list(loaded) == rows.columns
        for number in rows.select(pl.col(pl.Float64, pl.Boolean).cast(pl.Float64)):
            np.testing.assert_allclose(loaded[number.name].to_numpy(float), number.to_numpy(), atol=1e-6)
    assert pandas.read_csv(tmp_path / "out/objects.csv")["tags"].tolist()[-1] == "'=advert"


def test_jobs_and_a_cluster_give_the_same_tables(play, tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(parallel, "cores", lambda: 2)
    study = [
        play,
        Playtest().record(tmp_path / "b.gaze", 4, participant="p02", phases={0: "search", 2: "fight"}),
    ]
    alone = gp.tables(study, by="phase")
    with distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        for options in {"jobs": 2}, {"scheduler": cluster.scheduler_address}:
            for name, rows in gp.tables(study, by="phase", **options).items():
                assert_frame_equal(rows, alone[name])


WITHOUT_EXTRA = """
import sys
sys.modules["polars"] = sys.modules["scipy"] = sys.modules["cv2"] = None
import numpy as np
import gazeplug as gp
source, ids = gp.PushSource(), np.ones((60, 80), np.uint32)
importance = gp.ImportanceMap.from_tags({"Foe": 2}, gp.Rules.parse("begin Selection Foe end"))
with gp.GazeHook(source, importance=importance, blocking=True) as hook, hook.record(sys.argv[1], frames=True):
    source.push(40, 30, 0)
    assert hook.update(np.zeros((60, 80, 3), np.uint8), ids, time=0).importance == {1: 1}
with gp.Recording(sys.argv[1]) as recording:
    assert next(recording.views(pictures=True)).picture is not None and len(recording.in_degrees()) == 1
del sys.modules["cv2"]
from gazeplug.eye.fixations import find_fixations
noisy = gp.Gaze(np.arange(99) / 30, *np.random.default_rng(0).normal(size=(2, 99)))
for call in gp.read_gaze, gp.learn, gp.evaluate, gp.tables, lambda _: find_fixations(noisy):
    try:
        call(sys.argv[1])
    except gp.MissingExtraError as error:
        print("'study' extra" in str(error))
"""


def test_play_and_recording_need_no_extra_and_studies_name_theirs(tmp_path):
    command = [sys.executable, "-c", WITHOUT_EXTRA, tmp_path / "a.gaze"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[3])
    assert done.stdout.split() == ["True"] * 5, done.stderr
