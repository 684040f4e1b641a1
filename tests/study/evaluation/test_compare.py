import json

import numpy as np
import pytest

import gazeplug as gp
from gazeplug.study.evaluation.compare import compare
from tests.recording.synthetic import SIZE, Playtest, record, view

PLAY = Playtest(error=lambda t: (1.2, 0.8), jitter=0.3)


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    path = tmp_path_factory.mktemp("compare") / "a.gaze"
    return PLAY.record(path, 8, tracker=gp.Tracker("simulated", (1.2, 1.0)))


def truth(folder, start, end, eye=PLAY.eye):
    rows = [(t + 5000, *np.divide(eye(t), SIZE)) for t in np.arange(start, end, 0.01)]
    np.savetxt(folder / "truth.csv", rows, "%.5f", ",", header="time,x,y", comments="")
    return folder / "truth.csv"


def test_scores_worked_by_hand(tmp_path):
    """For 1 s each, the tracker is: right; 2° off, on a neighbour; 0.75° off, on the same object; lost."""
    boxes, points = {1: (380, 260, 424, 340), 2: (440, 260, 500, 340)}, [400, 448, 418, np.nan]
    path = record(tmp_path / "a.gaze", 3.9, lambda t: view(t, boxes), lambda t: (points[int(t + 1e-6)], 300))
    true = gp.Gaze(np.arange(0, 3, 0.01), np.full(300, 0.5), np.full(300, 0.5))
    with gp.Recording(path) as opened:
        figures = compare(opened, gp.Gaze(true.time[:-15], true.x[:-15], true.y[:-15]), offset=0, zone=0.5)
        late = compare(opened, gp.Gaze(true.time[:30], true.x[:30], true.y[:30]), offset=3.7)
    assert figures["views"] == 30
    expected = {"error_deg": 0.75, "zone": 1 / 3, "object": 2 / 3, "wrong_object": 1 / 3}
    assert figures["methods"]["raw"] == pytest.approx(expected)
    assert late["methods"]["raw"]["object"] == 0 and np.isnan(late["methods"]["raw"]["error_deg"])


@pytest.mark.parametrize("start", [0, 1.73])
def test_the_offset_is_found_and_the_methods_are_ranked(cli, recording, tmp_path, start):
    figures = json.loads(cli("compare", recording, "--truth", truth(tmp_path, start, 7.5), "--json").out)
    methods = figures["methods"]
    assert figures["offset"] == pytest.approx(start, abs=0.02 * bool(start))
    assert methods["raw"]["error_deg"] == pytest.approx(np.hypot(1.2, 0.8), abs=0.15)
    assert min(methods["snap"]["object"], methods["fused"]["object"]) > methods["raw"]["object"] + 0.15
    assert methods["raw"]["object"] > methods["saliency_alone"]["object"]
    sweep = {(each.pop("window_scale"), each.pop("threshold")): each for each in figures["sweep"]}
    assert len(sweep) == 18 and sweep[1.5, 0] == methods["snap"] != sweep[4, 0]
    assert figures["best"]["zone"] == max(each["zone"] for each in sweep.values())


def test_the_table_names_the_best_parameters(cli, recording, tmp_path):
    result = cli("compare", recording, "--truth", truth(tmp_path, 0, 1), "--offset", 0)
    assert "fused" in result.out and "gp.Snap(window_scale=" in result.out


def test_another_sessions_truth_is_refused(cli, recording, tmp_path):
    other = truth(tmp_path, 0, 7, Playtest(9).eye)
    assert "does not move as" in cli("compare", recording, "--truth", other).err
    assert "no gaze during" in cli("compare", recording, "--truth", other, "--offset", 60).err


def test_the_same_length_is_no_proof_of_the_same_session(cli, recording, tmp_path):
    other = truth(tmp_path, 0, 8, Playtest(9).eye)
    assert "does not move as" in cli("compare", recording, "--truth", other).err


def test_an_eye_that_never_moved_needs_no_offset(tmp_path):
    path = record(tmp_path / "a.gaze", 3, lambda t: view(t, {}), lambda t: (430, 300))
    with gp.Recording(path) as opened:
        assert compare(opened, gp.Gaze(np.arange(0, 3, 0.01), *np.full((2, 300), 0.5)))["offset"] == 0
