"""What the stages of `fused` were given in one pass over a run, so that each can be tried again alone."""

import copy
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

import gazeplug as gp
from benchmarks.accuracy.runs import Run
from benchmarks.accuracy.scoring import replay
from gazeplug.estimate.fused import estimator
from gazeplug.estimate.fused.calibration import Calibration
from gazeplug.estimate.fused.decision import Decision
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.estimate.fused.targets import targets
from gazeplug.pipeline.visits import Visits

_OF_TARGETS = (
    "view",
    "clutter",
    "area",
    "velocity",
    "velocity_variance",
    "moving",
)  # what `targets` reads of a prior
_EVERY = 40  # frames from one kept posterior to the next


class Row(NamedTuple):
    """One frame. `decided` has the arguments of `targets`, the share of its chances that was kept, and the
    other arguments of `Decision.step`; it is None while the eye is lost.
    """

    held: bool
    seen: float
    decided: tuple[tuple, float, float, dict, tuple] | None


class Log(NamedTuple):
    """
    Attributes:
        segments: the arguments of each `Calibration.learn`, and the true gaze in degrees from the centre.
        posteriors: for some frames, the arguments of `posterior`, the fixation, the row, and the true gaze.
    """

    run: Run
    points: np.ndarray
    rows: list[Row]
    segments: list[tuple[tuple, np.ndarray]]
    posteriors: list[tuple]


def log(run: Run, p: Parameters, rows_only: bool = False) -> Log:
    """With `rows_only` it keeps no maps, and takes a tenth of the memory."""
    now: dict = {"frame": 0}
    rows, points, segments, posteriors, truths = [], [], [], [], {}
    learn, decide, visit, weigh = Calibration.learn, Decision.step, Visits.step, estimator.posterior
    seen_at = run.time.searchsorted(run.time - run.latency - 1e-6)
    true = (run.true - np.divide(run.size, 2)) / run.px_per_degree

    def on_posterior(prior, calibration, reading, variance, p):
        truths[reading] = true[seen_at[now["frame"]]]
        now["weighed"] = prior, calibration, reading, variance
        return weigh(prior, calibration, reading, variance, p)

    def on_targets(*arguments):
        found, prior, fixation, _ = arguments
        brief = SimpleNamespace(**{name: getattr(prior, name) for name in _OF_TARGETS})
        now["targets"], now["chances"] = (found, brief, fixation), (result := targets(*arguments)).chances
        return result

    def on_learn(self, *arguments):
        if not rows_only:
            segments.append((arguments, truths[arguments[0]]))
        return learn(self, *arguments)

    def on_decide(self, seconds, chances, boxes, found):
        kept = sum(chances.values()) / sum(now["chances"].values()) if chances else 1.0
        now["decided"] = now["targets"], kept, seconds, boxes, found
        return decide(self, seconds, chances, boxes, found)

    def on_visit(self, time, estimate, seen, *rest):
        now["visit"] = estimate is not None, seen
        return visit(self, time, estimate, seen, *rest)

    with (
        patch.multiple(estimator, posterior=on_posterior, targets=on_targets),
        patch.object(Calibration, "learn", on_learn),
        patch.object(Decision, "step", on_decide),
        patch.object(Visits, "step", on_visit),
    ):
        for frame, focus in enumerate(replay(run, gp.Pipeline(run.tracker, parameters=p))):
            rows.append(Row(*now.pop("visit", (False, 0.0)), now.pop("decided", None)))
            points.append(focus.point or (np.nan, np.nan))
            if (
                not rows_only
                and frame % _EVERY == _EVERY // 2
                and rows[-1].decided
                and np.isfinite(true[frame, 0])
            ):
                (prior, calibration, *noisy), (found, _, fixation) = now["weighed"], now["targets"]
                calibration, miss = (
                    copy.copy(calibration),
                    (run.true[frame] - focus.point) / run.px_per_degree,
                )
                calibration.player = copy.copy(calibration.player)
                posteriors.append(((prior, calibration, *noisy), fixation, frame, found.point + miss))
            now["frame"] += 1
    return Log(run, np.array(points), rows, segments, posteriors)
