import cv2
import numpy as np
import pytest

from benchmarks.webcam import errors
from gazeplug.sources.webcam import paper
from gazeplug.sources.webcam.regressor import EdgeRegressor


def drawn_eyes(targets):
    x, y = np.meshgrid(np.arange(100), np.arange(50))
    discs = [np.hypot(x - 30 - 40 * right, y - 18 - 14 * down) for right, down in targets]
    return (40 + 150 * np.clip(np.array(discs) - 10, 0, 1)).astype(np.uint8)


def test_the_papers_inputs_are_its_equations():
    eye = np.random.default_rng(0).integers(60, 120, (20, 40), np.uint8)
    image = cv2.createCLAHE(2.0, (4, 2)).apply(eye).astype(int)
    columns = [sum(image[j][i] for j in range(20)) for i in range(40)]
    rows = [sum(image[j][i] for i in range(40)) for j in range(20)]
    for found, sums in zip(paper.sums(eye[None]), (columns, rows), strict=True):
        assert found[0] == pytest.approx([(each - min(sums)) / (max(sums) - min(sums)) for each in sums])


def test_the_paper_has_two_networks_with_two_layers_of_twenty():
    targets = np.random.default_rng(0).random((200, 2))
    eyes, cues = drawn_eyes(targets), np.empty((200, 0))
    networks = paper.PaperNetworks.fit(eyes[:150], cues, targets[:150])
    assert len(networks.weights) == sum((inputs + 1) * 20 + 21 * 20 + 21 for inputs in (40, 20))
    assert abs(networks.predict(eyes[150:], cues) - targets[150:]).mean() < 0.03


def test_the_default_regressor_is_blind_to_brightness_and_contrast():
    targets = np.random.default_rng(0).random((100, 2))
    eyes, cues = drawn_eyes(targets), np.empty((100, 0))
    regressor = EdgeRegressor.fit(eyes[:80], cues[:80], targets[:80])
    assert abs(regressor.predict(eyes[80:] // 3 + 100, cues[80:]) - targets[80:]).mean() < 0.02


def test_the_default_regressor_is_within_70_px_on_real_eyes(shared):
    data = np.load(shared("data/eyes.npz"))
    parts = [data[name] for name in ("learn", "learn_target", "test", "test_target")]
    assert errors("default", *parts).mean() <= 70
