"""Files that are easily misread. Each test takes one from `cases/`, and then others of its kind."""

import json
import math
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pytest

import gazeplug as gp
from tests.exports.samples import PLAIN, assert_is_the_sample

CASES = Path(__file__).with_name("cases")
HD = {"screen": (1920, 1080)}


def case(name, **options):
    return gp.read_gaze(CASES / name, **options)


def lost(gaze):
    return np.isnan(gaze.x).nonzero()[0].tolist()


def table(header, *rows):
    """Rows 10 ms apart."""
    return "\n".join([f"time_ms,{header}", *(f"{at * 10},{row}" for at, row in enumerate(rows))])


@pytest.mark.parametrize(
    ("name", "options", "count", "seconds", "place", "missing", "marks"),
    [
        ("message_rows.tsv", HD, 6, 0.05, (0.5, 0.5), [2], [(-0.01, "begin"), (0.035, "level one")]),
        ("lost_as_1e8.csv", HD, 10, 0.018, (0.5, 0.5), [3, 4, 5], []),
        ("one_eye.csv", HD, 6, 0.01, (0.5, 0.5), [], []),
        ("sdk_tuples.csv", {}, 6, 0.05, (0.25, 0.6), [2], []),
        ("tobii_studio.tsv", {}, 6, 0.085, (0.5, 0.5), [3], []),
        ("smi.txt", {}, 6, 0.02, (0.5, 0.5), [], [(0.009, "level one")]),
        ("data_viewer.txt", HD, 21, 2, (0.5, 0.5), [], [(1, "level one")]),
        ("iso_times.csv", {}, 6, 0.1, (0.5, 0.4), [], []),
        ("no_time_column.csv", {"screen": (1280, 1024), "rate": 50}, 6, 0.1, (0.5, 0.5), [], []),
    ],
)
def test_the_samples_and_marks(name, options, count, seconds, place, missing, marks):
    gaze = case(name, **options)
    assert (len(gaze), gaze.time[-1], lost(gaze)) == (count, pytest.approx(seconds), missing)
    assert np.allclose(np.delete([gaze.x, gaze.y], missing, 1).T, place)
    assert [(round(time, 6), text) for time, text in gaze.marks] == marks


@pytest.mark.parametrize(
    ("name", "advice", "options"),
    [
        ("steps_of_one.csv", "--time-unit", ["--time-unit", "ms"]),
        ("steps_of_one.csv", "--rate", ["--rate", "60"]),
        ("centre_origin.tsv", "--origin centre ", ["--origin", "centre"]),
        ("no_time_column.csv", "--rate", ["--rate", "60"]),
        ("mark_windows1252.asc", "--encoding", ["--encoding", "cp1252"]),
    ],
)
def test_advice_works_when_followed(cli, name, advice, options):
    command = "convert", CASES / name, "--screen", "1920x1080"
    assert advice in cli(*command).err
    assert cli(*command, *options).status == 0


def test_a_flagged_eye_leaves_the_other():
    gaze = case("eye_validity_flag.csv", **HD)
    assert (gaze.x[3], gaze.y[3], gaze.x[2]) == (970 / 1920, 0.5, 0.5)


@pytest.mark.parametrize(
    "names",
    [
        "left_x,left_y,left_validity,right_x,right_y,right_validity",
        "LeftEyeX,LeftEyeY,LeftEyeValid,RightEyeX,RightEyeY,RightEyeValid",
        "GazePointXLeft,GazePointYLeft,ValidityLeft,GazePointXRight,GazePointYRight,ValidityRight",
        "gaze_left_x,gaze_left_y,valid_left,gaze_right_x,gaze_right_y,valid_right",
        "lx,ly,l_valid,rx,ry,r_valid",
    ],
)
@pytest.mark.parametrize(
    ("found", "not_found"), [(1, 0), (0, 4), ("True", "False"), ("Valid", "Invalid"), (1.0, -1)]
)
def test_validity_in_any_coding_and_under_any_name(read, names, found, not_found):
    flags = [(found, found), (not_found, found), (found, not_found), (not_found, not_found)]
    gaze = read(table(names, *(f".2,.5,{left},.4,.5,{right}" for left, right in flags)))
    np.testing.assert_allclose(gaze.x, [0.3, 0.4, 0.2, np.nan])


