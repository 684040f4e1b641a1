import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gazeplug as gp
from benchmarks import events
from gazeplug.eye import movements
from gazeplug.eye.fixations import find_fixations
from gazeplug.eye.movements import Movement, classify
from tests.eye.simulated import score, simulate, with_smoothed_noise

METHODS = ["pursuit", "dispersion"]


def path(rate, *corners):
    """Gaze along x through (time, degrees) corners."""
    time = np.arange(round(corners[-1][0] * rate)) / rate
    return gp.Gaze(time, np.interp(time, *np.transpose(corners)), np.zeros(len(time)))


def assert_valid(gaze, found):
    assert (np.diff(np.c_[found.first, found.stop].ravel()) >= 0).all()
    assert (found.stop - found.first >= 2).all()
    assert np.isfinite(gaze.x[found.first] + gaze.y[found.stop - 1]).all()
    assert (found.duration > 0).all()


def test_a_fixation_a_saccade_a_pursuit_and_a_blink():
    gaze = path(500, (0, 0), (0.4, 0), (0.44, 10), (1.2, 2), (1.6, 2), (2, 2))
    gaze.x[600:700] = np.nan
    at = classify(gaze)[[100, 210, 400, 650, 850]]
    assert at.tolist() == [Movement[name] for name in ("FIXATION", "SACCADE", "PURSUIT", "LOST", "FIXATION")]
    found = find_fixations(gaze)
    assert found.pursuit.tolist() == [False, True, False]
    np.testing.assert_allclose(found.duration, [0.4, 0.76, 0.6], atol=0.02)


@pytest.mark.parametrize(
    ("rate", "jitter"), [(15, 0.6), (30, 0), (30, 0.6), (60, 0.1), (60, 0.6), (250, 0.3), (2000, 0.02)]
)
def test_simulated_gaze_at_any_rate_and_noise(rate, jitter):
    truth = simulate(rate, jitter)
    figures = score(truth, find_fixations(truth.gaze))
    assert min(figures["kept"], figures["still"]) > 0.93
    assert figures["moving"] > 0.85
    assert figures["count"] == pytest.approx(1, abs=0.15)


