"""Plain tables as experiment scripts log them: with messages, other tables, and several columns of time."""

import numpy as np
import pytest

import gazeplug as gp
from gazeplug.exports.table import text

HD = {"screen": (1920, 1080)}


def log(header, row, *inserted, count=6):
    """Rows 20 ms apart from 5000. The `inserted` lines come before the fourth."""
    rows = [row.format(ms=5000 + 20 * at, clock=f"10:00:05.{20 * at:03}", at=at) for at in range(count)]
    return "\n".join([header, *rows[:3], *inserted, *rows[3:]]) + "\n"


def marks(gaze):
    return [(round(time, 6), words) for time, words in gaze.marks]


def assert_whole(gaze, count=6):
    assert gaze.time == pytest.approx(np.arange(count) * 0.02)
    assert (gaze.x.tolist(), gaze.y.tolist()) == ([0.25] * count, [0.5] * count)


MESSAGES = [
    ("time,x,y", "{ms},480,540", "MSG,5050,door open"),
    ("time,x,y", "{ms},480,540", "MSG,5050 door open"),
    ("time,x,y", "{ms},480,540", "message,5050,door,open"),
    ("time,x,y", "{ms},480,540", "5050,MSG,door open"),
    ("time,x,y,pupil,blink", "{ms},480,540,3,0", "MSG,5050,door open,,"),
    ("frame,time,fix,x,y", "{at},{ms},True,480,540", "MSG,5050,door open"),
    ("frame,time,fix,x,y", "{at},{ms},True,480,540", "MSG,3,5050,door open"),
    ("type,time,pupil,x,y", "SMP,{ms},3,480,540", "EVENT,5050,door open"),
    ("timestamp,time,fix,rawx,rawy", "{clock},{ms},True,480,540", "MSG,10:00:05.050,5050,door open"),
    ("timestamp,time,fix,rawx,rawy", "{clock},{ms},True,480,540", "LOG,10:00:05.050,5050,door open"),
    ("frame,time,fix,x,y", "{at},{ms},True,480,540", "INFO,5050,door open"),
    ("time,x,y", "{ms},480,540", "#MESSAGE,5050,door open"),
    ("date,time,fix,x,y", "4 May 2027,{ms},True,480,540", "MSG,4 May 2027,5050,door open"),
    ("timestamp,x,y", "2027-01-04 {clock},480,540", "MSG,2027-01-04 10:00:05.050,door open"),
]


@pytest.mark.parametrize("separator", ",\t;")
@pytest.mark.parametrize(("header", "row", "message"), MESSAGES)
def test_a_message_row_is_a_mark_and_no_sample(read, header, row, message, separator):
    gaze = read(log(header, row, message).replace(",", separator), **HD)
    assert_whole(gaze)
    assert (marks(gaze), gaze.notes, gaze.format) == ([(0.05, "door open")], (), "CSV")


def test_a_message_may_be_a_number_or_come_first_and_last(read):
    content = log("time,x,y\nMSG,4990,begin", "{ms},480,540", "MSG,5050,12") + "MSG,5200,end"
    gaze = read(content, **HD)
    assert_whole(gaze)
    assert marks(gaze) == [(-0.01, "begin"), (0.05, "12"), (0.2, "end")]


def test_a_message_above_the_header_does_not_make_the_file_eyelink_s(read):
    gaze = read(log("MSG\t4990\tbegin\ntime\tpupil\tx\ty", "{ms}\t3\t480\t540"), **HD)
    assert_whole(gaze)
    assert (marks(gaze), gaze.format) == ([(-0.01, "begin")], "CSV")


@pytest.mark.parametrize("time", ["time", "rawDataTimeStamp"])
def test_messages_under_unknown_columns_are_not_taken_for_eyelink_s(read, time):
    content = log(f"{time}\tlinks\toben\nMSG\t4990 begin", "{ms}\t480\t540")
    with pytest.raises(gp.FileError, match=r"links, oben.*--columns"):
        read(content, **HD)
    gaze = read(content, columns=f"{time},links,oben", **HD)
    assert_whole(gaze)
    assert marks(gaze) == [(-0.01, "begin")]


