import logging
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import gazeplug as gp
from benchmarks import recording as benchmark
from gazeplug.core.grid import IdGrid
from gazeplug.recording import recorder as recorder_module
from gazeplug.recording import writer as writer_module
from gazeplug.recording.format import PRESENCES, STATES
from gazeplug.recording.recorder import Recorder
from gazeplug.recording.writer import Writer
from tests.recording.synthetic import LAYOUT, TRACKER, view

BOX = {7: (100, 100, 200, 200)}


def add(recorder, time):
    recorder.add(gp.Focus(time), LAYOUT, [gp.Sample(time, 150, 150)], [view(time, BOX)])


def test_a_hook_records_all_that_it_sees(tmp_path, ctx):
    frame, ids = np.zeros((120, 160, 3), np.uint8), np.zeros((120, 160), np.uint32)
    frame[40:80, 40:80], ids[40:80, 40:80] = (255, 0, 0), 2**32 - 1
    source, screen, seen = gp.PushSource((0.5, 0.7), latency=0.02), gp.Screen(20), []
    screen.place((300, 200, 160, 120), (0, 0, 1920, 1080))
    with gp.GazeHook(source, ctx=ctx, screen=screen, method="raw", blocking=True) as hook:
        hook.objects.add(2**32 - 1, ["enemy", "boss"], properties={"health": 0.1})
        hook.objects.add(5, ["unseen"])
        with hook.record(tmp_path / "a.gaze", participant="p01", frames=True) as recorder:
            recorder.phase("search")
            for step in range(30):
                now = 50 + step / 30
                source.push(*((np.nan, np.nan) if step == 25 else (60.5, 60)), now)
                seen.append(hook.update(frame, ids, player={"isArmed": True}, time=now))
                if step == 15:
                    recorder.mark("shot")
        live = hook.view
    with gp.Recording(tmp_path / "a.gaze") as stored:
        assert (stored.participant, stored.tracker) == ("p01", ("push", (0.5, 0.7), 0.02))
        assert (stored.phases, stored.marks) == ([(50, "search")], [(50.5, "shot")])
        assert stored.layouts == [(50, live.layout)] and live.layout.window == (300, 200, 160, 120)
        assert abs(stored.epoch + stored.start - time.time()) < 120
        assert stored.gaze.time.tolist() == stored.focus["time"].tolist() == [focus.time for focus in seen]
        assert np.isnan(stored.gaze.x).nonzero()[0].tolist() == [25] and stored.gaze.x[0] == 60.5
        assert [STATES[state] for state in stored.focus["state"]] == [focus.state for focus in seen]
        assert stored.focus["object"].tolist() == [focus.object or 0 for focus in seen]
        assert stored.events == [event for focus in seen for event in focus.events] != []
        assert stored.view_times == pytest.approx(50 + np.arange(10) / 10)
        assert {"unseen"} in stored.kinds
        for each in stored.views(pictures=True):
            assert np.array_equal(each.grid.cells, ids)
            assert each.saliency == pytest.approx(live.saliency, abs=0.5001 / 255)
            assert each.objects.kinds[each.objects.kind[0]] == {"enemy", "boss"}
            assert [*each.objects.properties] == ["health"]
            assert (each.objects.properties["health"][0], each.player) == (0.1, {"isArmed": 1})
            assert each.picture[60, 60] == pytest.approx((255, 0, 0), abs=8)


