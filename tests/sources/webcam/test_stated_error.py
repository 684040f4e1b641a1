"""The webcam states its error in another sitting, and gives no gaze far outside the calibrated poses."""

import itertools
import json
import math
import queue
import time
from concurrent.futures import Future
from unittest.mock import Mock

import numpy as np
import pytest

import gazeplug as gp
from gazeplug.calibration import procedure
from gazeplug.pipeline.presence import LONGEST_BLINK
from gazeplug.sources.webcam import processor as processing
from gazeplug.sources.webcam import source as webcam
from gazeplug.sources.webcam.face import Face
from gazeplug.sources.webcam.placement import NOBODY
from tests.sources.webcam import portrait, sittings, standin
from tests.sources.webcam.portrait import Head
from tests.sources.webcam.standin import until

KEPT = json.loads(standin.KEPT_PROFILE.read_text())
PICTURE = np.zeros((48, 64, 3), np.uint8)
SIZE = (1600, 900)
POORER = pytest.approx(np.hypot(KEPT["accuracy"], webcam.SITTING_ERROR))


def face(yaw=0.0, pitch=0.0, roll=0.0, size=1.0, openness=0.3):
    """A blank face, some degrees and a factor from the kept profile's pose."""
    pose = np.add(KEPT["model"]["pose"], [*np.radians([yaw, pitch, roll]), math.log(size)])
    return Face(np.full(2, 0.5), pose, np.full((2, 50, 100), 90, np.uint8), np.zeros((2, 2)), openness)


@pytest.fixture
def watch(monkeypatch):
    """Gives a processor's reports on faces, with no need of the face models."""

    def reports(faces, rate=30, **order):
        monkeypatch.setattr(processing, "FaceFinder", lambda _: Mock(find=Mock(side_effect=faces)))
        processor = processing.PictureProcessor(None)
        processor.handle({"model": KEPT["model"], **order})
        return [processor.process(n / rate, PICTURE) for n in range(len(faces))]

    return reports


@pytest.fixture
def camera(monkeypatch):
    """A source with the kept profile, and a function that gives it a report in place of its process."""
    reports = queue.SimpleQueue()
    process = Mock(receive=lambda _: {} if reports.empty() else reports.get())
    monkeypatch.setattr(webcam, "Process", lambda *_: process)
    standin.install_profile()
    with gp.open_source("webcam:none.avi") as source:

        def deliver(report):
            cursor = source.read()[1]
            reports.put(report | {"gaze": [time.perf_counter(), *report["gaze"][1:]]})
            until(lambda: source.read(cursor)[0])

        yield source, deliver


@pytest.fixture
def recorded(shared):
    return shared("data/sittings.npz")


def look_at_the_dots(calibration, source):
    """Gaze that is a twentieth of the frame off."""
    random = np.random.default_rng(0)
    while not (step := calibration.step(SIZE)).finished:
        target = np.divide(step.target or (0, 0), SIZE)
        source.emit(time.perf_counter(), *random.normal(target + 0.05, 0.001))
        time.sleep(0.005)
    return step


def lost(reports):
    return [math.isnan(report["gaze"][1]) for report in reports]


def runs(values):
    return [(value, len(list(run))) for value, run in itertools.groupby(values)]


def test_a_loaded_profile_is_stated_as_poorer_until_its_accuracy_is_set(camera):
    source, _ = camera
    assert source.accuracy == POORER
    revision = source.revision
    source.accuracy = KEPT["accuracy"]
    assert source.accuracy == pytest.approx(KEPT["accuracy"])
    assert source.revision > revision
    for _ in range(2):
        assert gp.Calibration.restore(source)
        assert source.accuracy == POORER


def test_recentring_or_a_cancelled_calibration_measures_nothing(camera):
    source, _ = camera
    recentring = gp.Calibration.recentre(source, hold=0.3)
    assert look_at_the_dots(recentring, source).phase == "done"
    calibration = gp.Calibration(source)
    calibration.step(SIZE)
    calibration.cancel()
    assert source.accuracy == POORER


def test_a_new_calibration_states_and_saves_what_it_measured(camera, monkeypatch):
    source, _ = camera
    fitted = Future()
    fitted.set_result(KEPT["model"])
    monkeypatch.setattr(source, "fit", lambda *_: fitted)
    monkeypatch.setattr(procedure, "_STEADY", 0)
    done = look_at_the_dots(gp.Calibration(source, follow=3, hold=0.3), source)
    assert source.accuracy == pytest.approx(done.accuracy)
    assert json.loads(done.saved.read_text())["accuracy"] == list(done.accuracy)


