import itertools
import math
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gazeplug as gp
from gazeplug.sources.gazepoint import LONGEST_MESSAGE, Parser
from tests.sources.standins import gather

SESSION = (
    b'<ACK ID="SCREEN_SIZE" X="-1920" Y="0" WIDTH="1920" HEIGHT="1080" />\r\n'
    b'<REC TIME="1.50000" BPOGX="0.25000" BPOGY="0.75000" BPOGV="1" />\r\n'
    b'<ACK ID="ENABLE_SEND_DATA" STATE="1" />\r\n'
    b'<CAL ID="CALIB_START_PT" PT="1" CALX="0.5000" CALY="0.5000" />\r\n'
    b'<REC FPOGX="0.9" FPOGV="0" TIME="1.51667"BPOGX="-0.12500"BPOGY="1.00000"BPOGV="1"/>\r\n'
)


@given(st.lists(st.integers(0, len(SESSION))))
def test_messages_are_read_wherever_they_are_cut_and_with_no_space_between_attributes(cuts):
    parser, edges = Parser(), sorted([0, *cuts, len(SESSION)])
    fed = [parser.feed(SESSION[start:stop]) for start, stop in itertools.pairwise(edges)]
    assert [reading for readings, _ in fed for reading in readings] == [
        (1.5, 0.25, 0.75),
        (1.51667, -0.125, 1),
    ]
    assert not any(unread for _, unread in fed)
    assert parser.monitor == (-1920, 0, 1920, 1080)


def test_half_a_message_in_a_read_and_attributes_run_together_over_a_socket(stand_in):
    tracker = stand_in("gazepoint")
    with tracker.open() as source:
        cursor = tracker.meet(source)
        tracker.write(f'<REC TIME="{tracker.now()}"BPOGX="0.2')
        time.sleep(0.1)
        assert source.read(cursor)[0] == []
        tracker.write('5"BPOGY="0.75"BPOGV="1" />\r\n')
        assert gather(source, 1, cursor)[0][1:] == (0.25, 0.75)


def test_an_invalid_point_is_lost_though_it_has_numbers():
    ((stamp, x, y),), _ = Parser().feed(b'<REC TIME="2" BPOGX="0.4" BPOGY="0.4" BPOGV="0" />')
    assert stamp == 2 and math.isnan(x) and math.isnan(y)


def test_a_refusal_to_send_is_shown_and_a_screen_of_no_size_is_ignored():
    parser = Parser()
    fed = parser.feed(
        b'<NACK ID="ENABLE_SEND_DATA" /><ACK ID="SCREEN_SIZE" X="0" Y="0" WIDTH="0" HEIGHT="0" />'
    )
    assert fed == ([], [b'<NACK ID="ENABLE_SEND_DATA" /'])
    assert parser.monitor is None


def test_an_endless_message_is_dropped():
    parser = Parser()
    assert sum(len(parser.feed(b"A" * LONGEST_MESSAGE)[1]) for _ in range(20)) == 10
    assert len(parser.feed(SESSION)[0]) == 2


@pytest.mark.parametrize(
    ("options", "monitor"), [("", (1920, 0, 1280, 1024)), (",monitor=0x0x8x6", (0, 0, 8, 6))]
)
def test_the_tracked_monitor_is_the_servers_unless_the_user_names_one(stand_in, options, monitor):
    tracker = stand_in("gazepoint", monitor=(1920, 0, 1280, 1024))
    with tracker.open(options) as source:
        tracker.meet(source)
        assert source.monitor == monitor


@pytest.mark.parametrize(
    ("pixels", "units", "point"),
    [
        ((0, 0, 1920, 1080), (0, 0, 1536, 864), (768, 432)),
        ((0, 0, 2560, 1440), (0, 0, 1707, 960), (853.5, 480)),
        ((1920, 0, 1920, 1080), (0, 0, 1536, 864), (2880, 540)),
    ],
    ids=["125%", "150%", "another monitor"],
)
def test_the_servers_pixels_are_not_taken_for_a_scaled_desktops_units(stand_in, pixels, units, point):
    tracker, screen = stand_in("gazepoint", monitor=pixels), gp.Screen()
    screen.place(units, units)
    layout = screen.layout(units[2:])
    with tracker.open() as source:
        tracker.meet(source)
        assert layout.to_frame([gp.Sample(0, 0.5, 0.5)], source.space, source.monitor)[0][1:] == point