@given(
    arrays(
        np.uint32,
        st.tuples(st.integers(1, 9), st.integers(1, 9)),
        elements=st.sampled_from([0, 1, 2, 2**32 - 1]),
    ),
    st.dictionaries(st.text(max_size=3), st.floats(), max_size=2),
)
def test_any_view_comes_back_as_it_was(tmp_path_factory, cells, numbers):
    objects = gp.Objects()
    objects.add(1, list(numbers), background=True, properties=numbers)
    objects.remove(2)
    saliency = np.linspace(0, 1, 12, dtype=np.float32).reshape(3, 4)
    before = (0.5, IdGrid(np.roll(cells, 1, 1), 3))
    live = gp.SceneView(1.0, LAYOUT, saliency, IdGrid(cells, 3), objects.table(), numbers, before)
    with Recorder(tmp_path_factory.mktemp("view") / "a.gaze") as recorder:
        recorder.add(gp.Focus(1.0), LAYOUT, [], [live])
    with gp.Recording(recorder.path) as recording:
        (stored,) = recording.views()
    for name in ("cells", "ids", "area", "box", "centre"):
        assert getattr(stored.grid, name) == pytest.approx(getattr(live.grid, name), rel=1e-7, abs=1e-5)
    for name in ("foreground", "coverage", "object_saliency", "screen_velocity"):
        assert getattr(stored, name) == pytest.approx(getattr(live, name), abs=1e-5)
    assert np.array_equal(stored.objects.focusable(live.grid.ids), live.foreground)
    np.testing.assert_equal(stored.player, numbers)
    for name, column in live.objects.properties.items():
        np.testing.assert_equal(stored.objects.properties[name][stored.rows], column[live.rows])


@pytest.mark.parametrize("rate", [7, 15, 25, 60, 144])
def test_views_come_at_ten_a_second_and_pictures_only_with_them(tmp_path, rate):
    wanted = []
    with Recorder(tmp_path / "a.gaze", frames=True) as recorder:
        for frame in range(2 * rate):
            wanted += [frame / rate] * recorder.wants_picture(frame / rate)
            add(recorder, frame / rate)
    with gp.Recording(recorder.path) as stored:
        assert len(stored.view_times) == 2 * min(rate, 10) and stored.view_times.tolist() == wanted


def test_no_pictures_are_wanted_unasked(tmp_path):
    with Recorder(tmp_path / "a.gaze") as recorder:
        assert not recorder.wants_picture(0)


def test_a_minute_of_a_hundred_objects_takes_under_ten_megabytes(tmp_path):
    with Recorder(tmp_path / "a.gaze", tracker=TRACKER) as recorder:
        for frame in benchmark.frames(6, draw_every=6):
            recorder.add(*frame)
    assert recorder.path.stat().st_size * 10 < 10e6


def test_a_dithered_item_buffer_is_thinned_to_fit(tmp_path):
    cells = np.random.default_rng(0).integers(1, 101, (270, 480), np.uint32)
    with Recorder(tmp_path / "a.gaze") as recorder:
        for step in range(20):
            shown = gp.SceneView(step / 10, LAYOUT, np.zeros((4, 4), np.float32), IdGrid(cells, 4))
            recorder.add(gp.Focus(shown.time), LAYOUT, [], [shown])
    assert recorder.path.stat().st_size * 30 < 10e6
    with gp.Recording(recorder.path) as stored:
        grid = next(stored.views()).grid
    assert np.array_equal(grid.cells, cells[::5, ::5].repeat(5, 0).repeat(5, 1))
    assert np.array_equal(grid.places(np.arange(3, 20), np.arange(7, 23)), grid.cells[7:23, 3:20])
    assert np.array_equal(grid.area, shown.grid.area)


def test_a_caller_that_outruns_the_disk_loses_nothing_and_piles_up_little(tmp_path, monkeypatch):
    write, sizes = Writer.write, []

    def slow(writer, batches):
        sizes.append(sum(len(batch.views) for batch in batches))
        time.sleep(0.05)
        write(writer, batches)

    monkeypatch.setattr(Writer, "write", slow)
    monkeypatch.setattr(recorder_module, "_BACKLOG", 20)
    with Recorder(tmp_path / "a.gaze", tracker=TRACKER) as recorder:
        for step in range(200):
            add(recorder, step / 10)
    with gp.Recording(recorder.path) as stored:
        assert len(stored.view_times) == len(stored.gaze) == len(stored.focus) == 200
    assert max(sizes) <= 21


