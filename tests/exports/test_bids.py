import gzip
import json

import pytest

import gazeplug as gp
from tests.exports.samples import assert_is_the_sample

NAME = "sub-01_task-play_recording-eye1"
ROWS = "7000\t200\t300\t9\n7010\t400\t150\t9\n7020\tn/a\tn/a\t0\n7030\t600\t600\t9\n"
PHYSIO = {
    "Columns": ["timestamp", "x_coordinate", "y_coordinate", "pupil_size"],
    "SampleCoordinateSystem": "gaze-on-screen",
    "SamplingFrequency": 100,
    "timestamp": {"Units": "ms"},
    "x_coordinate": {"Units": "pixel"},
}
SCREEN = {
    "ScreenDistance": 0.7,
    "ScreenOrigin": ["top", "left"],
    "ScreenResolution": [800, 600],
    "ScreenSize": [0.4, 0.3],
}


@pytest.fixture
def bids(tmp_path):
    """Writes a data set whose screen is described at its root, and reads its one file."""

    def write_and_read(rows=ROWS, physio=None, screen=None, events=None, **options):
        (folder := tmp_path / "sub-01/beh").mkdir(parents=True, exist_ok=True)
        (tmp_path / "task-play_events.json").write_text(
            json.dumps({"StimulusPresentation": SCREEN | (screen or {})})
        )
        (tmp_path / "task-rest_events.json").write_text("not this task's")
        (folder / f"{NAME}_physio.json").write_text(json.dumps(PHYSIO | (physio or {})))
        (folder / f"{NAME}_physio.tsv.gz").write_bytes(gzip.compress(rows.encode()))
        if events:
            meta = {"Columns": ["onset", "trial_type", "message"], "OnsetSource": events[0]}
            (folder / f"{NAME}_physioevents.json").write_text(json.dumps(meta))
            (folder / f"{NAME}_physioevents.tsv.gz").write_bytes(gzip.compress(events[1].encode()))
        return gp.read_gaze(folder / f"{NAME}_physio.tsv.gz", **options)

    return write_and_read


def test_the_sidecars_give_columns_screen_and_monitor(bids):
    gaze = bids()
    assert_is_the_sample(gaze)
    assert (gaze.format, gaze.participant, gaze.monitor) == ("BIDS", "sub-01", gp.Monitor(500, 700))
    assert bids(screen={"ScreenOrigin": ["bottom", "left"]}).y[1] == 0.75
    assert bids(screen={"ScreenOrigin": ["center", "center"]}).x[0] == 0.75


@pytest.mark.parametrize(
    "events",
    [
        ("timestamp", '6990\tn/a\t"early"\n7000\tfixation\tn/a\n7020\tn/a\tgo'),
        ("n/a", "-1\tn/a\tearly\n2\tn/a\tgo"),
    ],
)
def test_messages_by_stamp_or_by_row(bids, events):
    gaze = bids(events=events)
    assert_is_the_sample(gaze)
    assert gaze.marks == ((-0.01, "early"), (0.02, "go"))


def test_without_stamps_the_sampling_frequency_serves(bids):
    rows = "".join(line.split("\t", 1)[1] for line in ROWS.splitlines(keepends=True))
    assert_is_the_sample(bids(rows, {"Columns": PHYSIO["Columns"][1:]}))


@pytest.mark.parametrize(
    ("physio", "screen", "message"),
    [
        ({"Columns": None}, {}, "no sidecar gives its Columns"),
        ({"Columns": ["cardiac"]}, {}, "cardiac"),
        ({"SampleCoordinateSystem": "eye-in-head"}, {}, "eye-in-head"),
        ({}, {"ScreenOrigin": ["top", "right"]}, "right"),
        ({}, {"ScreenResolution": "n/a"}, "--screen"),
    ],
)
def test_what_cannot_be_read_is_named(bids, physio, screen, message):
    with pytest.raises(gp.FileError, match=message):
        bids(physio=physio, screen=screen)
