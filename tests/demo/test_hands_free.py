"""The benchmark's simulated player gets through the demo with a tracker that is far off."""

import numpy as np

from benchmarks import hands_free


def test_from_launch_to_play_again_by_eye_alone_on_a_laptop():
    random = np.random.default_rng(1)
    player = hands_free.Player(
        hands_free.SCREENS["14 inches at 50 cm"],
        (1.8, 3.0),
        lambda _, place: (2.5, -3) - 0.15 * place + random.normal(0, 0.4, 2),
        seed=1,
        size=(256, 144),
    )
    outcome = hands_free.run(player)
    assert player.pressed == ["resume", "restart"] and max(outcome.waits) < hands_free.STUCK
