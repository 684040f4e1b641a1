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
_LIKELY = 0.05  # the chance from which an object draws the point towards it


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
    place = error.corrected(reading)
    spread = variance[0] + error.variance[0], variance[1] + error.variance[1]
    beside = weights * prior.beside(place, spread)
    ground = prior.ground + float(beside.sum())
    weights = weights * odds
    on_centre = weights * prior.centred

    # A site is the true gaze under one error, so sites are in falling order. Arrays are (x and y, blocks or
    # objects, sites), since each density is a product of a factor for each axis.
    readings, variances = np.array([reading, variance], np.float32)[..., None]
    sites = readings - error.values
    noise = (variances + error.discretisation)[:, None]

    # The density of looks anywhere on each block in reach. An object hides the ground behind it.
    reach = _REACH * math.sqrt(max(variance) + p.aim**2)
    edges, owners = prior.geometry.blocks_within(sites[:, -1:] - reach, sites[:, :1] + reach)
    below_low, below_high = np.tanh((edges[..., None] - sites[:, None]) * (TANH_PER_SIGMA / np.sqrt(noise)))
    boxes = (below_high - below_low) * 0.5
    uncovered = np.maximum(1 - product(boxes[1].T, boxes[0]), 0)
    boxes[1] *= ((weights - on_centre) / prior.area + ground).take(owners)[:, None]

    # That of looks at the centres of those blocks' objects.
    objects = np.bincount(owners).nonzero()[0]
    misses = prior.centre.take(objects, 1)[..., None] - sites[:, None]
    total = prior.scatter.take(objects, 1)[..., None] + noise
    bells = np.exp(misses * misses / (-2 * total)) / np.sqrt(total)
    bells[1] *= on_centre.take(objects)[:, None] / (2 * math.pi)

    # Bayes' rule at each pairing of an x and a y, averaged by the errors' chances.
    across, down = np.concatenate([boxes, bells], 1)
    evidence = product(down.T, across) + uncovered * (prior.detail_at(sites) + ground)
    shares: Map = error.chances / evidence
    chances = np.add.reduce(product(down, shares) * across, 1)
    on = np.bincount(np.concatenate([owners, objects]), chances, len(weights)).astype(float, copy=False)

    # A doubtful correction of a good tracker would only add to its error.
    error_x, error_y = error.shrunk(p.shrinkage)
    point, sigma = _point(prior, on, (reading[0] - error_x, reading[1] - error_y), spread)
    return Posterior(point, sigma, on, beside * float(np.vdot(shares, uncovered)))


def _point(prior: Prior, on: Floats, place: Point, spread: Point) -> tuple[Point, Point]:
    """The posterior mean and deviation, given that a look at an object is near its centre."""
    likely = {at: on.item(at) for at in (on > _LIKELY).nonzero()[0].tolist()}
    # A far object that is unlikely must not drag the point, so each counts by its share of the mean chance.
    none = max(1 - sum(likely.values()), 0)
    mean_chance = none**2 + sum(chance * chance for chance in likely.values())
    x, y = place
    spread_x, spread_y = spread
    left_x = left_y = 1.0  # of the spread
    for at, chance in likely.items():
        chance *= min(chance / mean_chance, 1)
        gain_x = chance * spread_x / (spread_x + prior.scatter.item(0, at))
        gain_y = chance * spread_y / (spread_y + prior.scatter.item(1, at))
        x += gain_x * (prior.centre.item(0, at) - place[0])
        y += gain_y * (prior.centre.item(1, at) - place[1])
        left_x -= chance * gain_x
        left_y -= chance * gain_y
    return (x, y), (math.sqrt(max(left_x, 0) * spread_x), math.sqrt(max(left_y, 0) * spread_y))
