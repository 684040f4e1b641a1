import gzip
import json
from datetime import UTC, datetime

import numpy as np
import pytest

import gazeplug as gp
from tests.exports.samples import (
    ALL,
    EYELINK,
    GAZEPOINT,
    PUPIL_CLOUD,
    PUPIL_PLAYER,
    SMI,
    STUDIO,
    TOBII,
    assert_is_the_sample,
)


@pytest.mark.parametrize("format", ALL)
def test_each_vendor_gives_the_same_gaze_gzipped_or_not(read, format):
    for gaze in read(ALL[format]), read(gzip.compress(ALL[format].encode()), "gaze.csv.GZ"):
        assert gaze.format == format
        assert_is_the_sample(gaze)
        assert gaze.x.flags.writeable


@pytest.mark.parametrize("format", ALL)
def test_convert_prints_csv_that_reads_back(read, cli, tmp_path, format):
    read(ALL[format])
    result = cli("convert", tmp_path / "gaze.csv")
    assert result.out.splitlines()[::3] == ["time,x,y", "0.020000,nan,nan"]
    assert_is_the_sample(read(result.out))


@pytest.mark.parametrize(
    ("name", "rows", "valid", "seconds", "median"),
    [
        ("tobii_pro_lab.tsv", 1418, 1392, 4.724, (0.526, 0.567)),
        ("gazepoint_all_gaze.csv", 1165, 1135, 19.124, (0.461, 0.650)),
        ("eyelink_mono500.asc", 1834, 1834, 8.664, (0.498, 0.498)),
        ("eyelink_bino250.asc", 910, 910, 10.864, (0.500, 0.513)),
    ],
)
def test_real_exports(shared, name, rows, valid, seconds, median):
    gaze = gp.read_gaze(shared(f"data/formats/{name}"))
    assert (len(gaze), np.isfinite(gaze.x).sum()) == (rows, valid)
    assert (gaze.time[-1], *np.nanmedian([gaze.x, gaze.y], 1)) == pytest.approx((seconds, *median), abs=5e-4)


def test_real_pupil_exports_say_what_they_need(shared):
    with pytest.raises(gp.FileError, match=r"head-worn camera.*needs a surface export"):
        gp.read_gaze(shared("data/formats/pupil_core_gaze_positions.csv"))
    cloud = shared("data/formats/pupil_cloud_surface_gaze.csv")
    with pytest.raises(gp.FileError, match=r"2 recordings: '140c6482.*'7173e985.*--recording"):
        gp.read_gaze(cloud)
    assert len(gp.read_gaze(cloud, recording="7173e985")) == 56


def test_tobii_gives_its_names_events_and_start(read):
    gaze = read(TOBII)
    assert (gaze.participant, gaze.name) == ("P01", "Rec1")
    assert gaze.marks == ((-0.2, "RecordingStart"), (0.015, "KeyboardEvent"))
    assert gaze.starts == (datetime(2025, 5, 6, 12, 48, 25, 68_000, UTC),)


@pytest.mark.parametrize(
    ("date", "days"),
    [("2025-05-06", [(5, 6)]), ("5/6/2025", [(6, 5), (5, 6)]), ("5/26/2025", [(5, 26)]), ("soon", [])],
)
def test_tobii_keeps_both_readings_of_an_ambiguous_date(read, date, days):
    assert [(it.month, it.day) for it in read(TOBII.replace("06.05.2025", date)).starts] == days


def test_tobii_in_microseconds_with_no_units_in_its_header(read):
    rows = [line.split("\t") for line in TOBII.splitlines()]
    rows = [[row[0] + "000", *row[1:10], *row[11:]] for row in rows]
    for time in "Recording timestamp", "Recording timestamp [μs]":
        rows[0] = [time] + [name.split(" [")[0] for name in rows[0][1:]]
        text = "\n".join(map("\t".join, rows))
        assert_is_the_sample(read(text))
        assert_is_the_sample(read(text.replace("μ", "µ").encode("cp1252")))


def test_tobii_without_a_resolution_asks_for_the_screen(read):
    text = TOBII.replace("Recording resolution", "Other")
    with pytest.raises(gp.FileError, match="--screen"):
        read(text)
    assert_is_the_sample(read(text, screen=(1920, 1080)))


def test_a_file_of_several_recordings_needs_a_choice(read):
    text = TOBII + TOBII.split("\n", 1)[1].replace("P01", "P010").replace("480", "0")
    with pytest.raises(gp.FileError, match="2 recordings: 'P01/Rec1', 'P010/Rec1'"):
        read(text)
    with pytest.raises(gp.FileError, match="'Rec1' fits 2 of them"):
        read(text, recording="Rec1")
    assert_is_the_sample(read(text, recording="p01"))
    assert read(text, recording="P010/Rec1").x[0] == 0


def test_gazepoint_gives_local_time_and_each_mark_once(read):
    gaze = read(GAZEPOINT)
    assert gaze.starts == (datetime(2022, 9, 19, 13, 34, 49, 156_000),)
    assert gaze.marks == ((0.01, "go"),)


