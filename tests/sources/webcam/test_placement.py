"""A face may calibrate wherever in the picture it is tracked well."""

import math
from unittest.mock import Mock

import numpy as np
import pytest

from gazeplug.sources.webcam import processor as processing
from gazeplug.sources.webcam.face import Face
from gazeplug.sources.webcam.placement import advise
from tests.sources.webcam import portrait, session, sittings, standin
from tests.sources.webcam.portrait import Head


def advice(monkeypatch, centre, shape=(48, 64)):
    """What is said in each second after a face comes into view, which it does late."""
    pose = np.array([0, 0, 0, math.log(0.22)])
    face = Face(np.array(centre), pose, np.full((2, 50, 100), 90, np.uint8), np.zeros((2, 2)), 0.3)
    finder = Mock(find=Mock(side_effect=[None] * 5 + [face] * 5))
    monkeypatch.setattr(processing, "FaceFinder", lambda _: finder)
    processor = processing.PictureProcessor(None)
    processor.handle({"activity": "place"})
    return [processor.process(time, np.zeros((*shape, 3), np.uint8))["advice"] for time in range(10)][5:]


@pytest.mark.parametrize("centre", [(0.5, 0.65), (0.5, 0.2), (0.32, 0.5), (0.68, 0.5)])
def test_a_face_a_little_off_centre_is_in_place_at_once(monkeypatch, centre):
    assert not any(advice(monkeypatch, centre))


@pytest.mark.parametrize(
    ("centre", "words"),
    [((0.5, 0.8), "higher"), ((0.5, 0.16), "lower"), ((0.15, 0.5), "left"), ((0.85, 0.8), "right")],
)
def test_a_face_further_off_is_advised_and_then_let_through(monkeypatch, centre, words):
    said = advice(monkeypatch, centre)
    assert all(words in each for each in said[:3])
    assert not any(said[3:])


@pytest.mark.parametrize(
    ("centre", "shape", "words"),
    [
        ((0.5, 0.9), (48, 64), "higher"),
        ((0.5, 0.83), (36, 64), "higher"),
        ((0.5, 0.1), (48, 64), "lower"),
        ((0.07, 0.5), (48, 64), "left"),
        ((0.93, 0.5), (48, 64), "right"),
    ],
)
def test_a_face_that_the_edge_cuts_off_is_never_in_place(monkeypatch, centre, shape, words):
    assert all(words in each for each in advice(monkeypatch, centre, shape))


def test_the_synthetic_player_calibrates_low_and_aside(tmp_path):
    models = standin.models()
    head = Head(x=130, y=120)
    processor, path = session.training(models, tmp_path, rate=7, rest=head)
    model = session.fit(processor, path)["fitted"]
    assert max(session.trial(models, tmp_path, model, head)[0]) < 1
    processor.handle({"activity": "place"})
    said = [processor.process(time, portrait.picture(head=head))["advice"] for time in (30, 34)]
    assert said == ["Move to your right.", ""]


def test_no_real_face_is_kept_from_calibrating_by_its_place(shared):
    for pictures in sittings.load(shared("data/sittings.npz")).values():
        # Some turn to the screen's edges, which nobody does while looking at the preview.
        said = {advise(face, centring=False) for face, _ in pictures}
        assert said <= {"", "Face the screen, with your head upright."}
