"""Times in the wrong unit, through `PushSource` and the check that `update` makes."""

import numpy as np
import pytest

import gazeplug as gp
from gazeplug.sources import seconds

UNITS = {"milliseconds": 1e3, "microseconds": 1e6, "nanoseconds": 1e9}


def play(push, update, rate=60, frames=30):
    """`push` and `update` are each call's units in a second, or None where it is given no time."""
    source, stamps = gp.PushSource(), iter(np.arange(10**5) / rate)
    stamp = next(stamps)
    for now in np.arange(frames) / 60:
        while stamp <= now:
            source.push(5, 5, push and (1e7 + stamp) * push)
            stamp = next(stamps)
        source.check_time(update and (1e7 + now) * update)


@pytest.mark.parametrize("unit", UNITS)
@pytest.mark.parametrize("rate", [30, 250, 1000, 2000])
def test_the_unit_is_named_whichever_call_was_given_it(unit, rate):
    for push, update in ((UNITS[unit], UNITS[unit]), (UNITS[unit], 1), (1, UNITS[unit])):
        with pytest.raises(gp.InputError, match=f"seems to be in {unit}"):
            play(push, update, rate)


@pytest.mark.parametrize(("push", "update"), [(1e3, None), (None, 1e3)])
def test_milliseconds_to_one_call_alone_are_named(push, update):
    with pytest.raises(gp.InputError, match="not milliseconds"):
        play(push, update)


def test_the_hook_refuses_milliseconds_before_any_dwell(ctx):
    source, events = gp.PushSource(), []
    frame, ids = np.zeros((36, 64, 3), np.uint8), np.ones((36, 64), np.uint32)
    with gp.GazeHook(source, ctx=ctx, method="raw", blocking=True) as hook, pytest.raises(gp.InputError):
        for time in range(0, 1000, 16):
            source.push(30, 20, time)
            events += [event.kind for event in hook.update(frame, ids, time=time).events]
    assert "dwell" not in events


@pytest.mark.parametrize(
    "steps",
    [[0.5] * 50, [1] * 50, [2] * 50, [1 / 60, 600] * 25, ([1 / 60] * 5 + [10] * 5) * 5, [100, -100] * 25],
    ids=["2 fps", "1 fps", "0.5 fps", "pauses", "jumps", "two clocks"],
)
def test_seconds_are_accepted(steps):
    source = gp.PushSource()
    for time in np.cumsum(steps):
        source.push(5, 5, time)
        source.check_time(time)
    assert len(source.read()[0]) == 50


def test_samples_may_be_pushed_ahead_in_bulk():
    source = gp.PushSource()
    for frame in range(600):
        for time in np.arange(frame, frame + 120) / 60 if frame % 120 == 0 else ():
            source.push(5, 5, time)
        source.check_time(frame / 60)
    assert len(source.read()[0]) == 600


def test_real_time_tells_slow_frames_from_a_fast_game_in_milliseconds(monkeypatch):
    def watch(times, per_second):
        check = seconds.UnitCheck("update")
        for time in times:
            monkeypatch.setattr(seconds, "perf_counter", lambda time=time: time / per_second)
            check.see(time)

    watch(range(0, 500, 5), 1)
    with pytest.raises(gp.InputError, match="milliseconds"):
        watch(range(2000), 1000)
