import csv
import io
import json

import numpy as np
import pytest

import gazeplug as gp
from gazeplug.eye import measures
from gazeplug.eye.fixations import find_events, find_fixations
from tests.eye.simulated import simulate


def jump(rate, amplitude=10, seconds=0.04):
    """Up and to the right at 0.4 s, with a blink from 0.8 s to 1 s and a long loss from 1.3 s to 2 s."""
    time = np.arange(round(2.5 * rate)) / rate
    way = amplitude * (1 - np.cos(np.pi * ((time - 0.4) / seconds).clip(0, 1))) / 2
    way[((time >= 0.8) & (time < 1)) | ((time >= 1.3) & (time < 2))] = np.nan
    return gp.Gaze(time, 0.6 * way, -0.8 * way)


@pytest.mark.parametrize("method", ["pursuit", "dispersion", "ivt"])
def test_a_saccade_and_a_blink_are_measured(method):
    gaze = jump(1000)
    found = {name: value.item() for name, value in measures.saccades(gaze, find_events(gaze, method)).items()}
    assert (found["start_s"], found["duration_s"]) == pytest.approx((0.4, 0.04), abs=0.012)
    assert (found["amplitude_deg"], found["direction_deg"]) == pytest.approx((10, 53.13), abs=0.1)
    assert found["peak_velocity_deg_s"] == pytest.approx(10 * np.pi / 2 / 0.04, rel=0.02)
    assert [it.item() for it in measures.blinks(gaze).values()] == pytest.approx([0.8, 0.2])


def test_a_webcams_saccade_lies_between_two_samples():
    gaze = jump(20, seconds=0.01)
    found = measures.saccades(gaze, find_events(gaze))
    assert (found["start_s"].tolist(), found["amplitude_deg"].tolist()) == ([0.4], [10])


def test_precision_and_loss_of_known_noise():
    gaze = simulate(250, 0.03, seconds=20, pursuit=0).gaze
    gaze.x[1000:1500] = gaze.y[1000:1500] = np.nan
    found = measures.quality(gaze, find_fixations(gaze), 20)
    assert list(found.values()) == pytest.approx([250, 0.9, 0.1, 0.06, 0.03 * 2**0.5], rel=0.06)


def test_ivt_by_hand():
    x = np.array([0, 0, 0, 0, 0.1, 1, 2, 2, 2.1, 2.1, np.nan, 2, 2, 2, 2, 2, 2, 2])
    time = np.arange(18) / 100 + (np.arange(18) >= 15)
    found = find_fixations(gp.Gaze(time, x, 0 * x), "ivt", shortest=0.02, difference="preceding")
    assert list(zip(found.first, found.stop, strict=True)) == [(1, 5), (7, 10), (12, 15)]


@pytest.mark.parametrize(
    ("velocity", "shortest", "difference"),
    [(20, 100, "fivepoint"), (30, 60, "neighbors"), (45, 50, "preceding")],
)
def test_ivt_agrees_with_pymovements(velocity, shortest, difference):
    peer = pytest.importorskip("pymovements")
    gaze = simulate(500, 0.015, seconds=30).gaze
    gaze.x[4000:4100] = gaze.y[4000:4100] = np.nan
    theirs = peer.gaze.from_numpy(
        time=np.arange(len(gaze)) * 2,
        position=np.stack([gaze.x, gaze.y]),
        experiment=peer.Experiment(sampling_rate=500),
    )
    theirs.pos2vel(difference)
    theirs.detect("ivt", velocity_threshold=velocity, minimum_duration=shortest)
    ours = find_fixations(gaze, "ivt", velocity=velocity, shortest=shortest / 1000, difference=difference)
    assert len(ours) > 30
    assert theirs.events.frame.select("onset", "offset").rows() == list(
        zip(ours.first * 2, ours.stop * 2 - 2, strict=True)
    )


def test_the_command_gives_each_table_of_an_export(cli, tmp_path):
    gaze = jump(500)
    np.savetxt(
        tmp_path / "a.csv",
        np.c_[gaze.time, gaze.x + 1, gaze.y],
        "%.4f",
        ",",
        header="t,x_deg,y_deg",
        comments="",
    )
    command = "fixations", tmp_path / "a.csv", "--screen", "1920x1080"
    result = cli(*command, "--filter", "ivt", "--velocity", 30)
    rows = list(csv.DictReader(io.StringIO(result.out)))
    assert [float(row["x_deg"]) for row in rows] == pytest.approx([1, 7, 7, 7], abs=0.01)
    assert "24.0 inches at 60 cm" in result.err and not cli(*command, "--diagonal", 27).err
    assert "amplitude_deg" in cli(*command, "--table", "saccades").out
    tables = json.loads(cli(*command, "--json").out)
    assert [len(rows) for rows in tables.values()] == [4, 1, 1, 1]
    assert tables["quality"][0]["data_loss"] == pytest.approx(0.9 / 2.5, abs=0.001)
    assert "only the 'ivt' filter" in cli(*command, "--velocity", 30).err
