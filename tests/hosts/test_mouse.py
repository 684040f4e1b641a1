import gc
import math
import sys

import gazeplug as gp
from gazeplug.hosts.window import WindowScreen

LAYOUT = gp.Screen().layout((100, 100))


class Toolkit(WindowScreen):
    def __init__(self, place):
        super().__init__()
        self.where = place

    def follow(self):
        self.place((10, 20, 300, 200), (0, 0, 1920, 1080))

    def pointer(self):
        return self.where


def polled(source, layout=LAYOUT):
    source.poll(1.0, layout)
    return source.read()[0]


def test_a_function_stands_for_any_toolkit_and_none_means_lost():
    assert polled(gp.open_source("mouse", window=lambda: (0.5, 0.1))) == [(1.0, 0.5, 0.1)]
    assert math.isnan(polled(gp.MouseSource(lambda: None))[0].x)


def test_each_mouse_reads_the_window_of_its_own_screen_for_as_long_as_that_lives(monkeypatch):
    monkeypatch.delitem(sys.modules, "glfw", raising=False)
    first, second = gp.open_source("mouse"), gp.open_source("mouse")
    screens = [Toolkit((0.25, 0.75)), Toolkit((0.5, 0.5))]
    assert polled(first, screens[0].layout((30, 20))) == [(1.0, 0.25, 0.75)]
    assert polled(second, screens[1].layout((30, 20))) == [(1.0, 0.5, 0.5)]
    assert polled(first) == [(1.0, 0.25, 0.75)] * 2
    screens.clear()
    gc.collect()
    assert len(polled(first)) == 2
    assert first.status.state == "failed"
    assert "gazeplug.hosts" in first.status.message
