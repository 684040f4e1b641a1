"""`save_state` and `load_state`, on simulated gaze."""

import json
import math

import numpy as np
import pytest

import gazeplug as gp
from tests.estimate.world import DEGREE, Player, browse, miss, shifted

OFF = shifted(2.5, -2)


def new():
    return Player(accuracy=2, rate=30, jitter=0.4)


@pytest.fixture(scope="module")
def state():
    player = new()
    browse(player, 15, OFF)
    return json.loads(json.dumps(player.pipeline.save_state()))


def test_the_next_launch_starts_calibrated(state):
    player, keys = new(), {id: (100 + 72 * id, 300, 64) for id in range(1, 8)}
    player.pipeline.load_state(state)
    focus = player.play(0.8, OFF(np.array(keys[4][:2])), keys)[-1]
    assert math.dist(focus.point, keys[4][:2]) < 0.6 * DEGREE and ("dwell", 4) in player.events
    assert len(json.dumps(state)) < 300


def test_a_state_is_trusted_less_as_it_ages(state):
    def miss_at(age):
        player = new()
        player.pipeline.load_state(state, age=age)
        return math.dist(player.play(0.5, OFF(np.array((400, 300))), {})[-1].point, (400, 300)) / DEGREE

    assert miss_at(0) < miss_at(15) < miss_at(3600) == miss_at(None)
    assert miss_at(0) < 0.5
    with pytest.raises(gp.InputError, match="age"):
        miss_at(-1)


@pytest.mark.parametrize("other", [shifted(0, 0), shifted(-3, 2), shifted(2.5, 1)])
def test_another_persons_state_is_outgrown_within_20_seconds(state, other):
    player = new()
    player.pipeline.load_state(state)
    browse(player, 20, other)
    assert miss(player, (400, 300), other) < 0.5


@pytest.mark.parametrize(
    ("change", "named"),
    [({"version": 2}, "version 2"), ({"offset": [1, math.nan]}, "offset"), ({"jitter": None}, "jitter")],
)
def test_a_bad_state_is_named_and_changes_nothing(state, change, named):
    with gp.GazeHook(gp.PushSource()) as hook:
        before = hook.save_state()
        with pytest.raises(gp.InputError, match=named):
            hook.load_state(state | change)
        with pytest.raises(gp.InputError, match="save_state"):
            hook.load_state(json.dumps(state))
        assert hook.save_state() == before


def test_a_state_that_is_loaded_after_calibrating_the_source_is_kept(state):
    with gp.GazeHook(gp.PushSource(2)) as hook:
        hook.source.accuracy = (2.1, 2.1)
        hook.load_state(state)
        hook.update(ids=gp.Shapes((800, 600)))
        assert hook.save_state()["offset"] == pytest.approx((2.5, -2), abs=0.5)
