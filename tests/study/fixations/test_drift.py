import numpy as np
import pytest

from benchmarks.accuracy import real
from benchmarks.offline_drift import measure
from gazeplug.core.samples import Tracker
from gazeplug.study.fixations.objects import FixationOptions, read_fixations
from gazeplug.study.tables.quality import errors
from tests.recording.synthetic import Playtest, record, view

FAULTS = {
    "none": lambda t: (0, 0),
    "creep": lambda t: (t / 10, -t / 20),
    "shift in the chair": lambda t: (0, 2.5 * (t >= 16)),
    "bad from the start": lambda t: (-2, 1.5),
}


def right(play, fixations):
    return np.mean([play.target(t) for t in fixations.start + fixations.duration / 2] == fixations.object)


@pytest.mark.parametrize(("fault", "seed"), [*((fault, 2) for fault in FAULTS), ("shift in the chair", 1)])
def test_drift_is_found_and_taken_off(tmp_path, fault, seed):
    play = Playtest(seed, error=FAULTS[fault])
    fixations = read_fixations(play.record(tmp_path / "a.gaze", 32), FixationOptions(tolerance=0.5))
    true = np.array([FAULTS[fault](t) for t in fixations.drift.time])
    assert np.hypot(*(fixations.drift.offset - true).T).mean() < 0.4
    assert errors(fixations.drift)[0] == pytest.approx(np.hypot(*true.T), abs=0.9)
    assert right(play, fixations) > 0.97
    if fault != "none":
        assert (
            right(play, read_fixations(tmp_path / "a.gaze", FixationOptions(drift=False, tolerance=0.5)))
            < 0.7
        )


@pytest.mark.parametrize("habit", [(-84, 0), (0, 60)])
def test_reading_labels_beside_check_boxes_is_not_corrected(tmp_path, habit):
    boxes = {
        n + 1: (160 + n % 3 * 240, 40 + n // 3 * 110, 208 + n % 3 * 240, 88 + n // 3 * 110) for n in range(15)
    }
    order, noise = np.random.default_rng(0).integers(1, 16, 99), np.random.default_rng(1)

    def gaze(t):
        return noise.normal(np.add(boxes[order[int(t)]][:2], 24) + habit, 5).tolist()

    path = record(tmp_path / "a.gaze", 30, lambda t: view(t, boxes), gaze, tracker=Tracker("any", (1, 1)))
    drift = read_fixations(path).drift
    assert np.hypot(*drift.offset.T).max(initial=0) < 0.3


def test_real_gaze_on_photographs_gets_no_shifts_by_chance(ctx, shared, tmp_path):
    data = shared("data/errors.npz").parent
    for run in real.with_errors(real.photographs(data, 0), data, "calibrated", 0)[3:5]:
        found = measure(run, tmp_path / "a.gaze")
        assert found["error_corrected"] < found["error_recorded"] + 0.05


def test_a_small_offset_is_not_overcorrected(tmp_path):
    play = Playtest(error=lambda t: (0, -0.2))
    drift = read_fixations(play.record(tmp_path / "a.gaze", 20)).drift
    assert len(drift.time) and np.hypot(*drift.offset.T).max() < 0.25


def test_tags_play_no_part(tmp_path):
    plain, tagged = Playtest(error=FAULTS["creep"]), Playtest(error=FAULTS["creep"])
    for each in plain.tags:
        plain.objects.add(each)
    first, second = (
        read_fixations(it.record(tmp_path / f"{id(it)}.gaze", 10)).drift for it in (plain, tagged)
    )
    assert len(first.time) and np.array_equal(first.offset, second.offset)


def test_gaze_that_ignores_the_objects_is_left_alone(tmp_path):
    places = np.random.default_rng(0).uniform((0, 0), (800, 600), (200, 2))
    fixations = read_fixations(
        record(tmp_path / "a.gaze", 40, Playtest().scene, lambda t: places[int(t / 0.3)])
    )
    assert len(fixations.start) > 100 and not len(fixations.drift.time)


@pytest.mark.parametrize("first", [(400, 300), (192, 300)])
def test_a_long_stare_beside_an_object_is_not_drift(tmp_path, first):
    def scene(t):
        return view(t, {1: (170, 280, 210, 320), 2: (460, 280, 500, 320)})

    fixations = read_fixations(
        record(tmp_path / "a.gaze", 40, scene, lambda t: first if t < 20 else (400, 300))
    )
    assert 2 not in fixations.object


def test_reading_a_dialog_does_not_move_the_gaze_to_its_buttons(tmp_path):
    boxes = {1: (160, 150, 640, 250), 2: (220, 300, 340, 350), 3: (460, 300, 580, 350)}
    noise = np.random.default_rng(0)

    def gaze(t):
        line, word = divmod(int(t / 0.27) % 27, 9)
        return noise.normal((190 + 52 * word, 170 + 30 * line), 3).tolist()

    path = record(tmp_path / "a.gaze", 40, lambda t: view(t, boxes), gaze, tracker=Tracker("any", (1.5, 1.1)))
    fixations = read_fixations(path)
    assert len(fixations.object) > 130 and set(fixations.object) == {1}


def test_a_clean_recording_of_two_rows_of_a_menu_is_neither_shifted_nor_doubted(tmp_path):
    boxes = {row + 1: (280, 150 + 52 * row, 520, 198 + 52 * row) for row in range(6)}
    noise = np.random.default_rng(0)

    def gaze(t):
        return noise.normal((400 + 30 * np.sin(int(t)), 174 + 52 * (int(t) % 2)), 3).tolist()

    fixations = read_fixations(
        record(tmp_path / "a.gaze", 60, lambda t: view(t, boxes), gaze, tracker=Tracker("any", (1, 1)))
    )
    assert np.array_equal(fixations.object, 1 + (fixations.start + fixations.duration / 2).astype(int) % 2)
    assert len(fixations.drift.time) and errors(fixations.drift)[0].max() < 1
