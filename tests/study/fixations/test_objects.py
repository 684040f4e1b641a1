from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gazeplug as gp
from gazeplug.recording.recorder import Recorder
from gazeplug.study.fixations.kernel import Kernel
from gazeplug.study.fixations.objects import FixationOptions, read_fixations
from tests.recording.synthetic import LAYOUT, SIZE, TRACKER, Playtest, record, view

AS_RECORDED = FixationOptions(drift=False)
WALL = {100: (0, 0, *SIZE)}


def walled():
    objects = gp.Objects()
    objects.add(100, ["wall"], background=True)
    return objects


def stare(path, boxes, point, **options):
    """The object of one steady fixation."""
    record(path, 0.8, lambda t: view(t, boxes, walled()), lambda t: point, **options)
    (id,) = read_fixations(path, AS_RECORDED).object
    return id


@pytest.fixture(scope="module")
def stored_views(tmp_path_factory):
    path = Playtest(3).record(tmp_path_factory.mktemp("kernel") / "a.gaze", 2)
    with gp.Recording(path) as recording:
        return list(recording.views([0, -1]))


@given(st.floats(3, 30), st.floats(3, 22), st.floats(0, 0.5), st.floats(-0.9, 0.9), st.floats(0.3, 1.5))
def test_the_kernel_is_equations_1_and_2(stored_views, x, y, variance, correlation, error):
    kernel, expected = Kernel((variance, 2 * variance, correlation * variance), (error, error)), {}
    sx, sy = np.sqrt(variance + error**2), np.sqrt(2 * variance + error**2)
    rho = correlation * variance / (sx * sy)
    for shown, seconds in zip(stored_views, (0.1, 0.3), strict=True):
        kernel.add(shown, (x, y), seconds)
        rows, columns = np.indices(shown.grid.cells.shape)
        dx, dy = (columns + 0.5) * 4 / 24 - x, (rows + 0.5) * 4 / 24 - y
        gaussian = np.exp(
            -(dx**2 / sx**2 + dy**2 / sy**2 - 2 * rho * dx * dy / (sx * sy)) / (2 * (1 - rho**2))
        )
        gaussian[np.hypot(dx, dy) > 1 + error] = 0
        for id in shown.grid.ids.tolist():
            expected[id] = (
                expected.get(id, 0) + gaussian[shown.grid.cells == id].sum() / gaussian.sum() * seconds
            )
    assert {id: kernel.scores.get(id, 0) for id in expected} == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize(
    ("boxes", "expected"),
    [
        ({1: (300, 200, 500, 400), 2: (396, 296, 404, 304)}, 1),  # Eq. 3, not the pixel under the eye
        ({1: (300, 200, 396, 400), 2: (412, 200, 500, 400)}, 1),  # in a gap, the nearer side
        ({**WALL, 1: (392, 292, 408, 308)}, 1),  # a small target squarely looked at beats its wall
        ({1: (396, 296, 404, 304)}, 1),  # and empty space
        ({**WALL, 1: (420, 292, 436, 308)}, 100),  # but not from beyond the tolerance
        ({**WALL, 1: (408, 100, 700, 500)}, 1),
        ({**WALL, 1: (420, 100, 700, 500)}, 100),
        ({1: (0, 0, 100, 100)}, 0),
        ({}, 0),
    ],
)
def test_the_fixated_object(tmp_path, boxes, expected):
    assert stare(tmp_path / "a.gaze", boxes, (400, 300)) == expected


def test_a_vast_kernel_is_thinned(tmp_path):
    layout, tracker = gp.Screen(50_000).layout(SIZE), TRACKER._replace(accuracy=(45, 45))
    path = record(
        tmp_path / "a.gaze", 1, lambda t: view(t, WALL, layout=layout), lambda t: (400, 300), tracker=tracker
    )
    assert len(read_fixations(path).object) == 1


def test_gaze_off_the_frame_is_on_nothing(tmp_path):
    assert stare(tmp_path / "a.gaze", {1: (0, 0, *SIZE)}, (-300, 5000)) == 0