def test_gazepoint_goes_on_by_its_ticks_when_time_starts_again(read):
    assert_is_the_sample(read(GAZEPOINT.replace("0,0.02000", "1,0.00000").replace("0,0.03000", "1,0.01000")))


def test_eyelink_with_one_eye_lost_and_a_blink_that_never_began(read):
    gaze = read(EYELINK)
    assert (gaze.x[1], gaze.x[3]) == (0.5, 0.75)
    assert gaze.marks[-1] == (0.008, 'say "go')


def test_eyelink_follows_each_blocks_eyes_and_screen(read):
    block = "MSG|1999 GAZE_COORDS 0.00 0.00 1599.00 1199.00\nSAMPLES|GAZE|RIGHT|VEL|RATE|2000.00\n"
    block += "2000|  400.0|  300.0|  900.0|  77.0|  88.0|...\n" * 2
    gaze = read(EYELINK.replace("DISPLAY", "GAZE") + block.replace("|", "\t"))
    assert gaze.time[-2:].tolist() == [1.0, 1.0005]
    assert (gaze.x[0], gaze.x[-1], gaze.y[-1]) == (0.25, 0.25, 0.25)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (EYELINK.replace("GAZE", "HREF"), "HREF, not GAZE"),
        (EYELINK.split("1000\t")[0], "no samples"),
        (EYELINK.replace("DISPLAY_COORDS", ""), "--screen"),
        (GAZEPOINT.replace("BPOG", "LPOG"), "BPOGX"),
        (TOBII.replace("DACS px", "DACS mm"), "Gaze point 2D"),
        (TOBII.replace("Event value", "Gaze point 3D X"), "head-worn"),
        ("recording id,timestamp [ns],gaze x [px],gaze y [px],worn\nr,1,2,3,1", "surface export"),
    ],
)
def test_an_export_that_lacks_screen_gaze_says_what_to_do(read, text, message):
    with pytest.raises(gp.FileError, match=rf"gaze\.csv: .*{message}"):
        read(text)


def test_pupil_players_y_points_up_with_or_without_confidence(read):
    assert read(PUPIL_PLAYER.replace("confidence", "other")).y[1] == 0.25


def test_pupil_gives_its_wall_clock(read, tmp_path):
    assert read(PUPIL_CLOUD).starts[0].timestamp() == pytest.approx(1754690230, abs=1e-5)
    assert read(PUPIL_PLAYER).starts == ()
    (tmp_path / "exports/000/surfaces").mkdir(parents=True)
    info = {"start_time_system_s": 1.7e9, "start_time_synced_s": 60.0}
    (tmp_path / "info.player.json").write_text(json.dumps(info))
    assert read(PUPIL_PLAYER, "exports/000/surfaces/gaze.csv").starts[0].timestamp() == 1.7e9 + 10


def test_studio_and_smi_give_what_their_files_state(read):
    studio, smi = read(STUDIO), read(SMI)
    assert (studio.marks, studio.starts) == (
        ((-0.005, "ImageStart"),),
        (datetime(2015, 3, 24, 10, 0, 0, 10_000),),
    )
    assert (smi.participant, smi.marks, smi.monitor) == ("P01", ((0.005, "go"),), gp.Monitor(500, 700))


def test_the_sdks_pairs_as_two_columns(read):
    header = "device_time_stamp,left_gaze_point_on_display_area_x,left_gaze_point_on_display_area_y"
    assert_is_the_sample(read(f"{header}\n0,.25,.5\n10000,.5,.25\n20000,nan,nan\n30000,.75,1"))


def test_begazes_raw_data(read):
    header = "RecordingTime [ms];Participant;Category Group;{0} X [px];{0} Y [px]".format(
        "Point of Regard Right"
    )
    rows = (
        "1;a;Information;-;-",
        "10;a;Eye;200;300",
        "20;a;Eye;400;150",
        "30;a;Eye;0.0;0.0",
        "40;a;Eye;600;600",
    )
    assert_is_the_sample(read("\n".join([header, *rows]), screen=(800, 600)))


def test_data_viewer_at_2000_hz_with_two_sessions_and_a_message_in_a_blink(read):
    header = (
        "RECORDING_SESSION_LABEL|TIMESTAMP|LEFT_GAZE_X|LEFT_GAZE_Y|RIGHT_GAZE_X|RIGHT_GAZE_Y|SAMPLE_MESSAGE"
    )
    rows = "a|7|.|.|200,0|300,0|.", "a|7|.|.|.|.|go", "a|8|400|150|.|.|go", "b|1|1|2|3|4|."
    gaze = read("\n".join([header, *rows]).replace("|", "\t"), screen=(800, 600), recording="a")
    np.testing.assert_equal([gaze.time, gaze.x], [[0, 0.0005, 0.001], [0.25, np.nan, 0.5]])
    assert gaze.marks == ((0.0005, "go"), (0.001, "go"))
