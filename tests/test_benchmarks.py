"""The speed and endurance benchmarks."""

from benchmarks import endurance, peers
from gazeplug.diagnostics.bench import Case, Scene, hooked


def test_the_hook_is_compared_with_the_fastest_peer_that_works_in_every_frame():
    means = {peers.DEFAULT: 1, peers.SNAP: 2, peers.SAME_JOB: 5, "another peer": 4, peers.WHOLE_JOB: 0.5}
    found = peers.ratios({name: {"mean": ms, "p99": 3 * ms} for name, ms in means.items()})
    assert list(found.values()) == [1 / 4, 3 / 4, 2, 2 / 4]


def test_the_peer_that_does_the_whole_job_names_the_objects_that_the_hook_does(own_ctx):
    scene, named = Scene(own_ctx, (640, 360), 20), []
    with hooked(scene, Case(scene.size, 20)) as (hook, run):
        peer, hook.blocking = peers.WholeJob(scene), True
        for frame in range(240):
            run(frame)
            named.append((hook._focus.object, peer(scene, frame / 60).object))
    scene.close()
    assert len(set(named)) > 3 and sum(ours == its for ours, its in named) > 0.9 * len(named)


def test_a_long_game_keeps_nothing(own_ctx):
    first, *_, last = endurance.play(own_ctx, 1500, checks=3)
    # The source's bounded queue is still filling, at four blocks a sample.
    assert last["gl_objects"] == first["gl_objects"] and last["python_blocks"] - first["python_blocks"] < 6000
