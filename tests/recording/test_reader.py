import shutil
import sqlite3
import zlib
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gazeplug as gp
from gazeplug.recording.format import PRESENCES
from gazeplug.recording.recorder import Recorder
from gazeplug.study.fixations.objects import FixationOptions, read_fixations

STORED = Path(__file__).with_name("version1.sqlite")
"""Two seconds of `synthetic.Playtest`, written by the first release. It must open in every later one."""


def read_all(path):
    with gp.Recording(path) as recording:
        _ = recording.events, recording.end, recording.to_frame(recording.gaze)
        for view in recording.views(pictures=True):
            _ = view.grid.cells
    return read_fixations(path), read_fixations(path, FixationOptions(crosshair=(0.5, 0.5)))


def edited(folder, statement, *values):
    path = Path(shutil.copy(STORED, folder / "edited.gaze"))
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement, values)
    return path


def test_the_first_format_still_opens():
    with gp.Recording(STORED) as recording:
        assert (recording.participant, recording.tracker) == ("p01", ("simulated", (0.5, 0.5), 0))
        assert (recording.start, recording.end, len(recording.gaze)) == (0, 2, 121)
        assert (recording.phases, recording.marks) == ([(0, "search")], [(1, "shot")])
        assert recording.events == [("enter", 3, 0.0)] and recording.focus["point"][0].tolist() == [1, 2]
        view = next(recording.views(pictures=True))
    assert view.grid.ids.tolist() == [*range(1, 13), 100] and view.foreground.sum() == 12
    assert np.array_equal(np.unique(view.grid.cells, return_counts=True)[1] * 16, view.grid.area)
    assert view.objects.kinds[view.objects.kind[2]] == {"enemy"}
    assert view.objects.properties["velocity"][:3].tolist() == [0, 0, 1]
    assert (view.layout.size, view.saliency.max(), view.picture.shape) == ((800, 600), 1, (12, 16, 3))
    assert read_fixations(STORED).object.tolist() == [6, 12, 7, 2, 12]


def test_what_the_first_format_lacks_is_unknown_also_in_a_copy(tmp_path):
    with gp.Recording(STORED) as recording:
        recording.copy_with(tmp_path / "b.gaze", recording.gaze, recording.tracker)
    for path in STORED, tmp_path / "b.gaze":
        with gp.Recording(path) as recording:
            focus, objects = recording.focus, next(recording.views()).objects
            assert len(focus) == 121 and recording.events[0].duration == 0
        assert {PRESENCES[it] for it in focus["presence"]} == {"unknown"}
        assert np.isnan([focus["progress"], focus["depth"], *focus["anchor"].T]).all()
        assert np.isnan([objects.dwell, objects.repeat, objects.certainty]).all()


def test_a_locked_recording_is_not_called_damaged(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, timeout=0))
    with closing(sqlite3.connect(shutil.copy(STORED, tmp_path / "a.gaze"))) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(gp.FileError, match="locked by another program"):
            gp.Recording(tmp_path / "a.gaze")


def test_a_copy_has_other_gaze_and_all_else_the_same(tmp_path):
    gaze = gp.Gaze(np.arange(70_000) / 35_000, np.full(70_000, 3.0), np.full(70_000, np.nan))
    with gp.Recording(STORED) as recording:
        recording.copy_with(tmp_path / "b.gaze", gaze, gp.Tracker("other", (1, 2), 0.1))
        with pytest.raises(gp.FileError, match="never overwritten"):
            recording.copy_with(tmp_path / "b.gaze", gaze, recording.tracker)
    with gp.Recording(tmp_path / "b.gaze") as copy:
        assert copy.tracker == ("other", (1, 2), 0.1) and np.array_equal(copy.gaze.time, gaze.time)
        assert (copy.marks, copy.epoch, len(list(copy.views()))) == (recording.marks, recording.epoch, 21)
    with pytest.raises(gp.ClosedError):
        next(copy.views())


def test_monitor_fractions_follow_the_window(tmp_path):
    screen = gp.Screen()
    with Recorder(tmp_path / "a.gaze") as recorder:
        for time, left in ((0, 100), (1, 300)):
            screen.place((left, 50, 400, 300), (0, 0, 1000, 500))
            recorder.add(gp.Focus(time), screen.layout((800, 600)), [], [])
    with gp.Recording(recorder.path) as recording:
        gaze = recording.to_frame(gp.Gaze(np.array([-1, 0.5, 1.5]), np.full(3, 0.5), np.full(3, 0.5)))
    assert (gaze.x.tolist(), gaze.y.tolist()) == ([800, 800, 400], [400, 400, 400])