def test_tobiis_code_without_a_loss_and_with_an_unsure_eye(read):
    names = "left_x,left_y,left_validity,right_x,right_y,right_validity"
    assert read(table(names, ".2,.5,0,.4,.5,0")).x[0] == pytest.approx(0.3)
    np.testing.assert_allclose(read(table(names, ".2,.5,1,.4,.5,3", ".2,.5,2,.4,.5,2")).x, [0.2, np.nan])


def test_flags_outrank_a_scripts_own_mean_and_follow_a_chosen_eye(read):
    names = "gaze_x,gaze_y,left_x,left_y,left_valid,right_x,right_y,right_valid"
    text = table(names, ".3,.5,.2,.5,0,.4,.5,1", ".3,.5,.2,.5,1,.4,.5,1")
    assert read(text).x[0] == 0.4
    assert lost(read(text, columns="time_ms,left_x,left_y")) == [0]
    assert (
        read(text.replace("_x", "_a").replace("_y", "_b"), columns="time_ms,left_a,left_b,right_a,right_b").x[
            0
        ]
        == 0.4
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (table("x,y,valid", ".1,.5,0", ".2,.5,0", ".3,.5,0"), "calls every position lost"),
        (table("x,y,valid", ".1,.5,1", ".2,.5,maybe"), "line 3 has 'maybe'"),
    ],
)
def test_validity_that_makes_no_sense_is_named(read, text, message):
    with pytest.raises(gp.FileError, match=message):
        read(text)


@pytest.mark.parametrize("code", ["1e8", "-32768", "-1", "0", "-999", "9999", "-9999", "3.4e38", "inf"])
@pytest.mark.parametrize("seen", ["960,540", "0.5,0.51"])
def test_a_code_for_a_lost_eye_alone_in_runs_or_in_one_eye(read, code, seen):
    gone = f"{code},{code}"
    assert lost(read(table("x,y", seen, gone, seen, *[gone] * 7), **HD)) == [1, *range(3, 10)]
    assert (
        read(table("left_x,left_y,right_x,right_y", f"{gone},{seen}", f"{seen},{gone}"), **HD).x.tolist()
        == [0.5] * 2
    )


def test_a_message_in_the_place_of_x_is_a_mark_and_a_label_is_not_a_message(read):
    gaze = read(PLAIN.replace("5.02", "5.015,door open\n5.02"))
    assert_is_the_sample(gaze)
    assert [text for _, text in gaze.marks] == ["door open"]
    assert lost(read(table("x,y,event", ".5,.4,", ",,blink", ",,blink", ".5,.4,go", ",,stop"))) == [1, 2]


def test_a_clock_that_is_set_back_is_refused():
    with pytest.raises(gp.FileError, match="line 5"):
        case("gaze_positions_on_surface_clock_jump.csv")


@pytest.mark.parametrize("count", [2, 8, 3000])
@pytest.mark.parametrize(
    ("header", "step", "point", "advice"),
    [
        ("time,x,y", 1, "960,540", "--time-unit"),
        ("time_ms,x,y", 0.001, "960,540", "faster than any tracker"),
        ("time,x,y", 0.01, "-300,200", "--origin centre"),
        ("time,x,y", 0.01, "5.5,4", "--units degrees"),
    ],
)
def test_no_guard_depends_on_a_files_length(read, count, header, step, point, advice):
    with pytest.raises(gp.FileError, match=advice):
        read("\n".join([header, *(f"{at * step},{point}" for at in range(count))]), **HD)