def test_a_long_absence_begins_another_sitting(camera, watch, monkeypatch):
    source, deliver = camera
    source.accuracy = KEPT["accuracy"]
    present, absent = watch([face(), None])
    for now, report in ((0, present), (50, present), (100, present), (130, absent)):
        monkeypatch.setattr(webcam, "time", Mock(return_value=now))
        deliver(report)
        assert source.accuracy == pytest.approx(KEPT["accuracy"])
    monkeypatch.setattr(webcam, "time", Mock(return_value=170))
    deliver(present)
    assert source.accuracy == POORER


@pytest.mark.parametrize(
    ("pose", "remedy"),
    [
        ({"yaw": 30}, "Turn your head to the right"),
        ({"yaw": -30}, "Turn your head to the left"),
        ({"pitch": 25}, "Raise your chin"),
        ({"pitch": -25}, "Lower your chin"),
        ({"roll": 50}, "Tilt your head to the right"),
        ({"roll": -50}, "Tilt your head to the left"),
        ({"size": 1.5}, "Move back"),
        ({"size": 0.65}, "Move closer"),
        ({"yaw": 14, "pitch": 10, "size": 0.78}, "Move closer"),
    ],
)
def test_a_far_head_gives_no_gaze_from_the_first_picture_and_is_told_the_way_back(watch, pose, remedy):
    reports = watch([face(**pose)] * 3)
    assert all(lost(reports))
    assert all(remedy in report["trouble"] and "head" in report for report in reports)


def test_the_sentence_is_the_sources_status_and_the_reason_why_recentring_fails(camera, watch):
    source, deliver = camera
    deliver(*watch([face(yaw=30)]))
    assert source.status.state == "connecting"
    assert "Turn your head" in source.status.message
    recentring = gp.Calibration.recentre(source, hold=0.3)
    until(lambda: recentring.step(SIZE).finished)
    assert "Turn your head" in recentring.step(SIZE).message
    deliver(*watch([face()]))
    assert source.status == ("tracking", "")


@pytest.mark.parametrize("rate", [10, 30, 60])
@pytest.mark.parametrize("seconds", [0.3, 0.8, 1.3])
def test_a_short_turn_is_lost_for_longer_than_a_deliberate_blink(watch, rate, seconds):
    faces = [face()] * rate + [face(yaw=35)] * round(seconds * rate) + [face()] * 3 * rate
    _, (_, pictures), _ = runs(lost(watch(faces, rate)))
    assert LONGEST_BLINK + 0.25 < pictures / rate < 2.2


def test_a_head_that_wavers_at_the_limit_is_lost_once(watch):
    faces = [face(yaw=19 + 3 * math.sin(n / 20)) for n in range(600)] + [face()] * 30
    assert [value for value, _ in runs(lost(watch(faces)))] == [False, True, False]


def test_one_wrong_picture_loses_nothing(watch):
    assert not any(lost(watch([face()] * 5 + [face(yaw=45)] + [face()] * 5)))


def test_the_sentence_stays_long_enough_to_read_and_then_follows_the_head(watch):
    faces = [face(yaw=30)] * 10 + [face(size=1.6)] * 60 + [None] * 40
    first, second, third = runs(report["trouble"] for report in watch(faces))
    assert "Turn your head" in first[0]
    assert first[1] >= 60
    assert "Move back" in second[0]
    assert third[0] == NOBODY


def test_a_far_head_is_told_so_when_its_eyes_seem_shut(watch):
    assert "Raise your chin" in watch([face(pitch=30, openness=0.05)])[0]["trouble"]


@pytest.mark.parametrize("activity", ["place", "learn"])
def test_the_old_poses_do_not_hinder_a_new_calibration(watch, activity):
    (report,) = watch([face(size=0.6)], activity=activity)
    assert not report["trouble"]
    assert not report.get("advice")


@pytest.mark.parametrize(
    ("head", "remedy"), [(Head(yaw=28), "to the right"), (Head(distance=900), "closer"), (Head(yaw=10), "")]
)
def test_the_synthetic_player_is_lost_only_when_far(head, remedy):
    processor = processing.PictureProcessor(standin.models())
    processor.handle({"model": KEPT["model"]})
    report = processor.process(0, portrait.picture(head=head))
    assert remedy in report["trouble"]
    assert lost([report]) == [bool(remedy)]


@pytest.mark.parametrize("person", [0, 1])
def test_real_faces_keep_their_gaze_in_another_sitting_at_about_the_stated_accuracy(recorded, person):
    pairs = sittings.CASES[person, "another sitting"]
    figures = sittings.score(recorded, person, pairs)
    assert figures["error°"] <= figures["stated°"] <= 1.5 * figures["error°"]
    assert all(sittings.trial(recorded, person, *pair).lost.mean() < 0.02 for pair in pairs)


@pytest.mark.parametrize("tracked", [0, 1, 3])
def test_a_real_head_far_from_a_still_calibration_is_lost(recorded, tracked):
    assert sittings.trial(recorded, 1, 2, tracked).lost.mean() > 0.9
