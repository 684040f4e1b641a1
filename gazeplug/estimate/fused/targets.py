"""Which object a fixation is meant for, from where it is and how it moves. Speeds are degrees a second."""

import math
from typing import NamedTuple

from gazeplug.core.samples import Point
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.estimate.fused.posterior import Posterior
from gazeplug.estimate.fused.prior import Prior
from gazeplug.eye.online.changepoint import Fixation

_UNLIKELY = 0.01


class Targets(NamedTuple):
    """
    Attributes:
        chances: the probability of each id.
        boxes: each one's left, top, right and bottom, in degrees from the corrected reading.
        velocity: the eye's expected velocity. That of an object is much better known than the eye's own.
        own: the share of `velocity` that is the eye's own measured one.
    """

    chances: dict[int, float]
    boxes: dict[int, list[float]]
    velocity: Point
    own: float


def targets(found: Posterior, prior: Prior, fixation: Fixation, p: Parameters) -> Targets:
    """Gaze close to an object counts for it if there is nothing else there to look at."""
    (eye_x, eye_y), (variance_x, variance_y) = fixation.velocity, fixation.velocity_variance
    slip = p.slip**2 + prior.velocity_variance
    variance_x, variance_y = variance_x + slip, variance_y + slip
    still = _kernel(eye_x**2 / variance_x + eye_y**2 / variance_y)
    roaming = _kernel((eye_x**2 + eye_y**2) / p.pursuit_speed**2) * math.sqrt(variance_x * variance_y)
    on_nothing = (1 - p.pursuit_share) * still + p.pursuit_share * roaming / p.pursuit_speed**2
    claim = (
        p.claim
        + p.claim_by_clutter * prior.clutter
        + p.claim_by_spread * math.log(math.hypot(max(found.spread), p.aim))
    )
    chances, ids, velocity = {}, prior.view.grid.ids, prior.velocity
    boxes = {}
    sum_x = sum_y = following = followed = 0.0
    total = 1.0
    columns = (
        found.places.tolist(),
        found.on.tolist(),
        found.near.tolist(),
        found.boxes.reshape(4, -1).T.tolist(),
    )
    for place, on, near, box in zip(*columns, strict=True):
        if on + near < _UNLIKELY:
            continue
        x, y = velocity.item(0, place), velocity.item(1, place)
        ratio = (
            p.followed_share
            * _kernel((eye_x - x) ** 2 / variance_x + (eye_y - y) ** 2 / variance_y)
            / on_nothing
        )
        odds = (
            claim
            + p.claim_by_area * math.log(prior.area.item(place))
            + p.claim_by_motion * prior.moving.item(place)
        )
        chance = on + near * (0.5 + 0.5 * math.tanh(0.5 * odds))
        weighed = chance * (1 - p.followed_share + ratio) if x or y else chance
        chances[ids.item(place)], total = weighed, total + weighed - chance
        boxes[ids.item(place)] = box
        weight = (on + near) * ratio
        sum_x, sum_y, following = sum_x + weight * x, sum_y + weight * y, following + weight
        followed += (on + near) * p.followed_share
    total, rest = max(total, sum(chances.values()), _UNLIKELY), max(1 - followed, _UNLIKELY)
    own = rest * fixation.moving / (following + rest)
    expected = sum_x / (following + rest) + own * eye_x, sum_y / (following + rest) + own * eye_y
    return Targets({id: chance / total for id, chance in chances.items()}, boxes, expected, own)


def _kernel(squared: float) -> float:
    """A bivariate Student density with six degrees of freedom, from a squared standardised distance."""
    return (1 + squared / 6) ** -4.0
