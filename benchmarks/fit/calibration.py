"""Self-calibration, by how well it predicts the true gaze of each fixation before learning from it."""

from collections.abc import Iterator
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

import gazeplug as gp
from benchmarks.accuracy.runs import Run
from benchmarks.accuracy.scoring import replay
from gazeplug.estimate.fused.calibration import Calibration
from gazeplug.estimate.fused.parameters import Parameters

_SIDE = np.array([-0.25, 0.25])  # degrees round the true gaze


class Segments(NamedTuple):
    """The arguments of each call of `Calibration.learn` in a run, and the true gaze then."""

    accuracy: tuple[float, float]
    calls: list[tuple]
    true: np.ndarray


def segments(run: Run, p: Parameters) -> Segments:
    calls, learn = [], Calibration.learn

    def spy(self: Calibration, *arguments):
        calls.append(arguments)
        return learn(self, *arguments)

    rows = []
    with patch.object(Calibration, "learn", spy):
        for row, _ in enumerate(replay(run, gp.Pipeline(run.tracker, parameters=p))):
            rows += [row - 2] * (len(calls) - len(rows))
    true = (
        run.true[run.time.searchsorted(run.time[rows] - run.latency - 1e-6)] - np.divide(run.size, 2)
    ) / run.px_per_degree
    return Segments(run.accuracy, calls, true)


def predictions(run: Segments, p: Parameters) -> Iterator[tuple[float, float]]:
    """For each segment, the log probability of the true gaze, and the corrected reading's error."""
    calibration = Calibration(run.accuracy, p)
    for (reading, variance, *rest), true in zip(run.calls, run.true, strict=True):
        if np.isfinite(true[0]):
            cumulative = calibration.tracker.cumulative(
                reading, variance, (true[:, None] + _SIDE).astype(np.float32), calibration.own
            )
            across, down = (cumulative[..., 1] - cumulative[..., 0]) / 2
            yield (
                np.log(down @ calibration.table @ across + 1e-4),
                np.hypot(*(calibration.correct(reading)[0] - true)),
            )
        calibration.learn(reading, variance, *rest)
