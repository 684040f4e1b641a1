"""Likelihood times prior, over the uncertainty window."""

from typing import NamedTuple

import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.core.samples import Point
from gazeplug.estimate.fused.drift import FULL_TRUST
from gazeplug.estimate.fused.prior import Prior
from gazeplug.estimate.fused.pursuit import Motion

_OFF_SCREEN = 0.03  # the prior's density outside the frame
_FEW_SITES = 6
_SITES = 32
_REACH = 3.6
_TAILS = 8.0  # degrees of freedom of the Student likelihood

# The window is measured in standard deviations, so its likelihood is the same in every frame.
_STEPS = (np.arange(_SITES) + 0.5) * (2 * _REACH / _SITES) - _REACH


def _student(squared: Floats) -> Floats:
    return (1 + squared / _TAILS) ** (-1 - _TAILS / 2)


def _powers(x: Floats, y: Floats) -> Floats:
    return np.array([np.ones(len(x)), x, y, x * x, y * y])


_LIKELIHOOD = _student(_STEPS[:, None] ** 2 + _STEPS**2)
_MOMENTS = _powers(np.tile(_STEPS, _SITES), np.repeat(_STEPS, _SITES))


class Posterior(NamedTuple):
    """The mean and standard deviation of the true gaze, and the chance of each of `view.grid.ids`."""

    point: Point
    sigma: Point
    chances: Floats


def posterior(prior: Prior, trust: float, centre: Point, sigma: Point, motion: Motion | None) -> Posterior:
    """Weigh the window round `centre`, in pixels. `trust` is the scene's share of the prior."""
    grid, (width, height) = prior.view.grid, prior.view.layout.size
    xs, ys = sigma[0] * _STEPS + centre[0], sigma[1] * _STEPS + centre[1]
    site = sigma[0] * sigma[1] * (2 * _REACH / _SITES) ** 2
    smooth = prior.smooth + (1 - trust) / trust * prior.plain  # all densities here are divided by `trust`
    rows = smooth.take((ys / prior.cell[1]).astype(np.intp), 0, mode="clip")
    weights = rows.take((xs / prior.cell[0]).astype(np.intp), 1, mode="clip")
    places = prior.places(grid.sampled(xs, ys))
    if xs[0] < 0 or ys[0] < 0 or xs[-1] >= width or ys[-1] >= height:
        outside = ((ys < 0) | (ys >= height))[:, None] | ((xs < 0) | (xs >= width))
        weights[outside], places[outside] = _OFF_SCREEN / trust, 0

    body = prior.body + trust * motion.claim * prior.spill if motion else prior.body
    favour = motion.favour if motion else np.ones(len(body))
    # The sites could miss a small object, so each of those is weighed as one point at its centre.
    large = grid.area >= _FEW_SITES * site
    by_place = np.empty((2, len(body) + 1))
    by_place[:, 0], by_place[0, 1:], by_place[1, 1:] = (0, 1), body, favour * large
    added, factor = by_place.take(places, 1)
    weights = (weights + added) * factor * _LIKELIHOOD
    masses = np.bincount(places.ravel(), weights.ravel(), len(body) + 1)[1:]
    moments = _MOMENTS.dot(weights.ravel())
    if len(small := (~large).nonzero()[0]):
        x, y = grid.centre.T.take(small, 1)
        x, y = (x - centre[0]) / sigma[0], (y - centre[1]) / sigma[1]
        if len(near := (x * x + y * y < (_REACH + 1) ** 2).nonzero()[0]):
            small, x, y = small[near], x[near], y[near]
            mass = (smooth.take(prior.centre_cell[small]) + body[small]) * favour[small] * grid.area[small]
            masses[small] = mass = mass * _student(x * x + y * y) / site
            moments += _powers(x, y).dot(mass)

    total, x, y, xx, yy = moments.tolist()
    x, y = x / total, y / total
    spread = sigma[0] * max(xx / total - x * x, 0.01) ** 0.5, sigma[1] * max(yy / total - y * y, 0.01) ** 0.5
    pull = min(trust / FULL_TRUST, 1)  # a prior that explains little moves the point little
    return Posterior(
        (centre[0] + sigma[0] * x * pull, centre[1] + sigma[1] * y * pull), spread, masses / total
    )
