import json
import shutil
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest

import gazeplug as gp
from gazeplug.exports.attach.clock import by_marks, by_wall_clock
from tests.exports.samples import TOBII
from tests.recording.synthetic import record, view

START = 100.0


def play(path, participant="p01", marks=None, scene=lambda t: view(t, {})):
    """Four seconds with no tracker, from 100 on the game's clock. Gives the Unix time of its start."""
    marks = {START + time: name for time, name in (marks or {}).items()}
    record(path, 4, scene, None, participant=participant, marks=marks, start=START)
    with gp.Recording(path) as recording:
        return recording.epoch + START


def export(path, zero=0.0, marks=None, y=0.5, span=(-2, 6)):
    """At 50 Hz, with a clock that reads `zero` at the play's start. x is a tenth of the time since then."""
    names = {round(time * 50): name for time, name in (marks or {}).items()}
    steps = range(span[0] * 50, span[1] * 50)
    rows = (f"{zero + step / 50:.4f},{step / 500},{y},{names.get(step, '')}\n" for step in steps)
    path.parent.mkdir(exist_ok=True)
    path.write_text("time,x,y,mark\n" + "".join(rows))


def assert_joined(path, y=0.5):
    with gp.Recording(path) as recording:
        gaze = recording.gaze
        assert (gaze.time[0] - START, gaze.time[-1] - START) == pytest.approx((-0.5, 4.5), abs=0.03)
        np.testing.assert_allclose(gaze.x, (gaze.time - START) * 80, atol=0.1)
        np.testing.assert_allclose(gaze.y, y * 600)


@pytest.fixture
def attach(cli, tmp_path):
    return lambda *options: cli("attach", tmp_path, "-o", tmp_path / "joined", *options)


def test_by_wall_clock_into_a_new_file(attach, tmp_path):
    export(tmp_path / "tracker.csv", play(tmp_path / "a.gaze"))
    before = (tmp_path / "a.gaze").read_bytes()
    (row,) = json.loads(attach("--json", "--accuracy", "0.8").out)["attached"]
    assert (row["basis"], row["covered"], row["valid"]) == ("wall clock", 1, 1)
    assert row["offset"] == pytest.approx(-2, abs=1e-3)
    assert_joined(tmp_path / "joined/a.gaze")
    with gp.Recording(tmp_path / "joined/a.gaze") as joined:
        assert (joined.tracker.accuracy, len(joined.view_times)) == ((0.8, 0.8), 41)
    assert (tmp_path / "a.gaze").read_bytes() == before
    again = attach()
    assert again.status == 1
    assert "1 of 1 recordings" in again.err
    assert "never overwritten" in again.err


def test_marks_correct_a_wall_clock_that_is_off(attach, tmp_path):
    export(tmp_path / "tracker.csv", play(tmp_path / "a.gaze", marks={1: "Go"}) + 0.7, {1: "go"})
    assert "1 mark" in attach().out
    assert_joined(tmp_path / "joined/a.gaze")


def test_with_no_clock_or_mark_the_offset_is_asked_for(attach, tmp_path):
    play(tmp_path / "a.gaze")
    export(tmp_path / "tracker.csv")
    assert "--offset" in attach().err
    assert attach("--offset", "-2").status == 0
    assert_joined(tmp_path / "joined/a.gaze")


def test_the_window_is_followed_over_the_monitor(attach, tmp_path):
    def scene(time):
        screen = gp.Screen(24)
        screen.place((2020, 50 if time < START + 2 else 250, 400, 300), (1920, 0, 1000, 1000))
        return view(time, {}, layout=screen.layout((800, 600)))

    export(tmp_path / "tracker.csv", play(tmp_path / "a.gaze", scene=scene))
    attach()
    with gp.Recording(tmp_path / "joined/a.gaze") as joined:
        gaze = joined.gaze
    seen = [np.interp([START + 1, START + 3], gaze.time, axis) for axis in (gaze.x, gaze.y)]
    np.testing.assert_allclose(seen, [[0, 400], [900, 500]], atol=0.1)


def test_a_study_is_paired_by_name_and_what_fails_is_named(attach, tmp_path):
    for name in "p1", "p10", "p2":
        play(tmp_path / name / "session.gaze", name, {1: "start"})
    export(tmp_path / "exports/P1_gaze.csv", 50, {1: "start"}, y=0.25)
    export(tmp_path / "exports/P10_gaze.csv", 70, {1: "start"}, y=0.75)
    export(tmp_path / "exports/P10_fixations.csv", 70, {1: "start"})
    export(tmp_path / "exports/pilot.csv", 90, {1: "start"})
    (tmp_path / "exports/notes.txt").write_text("went well")
    (tmp_path / "broken.gaze").write_text("not a database")
    result = attach()
    assert_joined(tmp_path / "joined/p1/session.gaze", 0.25)
    assert_joined(tmp_path / "joined/p10/session.gaze", 0.75)
    assert not (tmp_path / "joined/p2").exists()
    assert result.status == 1
    for words in "2 of 4 recordings", "broken.gaze", "no export fits", "notes.txt", "pilot.csv: no recording":
        assert words in result.err


