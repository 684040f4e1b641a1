"""PsychoPy, E-Prime, BeGaze and exports of fixations."""

import numpy as np
import pytest

import gazeplug as gp
from gazeplug.eye.fixations import find_fixations

HD = {"screen": (1920, 1080)}


def table(header, row, count=30, step=10):
    return "\n".join([header, *(row.format(time=at * step) for at in range(count))])


@pytest.mark.parametrize(
    ("units", "x", "y"), [("height", -4 / 9, -0.25), ("norm", -0.5, -0.5), ("fractions", -0.25, -0.25)]
)
def test_psychopy_s_units_are_asked_for_and_then_read(read, units, x, y):
    text = table("time_ms,gaze_x,gaze_y", f"{{time}},{x},{y}")
    with pytest.raises(gp.FileError, match="height or norm"):
        read(text, origin="centre-up", **HD)
    gaze = read(text, units=units, origin="centre-up" if units == "fractions" else None, **HD)
    assert (gaze.x[0], gaze.y[0]) == pytest.approx((0.25, 0.75))


@pytest.mark.parametrize("header", ["TIME,BPOGX,BPOGY,FPOGD", "time,x,y,Fixation Duration (s)"])
def test_a_row_for_each_fixation_is_refused_and_a_column_of_durations_is_not(read, header):
    with pytest.raises(gp.FileError, match="a row for each fixation"):
        read(table(header, "{time},0.4,0.6,0.3", step=0.35))
    assert len(read(table(header, "{time},0.4,0.6,0.3", step=0.02))) == 30


def test_begaze_s_blinks_are_lost_for_each_eye_and_its_glasses_are_refused(read):
    eyes = ",".join(f"Point of Regard {eye} {axis} [px]" for eye in ("Left", "Right") for axis in "XY")
    header = f"RecordingTime [ms],Category Group,Category Left,Category Right,{eyes}"
    kinds = "Fixation,Fixation", "Blink,Saccade", "Blink,Blink"
    text = "\n".join([header, *(f"{20 * at},Eye,{it},480,500,1440,500" for at, it in enumerate(kinds))])
    assert read(text, **HD).x == pytest.approx([0.5, 0.75, np.nan], nan_ok=True)
    with pytest.raises(gp.FileError, match="head-worn"):
        read(text.replace("Category Group", "Video Time [h:m:s:ms]"), **HD)


def test_an_hdf5_file_is_named_and_a_row_without_a_time_is_counted(read, cli, tmp_path):
    with pytest.raises(gp.FileError, match="HDF5"):
        read(b"\x89HDF\r\n\x1a\n" + bytes(99), "a.hdf5")
    assert len(read(table("time_ms,x,y", "{time},0.4,0.6") + "\n,0.4,0.6\n,,\n")) == 30
    assert "1 of its rows" in cli("convert", tmp_path / "gaze.csv").err


def test_the_outside_cases(shared):
    def case(name, **options):
        return gp.read_gaze(shared("cases") / name, **options)

    assert np.unique(case("iohub_height_units.csv", units="height", **HD).x.round(2))[
        [0, -1]
    ] == pytest.approx([0.25, 0.75])
    assert np.isnan(case("begaze_blink_rows.csv", **HD).x).sum() == 12
    assert case("eprime.gazedata").time[-1] == pytest.approx(9.98, abs=0.01)
    stretched = case("smi_stretched.txt").in_degrees()
    assert (stretched.x.mean(), stretched.y.mean()) == pytest.approx((11.31, 6.42), abs=0.01)
    assert len(case("elapsed_time.csv")) == 60
    assert 8 <= len(find_fixations(case("gazepoint_hopping_noise.csv").in_degrees())) <= 12
    for name in ("user1_fixations.csv", "begaze_glasses.csv"):
        with pytest.raises(gp.FileError, match=r"each fixation|head-worn"):
            case(name, **HD)
