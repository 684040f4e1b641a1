"""Settings that change in play, names in place of ids, and hooks without a frame."""

import enum
import gc
import subprocess
import sys
import uuid
import weakref
from dataclasses import dataclass

import numpy as np
import pytest

import gazeplug as gp
from gazeplug.core.things import GENERATION


class Game:
    """A look at the one button of an 800×600 frame."""

    def __init__(self, **options):
        self.hook, self.frame = gp.GazeHook(gp.PushSource(0.5), screen=gp.Screen(24), **options), 0

    def play(self, seconds, key, gaze=(300, 300), ids=None, frame=lambda _: None):
        events = []
        for _ in range(round(60 * seconds)):
            shapes, time = gp.Shapes((800, 600)), self.frame / 60
            shapes.rect(key(), 240, 240, 120, 120)
            self.hook.source.push(*gaze, time)
            self.focus = self.hook.update(frame(self.frame), ids(shapes) if ids else shapes, time=time)
            events, self.frame = events + list(self.focus.events), self.frame + 1
        return [event for event in events if event.kind == "dwell"]


def test_dwell_certainty_and_markers_can_be_read_and_set_in_play():
    game = Game()
    hook = game.hook
    assert (hook.dwell, hook.markers) == (0.6, None) and 0 < hook.certainty < 1
    game.play(0.3, lambda: "ok")
    hook.dwell = 1.5
    assert [event.time for event in game.play(2, lambda: "ok")] == [1.5]
    game.play(0.5, lambda: "ok", (600, 100))
    hook.dwell, hook.certainty = 0.3, 1
    assert not game.play(1, lambda: "ok", (355, 300))
    hook.certainty, hook.markers = 0, True
    assert game.play(0.2, lambda: "ok", (355, 300)) and hook.markers


@pytest.mark.parametrize(
    ("name", "value"), [("dwell", -1), ("certainty", 2), ("markers", "yes"), ("dwel", 1)]
)
def test_a_bad_or_misspelt_setting_is_an_error(name, value):
    with pytest.raises(gp.InputError, match=name):
        setattr(Game().hook, name, value)


def test_a_name_goes_in_and_comes_out_wherever_an_id_does():
    game = Game(importance=gp.ImportanceMap.from_tags({"enemy": 4}))
    objects = game.hook.objects
    objects.add("boss", ["enemy"], dwell=0.2)
    objects.update("boss", properties={"health": 3})
    objects.update_many(["boss", "minion"], speed=[1, 2])
    assert "boss" in objects and "nobody" not in objects
    assert [(event.target, event.time) for event in game.play(0.5, lambda: "boss")] == [("boss", 0.2)]
    (candidate,) = game.focus.candidates
    assert candidate == (objects.id_of("boss"), candidate.probability)
    assert candidate.target == objects.target(candidate.object) == "boss"
    assert game.focus.importance["boss"] == game.focus.importance[candidate.object] == 1
    before = game.hook.save_state()
    game.hook.hint("boss")
    assert game.hook.save_state() != before


@dataclass(frozen=True)
class Cell:
    row: int


class Choice(enum.IntEnum):
    YES = 0


@pytest.mark.parametrize("key", [lambda: Cell(1), lambda: uuid.UUID(int=5), lambda: Choice.YES])
def test_a_key_that_is_made_anew_in_each_frame_fires(key):
    assert [event.target for event in Game().play(1, key)] == [key()]


def test_a_name_that_is_drawn_again_after_its_removal_is_a_new_object():
    game = Game()
    assert game.play(1, lambda: "ok")
    game.hook.objects.remove("ok")
    game.play(0.5, lambda: None, (600, 100))
    assert [event.target for event in game.play(1, lambda: "ok")] == ["ok"]


def test_names_that_come_and_go_take_bounded_memory_and_those_in_use_keep_their_ids():
    objects = gp.Objects()
    objects.add("described")
    kept = objects.id_of("described"), objects.id_of("in use")
    for number in range(5 * GENERATION):
        objects.id_of(f"bullet {number}")
        if number % 100 == 0:
            objects.id_of("in use")
            objects.table()
    assert len(objects._things._things) <= 2 * GENERATION + 200
    assert (objects.id_of("described"), objects.id_of("in use")) == kept


WITHOUT_GL = """
import numpy as np
from tests.test_names import Game
array = np.zeros((600, 800), np.uint8)
array[240:360, 240:360] = 7
for ids in (lambda _: array, lambda _: lambda: array, lambda shapes: lambda: shapes):
    assert [event.object for event in Game().play(1, lambda: 7, ids=ids)] == [7]
"""


def test_ids_as_an_array_or_a_function_need_no_frame_and_no_context():
    subprocess.run([sys.executable, "-c", WITHOUT_GL], check=True)


@pytest.mark.parametrize("phase", range(6))
def test_a_frame_that_is_passed_ten_times_a_second_gives_saliency_all_the_time(phase, monkeypatch):
    monkeypatch.setattr(gp.Screen, "uses_gl", False)
    game, picture = Game(blocking=True), np.zeros((600, 800, 3), np.uint8)
    picture[240:360, 240:360] = 255
    for tenth in range(10):
        game.play(0.1, lambda: 1, frame=lambda number: picture if number % 6 == phase else None)
        assert tenth < 2 or game.hook.view.saliency.any()


def test_a_focus_that_is_kept_does_not_keep_the_id_grid():
    game = Game(importance=gp.ImportanceMap.from_tags({"enemy": 4}))
    game.play(0.2, lambda: 1)
    kept, cells = game.focus, weakref.ref(game.hook.view.grid.cells)
    game.play(0.3, lambda: 2)  # another scene, since an unchanged one keeps its grid
    gc.collect()
    assert cells() is None and kept.anchor == pytest.approx((300, 300), abs=2) and kept.importance == {1: 1}
