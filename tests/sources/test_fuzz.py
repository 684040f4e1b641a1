"""Whatever a tracker sends, its parser gives numbers or refuses; no other error comes out."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gazeplug as gp
from gazeplug.sources import gazepoint, pupil, udp
from gazeplug.sources.address import Address
from gazeplug.sources.clock import Clock
from gazeplug.sources.lsl.channels import Channels, Choice
from tests.sources.standin_lsl import FRACTIONS, describe
from tests.sources.test_gazepoint import SESSION

thorough = settings(max_examples=150)
ODD = [
    b"nan",
    b"-inf",
    b"1e999",
    b"9" * 5000,
    b'"',
    b"<",
    b">",
    b"\n",
    b"\0",
    b"\xff",
    b"-",
    b"\xdd\xff\xff\xff\xff",
]


@st.composite
def damaged(draw, whole):
    """`whole` with a few stretches replaced."""
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(whole)))
        patch = draw(st.sampled_from(ODD) | st.binary(max_size=6))
        whole = whole[:start] + patch + whole[start + draw(st.integers(0, 8)) :]
    return whole


def check(readings):
    for reading in Clock().convert(readings, 100.0):
        assert [type(each) for each in reading] == [float] * 3
        assert 0 < reading[0] < 100.01


@thorough
@given(st.lists(damaged(SESSION) | st.binary(), max_size=4))
def test_gazepoint(reads):
    parser = gazepoint.Parser()
    for data in reads:
        check(parser.feed(data)[0])
    assert parser.feed(SESSION)[0][-1] == (1.51667, -0.125, 1)


@thorough
@given(damaged(b"1.5 0.25 0.75\n1.6,nan,nan\r\n") | st.binary())
def test_udp(data):
    readings, unread = udp.parse(data)
    check(readings)
    assert len(readings) + len(unread) == sum(bool(line.strip()) for line in data.splitlines())


anything = st.recursive(
    st.none() | st.floats() | st.integers(-(2**63), 2**64 - 1) | st.text(max_size=3) | st.binary(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=4,
)


@thorough
@given(
    st.data(), st.sampled_from(["norm_pos", "confidence", "timestamp", "name", "gaze_on_surfaces"]), anything
)
def test_pupil(data, key, value):
    msgpack = pytest.importorskip("msgpack")
    gaze = {"norm_pos": [0.25, 0.5], "confidence": 0.9, "timestamp": 1.5}
    wrong = {"name": "Screen", "gaze_on_surfaces": [gaze, gaze | {key: value}]} | {key: value}
    whole = msgpack.packb({"name": "Screen", "gaze_on_surfaces": [gaze]})
    for payload in (msgpack.packb(wrong), msgpack.packb(value), data.draw(damaged(whole)), b"\x91" * 100_000):
        if message := pupil.parse(payload, 0.6):
            check(message[1])


@thorough
@given(damaged(describe(FRACTIONS).encode()), st.none() | st.tuples(st.text(max_size=2), st.just("y")))
def test_lsl(description, names):
    with contextlib.suppress(gp.SourceError):
        point = Channels(description.decode(errors="replace"), Choice(names)).point([0.25] * 1000)
        assert point == (0.25, 0.25)


@thorough
@given(damaged(b"[::1]:4242") | damaged(b"lab.example:80"))
def test_addresses(text):
    with contextlib.suppress(gp.InputError):
        assert 0 <= Address.parse(text.decode(errors="replace"), 1).port < 65_536


@thorough
@given(damaged(b"lab,seed=3,accuracy=0.5x2,latency=0.1,monitor=0x0x8x6,profile=a"))
def test_options(text):
    with contextlib.suppress(gp.GazeplugError):
        assert gp.open_source("mouse:" + text.decode(errors="replace")).accuracy[0] > 0
