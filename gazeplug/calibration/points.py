"""Where calibration's dot goes, and what the gaze at its stops says of the tracker."""

import math
from typing import NamedTuple

import numpy as np

from gazeplug.core.errors import SourceError
from gazeplug.core.samples import Point

CENTRE = (0.5, 0.5)
NINE = (
    CENTRE,
    *((0.1, 0.5), (0.1, 0.1), (0.5, 0.1), (0.9, 0.1), (0.9, 0.5), (0.9, 0.9), (0.5, 0.9), (0.1, 0.9)),
)

_FEWEST_SAMPLES, _FEWEST_POINTS = 3, 7
# In degrees: no tracker is better than the first, and an eye further off than the second was not on the dot.
_BEST_ACCURACY, _LARGEST_SHIFT = 0.1, 12.0
_LARGEST_SCATTER = 4.0


class Stop(NamedTuple):
    """A place where the dot rested, and the gaze meanwhile, in frame pixels."""

    target: Point
    gaze: list[Point]

    @property
    def middle(self) -> Point:
        x, y = np.median(self.gaze, 0).tolist()
        return x, y


def sweep(progress: float) -> Point:
    """A smooth curve from the centre, over the whole frame and back, in fractions of the frame."""
    # It gathers speed and loses it gently, so that the eye can follow without a jump.
    ramp = 0.08
    eased = (
        progress - ramp / 2 + (max(ramp - progress, 0) ** 2 - max(progress + ramp - 1, 0) ** 2) / (2 * ramp)
    )
    angle = 2 * math.pi * eased / (1 - ramp)
    return 0.5 + 0.46 * math.sin(2 * angle), 0.5 - 0.45 * math.sin(3 * angle)


def seen(stops: list[Stop]) -> list[Stop]:
    """The stops that have enough gaze to count."""
    return [stop for stop in stops if len(stop.gaze) >= _FEWEST_SAMPLES]


def accuracy(stops: list[Stop], px_per_degree: Point) -> Point:
    """The mean absolute error on each axis in degrees (Hillaire et al., section 3.4), if it can be told."""
    counted = seen(stops)
    if len(counted) < _FEWEST_POINTS:
        raise SourceError(
            f"Too few points: your eyes were seen at {len(counted)} of the {len(stops)}, and "
            f"{_FEWEST_POINTS} are needed. Stay in the tracker's view."
        )
    errors = np.mean([abs(np.subtract(stop.gaze, stop.target)).mean(0) for stop in counted], 0)
    targets, middles = np.array([(stop.target, stop.middle) for stop in counted]).transpose(1, 0, 2)
    x, y = np.maximum(errors / px_per_degree, _BEST_ACCURACY).tolist()
    # Gaze that stays put, or wanders by itself, misses by as much as the dots are spread.
    if (middles - targets).var(0).sum() > 0.7 * targets.var(0).sum() or max(x, y) > _LARGEST_SHIFT:
        raise SourceError(
            f"Your gaze did not follow the dots: it was {math.hypot(x, y):.0f}° off. "
            "Look at each dot until it moves, and use a full screen."
        )
    return x, y


def shift(stop: Stop, px_per_degree: Point) -> Point:
    """The frame pixels to add to gaze to put it on the target, or the reason why not."""
    if not seen([stop]):
        raise SourceError("Your eyes were not seen, so nothing was changed. Stay in the tracker's view.")
    x, y = np.subtract(stop.target, stop.middle).tolist()
    scatter = np.median(np.hypot(*(np.subtract(stop.gaze, stop.middle) / px_per_degree).T))
    if scatter > _LARGEST_SCATTER or np.hypot(*np.divide((x, y), px_per_degree)) > _LARGEST_SHIFT:
        raise SourceError(
            "Your gaze did not rest near the dot, so nothing was changed. Try again, or calibrate."
        )
    return x, y