def test_a_disk_that_hangs_ends_the_recording_and_not_the_game(tmp_path, monkeypatch):
    answer = threading.Event()
    monkeypatch.setattr(Writer, "write", lambda *_: answer.wait())
    monkeypatch.setattr(recorder_module, "perf_counter", lambda: step / 10)  # a game in real time
    monkeypatch.setattr(threading.Condition, "wait_for", lambda *_: waiters.add(threading.get_ident()))
    waiters = set()
    with Recorder(tmp_path / "a.gaze") as recorder:
        for step in range(300):
            add(recorder, step / 10)
        assert recorder.closed and "too slow" in recorder.error
    answer.set()
    assert threading.get_ident() not in waiters


def test_a_clock_that_begins_again_goes_on_in_the_file(tmp_path):
    with Recorder(tmp_path / "a.gaze", tracker=TRACKER) as recorder:
        for moment in (5.0, 5.1, 0.0, 0.1):
            add(recorder, moment)
        recorder.mark("end")
    with gp.Recording(recorder.path) as stored:
        assert stored.view_times.tolist() == stored.gaze.time.tolist() == pytest.approx([5, 5.1, 5.2, 5.3])
        assert stored.marks[0].time == pytest.approx(5.3)


def test_an_existing_file_is_never_overwritten(tmp_path):
    (tmp_path / "a.gaze").write_text("precious")
    (tmp_path / "link.gaze").symlink_to(tmp_path / "nowhere")
    for name in ("a.gaze", "link.gaze", "."):
        with pytest.raises(gp.FileError, match="never overwritten"):
            Recorder(tmp_path / name)
    assert (tmp_path / "a.gaze").read_text() == "precious" and not (tmp_path / "nowhere").exists()


def test_bad_arguments_are_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(gp.FileError, match="cannot be written"):
        Recorder(tmp_path / "file" / "a.gaze")
    with pytest.raises(gp.InputError, match="participant is 3"):
        Recorder(tmp_path / "a.gaze", participant=3)
    with Recorder(tmp_path / "new folder" / "what? #1 100%.gaze") as recorder:
        add(recorder, 0)
        with pytest.raises(gp.InputError, match="phase"):
            recorder.phase(None)
    with pytest.raises(gp.ClosedError):
        recorder.mark("late")
    with gp.Recording(recorder.path) as stored:
        assert (stored.participant, len(stored.focus)) == ("what? #1 100%", 1)


FILL = """
import resource, sys
from tests.recording.test_recorder import Recorder, add
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[2]),) * 2)
with Recorder(sys.argv[1]) as recorder:
    for step in range(3000):
        add(recorder, step / 10)
        recorder.mark("step")
print("the game went on", recorder.error is not None)
"""


@pytest.mark.parametrize("room", [1000, 200_000])
def test_a_full_disk_ends_the_recording_and_not_the_game(tmp_path, room):
    pytest.importorskip("resource")
    command = [sys.executable, "-B", "-c", FILL, tmp_path / "a.gaze", str(room)]
    game = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert (game.returncode, game.stdout) == (0, "the game went on True\n")
    assert game.stderr.count("\n") == 1 and "a.gaze has ended early" in game.stderr
    if room > 1000:
        with gp.Recording(tmp_path / "a.gaze") as stored:
            assert 10 < len(list(stored.views())) < 3000
    else:
        assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("after", [0, 0.37, 1.3])
def test_a_killed_recorder_leaves_a_file_that_opens(tmp_path, after):
    assert benchmark.kill(tmp_path / "a.gaze", after) <= 1


def test_a_commit_that_was_cut_short_is_undone(tmp_path, caplog):
    with Recorder(tmp_path / "a.gaze") as recorder:
        add(recorder, 0)
    with closing(sqlite3.connect(recorder.path)) as database:
        database.execute("PRAGMA cache_size = 1")
        database.execute("UPDATE views SET ids = zeroblob(1000000)")
        files = {suffix: (tmp_path / f"a.gaze{suffix}").read_bytes() for suffix in ("", "-journal")}
    for suffix, content in files.items():
        (tmp_path / f"killed.gaze{suffix}").write_bytes(content)
    with gp.Recording(tmp_path / "killed.gaze") as stored:
        assert next(stored.views()).grid.at(150, 150) == 7

    (tmp_path / "new.gaze-journal").write_bytes(files["-journal"])
    with caplog.at_level(logging.ERROR), Recorder(tmp_path / "new.gaze") as recorder:
        add(recorder, 9)
    with gp.Recording(recorder.path) as stored:
        assert stored.view_times.tolist() == [9] and not caplog.records


