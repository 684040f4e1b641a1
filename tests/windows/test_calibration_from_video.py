"""A whole calibration from a video file, for systems without the named pipes that other tests use."""

import sys
import time

import numpy as np
import pytest

import gazeplug as gp
from gazeplug.calibration.points import CENTRE, NINE, sweep
from tests.sources.webcam import portrait, standin
from tests.sources.webcam.standin import until

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="for Windows: .ci/windows")
FOLLOW, HOLD, GAP = 12.0, 1.0, 1.0
# Calibration counts a wait as STALL seconds. The eyes trail the dot by LAG, so that they never lead it.
STALL, LAG = 0.25, 0.15
SIZE = (1920, 1080)


def pictures():
    """The player follows the dot and the nine, and leaves, which shows the test where the video is."""
    for now in np.arange(-GAP, FOLLOW, 1 / portrait.RATE):
        yield portrait.picture(sweep(np.clip((now / FOLLOW - 0.08) / 0.6, 0, 1)))
    yield from [portrait.picture(CENTRE)] * round(HOLD * portrait.RATE)
    for target in NINE:
        yield from [portrait.picture(target)] * round((HOLD + 0.066) * portrait.RATE)  # with the latency
    yield from [portrait.empty_room()] * round(GAP * portrait.RATE)


def test_calibration_from_the_preview_to_gaze_by_the_saved_profile(tmp_path):
    standin.models()
    video = portrait.write_video(tmp_path / "player.avi", pictures())
    with gp.open_source(f"webcam:{video},profile=Łukasz") as source:
        calibration, phases = gp.Calibration(source, follow=FOLLOW, hold=HOLD), ["place"]
        while not (step := calibration.step(SIZE)).finished:
            if step.phase != phases[-1] and step.phase != "fit":  # wait for that part of the video
                until(lambda: source.head)
                until(lambda: not source.head)
                until(lambda: source.head)
                # By the picture's own stamp, since a busy computer reports it late.
                due = source.read()[0][-1].time + GAP + (FOLLOW if step.phase == "check" else 0)
                time.sleep(max(due + STALL - LAG - time.perf_counter(), 0))
            phases.append(step.phase)
            time.sleep(0.005)
    assert step.phase == "done", step.message
    assert list(dict.fromkeys(phases)) == ["place", "follow", "fit", "check"]
    assert max(step.accuracy) < 2.5, step.message
    print(step.message)
    with gp.open_source(f"webcam:{standin.video(tmp_path)},profile=Łukasz") as source:
        assert until(lambda: standin.gaze(source))[0] == pytest.approx(standin.LOOKS_AT, abs=0.06)
