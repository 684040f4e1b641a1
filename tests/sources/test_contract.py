"""What every source promises, whatever is behind it."""

import itertools
import math
import os
import threading
import time
from contextlib import ExitStack
from typing import NamedTuple

import glfw
import numpy as np
import pytest

import gazeplug as gp
from gazeplug.sources.base import CAPACITY
from gazeplug.sources.registry import BUILT_IN
from tests.sources.standins import until

SIZE = (400, 300)
WINDOW, MONITOR = (2120, 100, 800, 600), (1920, 0, 1280, 1024)
# The same place as a point of the frame, and as fractions of the window and of the monitor.
POINT, IN_WINDOW, ON_MONITOR = (220, 78), (0.55, 0.26), (0.5, 0.25)
KINDS = ["push", "mouse", "degraded", "replay", "webcam", "gazepoint", "lsl", "pupil", "tobii", "udp"]


class Rig(NamedTuple):
    """A source of a player who looks at `POINT`, provided that `feed` is called now and then."""

    source: gp.Source
    feed: object = lambda: None

    def frame(self, cursor=0):
        self.feed()
        self.source.poll(time.perf_counter(), screen().layout(SIZE))
        return self.source.read(cursor)[0]

    def seen(self, count):
        """The first samples in which there is an eye."""
        return until(lambda: len(found := [s for s in self.frame() if s.x == s.x]) >= count and found, 60)


def screen():
    placed = gp.Screen(px_per_degree=2)
    placed.place(WINDOW, MONITOR)
    return placed


@pytest.fixture(params=KINDS)
def make(request, stand_in, monkeypatch, tmp_path):
    """Opens a rig of each kind in turn."""
    kind = request.param
    monkeypatch.setattr(glfw, "get_cursor_pos", lambda _: (IN_WINDOW[0] * 800, IN_WINDOW[1] * 600))
    monkeypatch.setattr(glfw, "get_window_size", lambda _: (800, 600))
    tracker = stand_in(kind) if kind in KINDS[5:] else None

    def open_rig():
        if tracker:
            return Rig(tracker.open(), lambda: tracker.send([(tracker.now(), *ON_MONITOR)]))
        if kind == "push":
            return Rig(source := gp.PushSource(), lambda: source.push(*POINT))
        if kind == "webcam":
            from tests.sources.webcam.standin import tracking_webcam

            return Rig(tracking_webcam(tmp_path))
        if kind == "replay":
            rows = (f"{n / 200},{ON_MONITOR[0]},{ON_MONITOR[1]}\n" for n in range(100))
            (tmp_path / "gaze.csv").write_text("time,x,y\n" + "".join(rows))
            return Rig(gp.open_source(f"replay:{tmp_path / 'gaze.csv'},loop=yes"))
        return Rig(gp.open_source("mouse" if kind == "mouse" else "mouse:lab,seed=1", window=object()))

    with ExitStack() as opened:

        def make():
            rig = open_rig()
            opened.enter_context(rig.source)
            return rig

        yield make


def test_the_contract_covers_every_kind():
    assert set(BUILT_IN) <= set(KINDS)


def test_the_contract(make, ctx, tmp_path):
    """One test for each source, since a webcam takes seconds to start."""
    threads, began = set(threading.enumerate()), time.perf_counter()
    rig = make()
    rig.seen(5)
    states_itself(rig.source)
    stamps_on_the_hooks_clock(rig, began)
    reading_consumes_nothing(rig)
    reaches_two_hooks_in_a_window_on_a_second_monitor(rig, ctx, tmp_path)
    holds_a_bounded_queue(rig.source)
    closes_cleanly(rig.source)
    until(lambda: set(threading.enumerate()) <= threads, 5)


def states_itself(source):
    assert source.name != gp.Source.name
    assert all(0 < degrees < 10 for degrees in source.accuracy)
    assert 0 <= source.latency < 0.5
    assert source.space in ("frame", "window", "monitor")
    assert source.recordable == (source.name != "tobii")


def stamps_on_the_hooks_clock(rig, began):
    until(lambda: rig.frame() and rig.source.status == gp.Status("tracking"))
    times = [sample.time for sample in rig.frame()]
    assert began - 0.1 < times[0]
    assert all(earlier < later for earlier, later in itertools.pairwise(times))
    assert times[-1] <= time.perf_counter()
    until(lambda: rig.frame()[-1].time > time.perf_counter() - 0.3)


def reading_consumes_nothing(rig):
    first, cursor = rig.source.read()
    later = until(lambda: rig.frame(cursor))
    assert rig.source.read()[0][: cursor + len(later)] == first + later


def reaches_two_hooks_in_a_window_on_a_second_monitor(rig, ctx, folder):
    source, frame = rig.source, np.zeros((300, 400, 3), np.uint8)
    for _ in range(2):
        with gp.GazeHook(source, ctx=ctx, screen=screen(), method="raw", blocking=True) as hook:
            raw = until(lambda hook=hook: rig.feed() or hook.update(frame).raw)
            if source.name == "webcam":  # its player looks elsewhere, so the sample says where
                points = [(x * 640 - 100, y * 512 - 50) for _, x, y in source.read()[0] if x == x]
                assert min(math.dist(raw, point) for point in points) < 5
            else:
                assert raw == pytest.approx(POINT, abs=5 if "simulated" in source.name else 0.01)
            if source.realtime:
                with pytest.raises(gp.InputError, match="real time"):
                    hook.update(frame, time=1.0)
            if not source.recordable:
                with pytest.raises(gp.SourceError, match="licence"):
                    hook.record(folder / "banned.gaze")
                assert not (folder / "banned.gaze").exists()


def holds_a_bounded_queue(source):
    for n in range(2 * CAPACITY):
        source.emit(n, 0.5, 0.5)
    assert len(source.read()[0]) == CAPACITY


def closes_cleanly(source):
    source.close()
    cursor = source.read()[1]
    source.close()
    time.sleep(0.03)
    source.poll(time.perf_counter(), screen().layout(SIZE))
    assert source.read(cursor) == ([], cursor)
    assert source.status == gp.Status("closed")


@pytest.mark.skipif(not os.path.isdir("/proc/self/fd"), reason="needs /proc to count open files")
@pytest.mark.parametrize("tracker", ["gazepoint", "pupil", "udp"], indirect=True)
def test_closing_leaves_no_socket_open(tracker):
    before = len(os.listdir("/proc/self/fd"))
    with tracker.open() as source:
        tracker.meet(source)
    until(lambda: len(os.listdir("/proc/self/fd")) <= before, 5)


@pytest.mark.parametrize("tracker", KINDS[5:], indirect=True)
def test_frames_go_on_while_the_tracker_hangs(tracker, ctx, monkeypatch):
    hanging, released = threading.Event(), threading.Event()
    with tracker.open() as source, gp.GazeHook(source, ctx=ctx) as hook:
        monkeypatch.setattr(source.clock, "convert", lambda *_: hanging.set() or (released.wait() and []))
        until(lambda: tracker.send([(tracker.now(), 0.5, 0.5)]) or hanging.is_set())
        states = {hook.update(np.zeros((30, 40, 3), np.uint8)).state for _ in range(3)}
        released.set()
    assert states == {"lost"}