def test_a_recording_can_be_read_while_it_grows(tmp_path):
    with Recorder(tmp_path / "a.gaze") as recorder, gp.Recording(recorder.path):
        add(recorder, 0)
        recorder.close()
    with gp.Recording(recorder.path) as stored:
        assert recorder.error is None and len(stored.view_times) == 1


def test_blinks_progress_presence_anchors_and_settings_are_recorded(tmp_path, ctx):
    ids, depth = np.zeros((120, 160), np.uint32), np.full((120, 160), 0.25, np.float32)
    ids[40:80, 40:80], source, seen = 3, gp.PushSource((0.5, 0.5)), []
    hook = gp.GazeHook(source, ctx=ctx, screen=gp.Screen(20), method="raw", blocking=True)
    with hook, hook.record(tmp_path / "a.gaze"):
        hook.objects.add(3, dwell=0.4, repeat=0.3, certainty=0.5)
        for step in range(90):
            source.push(*((np.nan, np.nan) if 30 <= step < 50 else (60.5, 60.5)), step / 30)
            seen.append(hook.update(np.zeros((120, 160, 3), np.uint8), ids, depth=depth, time=step / 30))
    with gp.Recording(tmp_path / "a.gaze") as stored:
        focus, objects = stored.focus, next(stored.views()).objects
        (blink,) = (event for event in stored.events if event.kind == "blink")
    assert (blink.object, blink.duration) == (3, pytest.approx(20 / 30, abs=0.05))
    assert focus["progress"] == pytest.approx([it.progress for it in seen]) and focus["progress"].any()
    assert [PRESENCES[it] for it in focus["presence"]] == [it.presence for it in seen]
    assert (focus["anchor"][10].tolist(), focus["depth"][10]) == ([60.5, 60.5], 0.25)
    assert (objects.dwell[0], objects.repeat[0], objects.certainty[0]) == (0.4, 0.3, 0.5)


def test_a_trackers_code_for_a_lost_eye_is_read_as_lost(tmp_path):
    with Recorder(tmp_path / "a.gaze", tracker=TRACKER) as recorder:
        recorder.add(gp.Focus(1), LAYOUT, [gp.Sample(0, x, 5) for x in (-300, 1e8, -32768, 1e300)], [])
    with gp.Recording(recorder.path) as stored:
        assert np.isnan(stored.gaze.y).tolist() == [False, True, True, True]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_only_its_owner_can_read_a_recording_or_its_copy(tmp_path):
    with Recorder(tmp_path / "a.gaze", tracker=TRACKER) as recorder:
        add(recorder, 0)
    with gp.Recording(recorder.path) as stored:
        stored.copy_with(tmp_path / "b.gaze", stored.gaze, TRACKER)
    assert [path.stat().st_mode & 0o777 for path in tmp_path.iterdir()] == [0o600] * 2


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not move an open file")
@pytest.mark.parametrize("fault", ["moved", "locked"])
def test_a_file_that_is_moved_or_locked_does_not_blame_the_disk(tmp_path, monkeypatch, fault):
    monkeypatch.setattr(writer_module, "_LOCK_WAIT", 0.01)
    with Recorder(tmp_path / "a.gaze") as recorder, closing(sqlite3.connect(recorder.path)) as other:
        other.execute("BEGIN EXCLUSIVE") if fault == "locked" else recorder.path.rename(tmp_path / "b.gaze")
        add(recorder, 0)
        recorder.close()
    assert fault in recorder.error and "disk" not in recorder.error
    assert len(list(tmp_path.iterdir())) == 1
