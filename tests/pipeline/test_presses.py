"""One look, one press: the faults that were found, and generated sequences against the rules."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gazeplug as gp
from tests.estimate.world import DEGREE, METHODS, Player

HERE, THERE, CLOSED = (300, 300), (600, 300), (math.nan, math.nan)
BUTTON = {1: (*HERE, 96)}
every_method = pytest.mark.parametrize("method", METHODS)


def new(method="fused", **options):
    return Player(method, **{"accuracy": 1, "rate": 30, "jitter": 0.25} | options)


def of_kind(focuses, kind):
    return [event for focus in focuses for event in focus.events if event.kind == kind]


@every_method
@pytest.mark.parametrize("reset", [False, True])
@pytest.mark.parametrize("same_id", [False, True])
def test_a_page_that_opens_under_a_resting_eye_is_not_pressed_until_the_eye_has_moved(method, reset, same_id):
    player, page, presses = new(method), 1, 0
    for _ in range(180):
        if of_kind(player.play(0, HERE, {page: BUTTON[1]}), "dwell"):
            presses, page = presses + 1, page + (not same_id)
            player.objects.add(page)
            if reset:
                player.pipeline.reset()
    player.play(0.4, THERE, {page: BUTTON[1]})
    assert presses == 1 and len(of_kind(player.play(1, HERE, {page: BUTTON[1]}), "dwell")) == 1


@every_method
@pytest.mark.parametrize("gap", ["closed", "silent", "stall", "glance"])
def test_one_look_with_gaps_is_one_dwell(method, gap):
    player, focuses = new(method), []
    for _ in range(3):
        focuses += player.play(1.5, HERE, BUTTON)
        if gap == "stall":
            player.frame += 45
        else:
            focuses += player.play(
                *{"closed": (0.55, CLOSED), "silent": (0.55, None)}.get(gap, (0.15, THERE)), BUTTON
            )
    assert len(of_kind(focuses, "dwell")) == 1


@every_method
def test_a_pop_up_under_a_resting_eye_waits_for_twice_the_dwell_time(method):
    player = new(method)
    player.play(1, HERE, {})
    (dwell,) = of_kind(player.play(2, HERE, BUTTON), "dwell")
    assert dwell.time == pytest.approx(2.2, abs=0.11)


@every_method
@pytest.mark.parametrize("phase", [0, 0.2, 0.4])
def test_a_brief_glance_drains_a_dwell_and_does_not_erase_it(method, phase):
    def jerking(time):
        return HERE[0] + 4 * DEGREE * ((time + phase) % 0.6 >= 0.45), HERE[1]

    (dwell,) = of_kind(new(method).play(3, jerking, BUTTON), "dwell")
    assert 0.7 < dwell.time < 2


@pytest.mark.parametrize("gone", np.arange(0.45, 0.8, 0.05))
@pytest.mark.parametrize(
    "after", [{1: (*THERE, 96)}, {1: (*HERE, 96), 2: (288, 300, 104)}], ids=["moves", "covered"]
)
def test_nothing_fires_on_an_object_that_is_no_longer_where_a_late_tracker_points(gone, after):
    source, shapes, fired = gp.PushSource(1, latency=0.1), gp.Shapes((800, 600)), []
    with gp.GazeHook(source, screen=gp.Screen(DEGREE)) as hook:
        for frame, jitter in enumerate(np.random.default_rng(0).normal(0, 6, (70, 2))):
            shapes.clear()
            for id, (x, y, side) in (BUTTON if frame / 60 < gone else after).items():
                shapes.rect(id if id == 1 else None, x - side / 2, y - side / 2, side, side)
            if frame % 4 == 0:
                source.push(*(HERE + jitter), frame / 60)
            fired += of_kind([hook.update(ids=shapes, time=frame / 60)], "dwell")
    assert all(event.time < gone for event in fired) and (fired or gone < 0.71)


@every_method
@pytest.mark.parametrize("before", [0.3, 0.55, 1])
def test_a_deliberate_blink_is_one_blink_that_neither_pauses_nor_dwells(method, before):
    player = new(method)
    player.play(before, HERE, BUTTON)
    focuses = player.play(0.8, CLOSED, BUTTON) + player.play(2, HERE, BUTTON)
    assert [blink.object for blink in of_kind(focuses, "blink")] == [1] and not of_kind(focuses, "dwell")
    assert {focus.presence for focus in focuses} == {"looking"}
    assert player.play(2, CLOSED, BUTTON)[-1].presence == "absent"


def test_an_eye_that_is_seen_only_in_flashes_does_not_blink():
    focuses = new(rate=60).play(6, lambda time: HERE if time % 0.4 < 0.03 else CLOSED, BUTTON)
    assert not of_kind(focuses, "blink")


@pytest.mark.parametrize(("leaving", "returning"), [(1, 0), (0, 1), (3, 3)])
def test_a_glance_at_the_keyboard_is_no_blink(leaving, returning):
    player, down, focuses = new(rate=60), (HERE[0], HERE[1] + 3 * DEGREE), []
    for frames, gaze in ((25, HERE), (leaving, down), (50, CLOSED), (returning, down), (20, HERE)):
        focuses += player.play(frames / 60, gaze, BUTTON) if frames else []
    assert not of_kind(focuses, "blink")


@pytest.mark.parametrize(
    ("gaze", "after"), [(HERE, {1: (660, 300, 96)}), (HERE, BUTTON | {2: (*HERE, 200)}), ((732, 300), BUTTON)]
)
def test_a_blink_names_nothing_if_the_button_or_the_eye_is_elsewhere_afterwards(gaze, after):
    player = new()
    player.play(0.4, HERE, BUTTON)
    focuses = player.play(0.6, CLOSED, after) + player.play(0.3, gaze, after)
    assert not any(blink.object for blink in of_kind(focuses, "blink"))


@pytest.mark.parametrize("shape", ["wave", "noise"])
def test_a_pointer_with_a_tremor_that_comes_to_rest_is_looking(shape):
    source, shapes = gp.PushSource(), gp.Shapes((1920, 1080))
    tremor = np.random.default_rng(0).normal(0, 3, (120, 2))
    if shape == "wave":
        tremor = 3 * np.sin(np.outer(np.arange(120), (0.9, 1.1)))
    with gp.GazeHook(source, screen=gp.Screen(38)) as hook:
        for frame in range(240):
            source.push(*np.round(500 + tremor[min(frame, 119)]), frame / 60)
            focus = hook.update(ids=shapes, time=frame / 60)
    assert focus.presence == "looking"


PLACES = [(150, 150), (450, 150), (300, 450)]
STEPS = st.one_of(
    st.tuples(st.just("look"), st.sampled_from(range(3)), st.sampled_from([0.1, 0.35, 0.8, 1.5])),
    st.tuples(st.just("stay"), st.none(), st.sampled_from([0.35, 1.5])),
    st.tuples(st.sampled_from(["closed", "silent", "stall"]), st.none(), st.sampled_from([0.1, 0.6, 1.8])),
    st.tuples(st.sampled_from(["reset", "page", "shuffle", "clear"]), st.none(), st.just(0.1)),
)


@every_method
@settings(max_examples=50)
@given(steps=st.lists(STEPS, min_size=3, max_size=10), markers=st.booleans())
def test_the_rules_hold_in_any_sequence(method, steps, markers):
    player, ids, place = new(method, markers=markers, rate=20, jitter=0.1), [1, 2, 3], 0
    visited, used, seconds, just_left = None, False, dict.fromkeys(range(3), 0.0), None
    for kind, where, length in steps:
        if kind == "look" and where != place:
            just_left, place, used = ids[place], where, False
        if kind == "stall":  # the eye stays through it
            player.frame, seconds[place] = player.frame + round(20 * length), seconds[place] + length
        {"reset": player.pipeline.reset}.get(kind, int)()
        ids = {"page": [max(ids) + at for at in (1, 2, 3)], "shuffle": ids[1:] + ids[:1]}.get(kind, ids)
        gaze = {"closed": CLOSED, "silent": None}.get(kind, PLACES[place])
        squares = {} if kind == "clear" else {id: (*at, 120) for id, at in zip(ids, PLACES, strict=True)}
        for focus in player.play(0 if kind == "stall" else length, gaze, squares):
            seconds[place] += 0.05 * (gaze is PLACES[place] or kind == "silent")
            for event in focus.events:
                if event.kind in ("enter", "leave"):
                    assert visited == (None if event.kind == "enter" else event.object)
                    visited = event.object if event.kind == "enter" else None
                elif event.kind == "dwell":
                    assert not used, "one look, one press"
                    assert event.object == visited and event.object in squares
                    assert event.object in (ids[place], just_left) and max(seconds.values()) >= 0.6
                    assert focus.state != "lost"
                elif event.kind == "blink":
                    assert event.object in (None, ids[place]) and kind != "closed"
                used |= event.kind in ("dwell", "blink") and event.object != just_left
            assert focus.object == visited
            just_left = None if focus.object != just_left else just_left
