"""From a video file to gaze. The player is synthetic: see `portrait`."""

import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gazeplug as gp
from gazeplug.sources.webcam.blinks import Blinks
from gazeplug.sources.webcam.face import FaceFinder
from gazeplug.sources.webcam.gaze_model import GazeModel
from gazeplug.sources.webcam.placement import NOBODY, advise, preview
from gazeplug.sources.webcam.processor import PictureProcessor
from tests.sources.webcam import portrait, session, standin
from tests.sources.webcam.portrait import Head

KEPT = json.loads(standin.KEPT_PROFILE.read_text())["model"]


@pytest.fixture(scope="module")
def models():
    return standin.models()


@pytest.fixture(scope="module")
def training(models, tmp_path_factory):
    return session.training(models, tmp_path_factory.mktemp("training"), rate=7)


@pytest.fixture(scope="module")
def model(training):
    return session.fit(*training)["fitted"]


@pytest.mark.parametrize("pose", session.POSES)
def test_gaze_is_found_wherever_the_head_moves_after_calibration(models, model, tmp_path, pose):
    error, _ = session.trial(models, tmp_path, model, session.POSES[pose])
    assert max(error) < (0.5 if pose == "as calibrated" else 1.5)


def test_pose_error_grows_with_a_pose_that_calibration_did_not_see(models, model, tmp_path):
    pose_errors = [session.trial(models, tmp_path, model, Head(yaw=yaw))[1] for yaw in (0, 20)]
    assert pose_errors[0] < 0.1
    assert pose_errors[1] > 2


def test_dimmer_light_changes_little(models, model, tmp_path):
    assert max(session.trial(models, tmp_path, model, Head(), light=0.5)[0]) < 1


def test_a_glance_away_from_the_dot_does_little_harm(models, training, tmp_path):
    processor, path = training
    path = [(time, 1 - x, 1 - y) if 9.5 < time < 11 else (time, x, y) for time, x, y in path]
    assert max(session.trial(models, tmp_path, session.fit(processor, path)["fitted"], Head())[0]) < 1.2


def test_the_cameras_lag_is_measured(model):
    assert model["lag"] == pytest.approx(session.LAG, abs=0.03)


def test_the_papers_tracker_works_on_a_chin_rest_and_only_there(models, training, tmp_path):
    model = session.fit(*training, "paper")["fitted"]
    assert max(session.trial(models, tmp_path, model, Head())[0]) < 1.4
    error, pose_error = session.trial(models, tmp_path, model, Head(roll=12, distance=720))
    assert max(error) > 1.5
    assert pose_error > 1


def test_the_kept_profile_still_gives_the_right_gaze(models, tmp_path):
    assert max(session.trial(models, tmp_path, KEPT, Head())[0]) < 0.5


def test_a_model_is_the_same_size_however_many_pictures_it_learnt_from(model):
    """The kept one saw four times as many. So there is no room for pictures, nor even for their mean."""
    assert model.keys() == {"method", "lag", "extent", "pose", "spread", "eyes"}
    assert np.shape(model["eyes"]) == np.shape(KEPT["eyes"])
    assert np.shape(model["eyes"])[::2] == (2, 2)
    assert np.size(model["eyes"][0]) < 100 * 50


def test_calibration_with_nobody_in_view_is_refused(models, training):
    processor = PictureProcessor(models)
    processor.handle({"activity": "learn"})
    for time in range(5):
        processor.process(time, portrait.empty_room())
    assert "Nobody was in view" in session.fit(processor, training[1])["refused"]


@pytest.mark.parametrize("watched", [lambda time, x: time < 5, lambda time, x: x < 0.6])
def test_too_few_points_are_refused(training, watched):
    processor, path = training
    path = [(time, x, y) if watched(time, x) else (time, math.nan, math.nan) for time, x, y in path]
    assert "Too few points" in session.fit(processor, [*path, (30, 0, 0), (31, 1, 1)])["refused"]


def test_eyes_that_do_not_follow_the_dot_are_refused(training):
    processor, path = training
    another = [(time, 0.5 + 0.4 * math.sin(2.9 * time), y) for time, _, y in path]
    assert "did not seem to follow" in session.fit(processor, another)["refused"]


def test_a_blink_loses_gaze_and_looking_down_does_not(models):
    processor = PictureProcessor(models)
    processor.handle({"model": KEPT})
    pictures = (
        [portrait.picture()] * 4 + [portrait.picture(blink=True)] * 3 + [portrait.picture((0.9, 1))] * 4
    )
    lost = [math.isnan(processor.process(n / 30, picture)["gaze"][1]) for n, picture in enumerate(pictures)]
    assert lost == [False] * 4 + [True] * 4 + [False] * 3


def test_narrow_eyes_are_not_a_blink():
    blinks = Blinks()
    assert [blinks.blinking(n, gap) for n, gap in enumerate([0.18, 0.18, 0.13, 0.07, 0.18])] == [
        0,
        0,
        0,
        1,
        0,
    ]


def test_eyes_that_stay_shut_stay_lost_until_someone_else_sits_down():
    blinks = Blinks()
    shut = [blinks.blinking(n / 30, 0.36 if n < 90 else 0.16) for n in range(1800)]
    assert shut == [False] * 90 + [True] * 1710
    assert not blinks.blinking(65, 0.16)


def test_a_face_that_jumps_or_leaves_and_returns_is_found_at_once(models):
    finder = FaceFinder(models)
    for x in (80, 0, None, -60):
        face = finder.find(portrait.empty_room() if x is None else portrait.picture(head=Head(x=x)))
        if x is None:
            assert face is None
        else:
            assert face.centre * (640, 480) == pytest.approx((320 + x * 7 / 6, 200), abs=3)
            assert abs(face.pose[0]) < math.radians(3)


@pytest.mark.parametrize(
    ("look", "advice"),
    [
        ({}, ""),
        ({"head": Head(x=120)}, "your right"),
        ({"head": Head(x=-120)}, "your left"),
        ({"head": Head(y=110)}, "higher"),
        ({"head": Head(distance=300)}, "back"),
        ({"head": Head(roll=25)}, "upright"),
        ({"light": 0.2}, "light"),
    ],
)
def test_the_player_is_guided_into_place(models, look, advice):
    given = advise(FaceFinder(models).find(portrait.picture(**look)))
    assert given != NOBODY
    assert advice in given if advice else not given


def test_the_preview_is_a_mirror_in_rgb():
    picture = np.zeros((480, 640, 3), np.uint8)
    picture[:, :320, 2] = 200
    assert preview(picture, True)[120, [150, 170]].tolist() == [[0, 0, 0], [200, 0, 0]]


JSON = st.recursive(
    st.none() | st.floats() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
)


@given(st.sampled_from(sorted(KEPT)), JSON | st.just("paper"))
def test_a_damaged_model_is_refused_or_harmless(key, value):
    try:
        model = GazeModel.from_json(KEPT | {key: value})
    except gp.SourceError as error:
        assert "Calibrate again" in str(error)
    else:
        assert key not in ("eyes", "method")
        assert model.pose.shape == (4,)
