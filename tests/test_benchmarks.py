"""The speed and endurance benchmarks."""

from benchmarks import endurance, peers


def test_the_hook_is_compared_with_the_fastest_peer_that_works_in_every_frame():
    means = {peers.DEFAULT: 1, peers.SNAP: 2, peers.SAME_JOB: 5, "another peer": 4, peers.SLICED: 0.5}
    rows = peers.against_peers({"1080p": {name: {"mean": ms, "p99": 3 * ms} for name, ms in means.items()}})
    assert [row[1:] for row in rows] == [(1, 4, 0.5), (3, 4, 1.5), (2, 4, 1), (1, 0.5, None)]


def test_a_long_game_keeps_nothing(own_ctx):
    first, *_, last = endurance.play(own_ctx, 1500, checks=3)
    # The source's bounded queue is still filling, at four blocks a sample.
    assert last["gl_objects"] == first["gl_objects"] and last["python_blocks"] - first["python_blocks"] < 6000