def test_from_the_centre_with_y_down_or_up(read):
    down, up = (case("centre_origin.tsv", origin=origin, **HD) for origin in ("center", "centre-up"))
    assert np.allclose([down.x, down.y, 1 - up.y], np.repeat([0.25, 0.5, 0.75], [3, 2, 3]), atol=1e-3)
    assert (
        lost(read(table("x,y", "0,0", "0,0", "-1,-1", "300,200"), origin="centre", units="pixels", **HD))
        == []
    )
    assert lost(read(table("x,y", "0,0", "0,0", "300.5,200"), origin="centre", **HD)) == [0, 1]


def test_degrees_go_by_the_monitors_geometry_and_come_back(read, cli):
    gaze = case("degrees.csv", monitor=gp.Monitor(math.hypot(480, 270), 700), **HD)
    assert gaze.x[0] == pytest.approx(0.5 + 700 * math.tan(math.radians(5)) / 480)
    assert gaze.y[0] == pytest.approx(0.5 + 700 * math.tan(math.radians(4)) / 270)
    assert gaze.in_degrees().x == pytest.approx([5, 5.1, 5.2, 5.3, 5.4, 5.5])
    assert read(table("x,y", "5,4"), units="degrees", **HD).x[0] == case("degrees.csv", **HD).x[0]
    geometry = "--diagonal", math.hypot(480, 270) / 25.4, "--distance", 70
    assert f"{gaze.x[0]:.6f}" in cli("convert", CASES / "degrees.csv", "--screen", "1920x1080", *geometry).out


@pytest.mark.parametrize(
    ("stamp", "start"),
    [
        ("2027-01-04T10:00:0{}+01:00", datetime(2027, 1, 4, 9, tzinfo=UTC)),
        ("2027-01-04 10:00:0{}Z", datetime(2027, 1, 4, 10, tzinfo=UTC)),
        ("2027-01-04T22:30:0{}-0330", datetime(2027, 1, 5, 2, tzinfo=UTC)),
        ("04.01.2027 10:00:0{}", datetime(2027, 1, 4, 10)),
        ("1/24/2027 1:00:0{} PM", datetime(2027, 1, 24, 13)),
        ("10:00:0{}", None),
    ],
)
def test_times_of_day(read, stamp, start):
    gaze = read("time,x,y\n" + "".join(f"{stamp.format(second)},.5,.4\n" for second in ("0.000", "0.02")))
    assert (gaze.time[1], gaze.starts) == (pytest.approx(0.02), (start,) if start else ())


def test_midnight_and_stamps_in_whole_seconds(read):
    assert read("time,x,y\n23:59:59.99,.5,.4\n00:00:00.01,.5,.4").time[1] == pytest.approx(0.02)
    coarse = "time,x,y\n" + "".join(f"10:00:0{at // 10},.5,.4\n" for at in range(20))
    with pytest.raises(gp.FileError, match="--rate"):
        read(coarse)
    assert read(coarse, rate=10).time[-1] == pytest.approx(1.9)


def test_a_rate_counts_lost_rows_and_a_counters_gaps(read):
    assert_is_the_sample(read("x,y\n.25,.5\n\n.5,.25\n,\n.75,1\n\n", rate=100))
    assert_is_the_sample(read(".25,.5\n.5,.25\n,\n.75,1", rate=100, columns="1,2"))
    assert read("t,x,y\n7,.5,.4\n8,.5,.4\n9,.5,.4\n12,.5,.4", rate=10).time[-1] == 0.5


def test_other_encodings(read):
    assert case("mark_windows1252.asc", encoding="cp1252").marks[-1] == (3, "Tür offen")
    assert_is_the_sample(read(PLAIN.encode("utf-16"), encoding="utf-16"))
    with pytest.raises(gp.FileError, match="--encoding"):
        read(table("x,y,subject", ".5,.4,Zoë").encode("cp1252"))
    with pytest.raises(gp.FileError, match="not ascii text"):
        read("é" + PLAIN, encoding="ascii")


def test_attach_names_the_encoding(cli, tmp_path):
    stored = Path(__file__).parents[1] / "recording/version1.sqlite"
    result = cli("attach", stored, CASES / "mark_windows1252.asc", "-o", tmp_path, "--json")
    assert "--encoding" in json.loads(result.out)["unused"][0]