@pytest.mark.parametrize(
    ("method", "rate"), [("pursuit", 15), ("pursuit", 60), ("pursuit", 2000), ("dispersion", 60)]
)
def test_a_playtest_gives_its_targets_phases_and_times(tmp_path, method, rate):
    play = Playtest(1)
    path = record(
        tmp_path / "a.gaze",
        8,
        lambda t: replace(play.scene(t - 70), time=t),
        lambda t: play.gaze(t - 70),
        rate=rate,
        start=70,
        phases={72: "a", 74: "b", 76: "a"},
    )
    fixations = read_fixations(path, FixationOptions(method, drift=False))
    middles = fixations.start + fixations.duration / 2
    assert fixations.duration.sum() > 6 and fixations.phases == ("", "a", "b")
    assert fixations.object.tolist() == [play.target(middle) for middle in middles]
    assert fixations.phase.tolist() == [(0, 1, 2, 1)[int(middle / 2)] for middle in middles]
    assert np.median(abs(np.stack([fixations.x, fixations.y], 1) * SIZE - [*map(play.eye, middles)])) < 1
    assert np.bincount(fixations.fixation, fixations.seconds) == pytest.approx(fixations.duration)
    assert np.diff(fixations.features.starts).tolist() == [13] * (fixations.frame.max() + 1)


def test_a_followed_target_is_found_and_the_latency_matters(tmp_path):
    def x(t):
        return 100 + 300 * t  # 12.5° a second, so 0.15 s is well over the target's width

    def scene(t):
        return view(t, {**WALL, 1: (x(t) - 14, 286, x(t) + 14, 314)}, walled())

    for latency, expected in ((0.15, 1), (0, 100)):
        tracker = TRACKER._replace(latency=latency)
        path = record(tmp_path / f"{latency}.gaze", 2, scene, lambda t: (x(t - 0.15), 300), tracker=tracker)
        fixations = read_fixations(path, AS_RECORDED)
        assert (
            set(fixations.object.tolist()) == {expected}
            and fixations.pursuit.all()
            and fixations.duration.sum() > 1.6
        )


def test_a_long_stare_is_split_only_where_the_object_changes(tmp_path):
    path = record(
        tmp_path / "a.gaze", 6, lambda t: view(t, {1 + (t >= 3): (300, 200, 500, 400)}), lambda t: (400, 300)
    )
    fixations = read_fixations(path)
    assert fixations.object.tolist() == [1, 2] and fixations.duration == pytest.approx([3, 3], abs=0.5)


def test_only_the_trackers_gaze_counts_and_never_the_focus(tmp_path):
    with Recorder(tmp_path / "a.gaze", tracker=TRACKER) as recorder:
        for time in np.arange(0, 1, 0.02).tolist():
            pulled = gp.Focus(time, (650, 300), (150, 300), object=2, state="fixation")
            shown = view(time, {1: (100, 250, 200, 350), 2: (600, 250, 700, 350)})
            recorder.add(pulled, LAYOUT, [gp.Sample(time, 150, 300)], [shown])
    assert read_fixations(recorder.path).object.tolist() == [1]


def test_a_resized_frame_and_a_pause(tmp_path):
    half = gp.Screen(12).layout((400, 300))
    with Recorder(tmp_path / "a.gaze", tracker=TRACKER) as recorder:
        for time in np.arange(0, 12, 0.02).tolist():
            id, layout, scale = (1, LAYOUT, 1) if time < 10 else (2, half, 0.5)
            shown = view(time, {id: np.array([560, 110, 640, 190]) * scale}, layout=layout)
            sample = gp.Sample(time, 600 * scale, 150 * scale)
            recorder.add(gp.Focus(time), layout, [sample], [] if 1 < time < 10 else [shown])
    fixations = read_fixations(recorder.path)
    assert fixations.object.tolist() == [1, 2] and fixations.duration.sum() < 6.1
    assert [*fixations.x, *fixations.y] == pytest.approx([0.75, 0.75, 0.25, 0.25], abs=0.01)


def test_the_crosshair_stands_in_for_a_missing_tracker(tmp_path):
    def scene(t):
        return view(t, {**WALL, 1 + (t >= 1.5): (350, 250, 450, 350), 3: (150, 100, 250, 200)}, walled())

    path = record(tmp_path / "a.gaze", 3, scene, None)
    with pytest.raises(gp.FileError, match=r"no gaze.*attach.*--crosshair"):
        read_fixations(path)
    fixations = read_fixations(path, FixationOptions(crosshair=(0.5, 0.5)))
    assert fixations.object.tolist() == [1, 2] and fixations.duration == pytest.approx([1.5, 1.5])
    assert read_fixations(path, FixationOptions(crosshair=(0.25, 0.25))).object.tolist() == [3]


@pytest.mark.parametrize("point", [(np.nan, np.nan), (1e30, -1e30)])
@pytest.mark.parametrize("seconds", [0, 2])
def test_an_eye_that_is_always_lost_has_no_fixations(tmp_path, point, seconds):
    fixations = read_fixations(record(tmp_path / "a.gaze", seconds, Playtest().scene, lambda t: point))
    assert len(fixations.start) == len(fixations.seconds) == len(fixations.features) == 0
