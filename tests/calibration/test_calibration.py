"""The nine points, recentring and profiles, which work for any source. Gaze here is simulated."""

import contextlib
import itertools
import json
import math
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gazeplug as gp
from gazeplug.calibration.points import sweep
from gazeplug.sources.profile import Profile, profile_path
from tests.manual import block
from tests.sources.webcam import standin

SIZE = (1000, 600)
RANDOM = np.random.default_rng(0)
NAN = (math.nan, math.nan)


def screen():
    return gp.Screen(px_per_degree=(20, 25), monitor=gp.Monitor(700, 650))


def run(calibration, source, eye, times=None, delay=0.25):
    """`eye` maps the target to what the tracker gives. The player takes `delay` to find each dot."""
    shown = []
    for time in times or itertools.count(0, 1 / 60):
        step = calibration.step(SIZE, time=time)
        if step.finished:
            return step
        shown.append((time, step.target or (500, 300)))
        looked_at = next((target for then, target in reversed(shown) if then <= time - delay), (500, 300))
        source.emit(time, *eye(looked_at))
    return None


def off_by(x, y):
    return lambda target: (target[0] + x, target[1] + y)


def test_nine_points_measure_the_mean_absolute_error_on_each_axis():
    source, sign = gp.PushSource(), itertools.cycle((1, -1))
    step = run(gp.Calibration(source, screen()), source, lambda at: (at[0] + 30, at[1] + 50 * next(sign)))
    assert step.accuracy == source.accuracy == pytest.approx((1.5, 2.0))
    assert {target for target, _ in step.points} == set(itertools.product((100, 500, 900), (60, 300, 540)))


def test_a_slow_trackers_latency_is_not_counted_as_error():
    source = gp.PushSource(latency=0.8)
    assert run(gp.Calibration(source, screen()), source, off_by(20, 25), delay=1.05).accuracy == (1, 1)


def test_a_dot_waits_for_a_slow_camera():
    source, frames = gp.PushSource(), itertools.count()
    step = run(gp.Calibration(source, screen()), source, lambda at: NAN if next(frames) % 28 else at)
    assert len(step.points) == 9


def test_a_stall_of_the_game_skips_no_point():
    source = gp.PushSource()
    times = (n / 60 + 20 * (n > 400) for n in itertools.count())
    assert len(run(gp.Calibration(source, screen()), source, off_by(20, 25), times).points) == 9


@pytest.mark.parametrize(
    ("eye", "reason"),
    [
        (lambda at: NAN, "eyes are not seen"),
        (lambda at: at if at[0] < 800 else NAN, "Too few points: your eyes were seen at 6 of the 9"),
        (lambda at: (500, 300), "did not follow"),
        (off_by(400, 0), "did not follow"),
    ],
)
def test_a_refused_calibration_gives_the_reason_and_changes_nothing(eye, reason):
    source = gp.PushSource(accuracy=3)
    calibration = gp.Calibration(source, screen())
    step = run(calibration, source, eye)
    assert (step.phase, source.accuracy, profile_path("push", "default").exists()) == (
        "failed",
        (3, 3),
        False,
    )
    assert reason in step.message


def test_a_failed_or_closed_tracker_ends_it_with_the_reason():
    source = gp.PushSource()
    source.status = gp.Status("failed", "The cable is out.")
    assert run(gp.Calibration(source), source, lambda at: NAN).message == "The cable is out."
    source.close()
    assert "closed" in gp.Calibration(source).step(SIZE).message


def test_cancelling_and_a_minimised_window():
    calibration = gp.Calibration(gp.PushSource())
    assert calibration.step((0, 0)).phase == "place"
    calibration.cancel()
    assert calibration.step(SIZE).phase == "failed"


@pytest.mark.parametrize("space", ["frame", "window", "monitor"])
def test_recentring_takes_out_an_offset_in_any_space(space):
    source, placed = gp.PushSource(), screen()
    source.space = space
    placed.place((2020, 50, 500, 300), (1920, 0, 1280, 1024))
    convert = {
        "frame": lambda x, y: (x, y),
        "window": lambda x, y: (x / 1000, y / 600),
        "monitor": lambda x, y: ((100 + x / 2) / 1280, (50 + y / 2) / 1024),
    }[space]
    for _ in range(2):
        step = run(
            gp.Calibration.recentre(source, placed), source, lambda at: convert(at[0] + 60, at[1] - 40)
        )
        assert step.phase == "done"
        source.emit(9, *convert(160, 60))
        assert source.read()[0][-1][1:] == pytest.approx(convert(100, 100))


@pytest.mark.parametrize("eye", [lambda at: NAN, off_by(300, 0), lambda at: RANDOM.random(2) * SIZE])
def test_recentring_on_eyes_that_are_elsewhere_changes_nothing(eye):
    source = gp.PushSource()
    assert run(gp.Calibration.recentre(source, screen()), source, eye).phase == "failed"
    assert source.offset == (0, 0)


