"""Stage 2: each candidate's probability, given the calibration. What is left of 1 is that of none."""

import math
from typing import NamedTuple

import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.core.samples import Point
from gazeplug.estimate.fused.grid import Error
from gazeplug.estimate.fused.matrices import TANH_PER_SIGMA, Map, product
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.estimate.fused.prior import Prior

_REACH = 3.5  # standard deviations


class Posterior(NamedTuple):
    """Positions are degrees from the frame's centre, and arrays are for `view.grid.ids`.

    Attributes:
        point, sigma: the estimate of the true gaze, and its standard deviation.
        on, beside: the chance that the look is at each object, and that it is beside it.
    """

    point: Point
    sigma: Point
    on: Floats
    beside: Floats


def posterior(
    reading: Point, variance: Point, error: Error, prior: Prior, weights: Floats, odds: float, p: Parameters
) -> Posterior:
    """`variance` is that of the reading's noise. Looks at objects have their `weights` times `odds`.

    Bayes' rule is applied under each plausible error on its own, and the results are averaged. The fixation
    does not choose among the errors here, since stage 1 weighs it, with habits (a cut; Plummer 2015).
    """
    place, spread = (
        error.corrected(reading),
        (variance[0] + error.variance[0], variance[1] + error.variance[1]),
    )
    beside, weights = weights * prior.beside(place, spread), weights * odds
    given = np.array([reading, variance], np.float32)[..., None]
    sites, noise = given[0] - error.values, (given[1] + error.discretisation)[:, None]
    ground = prior.ground + float(np.add.reduce(beside))

    # The share of the gaze that falls on each block in reach, from each site: (x and y, blocks, sites).
    (blocks, owner), reach = prior.blocks, _REACH * math.sqrt(max(variance) + p.aim**2)
    inside = (blocks[0] <= sites[:, :1] + reach) & (blocks[1] >= sites[:, -1:] - reach)
    near = (inside[0] & inside[1]).nonzero()[0]
    owner, sites = owner.take(near), sites[:, None]
    z = np.tanh((blocks.take(near, 2)[..., None] - sites) * (TANH_PER_SIGMA / np.sqrt(noise)))
    flat = (z[1] - z[0]) * 0.5
    bare, centred = np.maximum(1 - product(flat[1].T, flat[0]), 0), weights * prior.centred
    flat[1] *= ((weights - centred) / prior.area + ground).take(owner)[:, None]

    # The same for a Gaussian on the centre of each of those blocks' objects.
    objects = np.bincount(owner).nonzero()[0]
    total = prior.scatter.take(objects, 1)[..., None] + noise
    bells = np.exp((prior.centre.take(objects, 1)[..., None] - sites) ** 2 / (-2 * total)) / np.sqrt(total)
    bells[1] *= centred.take(objects)[:, None] / (2 * math.pi)

    across, down = np.concatenate([flat, bells], 1)
    shares: Map = error.chances / (product(down.T, across) + bare * (prior.detail_at(sites[:, 0]) + ground))
    each = np.add.reduce(product(down, shares) * across, 1)
    on = np.bincount(np.concatenate([owner, objects]), each, len(weights)).astype(float, copy=False)
    return Posterior(*_point(prior, on, place, spread), on, beside * float(np.vdot(shares, bare)))


def _point(prior: Prior, on: Floats, place: Point, spread: Point) -> tuple[Point, Point]:
    """The posterior mean and deviation, given that a look at an object is near its centre."""
    (x, y), (spread_x, spread_y), left_x, left_y = place, spread, 1.0, 1.0
    likely = {at: on.item(at) for at in (on > 0.05).nonzero()[0].tolist()}
    squares = max(1 - sum(likely.values()), 0) ** 2 + sum(each * each for each in likely.values())
    for at, chance in likely.items():
        chance *= min(chance / squares, 1)  # a far object that is unlikely must not drag the point
        gain_x = chance * spread_x / (spread_x + prior.scatter.item(0, at))
        gain_y = chance * spread_y / (spread_y + prior.scatter.item(1, at))
        x += gain_x * (prior.centre.item(0, at) - place[0])
        y += gain_y * (prior.centre.item(1, at) - place[1])
        left_x, left_y = left_x - chance * gain_x, left_y - chance * gain_y
    return (x, y), (math.sqrt(max(left_x, 0) * spread_x), math.sqrt(max(left_y, 0) * spread_y))
