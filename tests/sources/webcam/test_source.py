"""The source with its real process, on synthetic video."""

import json
import os
import subprocess
import sys
import time
from unittest.mock import Mock

import numpy as np
import psutil
import pytest

import gazeplug as gp
from gazeplug.calibration import step as calibration_step
from gazeplug.core.storage import config_folder
from gazeplug.sources.webcam import source as webcam
from tests.sources.webcam import portrait, standin
from tests.sources.webcam.portrait import Head
from tests.sources.webcam.standin import gaze, until

SIZE = (1600, 900)


def workers(parent=None):
    children = psutil.Process(parent).children()
    return [each for each in children if "gazeplug.sources.webcam.worker" in each.cmdline()]


def test_a_saved_profile_gives_gaze_from_a_process_that_is_replaced_when_it_dies(tmp_path):
    with standin.tracking_webcam(tmp_path) as source:
        assert not gp.Calibration.needed(source)
        assert until(lambda: gaze(source))[0] == pytest.approx(standin.LOOKS_AT, abs=0.03)
        (worker,) = workers()
        worker.kill()
        until(lambda: source.status.state == "failed")
        assert "stopped" in source.status.message
        cursor = source.read()[1]
        assert until(lambda: gaze(source, cursor))[0] == pytest.approx(standin.LOOKS_AT, abs=0.03)
    assert not workers()


def test_uncertainty_grows_when_the_head_has_moved(tmp_path):
    standin.install_profile("Ada")
    with gp.open_source(f"webcam:{standin.video(tmp_path, Head(yaw=20))},profile=ada,accuracy=1") as source:
        assert source.accuracy == (1, 1)
        revision = source.revision
        until(lambda: min(source.accuracy) > 2)
        assert source.revision == revision


def test_a_camera_that_opens_and_gives_no_frames_is_reported_and_the_game_goes_on(tmp_path, monkeypatch, ctx):
    monkeypatch.setattr(webcam, "_SILENT_AFTER", 0.2)
    path, frame = standin.pipe(tmp_path), np.zeros((36, 64, 3), np.uint8)
    with (
        gp.open_source(f"webcam:{path}") as source,
        standin.feeding(path),
        gp.GazeHook(source, ctx=ctx) as hook,
    ):
        until(lambda: hook.update(frame) and "gives no pictures" in source.status.message)
        assert hook.update(frame).state == "lost"
    assert not workers()


def test_troubles_are_told_and_mend_by_themselves(tmp_path, caplog):
    video, folder = standin.video(tmp_path), tmp_path / "models"
    standin.install_profile().write_text(standin.KEPT_PROFILE.read_text().replace('"default"', '"other"'))
    with gp.open_source(f"webcam:{tmp_path / 'late.avi'}", models=folder) as source:
        until(lambda: source.status.state == "failed" and "no camera" in source.status.message)
        video.rename(tmp_path / "late.avi")
        until(lambda: "models" in source.status.message and "missing" in source.status.message)
        folder.symlink_to(standin.models())
        until(lambda: "gazeplug calibrate" in source.status.message)
        assert gp.Calibration.needed(source)
        assert not gaze(source)
    assert "damaged" in caplog.text


def test_a_game_with_no_main_guard_runs_once_and_its_death_frees_the_camera(tmp_path):
    standin.install_profile()
    (tmp_path / "cv2.py").write_text("raise SystemExit('the working folder is not the game')")
    game = tmp_path / "game" / "game.py"
    game.parent.mkdir()
    game.write_text(
        "import multiprocessing, sys, time, gazeplug as gp\n"
        "multiprocessing.set_start_method('spawn')\n"
        "open('runs', 'a').write('x')\n"
        "source = gp.open_source('webcam:' + sys.argv[1])\n"
        "while source.status.state == 'connecting': time.sleep(0.01)\n"
        "print(source.status.state, 'cv2' in sys.modules, flush=True)\n"
        "time.sleep(60)\n"
    )
    command = [sys.executable, game, standin.video(tmp_path)]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as playing:
        try:
            assert playing.stdout.readline() == "tracking False\n"
            (worker,) = workers(playing.pid)
        finally:
            playing.kill()
    until(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE, 10)
    assert (tmp_path / "runs").read_text() == "x"


