import math
from concurrent.futures import ThreadPoolExecutor

import pytest

import gazeplug as gp


def test_threads_can_push_while_a_hook_reads():
    source, cursor, seen = gp.PushSource(), 0, []
    with ThreadPoolExecutor(4) as pool:
        pushes = [pool.submit(lambda x: [source.push(x, y) for y in range(2000)], x) for x in range(4)]
        while not all(push.done() for push in pushes):
            samples, cursor = source.read(cursor)
            seen += samples
    seen += source.read(cursor)[0]
    assert sorted((x, y) for _, x, y in seen) == [(x, y) for x in range(4) for y in range(2000)]


@pytest.mark.parametrize("point", [(math.nan, 5), (5, math.inf), (math.inf, -math.inf)])
def test_a_position_that_is_not_finite_is_lost(point):
    source = gp.PushSource()
    source.push(*point)
    assert all(map(math.isnan, source.read()[0][0][1:]))


@pytest.mark.parametrize(
    "call",
    [
        lambda: gp.PushSource((1, -1)),
        lambda: gp.PushSource().push(None, 1),
        lambda: gp.PushSource().push(1, 1, math.nan),
    ],
)
def test_bad_values_are_refused(call):
    with pytest.raises(gp.InputError):
        call()


def test_the_revision_counts_changes_of_calibration():
    source = gp.PushSource(1)
    first = source.revision
    source.accuracy, source.latency, source.offset = (1, 1), 0, (0, 0)
    assert source.revision == first
    source.accuracy, source.latency, source.offset = (1, 2), 0.1, (3, 0)
    assert source.revision == first + 3
