"""A tracker that has lost the eye and does not say so. All gaze here is simulated."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gazeplug as gp
from tests.sources.standins import gather

FRAME, IDS = np.zeros((36, 64, 3), np.uint8), np.zeros((36, 64), np.uint32)
IDS[:, 32:] = 1


def noise(count, seed=0, centre=(500, 300), spread=10.0):
    return np.random.default_rng(seed).normal(centre, spread, (count, 2))


def held(points, count):
    return np.vstack([points, np.repeat(points[-1:], count, 0)])


def lost(points, rate=60):
    source = gp.PushSource()
    for number, point in enumerate(points):
        source.push(*point, time=number / rate)
    return np.isnan(np.array(source.read()[0])[:, 1])


def smoothed(points, passes):
    for _ in range(passes):
        for row in range(1, len(points)):
            points[row] = 0.8 * points[row - 1] + 0.2 * points[row]
    return points


@given(st.integers(0, 999), st.sampled_from([30, 60, 250, 1000]), st.sampled_from([0.01, 1, 50]))
def test_a_noisy_tracker_is_lost_within_a_tenth_of_a_second_of_freezing(seed, rate, spread):
    flags = lost(held(noise(rate, seed, spread=spread), 2 * rate), rate)
    assert not flags[:rate].any()
    assert flags[rate + rate // 10 :].all()


@pytest.mark.parametrize(
    "points",
    [
        noise(120, spread=1).round(),
        smoothed(noise(120), 1),
        smoothed(noise(120), 2),
        noise(20).repeat(6, 0),
        np.vstack([noise(60), np.linspace((500, 300), (1400, 300), 60)]),
    ],
    ids=["whole pixels", "smoothed", "smoothed twice", "read in each frame", "in pursuit"],
)
def test_other_noisy_trackers_are_lost_within_a_quarter_of_a_second(points):
    flags = lost(held(points, 120))
    assert not flags[:120].any()
    assert flags[120 + 14 :].all()


def test_gaze_comes_back_with_the_first_new_value_and_a_second_freeze_is_caught():
    flags = lost(np.vstack([held(noise(60), 60), held(noise(3, seed=1), 60)]))
    assert flags[119] and not flags[120:123].any() and flags[140:].all()


def hand(seed):
    """Minimum-jerk moves in whole pixels, with overshoots to correct, and rests between them."""
    random, points = np.random.default_rng(seed), [np.array([500.0, 300.0])]
    for _ in range(12):
        target = random.uniform(1, 1000, 2)
        for end in (target + random.normal(0, 15, 2), target):
            part = np.linspace(0, 1, random.integers(6, 40))[:, None]
            points += [*(points[-1] + (end - points[-1]) * part**3 * (10 - 15 * part + 6 * part**2))]
        points += points[-1:] * random.integers(0, 90)
    return np.round(points)


@given(st.integers(0, 999))
def test_a_pushed_mouse_is_never_lost(seed):
    assert not lost(held(hand(seed), 120)).any()


@pytest.mark.parametrize(
    "points",
    [
        np.full((300, 2), 7.0),
        np.tile([(100, 100), (900, 100)], (20, 1)).repeat(30, 0),
        held(500 + 200 * np.sin(np.arange(600)[:, None] / 60 * (9, 13)), 60),
        noise(100).repeat(12, 0),
        noise(100).repeat(np.random.default_rng(0).integers(1, 13, 100), 0),
    ],
    ids=["a constant", "two constants in turn", "quick loops", "5 Hz", "uneven"],
)
def test_constants_and_slow_trackers_are_not_lost(points):
    assert not lost(points).any()


def test_zeros_are_lost_but_a_pointer_may_cross_the_origin():
    assert lost(np.zeros((60, 2)))[1:].all()
    assert lost(np.vstack([noise(60), np.zeros((5, 2)), noise(5)])).nonzero()[0].tolist() == [*range(60, 65)]
    assert not lost(np.linspace((-5, -5), (5, 5), 11)).any()


def test_zeros_are_lost_when_the_source_was_recentred():
    source = gp.PushSource()
    source.offset = (20, 10)
    for point in ((5, 5), (0, 0), (0, 0)):
        source.push(*point)
    np.testing.assert_array_equal(np.array(source.read()[0])[[0, 2], 1:], [(25, 15), (np.nan, np.nan)])


@pytest.mark.parametrize("method", ["raw", "fused"])
def test_a_frozen_tracker_fires_not_even_a_short_dwell(ctx, method):
    source, events = gp.PushSource(0.5), []
    points = held(np.vstack([noise(60, centre=(12, 18), spread=0.4), [(48, 18)]]), 60)
    with gp.GazeHook(source, ctx=ctx, screen=gp.Screen(2), method=method, dwell=0.15, blocking=True) as hook:
        for number, point in enumerate(points):
            source.push(*point, time=number / 60)
            focus = hook.update(FRAME, IDS, time=number / 60)
            events += [event.kind for event in focus.events]
    assert focus.state == "lost" and "dwell" not in events


@pytest.mark.parametrize("tracker", ["gazepoint", "lsl", "udp"], indirect=True)
def test_a_network_tracker_that_freezes_is_lost(tracker):
    with tracker.open() as source:
        cursor, began = tracker.meet(source), tracker.now()
        points = held(noise(50, centre=(0.5, 0.5), spread=0.01), 150)
        for number, point in enumerate(points.tolist()):
            tracker.send([(began + number / 500, *point)])
            gather(source, number + 1, cursor)
        flags = np.isnan(np.array(source.read(cursor)[0])[:, 1])
    assert not flags[:50].any() and flags[-20:].all()