@pytest.mark.parametrize("content", [b"", b"time,x,y\n0,1,2\n", STORED.read_bytes()[:20_000]], ids=len)
def test_what_is_no_whole_recording_is_named(tmp_path, content):
    (tmp_path / "odd.gaze").write_bytes(content)
    with pytest.raises(gp.FileError, match=r"odd\.gaze"):
        gp.Recording(tmp_path / "odd.gaze")
    assert (tmp_path / "odd.gaze").read_bytes() == content


def test_a_missing_file_is_not_made(tmp_path):
    with pytest.raises(gp.FileError, match="not a file"):
        gp.Recording(tmp_path / "none.gaze")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("statement", "values", "message"),
    [
        ("PRAGMA user_version = 99", (), "Upgrade"),
        ("DELETE FROM views WHERE id = 5", (), "damaged"),
        ("DROP TABLE gaze", (), "damaged"),
        ("CREATE VIEW endless AS SELECT 1", (), "damaged"),
        ("UPDATE gaze SET records = ?", (zlib.compress(bytes(2**26 + 16), 1),), "too large"),
    ],
    ids=range(5),
)
def test_damage_is_named(tmp_path, statement, values, message):
    with pytest.raises(gp.FileError, match=rf"edited\.gaze.*{message}"):
        read_all(edited(tmp_path, statement, *values))


def test_one_flipped_bit_in_any_blob_is_found(tmp_path):
    for table, column in [("gaze", "records"), ("focus", "records"), *(("views", it) for it in BLOBS)]:
        with closing(sqlite3.connect(STORED)) as database:
            blob = bytearray(database.execute(f"SELECT {column} FROM {table}").fetchone()[0])
        blob[len(blob) // 2] ^= 4
        with pytest.raises(gp.FileError):
            read_all(edited(tmp_path, f"UPDATE {table} SET {column} = ? WHERE rowid = 1", blob))


CHANGES = st.lists(st.tuples(st.floats(0, 0.999), st.integers(0, 255)), min_size=1, max_size=8)
BLOBS = ("objects", "ids", "saliency")


def changed(content, changes):
    content = bytearray(content)
    for where, byte in changes:
        content[int(where * len(content))] = byte
    return content


@given(CHANGES)
def test_fuzzed_files_raise_only_our_errors(tmp_path_factory, changes):
    path = tmp_path_factory.mktemp("fuzz") / "a.gaze"
    path.write_bytes(changed(STORED.read_bytes(), changes))
    with suppress(gp.FileError):
        read_all(path)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@settings(max_examples=60)
@given(
    st.sampled_from([("gaze", "records"), ("focus", "records"), *(("views", it) for it in BLOBS)]), CHANGES
)
def test_fuzzed_blobs_with_right_checksums_raise_only_our_errors(tmp_path_factory, place, changes):
    with closing(sqlite3.connect(STORED)) as database:
        blob = database.execute("SELECT {1} FROM {0}".format(*place)).fetchone()[0]
    blob = zlib.compress(changed(zlib.decompress(blob), [(where**3, byte) for where, byte in changes]))
    with suppress(gp.FileError):
        read_all(edited(tmp_path_factory.mktemp("fuzz"), "UPDATE {} SET {} = ?".format(*place), blob))


CELLS = ["meta.json", "terms.json", "labels.time", "layouts.time", "layouts.layout", "events.object"]
CELLS += [f"views.{name}" for name in ("time", "layout", "properties", "player", "picture", *BLOBS)]
ODD = [
    "[]",
    "{}",
    "3",
    "NaN",
    '["x", [1, 1], 1e14]',
    '{"names": 3}',
    "[" * 10_000,
    None,
    b"",
    0,
    1e14,
    -1,
    2**62,
]


@settings(max_examples=100)
@given(st.sampled_from(CELLS), st.integers(1, 8), st.sampled_from(ODD))
def test_odd_cells_raise_only_our_errors(tmp_path_factory, cell, row, value):
    statement = "UPDATE {} SET {} = ? WHERE rowid = ?".format(*cell.split("."))
    with suppress(gp.FileError):
        read_all(edited(tmp_path_factory.mktemp("fuzz"), statement, value, row))
