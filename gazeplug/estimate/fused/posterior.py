"""Likelihood times prior on a lattice round the fixation, over every calibration that is plausible."""

import math
from typing import NamedTuple

import numpy as np

from gazeplug.core.grid import Floats, Indices
from gazeplug.core.samples import Point
from gazeplug.estimate.fused.calibration import Calibration
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.estimate.fused.prior import Prior

# The lattice's sites are closest together in its middle, and reach some standard deviations or degrees out.
_SITES, _FINE, _DEVIATIONS, _DEGREES = 24, 1.5, 5.0, 4.0
_STEPS = np.linspace(-1, 1, _SITES + 1)
_FEW_SITES = 6
_CANDIDATES = 12
_LEAST_SIZE = 4.0  # standard deviations
_RIMS = np.array([[0, -1.0], [0, 1.0]])[:, :, None, None]


class Posterior(NamedTuple):
    """Positions are degrees from the frame's centre.

    Attributes:
        point, sigma: the estimate of the true gaze, and its standard deviation.
        spread: the standard deviation that the tracker alone leaves.
        salient: the chance that the gaze is on something salient that has no id.
        places: the objects in reach, in `view.grid.ids`.
        on, near: the chance that the gaze is on each, and that it is on the ground close to it.
        boxes: each one's, from the corrected reading, as (low and high, x and y, n).
    """

    point: Point
    sigma: Point
    spread: Point
    salient: float
    places: Indices
    on: Floats
    near: Floats
    boxes: Floats


def posterior(
    prior: Prior, calibration: Calibration, reading: Point, variance: Point, p: Parameters
) -> Posterior:
    """`variance` is that of the tracker's noise in `reading`."""
    at, view = prior.geometry, prior.view
    centre, (doubt_x, doubt_y) = calibration.correct(reading)
    spread = math.sqrt(variance[0] + doubt_x), math.sqrt(variance[1] + doubt_y)
    reach = [max(_DEVIATIONS * each, _DEGREES) for each in spread]
    scales = [_FINE * each for each in spread]
    turns = [math.asinh(far / fine) for far, fine in zip(reach, scales, strict=True)]
    middle, scale, turn, far = np.array([centre, scales, turns, reach])[..., None]
    edges = np.sinh(turn * _STEPS) * scale + middle
    lows, widths = edges[:, :-1], edges[:, 1:] - edges[:, :-1]
    sites = lows + 0.5 * widths
    each = calibration.tracker.cumulative(reading, variance, edges.astype(np.float32), calibration.unbiased)
    cumulative = (calibration.marginals @ each)[:, 0]
    across, down = np.maximum(cumulative[:, 1:] - cumulative[:, :-1], 1e-9)

    gaps = np.maximum(prior.boxes[0] - middle, middle - prior.boxes[1])
    distance = np.maximum.reduce(gaps / (far + p.close))
    places = ((distance < 1) & view.foreground).nonzero()[0]
    if len(places) > _CANDIDATES:
        places = places.take(distance.take(places).argpartition(_CANDIDATES)[:_CANDIDATES])
    # The sites could miss a small object, so each of those is weighed by its box.
    area, boxes = prior.area.take(places), prior.boxes.take(places, 2)
    small = area < _FEW_SITES * widths.item(0, _SITES // 2) * widths.item(1, _SITES // 2)
    size = boxes[1] - boxes[0]
    fill = area / (size[0] * size[1])
    # No eye rests on a point, so an object counts as at least as large as the eye's aim or the tracker's.
    least = min(p.aim, _LEAST_SIZE * max(spread))
    if (tiny := np.maximum(size[0], size[1]) < least).any():
        boxes, small = boxes + _RIMS[:, 1] * ((least - size) * (0.5 * tiny)), small | tiny

    pixels, (density, off_screen) = (sites + at.half) / at.per_pixel, prior.mixed(calibration.player.chances)
    column, row = np.minimum(np.maximum(pixels * at.cells_per_pixel, 0), at.last).astype(np.intp)
    cells = (row * at.shape[1])[:, None] + column
    density, detail, ids = density.take(cells), prior.detail.take(cells), view.grid.sampled(*pixels)
    if abs(centre[0]) + reach[0] >= at.half.item(0) or abs(centre[1]) + reach[1] >= at.half.item(1):
        beyond = abs(sites) >= at.half
        outside = beyond[1][:, None] | beyond[0]
        density[outside], detail[outside], ids[outside] = off_screen, 0, 0
    masks = (ids.ravel() == view.grid.ids.take(places)[:, None]) > small[:, None]
    covered = np.logical_or.reduce(masks).reshape(_SITES, _SITES)
    density **= p.prior_exponent
    weights = (covered + detail) * p.posterior_object_floor + p.posterior_floor
    weights += density * (1 / (density.item(density.argmax()) + 1e-30))
    weights *= down[:, None] * across
    weights = weights * (1 / float(np.add.reduce(weights.ravel(), dtype=float)))

    peak = weights**p.sharpness
    margins = np.array([np.add.reduce(peak, 0), np.add.reduce(peak, 1)])
    sites -= middle
    total, first, second = (np.array([margins, margins * sites, margins * sites**2])).sum(2).tolist()
    x, y = first[0] / total[0], first[1] / total[0]
    sigma = (
        math.sqrt(max(second[0] / total[0] - x * x, 0) * p.sharpness + widths.item(0, _SITES // 2) ** 2 / 12),
        math.sqrt(max(second[1] / total[0] - y * y, 0) * p.sharpness + widths.item(1, _SITES // 2) ** 2 / 12),
    )

    on = near = area
    if len(places):
        # The share of each site in each box, without and with its rim: (2, x and y, objects, sites).
        reached = ((boxes[:, None] + _RIMS * p.close)[..., None] - lows[:, None]) / widths[:, None]
        reached = np.minimum(np.maximum(reached, 0), 1)
        (box_x, box_y), (rim_x, rim_y) = reached[1] - reached[0]
        in_box, beneath = 0.0, weights
        if small.any():  # these lie over the larger ones
            box_x *= (fill * small)[:, None]
            in_box = np.add.reduce(box_y.dot(weights) * box_x, 1)
            beneath = weights * np.maximum(1 - box_y.T.dot(box_x), 0)
        on = masks.dot(beneath.ravel()) + in_box
        # Ground that is close to several objects is shared among them.
        ground = weights * ~covered / np.maximum(rim_y.T.dot(rim_x), 1)
        rims = rim_y.dot(ground)
        if (moving := prior.moving.take(places)).any():  # to a moving object, a still one is ground too
            rims += (rim_y * moving[:, None]).dot(weights * (1 - moving).dot(masks).reshape(_SITES, _SITES))
        # An object that does not fill its box does not have all of the box's rim.
        rim = (size * np.sqrt(fill) + 2 * p.close) / (size + 2 * p.close)
        near = np.maximum(np.add.reduce(rims * rim_x, 1) * (rim[0] * rim[1]) - in_box, 0)
    salient = float(np.vdot(weights, detail))
    return Posterior((centre[0] + x, centre[1] + y), sigma, spread, salient, places, on, near, boxes - middle)