@pytest.mark.parametrize(
    "line",
    [
        "start of trial",
        "# 2",
        "Trial,3,begins",
        "Trial,start",
        "MSG,no time",
        "Recording date:,2027/01/04",
        "// 2",
        "TRIAL,2,1",
        "FIX,5000,5040",
    ],
)
def test_a_remark_is_left_out_and_counted(read, line):
    gaze = read(log("time,x,y", "{ms},480,540", line), **HD)
    assert_whole(gaze)
    assert (gaze.marks, gaze.notes) == ((), ("Line 5 is no sample, and was left out.",))


def test_a_table_with_no_time_may_have_remarks_but_no_slips(read):
    assert_whole(read(log("x,y", "480,540", "next trial", "MSG,go"), rate=50, **HD))
    with pytest.raises(gp.FileError, match="line 5 has 'about 480'"):
        read(log("x,y", "480,540", "about 480,540"), rate=50, **HD)


def test_a_sample_with_a_word_for_its_time_is_named(read):
    with pytest.raises(gp.FileError, match="line 5 has 'later'"):
        read(log("time,x,y", "{ms},480,540", "later,480,540"), **HD)


@pytest.mark.parametrize("block_size", [text.BLOCK, 30])
@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("Time,Event\n5010,stim\n5070,7\nSession End", [(0.01, "stim"), (0.07, "7")]),
        ("\nEvents\nlabel,duration,time,code\nstim,30,5010,1", [(0.01, "stim")]),
        ("onset_s,event\n0.01,stim", []),
        ("Fixations\nstart,x,y\n6000,900,900\n7000,800,800", []),
        ("point,x,y\n6000,900,900\n7000,800,800", []),
        ("\ntrial,rt,correct\n1,432,1\n2,511,0", []),
    ],
)
def test_a_table_below_the_samples_gives_no_samples(read, monkeypatch, table, expected, block_size):
    monkeypatch.setattr(text, "BLOCK", block_size)
    gaze = read(log("time,x,y", "{ms},480,540") + table, **HD)
    assert_whole(gaze)
    assert marks(gaze) == expected
    assert "left out" in gaze.notes[0]


def test_samples_go_on_below_their_own_header(read):
    gaze = read(log("time,x,y", "{ms},480,540", "time,event", "5010,stim", "time,x,y"), **HD)
    assert_whole(gaze)
    assert marks(gaze) == [(0.01, "stim")]


def test_samples_go_on_below_a_remark_that_an_empty_line_sets_apart(read):
    assert_whole(read(log("time,x,y", "{ms},480,540", "", "Trial,start"), **HD))


def test_sessions_whose_clock_starts_again_are_recordings_of_their_own(read):
    sessions = [
        "Session Start\n" + log("time,x,y", "{ms},480,540", count=count) + f"time,event\n5010,{name}\n"
        for count, name in ((6, "first"), (8, "second"))
    ]
    with pytest.raises(gp.FileError, match=r"2 recordings: '1', '2'.*--recording"):
        read("".join(sessions), **HD)
    gaze = read("".join(sessions), recording="2", **HD)
    assert_whole(gaze, 8)
    assert marks(gaze) == [(0.01, "second")]


@pytest.mark.parametrize(
    "content",
    [
        log("time,x,y", "{ms},,"),
        log("time,x,y", "{ms},-1,-1"),
        log("time,x,y,valid", "{ms},480,540,0"),
        "** CONVERTED FROM a.edf\n1000\t.\t.\t0.0\t...\n1002\t.\t.\t0.0\t...\n",
    ],
)
def test_a_file_with_no_valid_sample_is_refused(read, cli, tmp_path, content):
    with pytest.raises(gp.FileError, match="valid position"):
        read(content, **HD)
    assert cli("convert", tmp_path / "gaze.csv", "--screen", "1920x1080").status != 0


def test_a_time_that_most_rows_lack_is_refused(read):
    with pytest.raises(gp.FileError, match="'time' is empty in 6 of 7 rows"):
        read(log("time,x,y", ",480,540", "5000,480,540"), **HD)


def test_a_time_that_stands_still_is_refused(read):
    with pytest.raises(gp.FileError, match="'time' is the same in every row"):
        read(log("time,x,y", "5000,480,540", count=40), **HD)


