"""The speed and endurance benchmarks."""

from contextlib import closing

import numpy as np
import pytest

from benchmarks import endurance, peers, routes
from gazeplug.diagnostics.bench import Case, Scene, hooked


def test_a_ratio_is_taken_within_each_run_and_given_as_its_median_and_range():
    runs = [np.array([[hook] * 10, [peer] * 10]) for hook, peer in ((1, 4), (6, 8), (1, 2))]
    found = peers.figures(runs)
    assert found["ratio"] == found["99th percentile / peer"] == [0.5, 0.25, 0.75]
    assert found["hook, ms"] == [1, 1, 6]


def test_a_peer_that_shrinks_first_sees_the_same_picture(own_ctx):
    with closing(Scene(own_ctx, (640, 360), 20)) as scene:
        whole, shrunk = (routes.PlainRoute(scene, each).thumbnail(3).astype(int) for each in (False, True))
    assert whole.std() > 20 and abs(whole - shrunk).max() <= 2


@pytest.mark.parametrize("discs", [False, True])
def test_the_peer_that_does_the_whole_job_names_the_objects_that_the_hook_does(own_ctx, discs):
    scene, named = Scene(own_ctx, (640, 360), 20, discs), []
    with hooked(scene, Case(scene.size, 20)) as (hook, run):
        peer, hook.blocking = routes.WholeJob(scene), True
        for frame in range(240):
            run(frame)
            named.append((hook._focus.object, peer(frame).object))
    scene.close()
    assert len(set(named)) > 3 and sum(ours == its for ours, its in named) > 0.9 * len(named)


def test_a_long_game_keeps_nothing(own_ctx):
    first, *_, last = endurance.play(own_ctx, 1500, checks=3)
    # The source's bounded queue is still filling, at four blocks a sample.
    assert last["gl_objects"] == first["gl_objects"] and last["python_blocks"] - first["python_blocks"] < 6000
