import numpy as np
import pytest

import gazeplug as gp

LAYOUT = gp.Screen(10).layout((800, 600))


def samples(tracker, seconds, seed=0, speed=0.0):
    truth = gp.PushSource(0.001)
    source = gp.degrade(truth, tracker, seed=seed)
    for time in np.arange(0, seconds, 1 / 100).tolist():
        truth.push(400 + speed * time, 300, time)
        source.poll(time, LAYOUT)
    return source, np.array(source.read()[0]) - (0, 400, 300)


@pytest.mark.parametrize(("preset", "accuracy"), [("webcam", (1.476, 1.135)), ("lab", (0.5, 0.5))])
def test_the_presets_have_the_papers_accuracy(preset, accuracy):
    runs = [samples(preset, 0.3, seed) for seed in range(300)]
    errors = np.nanmean(abs(np.concatenate([rows[:, 1:] for _, rows in runs])), 0) / 10
    assert errors == pytest.approx(accuracy, rel=0.1)
    assert runs[0][0].accuracy == pytest.approx(accuracy, abs=0.01)


def test_rate_and_latency():
    source, rows = samples(gp.TrackerModel(latency=0.1, rate=25), 2, speed=100)
    time, x, _ = rows[~np.isnan(rows[:, 1])].T
    assert np.diff(rows[:, 0]) == pytest.approx(0.04) and source.latency == 0.1
    assert x == pytest.approx(100 * (time - 0.1), abs=1.001)


def test_jitter_is_new_in_each_sample_and_drift_is_slow():
    for model, correlation in (
        (gp.TrackerModel(jitter=1), 0),
        (gp.TrackerModel(drift=1, drift_time=0.2), 0.92),
    ):
        x = samples(model, 60)[1][:, 1] / 10
        assert x.std() == pytest.approx(1, abs=0.12)
        assert np.corrcoef(x[1:], x[:-1])[0, 1] == pytest.approx(correlation, abs=0.04)


def test_blinks_come_at_their_rate():
    lost = np.isnan(samples(gp.TrackerModel(blinks=30), 120)[1][:, 1])
    assert 40 < np.sum(lost[1:] > lost[:-1]) < 75 and 0.06 < lost.mean() < 0.14


def test_a_seed_repeats_and_an_unknown_preset_is_named():
    assert np.array_equal(samples("lab", 1)[1], samples("lab", 1)[1], equal_nan=True)
    with pytest.raises(gp.InputError, match="webcam"):
        gp.degrade(gp.PushSource(), "tobii")
    with pytest.raises(gp.InputError, match="seed is -1"):
        gp.degrade(gp.PushSource(), seed=-1)


def test_hooks_of_two_sizes_can_share_one():
    source = gp.degrade(gp.MouseSource(lambda: (0.75, 0.5)), gp.TrackerModel(bias=1), seed=0)
    small = gp.Screen(5).layout((400, 300))
    source.poll(0, LAYOUT)
    source.poll(0.02, small)
    x, y = np.random.default_rng(0).normal(0, 1, 2)
    for sample in LAYOUT.to_frame(source.read()[0], source.space):
        assert sample[1:] == pytest.approx((600 + 10 * x, 300 + 10 * y))
