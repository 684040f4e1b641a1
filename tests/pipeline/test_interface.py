"""What gaze interfaces need: progress, repeat, presence, blinks, anchors and targets."""

import gc
import math
import weakref
from dataclasses import dataclass

import numpy as np
import pytest

import gazeplug as gp
from gazeplug.core.things import GENERATION
from tests.estimate.world import METHODS, Player

SQUARES = {1: (300, 300, 120), 2: (500, 300, 120)}
FIRST, SECOND, OUTSIDE, CLOSED = (300, 300), (500, 300), (400, 760), (math.nan, math.nan)
every_method = pytest.mark.parametrize("method", METHODS)


def events(focuses, kind):
    return [event for focus in focuses for event in focus.events if event.kind == kind]


@every_method
def test_progress_rises_to_one_at_the_dwell_and_stays(method):
    focuses = Player(method).play(1, FIRST, SQUARES)
    assert [focus.progress for focus in focuses] == pytest.approx(np.minimum(np.arange(60) / 36, 1), abs=0.01)


@every_method
def test_repeat_keeps_its_beat_while_the_visit_lasts(method):
    player = Player(method)
    player.objects.add(1, repeat=0.21)
    focuses = player.play(2, FIRST, SQUARES) + player.play(2, SECOND, SQUARES)
    fired = events(focuses, "dwell")
    assert [event.object for event in fired] == [1] * 7 + [2]
    assert [event.time for event in fired[:7]] == pytest.approx(0.6 + 0.21 * np.arange(7), abs=1 / 60)
    assert focuses[42].progress == pytest.approx(0.1 / 0.21, abs=0.01)


def test_an_object_that_never_fires_shows_no_progress():
    assert Player(dwell=math.inf).play(1, FIRST, SQUARES)[-1].progress == 0


@every_method
def test_presence(method):
    player = Player(method)
    steps = [(0.5, FIRST), (0.25, CLOSED), (0.1, FIRST), (0.05, OUTSIDE), (0.3, OUTSIDE), (0.6, CLOSED)]
    found = [player.play(seconds, gaze, SQUARES)[-1].presence for seconds, gaze in [*steps, (0, FIRST)]]
    assert found == ["looking", "looking", "looking", "looking", "away", "absent", "looking"]


@every_method
@pytest.mark.parametrize("seconds", [0.4, 0.8, 1.2])
def test_a_deliberate_blink_names_the_object_on_which_the_eyes_closed(method, seconds):
    player = Player(method)
    player.play(0.4, FIRST, SQUARES)
    assert not events(player.play(seconds, CLOSED, SQUARES), "blink")
    (blink,) = events(player.play(0.3, FIRST, SQUARES), "blink")
    assert (blink.object, blink.duration) == (1, pytest.approx(seconds))


@pytest.mark.parametrize(
    "steps",
    [
        [(0.5, FIRST), (0.25, CLOSED), (0.3, FIRST)],
        [(0.5, FIRST), (3, CLOSED), (0.3, FIRST)],
        [(0.5, FIRST), (0.6, None), (0.3, FIRST)],
        [(0.5, FIRST), (0.6, None), (0, CLOSED), (0.3, FIRST)],
        [(0.5, OUTSIDE), (0.6, CLOSED), (0.3, FIRST)],
        [(0.5, FIRST), (0.05, OUTSIDE), (0.6, CLOSED), (0.3, FIRST)],
        [(0.5, FIRST), (0.6, CLOSED), (0.3, OUTSIDE)],
        [(0.5, CLOSED), (0.05, FIRST), (0.6, CLOSED), (0.3, FIRST)],
    ],
)
def test_natural_blinks_and_drop_outs_fire_nothing(steps):
    player = Player()
    assert not [blink for step in steps for blink in events(player.play(*step, SQUARES), "blink")]