def test_calibration_from_the_first_preview_to_the_saved_profile(tmp_path, monkeypatch):
    """The synthetic player looks wherever the dot is drawn, in a window that covers part of the monitor."""
    standin.models()
    # On a busy machine the dot then waits for the camera.
    monkeypatch.setattr(calibration_step, "_LONGEST_FRAME", 1 / 30)
    monkeypatch.setattr("gazeplug.calibration.procedure._STEADY", 0.3)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    screen, path, steps = gp.Screen(), standin.pipe(tmp_path), []
    screen.place((2120, 100, *SIZE), (1920, 0, 1920, 1080))

    with gp.open_source(f"webcam:{path},profile=ada") as source, standin.feeding(path) as show:

        def play(calibration, leave_in=None):
            while not (step := calibration.step(SIZE)).finished and step.phase != leave_in:
                steps.append(step)
                show(portrait.picture(np.add(step.target or (800, 450), (200, 100)) / (1920, 1080)))
                time.sleep(0.005)
            return step

        assert gp.Calibration.needed(source)
        done = play(gp.Calibration(source, screen, follow=6, hold=0.5))
        assert done.phase == "done", done.message
        assert list(dict.fromkeys(step.phase for step in steps)) == ["place", "follow", "fit", "check"]
        assert any(step.preview is not None and step.preview.shape == (240, 320, 3) for step in steps)
        assert max(done.accuracy) < 2.5
        assert source.accuracy == pytest.approx(done.accuracy, abs=0.3)

        model, again = source.model, gp.Calibration(source, screen)
        play(again, leave_in="follow")
        again.cancel()
        assert (source.model, source.activity) == (model, "track")

    (saved,) = (path for path in config_folder().rglob("*") if path.is_file())
    assert saved.name == "webcam-ada.json"
    assert json.loads(saved.read_text())["model"] == model
    assert os.listdir(tmp_path) == ["camera"]


def test_calibration_with_nobody_in_view_is_refused(tmp_path, monkeypatch):
    standin.models()
    video = portrait.write_video(tmp_path / "room.avi", [portrait.empty_room()] * 5)
    with gp.open_source(f"webcam:{video}") as source:
        assert "not calibrated" in gp.Calibration.recentre(source).step(SIZE).message
        calibration = gp.Calibration(source)
        until(lambda: calibration.step(SIZE).preview is not None)
        monkeypatch.setattr(calibration._now, "elapsed", 60)
        step = calibration.step(SIZE)
    assert (step.phase, step.message) == ("failed", "Nobody is in view. Face the camera, in good light.")


def test_the_notice_of_a_download_reaches_the_player_and_the_log(monkeypatch, caplog):
    reports = iter([{"opening": True}, {"notice": "Downloading."}])
    monkeypatch.setattr(webcam, "Process", lambda *_: Mock(receive=lambda _: next(reports, {})))
    with gp.open_source("webcam:none.avi") as source:
        until(lambda: source.status == ("connecting", "Downloading."))
    assert caplog.messages == ["Downloading."]


def test_an_unknown_method_is_named():
    with pytest.raises(gp.InputError, match=r"'best'.*paper"):
        gp.open_source("webcam:none.avi,method=best")


def test_the_head_is_given_as_the_player_feels_it(tmp_path):
    """`Head` is as the camera sees it: x to the picture's right, y and pitch down."""
    poses = []
    for head in (Head(), Head(x=-60, y=-30, distance=500), Head(yaw=-12, pitch=-8, roll=-10)):
        with gp.open_source(f"webcam:{standin.video(tmp_path, head)}") as source:
            poses.append(until(lambda: source.head))
        assert source.head is None
    rest, leaning, turned = np.array(poses)
    assert rest[2] == pytest.approx(600 * 0.87 * 640 / 700, rel=0.1)  # this camera's focal length is 700
    assert (leaning - rest)[:2] == pytest.approx((60, 30), abs=10)
    assert leaning[2] / rest[2] == pytest.approx(5 / 6, abs=0.04)
    assert (turned - rest)[3:] == pytest.approx((12, 8, 10), abs=4)


@pytest.mark.parametrize("is_worker", [False, True])
def test_a_frozen_game_is_never_started_again(monkeypatch, is_worker):
    monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: pytest.fail("the game was started"))
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    if is_worker:
        monkeypatch.setitem(sys.modules, "gazeplug.webcam", Mock())
        monkeypatch.setenv("GAZEPLUG_WEBCAM_WORKER", "1")
    else:
        monkeypatch.delitem(sys.modules, "gazeplug.webcam", raising=False)
    with pytest.raises(gp.SourceError, match=r"import gazeplug\.webcam$"):
        gp.open_source("webcam:none.avi")
