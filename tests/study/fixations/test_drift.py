from itertools import product

import numpy as np
import pytest

from gazeplug.study.fixations import drift_chain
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


@pytest.mark.parametrize("fault", FAULTS)
def test_drift_is_found_and_taken_off(tmp_path, fault):
    play = Playtest(2, error=FAULTS[fault])
    fixations = read_fixations(play.record(tmp_path / "a.gaze", 32))
    true = np.array([FAULTS[fault](t) for t in fixations.drift.time])
    assert np.hypot(*(fixations.drift.offset - true).T).mean() < 0.3
    assert errors(fixations.drift)[0] == pytest.approx(np.hypot(*true.T), abs=0.9)
    assert right(play, fixations) > 0.97
    if fault != "none":
        assert right(play, read_fixations(tmp_path / "a.gaze", FixationOptions(drift=False))) < 0.7


def test_a_habit_of_looking_a_little_off_centre_is_not_corrected(tmp_path):
    play = Playtest(error=lambda t: (0, -0.2))
    drift = read_fixations(play.record(tmp_path / "a.gaze", 20)).drift
    assert len(drift.time) and not drift.offset.any()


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


def test_the_chain_sums_over_every_path(monkeypatch):
    monkeypatch.setattr(drift_chain, "WANDERS", (0.5,))
    offsets, stated = np.array([-1.0, 0, 1]), np.array([0.6, 1.1])
    evidence = np.random.default_rng(0).normal(0, 1.5, (3, 1, 3, 3)).astype(np.float32)

    def bell(sigma):
        odds = np.exp(-0.5 * ((offsets[:, None] / sigma[1]) ** 2 + (offsets / sigma[0]) ** 2)).ravel()
        return odds / odds.sum()

    wander = drift_chain.diffusion(offsets, 0.5**2 * 2)
    step = 0.998 * np.kron(wander, wander) + 0.002 * bell(stated + 3)
    start, seen = 0.98 * bell(stated) + 0.02 * bell(stated + 3), np.exp(evidence).reshape(3, 9)
    paths = np.zeros((9, 9, 9))
    for a, b, c in product(range(9), repeat=3):
        paths[a, b, c] = start[a] * seen[0, a] * step[a, b] * seen[1, b] * step[b, c] * seen[2, c]
    belief, fit = drift_chain.smooth(evidence, offsets, stated)
    expected = np.array([paths.sum(axes) for axes in ((1, 2), (0, 2), (0, 1))]) / paths.sum()
    assert belief.reshape(3, 9) == pytest.approx(expected, abs=1e-5)
    assert fit.item() == pytest.approx(np.log(paths.sum()), abs=1e-4)


def test_diffusion_has_its_variance_even_below_a_cell():
    offsets = np.linspace(-6, 6, 33)
    assert drift_chain.diffusion(offsets, 0.001)[16] @ offsets**2 == pytest.approx(0.001, rel=1e-3)
