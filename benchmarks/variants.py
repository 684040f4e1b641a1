"""Methods to set beside fused: the nearest object, and fused with one part taken out."""

import contextlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from unittest.mock import patch

import numpy as np

import gazeplug as gp
from gazeplug.estimate.fused import drift
from gazeplug.estimate.fused.prior import Prior, Weights


class Nearest(gp.Pipeline):
    """The tracker's point, moved to the nearest object that lies within its accuracy."""

    def __init__(self, tracker: gp.Tracker) -> None:
        super().__init__(tracker, method="raw")

    def step(self, *arguments):
        focus, view = super().step(*arguments), self.view
        if focus.raw is None or focus.object is not None:
            return focus
        reach, steps = np.multiply(self.tracker.accuracy, view.layout.px_per_degree), np.linspace(-1, 1, 41)
        xs, ys = focus.raw[0] + reach[0] * steps, focus.raw[1] + reach[1] * steps
        ids, (width, height) = view.grid.sampled(xs, ys), view.layout.size
        allowed = view.objects.focusable(ids.ravel()).reshape(ids.shape)
        allowed &= np.outer((ys >= 0) & (ys < height), (xs >= 0) & (xs < width))
        distance = np.where(allowed, np.hypot(steps, steps[:, None]), np.inf)
        row, column = np.unravel_index(distance.argmin(), distance.shape)
        if distance[row, column] > 1:
            return focus
        return replace(focus, point=(xs[column], ys[row]), object=int(ids[row, column]))


def _without_saliency(view: gp.SceneView, weights: Weights, *_: object) -> Prior:
    prior = Prior(replace(view, saliency=np.ones_like(view.saliency)), weights)
    prior.view = view
    return prior


def _flat_prior(view: gp.SceneView, *_: object) -> Prior:
    return _without_saliency(view, Weights(floor=1e9, centre=0))


WITHOUT: dict[str, Callable[[], contextlib.AbstractContextManager]] = {
    "averaging over a look": partial(patch, "gazeplug.eye.online.changepoint._MEMORY", 1e-6),
    "self-calibration": partial(patch.object, drift.Drift, "learn", lambda *_: None),
    "learned trust": partial(
        patch.object, drift, "_PLAYERS", drift._PLAYERS[:1].repeat(len(drift._PLAYERS), 0)
    ),
    "saliency": partial(patch, "gazeplug.pipeline.step.Prior", _without_saliency),
    "the centre bias": partial(patch, "gazeplug.pipeline.step._WEIGHTS", Weights(centre=0)),
    "any prior": partial(patch, "gazeplug.pipeline.step.Prior", _flat_prior),
    "pursuit of objects": partial(patch, "gazeplug.estimate.fused.estimator.motion_of", lambda *_: None),
}
"""Within each of these contexts, fused lacks that part."""