def test_profiles_are_kept_by_name_with_the_screens_size_and_distance():
    for name, error, save in (("Ada", 20, True), ("bo", 40, True), ("cy", 60, False)):
        source = gp.PushSource()
        run(gp.Calibration(source, screen(), profile=name, save=save), source, off_by(error, 25))
    source, plain = gp.PushSource(), gp.Screen()
    assert gp.Calibration.restore(source, "ada", plain)
    assert (source.accuracy, plain.monitor) == ((1, 1), gp.Monitor(700, 650))
    assert gp.Calibration.restore(source, "bo")
    assert not gp.Calibration.restore(source, "cy")
    assert source.accuracy == (2, 1)
    assert not gp.Calibration.restore(gp.MouseSource(), "bo")


def test_a_source_is_saved_under_the_profile_that_it_was_opened_with():
    source = gp.PushSource()
    gp.Calibration.restore(source, "new")
    assert run(gp.Calibration(source, screen()), source, off_by(20, 25)).saved.name == "push-new.json"


def test_a_disk_that_fails_loses_only_the_file(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("GAZEPLUG_HOME", str(tmp_path / "file"))
    source = gp.PushSource()
    step = run(gp.Calibration(source, screen()), source, off_by(40, 25))
    assert (step.phase, source.accuracy, step.saved) == ("done", (2, 1), None)
    assert "not saved" in step.message


@pytest.mark.parametrize(
    "options",
    [{"profile": "../up"}, {"profile": ""}, {"follow": 31}, {"hold": "long"}, {"screen": (800, 600)}],
)
def test_bad_arguments_are_named(options):
    with pytest.raises(gp.InputError, match=re.escape(repr(*options.values()))):
        gp.Calibration(gp.PushSource(), **options)


def test_the_dot_reaches_every_part_of_the_screen_at_a_speed_that_eyes_can_follow():
    path = np.array([sweep(part) for part in np.linspace(0, 1, round(0.6 * 28 * 60))])
    assert np.histogramdd(path, 4, [(0, 1)] * 2)[0].all()
    assert path[[0, -1]] == pytest.approx(0.5)
    degrees_a_second = np.hypot(*(np.diff(path, axis=0) * (48, 28) * 60).T)
    assert degrees_a_second.max() < 30
    assert degrees_a_second[0] < 1


def test_a_profile_of_version_1_opens():
    standin.install_profile()
    profile = Profile.load("webcam", "default")
    assert (profile.accuracy, profile.monitor, profile.latency) == ((1.2, 0.9), gp.Monitor(609.6, 600), 0.1)


def test_a_profile_from_a_later_release_says_so():
    standin.install_profile().write_text('{"version": 2}')
    with pytest.raises(gp.FileError, match="later gazeplug"):
        Profile.load("webcam", "default")


SMALL = {"version": 1, "accuracy": [1, 1], "monitor": {"diagonal_mm": 600}, "latency": 0, "model": None}
JSON = st.recursive(
    st.none() | st.floats() | st.integers() | st.just(10**400) | st.text(max_size=2),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
)
CHANGED = st.builds(
    lambda key, value: json.dumps(SMALL | {key: value}).encode(), st.sampled_from([*SMALL]), JSON
)


@given(st.binary() | CHANGED | st.just(b"[" * 100_000))
def test_a_damaged_profile_raises_only_our_error(content):
    path = profile_path("udp", "default")
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    with contextlib.suppress(gp.FileError):
        assert min(Profile.load("udp", "default").accuracy) > 0


def test_the_manuals_loop_runs():
    exec(block("trackers", "gp.Calibration("), names := {})
    assert names["step"].accuracy == pytest.approx((1, 0.5))


def test_it_waits_while_the_player_answers_the_systems_question_about_the_camera():
    source = gp.PushSource()
    source.status, calibration = gp.Status("failed", "There is no camera."), gp.Calibration(source, screen())
    assert {calibration.step(SIZE, time=n / 10).message for n in range(300)} == {"There is no camera."}
    source.status = gp.Status("tracking")
    assert run(calibration, source, off_by(20, 25), itertools.count(30, 1 / 60)).phase == "done"


def test_a_result_can_be_saved_later_and_forgotten():
    source, kept = gp.PushSource(), profile_path("webcam", "x-ada")
    calibration = gp.Calibration(source, screen(), profile="Ada", save=False)
    with pytest.raises(gp.InputError, match="nothing to save"):
        calibration.save()
    assert not run(calibration, source, off_by(20, 25)).saved
    assert not gp.Calibration.restore(source, "ada")
    assert calibration.save().exists() and gp.Calibration.restore(gp.PushSource(), "ada")
    kept.write_text("{}")
    gp.Calibration.forget("Ada")
    assert list(kept.parent.iterdir()) == [kept]