def test_a_blink_does_not_name_an_object_that_was_replaced_meanwhile():
    player = Player()
    player.play(0.4, FIRST, SQUARES)
    player.play(0.5, CLOSED, SQUARES)
    player.objects.add(1)
    assert [blink.object for blink in events(player.play(0.2, FIRST, SQUARES), "blink")] == [None]


def test_the_anchor_is_on_the_object_when_the_point_is_not():
    player, ring = Player(accuracy=1.5), {1: (400, 300, 60), 2: (400, 300, 12)}
    player.objects.add(2, background=True)
    focus = player.play(0.3, (400, 300), ring)[-1]
    assert focus.object == 1 and math.dist(focus.point, (400, 300)) < 4
    assert 4 < np.abs(np.subtract(focus.anchor, (400, 300))).max() < 12
    assert player.play(0.3, (100, 100), ring)[-1].anchor is None


@dataclass
class Unhashable:
    health: int = 3


def test_the_target_is_the_games_own_object_and_is_not_kept_alive():
    player, enemy = Player(), Unhashable()
    id = player.objects.id_of(enemy)
    assert id == player.objects.id_of(enemy) != player.objects.id_of(Unhashable())
    focuses = player.play(0.7, FIRST, {id: SQUARES[1]})
    assert focuses[-1].target is enemy and events(focuses, "dwell")[0].target is enemy
    alive = weakref.ref(enemy)
    del enemy
    gc.collect()
    assert alive() is None and focuses[-1].target is None
    assert player.play(0, FIRST, {id: SQUARES[1]})[0].object is None


def test_names_go_by_value_and_integers_are_their_own_ids():
    objects = gp.Objects()
    names = ["yes", ("row", 2), 2.5, frozenset("ab")]
    ids = [objects.id_of(name) for name in names]
    assert ids == [objects.id_of(name) for name in ["".join("yes"), ("row", 2), 2.5, frozenset("ba")]]
    assert [objects.table().target(id) for id in [*ids, objects.id_of(7), None]] == [*names, 7, None]


def test_a_thing_that_takes_no_weak_reference_is_let_go_too():
    objects, inner = gp.Objects(), Unhashable()
    kept, alive = {}, weakref.ref(inner)
    ids = objects.id_of(kept), objects.id_of([inner])
    del inner
    for number in range(2 * GENERATION + 1):
        objects.id_of(str(number))
        if number % 1024 == 0:
            objects.id_of(kept)
            table = objects.table()
    assert alive() is None and table.target(ids[0]) is kept and table.target(ids[1]) is None


def test_a_new_id_is_not_one_that_the_game_has_described():
    objects = gp.Objects()
    first = objects.id_of("a")
    objects.add(first + 1)
    assert objects.id_of("b") == first + 2


@pytest.mark.parametrize(
    ("repeats", "frozen", "blinks"), [(1, True, 0), (4, True, 0), (1, False, 1), (4, False, 1)]
)
def test_a_tracker_that_freezes_for_a_moment_is_no_blink(repeats, frozen, blinks):
    source, shapes, focuses = gp.PushSource(0.5), gp.Shapes((800, 600)), []
    shapes.rect(1, 240, 240, 120, 120)
    points = np.random.default_rng(0).normal(300, 5, (180, 2)).repeat(repeats, 0)[:180]
    points[100:150] = points[99] if frozen else math.nan
    with gp.GazeHook(source, screen=gp.Screen(24)) as hook:
        for frame, (x, y) in enumerate(points):
            source.push(x, y, frame / 60)
            focuses.append(hook.update(ids=shapes, time=frame / 60))
    assert focuses[140].state == "lost" and len(events(focuses, "blink")) == blinks


def test_a_bound_method_has_one_id_for_as_long_as_its_object_lives():
    objects, enemy = gp.Objects(), Unhashable()
    id = objects.id_of(enemy.__repr__)
    assert id == objects.id_of(enemy.__repr__) != objects.id_of(enemy.__eq__)
    assert objects.table().target(id) == enemy.__repr__
    del enemy
    assert objects.table().is_removed(id)