@pytest.mark.parametrize(("name", "zeros"), [("timestampMicroSec", "000"), ("time_milli_seconds", "")])
def test_a_unit_of_two_words_is_not_taken_for_seconds(read, name, zeros):
    assert_whole(read(log(f"{name},x,y", "{ms}" + zeros + ",480,540"), **HD))


def two_clocks(first, second, other):
    """`second` is a steady 50 Hz in milliseconds, and `first` has the values `other`."""
    rows = (f"{value},480,540,{5000 + 20 * at}" for at, value in enumerate(other))
    return "\n".join([f"{first},x,y,{second}", *rows])


ARRIVED = 5030 + 20 * np.arange(40) + np.random.default_rng(0).integers(-9, 10, 40)


@pytest.mark.parametrize(
    ("first", "second"), [("times", "t"), ("time", "timestamp"), ("timestamp", "device_time"), ("t", "time")]
)
def test_of_two_columns_of_time_the_steady_one_is_taken_and_both_are_named(read, first, second):
    gaze = read(two_clocks(first, second, ARRIVED), **HD)
    assert_whole(gaze, 40)
    assert f"from {second!r}, and not from {first!r}" in gaze.notes[0]
    chosen = read(two_clocks(first, second, ARRIVED), columns=(first, "x", "y"), **HD)
    assert (chosen.time == pytest.approx((ARRIVED - ARRIVED[0]) / 1000), chosen.notes) == (True, ())


@pytest.mark.parametrize("values", [[""] * 40, [9000] * 40, np.arange(40) % 10 * 20])
def test_a_first_column_of_time_that_is_no_clock_gives_way_to_one_that_is(read, values):
    gaze = read(two_clocks("time", "timestamp", values), **HD)
    assert_whole(gaze, 40)
    assert "from 'timestamp', and not from 'time'" in gaze.notes[0]


def test_thousands_marks_do_not_hide_the_second_clock(read):
    rows = (f"1.000.{time - 5000:03};480;540;1.000.{20 * at:03}" for at, time in enumerate(ARRIVED))
    assert_whole(read("\n".join(["times;x;y;t", *rows]), **HD), 40)


def test_a_clock_of_an_unknown_name_is_named_but_not_taken(read):
    gaze = read(two_clocks("time", "frame_time", ARRIVED), **HD)
    assert gaze.time[1] == (ARRIVED[1] - ARRIVED[0]) / 1000
    assert "not from 'frame_time'" in gaze.notes[0]


@pytest.mark.parametrize(
    ("name", "values"),
    [("t", np.arange(40) / 50), ("reaction_time", [431] * 40), ("timestamp", np.arange(40) % 10 * 20)],
)
def test_the_same_clock_twice_or_a_column_that_is_no_clock_needs_no_note(read, name, values):
    gaze = read(two_clocks(name, "time", values), **HD)
    assert_whole(gaze, 40)
    assert gaze.notes == ()


def test_a_counter_does_not_displace_an_uneven_clock(read):
    rows = (f"{time},480,540,{at}" for at, time in enumerate(ARRIVED))
    assert read("\n".join(["time,x,y,t", *rows]), **HD).time[-1] == (ARRIVED[-1] - ARRIVED[0]) / 1000


def test_the_outside_logs(shared):
    tribe = gp.read_gaze(shared("cases/pytribe.tsv"), **HD)
    picked = gp.read_gaze(shared("cases/pytribe.tsv"), columns="time,rawx,rawy", **HD)
    for gaze in tribe, picked:
        assert (len(gaze), np.isnan(gaze.x).sum(), marks(gaze)) == (60, 6, [(0, "start_trial")])
        assert (gaze.x[0], gaze.y[0]) == pytest.approx((0.25, 0.25), abs=1e-3)
    tobii = gp.read_gaze(shared("cases/psychopy_tobii_controller_height.tsv"), units="height")
    assert (len(tobii), marks(tobii)) == (60, [(0.01, "stim")])
    assert (tobii.x[0], tobii.y[0]) == pytest.approx((0.625, 0.25), abs=1e-3)
    labvanced = gp.read_gaze(shared("cases/labvanced.csv"), screen=(800, 450))
    assert np.diff(labvanced.time) == pytest.approx(1 / 30, abs=1e-3)
    assert "from 't', and not from 'times'" in labvanced.notes[0]
