import subprocess
import sys

import cv2
import numpy as np
import pytest

import gazeplug as gp
from gazeplug.recording.recorder import Recorder
from gazeplug.study.replay.panels import GAP, SIDE, STRIP
from tests.recording.synthetic import LAYOUT, Playtest, record, view

BOXES = {1: (100, 100, 300, 300), 2: (500, 300, 700, 500)}


def frames(path):
    video = cv2.VideoCapture(str(path))
    return [frame for _ in range(1000) if (frame := video.read()[1]) is not None]


def colour(frame, panel, x, y):
    """RGB at a point of the 800×600 frame."""
    return frame[STRIP + round(y * SIDE / 800), panel * (SIDE + GAP) + round(x * SIDE / 800), ::-1].astype(
        int
    )


@pytest.mark.parametrize("name", ["v.mp4", "100% v.AVI"])
def test_three_panels_show_the_fixation_importance_and_saliency(cli, tmp_path, name):
    objects, saliency = gp.Objects(), np.zeros((8, 8), np.float32)
    objects.add(2, ["enemy"])
    saliency[:2, 6:] = 1
    picture = np.full((24, 32, 3), (200, 30, 30), np.uint8)

    def scene(t):
        return view(t, BOXES, objects, saliency=saliency, picture=picture)

    path = record(tmp_path / "a.gaze", 2, scene, lambda t: (200, 200) if t < 1 else (600, 400))
    gp.ImportanceMap.from_tags({"enemy": 2}).save(tmp_path / "map.json")
    assert cli("replay", path, "-o", tmp_path / name, "--map", tmp_path / "map.json").status == 0
    video = frames(tmp_path / name)
    assert len(video) == 21
    for frame, (x, y), other in ((video[5], (200, 200), (600, 400)), (video[15], (600, 400), (200, 200))):
        assert colour(frame, 0, 400, 50) == pytest.approx([200, 30, 30], abs=15)
        assert colour(frame, 0, x, y - 24)[1] > 150 > colour(frame, 0, other[0], other[1] - 24)[1]
        greys = [colour(frame, 1, *point)[1] for point in ((400, 50), (130, 130), (530, 330))]
        assert np.diff(greys) == pytest.approx([105, 105], abs=12)
        assert colour(frame, 2, 720, 50)[1] > 240 and colour(frame, 2, 50, 550)[1] < 15


def test_ids_stand_in_for_pictures_and_a_map_is_learned(cli, tmp_path, monkeypatch):
    play = Playtest(appeal={"enemy": 20, "barrel": 1})
    monkeypatch.chdir(tmp_path)
    assert (
        "a.mp4 (11 frames)"
        in cli("replay", play.record(tmp_path / "a.gaze", 10), "--start", 2, "--end", 3).out
    )
    frame, boxes = frames("a.mp4")[5], play.boxes(2.5)
    inside = {id: (box[:2] + box[2:]) / 2 + 8 for id, box in boxes.items() if id != play.target(2.5)}
    greys = {
        tag: [colour(frame, 1, *at)[1] for id, at in inside.items() if play.tags[id] == tag]
        for tag in play.tags.values()
    }
    assert np.mean(greys["enemy"]) > np.mean(greys["barrel"]) + 50
    assert all(colour(frame, 0, *at).max() > 120 for at in inside.values())
    assert sorted(each.name for each in tmp_path.iterdir()) == ["a.gaze", "a.mp4"]


def test_slow_frames_keep_their_pace_and_pauses_are_cut(cli, tmp_path):
    with Recorder(tmp_path / "a.gaze") as recorder:
        for time in (0, 0.5, 1, 600, 600.5):
            recorder.add(gp.Focus(time), LAYOUT, [], [view(time, BOXES)])
    cli("replay", recorder.path, "-o", tmp_path / "v.mp4")
    assert len(frames(tmp_path / "v.mp4")) == 5 + 5 + 1 + 5 + 1


def test_bad_requests_are_named(cli, tmp_path):
    path = Playtest().record(tmp_path / "a.gaze", 1)
    assert ".mp4 or .avi" in cli("replay", path, "-o", path).err
    assert "lasts 1.0 s" in cli("replay", path, "--start", 5, "-o", tmp_path / "v.mp4").err
    assert "cannot be written" in cli("replay", path, "-o", path / "v.mp4").err


@pytest.mark.parametrize("name", ["v.mp4", "v.avi"])
def test_a_full_disk_is_reported_and_leaves_no_part_of_a_video(tmp_path, name):
    pytest.importorskip("resource")
    path = Playtest().record(tmp_path / "a.gaze", 3)
    code = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (40_000,) * 2); "
    code += "from gazeplug.cli.main import main; main()"
    done = subprocess.run(
        [sys.executable, "-B", "-c", code, "replay", path, "-o", tmp_path / name], capture_output=True
    )
    assert done.returncode == 1 and b"cannot be written" in done.stderr
    assert list(tmp_path.iterdir()) == [path]


def test_an_existing_video_is_never_overwritten(cli, tmp_path):
    (video := tmp_path / "v.mp4").write_text("a capture")
    result = cli("replay", Playtest().record(tmp_path / "a.gaze", 1), "-o", video)
    assert result.status == 1 and "never overwritten" in result.err and video.read_text() == "a capture"