def test_a_pattern_of_marks_pairs_files_with_no_names(attach, tmp_path):
    hits = [dict.fromkeys(times, "hit") for times in ((0.5, 1.2, 3.1), (0.3, 2.2, 2.7))]
    for name, other, marks, y in zip("ab", "zy", hits, (0.25, 0.75), strict=True):
        play(tmp_path / f"{name}.gaze", marks=marks)
        export(tmp_path / f"{other}.csv", 9, marks, y)
    assert attach().status == 0
    assert_joined(tmp_path / "joined/a.gaze", 0.25)
    assert_joined(tmp_path / "joined/b.gaze", 0.75)


@pytest.mark.parametrize(("plays", "exports"), [("a", "yz"), ("ab", "z")])
def test_stations_side_by_side_are_not_guessed_at(attach, tmp_path, plays, exports):
    zero = play(tmp_path / "a.gaze")
    for name in plays[1:]:
        shutil.copy(tmp_path / "a.gaze", tmp_path / f"{name}.gaze")
    for name in exports:
        export(tmp_path / f"{name}.csv", zero)
    assert "attach the two by themselves" in attach().err
    assert not (tmp_path / "joined").exists()


def test_one_common_mark_does_not_join_another_days_session(attach, tmp_path):
    export(tmp_path / "p01.csv", play(tmp_path / "a.gaze", marks={1: "start"}) - 86_400, {1: "start"})
    export(tmp_path / "other.csv")
    assert "86,402.0 s before" in attach().err


def test_a_tracker_that_was_restarted_gives_one_recording(attach, tmp_path):
    zero = play(tmp_path / "a.gaze")
    export(tmp_path / "z.csv", zero, span=(-2, 1))
    export(tmp_path / "y.csv", zero, span=(2, 6))
    assert json.loads(attach("--json").out)["attached"][0]["covered"] == pytest.approx(0.745, abs=1e-3)
    assert_joined(tmp_path / "joined/a.gaze")


def test_one_tobii_file_with_month_first_dates_serves_a_study(attach, tmp_path):
    lines = [TOBII.split("\n", 1)[0]]
    for name, y in ("p01", 270), ("p02", 810):
        zero = datetime.fromtimestamp(play(tmp_path / f"{name}_level1.gaze", name) - 2, UTC)
        same = f"Eye Tracker|{name.upper()}|Rec|{zero:%m/%d/%Y|%H:%M:%S.%f}|1080|1920|||"
        lines += (f"{ms}|{same}|{(ms - 2000) * 0.192}|{y}".replace("|", "\t") for ms in range(0, 8000, 20))
    (tmp_path / "study.tsv").write_text("\n".join(lines))
    assert attach().status == 0
    assert_joined(tmp_path / "joined/p01_level1.gaze", 0.25)
    assert_joined(tmp_path / "joined/p02_level1.gaze", 0.75)


def test_local_time_is_in_the_zone_of_the_games_computer():
    noon = datetime(2025, 5, 6, 12, tzinfo=UTC)
    starts = [noon, (noon + timedelta(hours=2)).replace(tzinfo=None)]
    assert [sync.offset for sync in by_wall_clock(starts, noon.timestamp() - 5, 7200)] == [5, 5]


def test_marks_over_an_hour_give_the_drift_despite_missing_ones():
    random = np.random.default_rng(0)
    times = np.sort(random.uniform(0, 3600, 40))
    ours = 17 + 1.0001 * times + random.normal(0, 0.008, 40)
    sync = by_marks([(time, "hit") for time in ours[5:]], [(time, "hit") for time in times[:-3]])
    assert sync.marks == 32
    np.testing.assert_allclose(sync.offset + sync.rate * times, 17 + 1.0001 * times, atol=0.01)


def test_a_mark_that_fits_in_several_places_needs_the_wall_clock():
    trials = [(10.0, "trial"), (20.0, "trial"), (30.0, "trial")]
    assert by_marks([(5.0, "trial")], trials) is None
    assert by_marks([(5.0, "trial")], trials, near=-14).offset == -15


def test_the_pauses_between_trials_are_not_covered(attach, tmp_path):
    export(tmp_path / "tracker.csv", play(tmp_path / "a.gaze"))
    lines = (tmp_path / "tracker.csv").read_text().splitlines(keepends=True)
    (tmp_path / "tracker.csv").write_text("".join(lines[:152] + lines[251:]))
    assert json.loads(attach("--json").out)["attached"][0]["covered"] == pytest.approx(0.5, abs=1e-3)


def test_an_export_may_have_any_suffix_if_it_is_named(cli, tmp_path):
    dat = tmp_path / "exports/tracker.dat"
    export(dat, play(tmp_path / "a.gaze"))
    arguments = ("attach", "-o", tmp_path / "joined", tmp_path / "a.gaze")
    assert "must end in one of .csv" in cli(*arguments, dat.parent).err
    assert "does not exist" in cli(*arguments, dat.with_suffix(".csv")).err
    assert cli(*arguments, dat).status == 0
    assert_joined(tmp_path / "joined/a.gaze")


@pytest.mark.parametrize(
    ("options", "said"), [((), "has its name"), (("--units", "pixels"), "could be read")]
)
def test_an_export_that_has_the_name_is_not_asked_for_it(attach, tmp_path, options, said):
    play(tmp_path / "a.gaze")
    export(tmp_path / "p01.csv")
    message = attach(*options).err
    assert said in message and "Put 'p01'" not in message
