import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gazeplug as gp
from gazeplug.gpu.schedule import BOTH, IDS, NOTHING, Schedule


def letters(schedule, times, **options):
    return "".join(
        ".isB"[2 * work.saliency + work.ids] for work in (schedule.step(t, **options) for t in times)
    )


def test_no_frame_but_the_first_pays_for_both():
    assert letters(Schedule(), np.arange(15) / 60) == "B....si....si.."
    assert letters(Schedule(), np.arange(8) / 30) == "B.si.si."
    assert letters(Schedule(20), np.arange(8) / 60) == "B.si.si."


def test_a_sparse_schedule_reads_the_saliency_for_every_fourth_view():
    schedule = Schedule()
    schedule.sparse = True
    assert letters(schedule, np.arange(17) / 30) == "B..i..i..i.si..i."


def test_slow_frames_and_an_infinite_rate_read_everything():
    assert letters(Schedule(), np.arange(4) / 15) == letters(Schedule(math.inf), np.arange(4) / 500) == "BBBB"


def test_what_is_read_whole():
    schedule = Schedule()
    assert letters(schedule, [0, 0.01, 0.5, 0.51, 0.51, 0.2, 0.21]) == "B.B.BB."
    assert [schedule.step(time, "larger") for time in (0.22, 0.23)] == [BOTH, NOTHING]
    schedule.restart()
    assert schedule.step(0.24, "larger") == BOTH


def test_demanded_ids_take_the_saliency_of_their_own_frame():
    assert letters(Schedule(), np.arange(8) / 60, always=IDS) == "BiiiiiBi"


@given(st.floats(0.001, 0.3), st.floats(0, 1e6))
def test_at_a_steady_rate_no_part_of_the_view_is_older_than_a_tenth_of_a_second(interval, start):
    schedule, read, shown = Schedule(), -math.inf, -math.inf
    for time in start + interval * np.arange(250):
        work = schedule.step(time)
        read = time if work.saliency else read
        shown = read if work.ids else shown
        assert time - shown < 0.10001


def test_a_rate_that_would_leave_older_views_is_refused():
    with pytest.raises(gp.InputError, match="view_rate is 5"):
        Schedule(5)
