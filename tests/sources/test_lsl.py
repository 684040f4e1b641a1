import json
import math
import shutil
import subprocess
import sys
from importlib.machinery import PathFinder
from pathlib import Path

import numpy as np
import pytest

import gazeplug as gp
from gazeplug.sources.lsl.channels import Channels, Choice
from tests.sources.standin_lsl import FRACTIONS, Outlet, describe
from tests.sources.standins import gather, until

HD = Choice(screen=(1920, 1080))
SURE = ("sure", "Confidence", "both", "normalized")
UNTYPED = [("Pupil", "", "", ""), ("GazeY", "", "", ""), ("GazeX", "", "", "")]
GAZEPOINT = [(f"{point}POG{part}", "", "", "") for point in "FB" for part in "XYV"]
LOST = (math.nan, math.nan)


def eyes(unit, *which):
    return [(f"{axis}_{eye}", f"Screen{axis}", eye, unit) for eye in which for axis in "XY"]


@pytest.mark.parametrize(
    ("channels", "choice", "values", "point"),
    [
        (eyes("normalized", "left", "right"), Choice(), [0.25, 0.5, 0.75, 1], (0.5, 0.75)),
        (eyes("screencoords", "left", "right"), Choice(), [math.nan, math.nan, 0.75, 1], (0.75, 1)),
        (eyes("pixels", "left", "right"), HD, [480, 810, -32768, -32768], (0.25, 0.75)),
        (eyes("pixels", "left", "both"), HD, [0, 0, 480, 810], (0.25, 0.75)),
        (FRACTIONS, HD, [0.25, 0.75], (0.25, 0.75)),
        (FRACTIONS, Choice(from_bottom=True), [0.25, 0.75], (0.25, 0.25)),
        ([SURE, *FRACTIONS], Choice(), [0.5, 0.25, 0.75], (math.nan, math.nan)),
        ([("code", "Confidence", "both", ""), *FRACTIONS], Choice(), [0, 0.25, 0.75], (0.25, 0.75)),
        (UNTYPED, Choice(("gazex", "GazeY")), [4, 0.75, 0.25], (0.25, 0.75)),
        ([], Choice(("2", "1")), [4, 0.75, 0.25], (0.25, 0.75)),
        ([], Choice(), [0.25, 0.75], (0.25, 0.75)),
        ([SURE, *FRACTIONS], Choice(("x", "y")), [0, 0.25, 0.75], LOST),
        ([SURE, *eyes("normalized", "left", "right")], Choice(), [0, 0.25, 0.5, 0.75, 1], LOST),
        (eyes("normalized", "left", "right"), Choice(), [0, 0, 0.75, 1], (0.75, 1)),
        (FRACTIONS, Choice(from_bottom=True), [0, 0], LOST),
        (GAZEPOINT, Choice(("FPOGX", "FPOGY")), [0.5, 0.5, 0, 0.25, 0.75, 1], LOST),
        (GAZEPOINT, Choice(("3", "4")), [0.5, 0.5, 0, 0.25, 0.75, 1], (0.25, 0.75)),
        (UNTYPED, Choice(("gazex", "GazeY"), valid="pupil"), [0, 0.75, 0.25], LOST),
    ],
)
def test_channels(channels, choice, values, point):
    np.testing.assert_array_equal(
        Channels(describe(channels, count=len(values)), choice).point(values), point
    )


@pytest.mark.parametrize(
    ("description", "choice", "mend"),
    [
        (describe(eyes("pixels", "both")), Choice(), "screen=1920x1080"),
        (describe(eyes("degrees", "both")), HD, "counts degrees"),
        (describe(UNTYPED), Choice(), "'gazey', 'gazex'.*x=0,y=1"),
        (describe(UNTYPED), Choice(("0", "3")), "3 channels"),
        (describe(FRACTIONS), Choice(valid="seen"), "no channel 'seen'"),
        (describe(FRACTIONS, format="string"), Choice(), "holds text"),
        (describe(FRACTIONS, more="<pupil_lsl_relay_version/>"), Choice(), "relative to the head"),
    ],
)
def test_a_stream_that_would_be_misread_is_refused_with_the_mend(description, choice, mend):
    with pytest.raises(gp.SourceError, match=mend):
        Channels(description, choice)


def test_two_gaze_streams_are_not_guessed_between_and_a_name_stays_text(stand_in):
    tracker = stand_in("lsl")
    tracker.outlets.append(Outlet(tracker, "Anna's tracker", channels=eyes("pixels", "both")))
    with tracker.open() as source:
        until(lambda: "Choose one" in source.status.message and "id-Tracker" in source.status.message)
    with gp.open_source("lsl:Anna's tracker,screen=200x100,origin=bottom-left") as source:
        until(lambda: tracker.outlets[-1].opened)
        tracker.send([(tracker.now(), 50, 25)])
        assert gather(source, 1)[0][1:] == (0.25, 0.75)


@pytest.mark.parametrize(
    ("name", "error", "text"),
    [
        ("lsl", gp.MissingExtraError, r"\[lsl\]"),
        ("lsl,x=0", gp.InputError, "both channels"),
        ("lsl,origin=centre", gp.InputError, "'centre'"),
        ("lsl,screen=big", gp.InputError, "'big'"),
    ],
)
def test_what_cannot_work_is_refused_at_once(name, error, text):
    with pytest.raises(error, match=text):
        gp.open_source(name)


def test_the_real_pylsl_in_a_network_of_loopback_alone():
    isolated = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    if not PathFinder.find_spec("pylsl"):
        pytest.skip("needs pylsl")
    if not shutil.which("unshare") or subprocess.run([*isolated, "true"], capture_output=True).returncode:
        pytest.skip("needs a network namespace (unshare and ip)")
    command = [*isolated, sys.executable, "-m", "tests.sources.real_lsl"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2], timeout=120)
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)
    np.testing.assert_allclose(seen["x"], np.arange(1000) / 1000, atol=1e-6)
    assert seen["interval"] == pytest.approx(0.0005, abs=2e-5)
    assert seen["age"] == pytest.approx(0.1, abs=0.02)
    assert seen["after_restart"] == [0.25, 0.75]