def test_a_jump_that_noise_hides_from_the_speed_is_found():
    time = np.arange(1200) / 60
    noise = np.random.default_rng(0).normal(0, 0.6, (2, 1200))
    found = find_fixations(gp.Gaze(time, noise[0] + 2.5 * (np.arange(1200) // 30 % 2), noise[1]))
    assert np.isin(np.arange(0, 1200, 30), found.first).mean() > 0.85
    assert len(found) <= 42


@pytest.mark.parametrize("method", METHODS)
def test_a_camera_logged_in_every_frame_gives_the_same_fixations(method):
    gaze = simulate(30, 0.5, seconds=20).gaze
    logged = gp.Gaze(np.arange(len(gaze) * 4) / 120, gaze.x.repeat(4), gaze.y.repeat(4))
    once, often = find_fixations(gaze, method), find_fixations(logged, method)
    assert (often.first.tolist(), often.stop.tolist()) == (
        (once.first * 4).tolist(),
        (once.stop * 4).tolist(),
    )
    assert (classify(logged) == classify(gaze).repeat(4)).all()


def test_stamps_rounded_to_milliseconds_do_no_harm():
    truth = simulate(1200, 0.03, seconds=20)
    figures = score(truth, find_fixations(gp.Gaze(truth.gaze.time.round(3), truth.gaze.x, truth.gaze.y)))
    assert min(figures["kept"], figures["still"], figures["moving"]) > 0.97


def test_chunks_leave_no_seams(monkeypatch):
    gaze = simulate(500, 0.02, seconds=30).gaze
    whole = find_fixations(gaze)
    monkeypatch.setattr(movements, "_CHUNK", 2000)
    np.testing.assert_allclose(
        find_fixations(gaze).first, whole.first, atol=15
    )  # each has its own noise estimate


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("rate", [15, 60, 2000])
def test_long_runs_of_nan_lie_in_no_fixation(method, rate):
    gaze = simulate(rate, 0.05, seconds=30, pursuit=0).gaze
    lost = (gaze.time < 2) | ((gaze.time > 8) & (gaze.time < 21)) | (gaze.time > 28)
    gaze.x[lost] = gaze.y[lost] = np.nan
    found = find_fixations(gaze, method)
    assert_valid(gaze, found)
    assert not any(lost[first:stop].any() for first, stop in zip(found.first, found.stop, strict=True))
    assert 10.5 < found.duration.sum() < 13


@pytest.mark.parametrize("method", METHODS)
def test_a_drop_out_is_bridged_and_a_pause_in_the_stamps_is_not(method):
    gaze = path(100, (0, 3), (0.9, 3))
    gaze.x[40:44] = np.nan
    assert find_fixations(gaze, method).duration == pytest.approx([0.9])
    gaze.time[60:] += 0.3
    assert find_fixations(gaze, method).first.tolist() == [0, 60]


def test_dispersion_keeps_circles_of_a_fifth_to_one_second():
    corners = (0, 0), (0.29, 0), (0.3, 5), (0.44, 5), (0.45, 10), (1.74, 10), (1.75, 15), (2.75, 35)
    found = find_fixations(path(100, *corners), "dispersion", radius=1)
    # 0.15 s is too short, 1.3 s is cut at 1, and pursuit at 20° a second leaves any circle too soon.
    assert (found.first.tolist(), found.stop.tolist()) == ([0, 45, 145], [30, 145, 175])


def test_dispersion_equals_the_plain_loop():
    gaze = simulate(60, 0.3, seconds=20, speed=(2, 8)).gaze
    points, first, spans = np.c_[gaze.x, gaze.y], 0, []
    while first + 12 <= len(points):
        centre, stop = points[first : first + 12].mean(0), first
        while stop < min(first + 60, len(points)) and np.linalg.norm(points[stop] - centre) <= 0.9:
            stop += 1
        spans += [(first, stop)] * (stop - first >= 12)
        first = stop if stop - first >= 12 else first + 1
    found = find_fixations(gaze, "dispersion", radius=0.9)
    assert len(spans) > 20
    assert list(zip(found.first, found.stop, strict=True)) == spans


VALUES = st.floats(-3, 3) | st.sampled_from([0.0, np.nan, np.inf, 1e300])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("method", [*METHODS, "ivt"])
@given(st.lists(st.tuples(st.sampled_from([0, 1e-9, 0.002, 0.03, 9]), VALUES, VALUES, st.integers(1, 30))))
def test_any_gaze_gives_valid_fixations(method, runs):
    runs = np.reshape(runs, (-1, 4))
    steps, x, y = runs[:, :3].repeat(runs[:, 3].astype(int), axis=0).T
    gaze = gp.Gaze(steps.cumsum(), x, y)
    assert_valid(gaze, find_fixations(gaze, method))
    assert (classify(gaze)[~np.isfinite(x)] == Movement.LOST).all()


def test_bad_input_is_named():
    gaze = path(100, (0, 0), (1, 0))
    with pytest.raises(gp.InputError, match="'idt'"):
        find_fixations(gaze, "idt")
    with pytest.raises(gp.InputError, match="radius"):
        find_fixations(gaze, radius=1)
    with pytest.raises(gp.InputError, match="rising order"):
        classify(gp.Gaze(-gaze.time, gaze.x, gaze.y))
    with pytest.raises(gp.InputError, match="shapes"):
        classify(gp.Gaze(gaze.time, gaze.x[1:], gaze.y))


def test_agreement_with_two_coders(shared):
    recordings = events.load_labelled(shared("data/events.csv.gz"))
    first, second = np.concatenate([each.coders for each in recordings], axis=1)
    between = [events.kappa(first == movement, second == movement) for movement in events.SCORED]
    assert between == pytest.approx([0.80, 0.90, 0.77], abs=0.006)  # as published with the data
    found = events.agreement(events.cross_validated(recordings), recordings, without=())
    assert np.greater(list(found.values()), [0.62, 0.83, 0.58]).all()


@pytest.mark.parametrize(("seconds", "passes"), [(0.02, 1), (0.05, 1), (0.02, 2)])
def test_smoothed_noise_is_not_taken_for_pursuit(seconds, passes):
    truth = with_smoothed_noise(simulate(500, 0, seconds=30, seed=5), 0.4, seconds, passes)
    labels = classify(truth.gaze) == Movement.PURSUIT
    assert labels[(truth.look >= 0) & ~truth.moving].mean() < 0.1
    assert labels[truth.moving].mean() > 0.95


def test_fractions_and_pixels_are_not_taken_for_degrees(shared):
    export = gp.read_gaze(shared("data/formats/eyelink_mono500.asc"))
    with pytest.raises(gp.InputError, match=r"in fractions.*gaze\.in_degrees"):
        find_fixations(export)
    with pytest.raises(gp.InputError, match="in pixels"):
        classify(gp.Gaze(export.time, export.x, export.y, unit="pixels"))
    eyelinks = re.findall(r"EFIX.*?\t\d+\t\d\d\d+\t", shared("data/formats/eyelink_mono500.asc").read_text())
    assert len(find_fixations(export.in_degrees())) == pytest.approx(len(eyelinks), abs=1)


@pytest.mark.parametrize("rate", [60, 120, 300])
def test_losing_one_eye_now_and_then_adds_no_fixations(rate):
    """The eyes are 0.8° apart, so the gaze jumps by half of that whenever one is given alone."""
    truth = simulate(rate, 0.05, seconds=30, pursuit=0)
    truth.gaze.x[np.random.default_rng(0).random(len(truth.gaze)) < 0.1] += 0.4
    assert score(truth, find_fixations(truth.gaze))["count"] == pytest.approx(1, abs=0.08)


@pytest.mark.parametrize(("rate", "held", "size"), [(60, 0.1, 0.7), (60, 0.06, 0.4), (150, 0.08, 0.6)])
def test_noise_that_hops_cuts_no_fixation(rate, held, size):
    random, time = np.random.default_rng(0), np.arange(10 * rate) / rate
    places = 6 * np.exp(2.4j * (2 * time).astype(int))
    hops = random.normal(0, size, (2, len(time)))[:, (random.random(len(time)) < 1 / rate / held).cumsum()]
    found = find_fixations(
        gp.Gaze(time, *(np.array([places.real, places.imag]) + hops + random.normal(0, 0.05, hops.shape)))
    )
    assert 20 <= len(found) <= 22 and found.duration.sum() > 9


@pytest.mark.parametrize(("rate", "jitter", "held"), [(60, 0.3, 0.5), (60, 0.4, 0.9), (150, 0.3, 0.8)])
def test_readings_that_come_twice_do_not_hide_the_noise(rate, jitter, held):
    """With the chance `held`, a new reading is given again with hardly a change, as Gazepoint's are."""
    truth, random = simulate(rate, jitter, seconds=30, pursuit=0), np.random.default_rng(1)
    again = False
    for at in range(1, len(truth.gaze)):
        again = not again and random.random() < held
        if again:
            for axis in (truth.gaze.x, truth.gaze.y):
                axis[at] = axis[at - 1] + random.normal(0, 0.02)
    found = score(truth, find_fixations(truth.gaze))
    assert found["count"] == pytest.approx(1, abs=0.1) and found["kept"] > 0.9


def test_a_real_gazepoint_recording_is_mostly_fixations_of_a_usual_length(shared):
    gaze = gp.read_gaze(shared("data/formats/gazepoint_all_gaze.csv")).in_degrees()
    found = find_fixations(gaze)
    assert found.duration.sum() > 0.8 * gaze.time[-1]
    assert 0.2 < np.median(found.duration) < 0.5
