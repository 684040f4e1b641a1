"""The gaze-only keyboard, typed on by its simulated player."""

import importlib

import pytest

import gazeplug as gp
from tests.examples.running import EXAMPLES, running


@pytest.fixture
def typist(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    return importlib.import_module("gaze_typist")


@pytest.mark.parametrize("seed", [0, 3])  # the second tracker has a large offset
def test_a_sentence_is_typed_through_the_lab_preset_without_a_wrong_key(typist, seed):
    typed, count = typist.play(seed)
    assert typed == typist.SENTENCE
    assert (count["wrong"], count["pauses"]) == (0, 1)


def test_delete_repeats_while_it_is_looked_at(typist):
    typist.pygame.font.init()
    eye = gp.PushSource(0.5)
    with gp.GazeHook(eye, screen=gp.Screen(38)) as hook:
        app = typist.App(hook)
        app.text = "ABCDEFGH"
        app.show("keyboard")
        for frame in range(130):  # deletions at 0.7, 1.1, 1.5 and 1.9 s
            eye.push(1144, 639, frame / 60)
            app.update(frame / 60)
    assert app.text == "ABCD"


def test_in_a_window_the_pointer_alone_opens_the_keyboard_pauses_and_quits(display, tmp_path):
    with running(display, tmp_path, EXAMPLES / "gaze_keyboard.py", "mouse") as game:
        for place, objects in (((280, 410), 32), ((1500, 900), 2), ((640, 410), 32), ((136, 639), 4)):
            game.point(*place)
            game.until(lambda objects=objects: len(game.report()["boxes"]) == objects)
        game.point(1000, 410)
        assert game.process.wait(60) == 0
