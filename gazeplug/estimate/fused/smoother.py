"""Self-calibration after the fact: the forward-backward algorithm (Rabiner 1989) on `Calibration`'s model."""

import copy
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from gazeplug.core.samples import Point
from gazeplug.estimate.fused.calibration import Calibration, Step
from gazeplug.estimate.fused.matrices import Map
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.estimate.fused.prior import Prior
from gazeplug.estimate.fused.tracker import updated

# Smoothing has a fixed lag, so that memory does not grow with the recording. Both are in steps.
_BLOCK, _LAG = 192, 64
_SINCE_CALIBRATION = 10.0  # seconds


class Segment(NamedTuple):
    """A fixation segment: when it was, and the arguments of `Calibration.learn`."""

    time: float
    reading: Point
    variance: Point
    prior: Prior
    seconds: float


class Smoothed(NamedTuple):
    """A segment that said something new, with `Calibration.moments` given all segments, and `Step.fit`."""

    time: float
    variance: Point
    moments: list[list[float]]
    fit: float


def smooth(segments: Iterable[Segment], accuracy: Point, parameters: Parameters) -> Iterator[Smoothed]:
    calibration = Calibration(accuracy, parameters)
    # The head may have shifted between calibrating and recording.
    calibration.believe(calibration.tracker.transition(calibration.table, _SINCE_CALIBRATION))
    steps: list[tuple[float, Point, Map, Step]] = []
    for time, reading, variance, prior, seconds in segments:
        predicted = calibration.table
        if step := calibration.learn(reading, variance, prior, seconds):
            steps.append((time, variance, predicted, step))
        if len(steps) == _BLOCK + _LAG:
            yield from _backward(calibration, steps, _BLOCK)
            del steps[:_BLOCK]
    yield from _backward(calibration, steps, len(steps))


def _backward(
    forward: Calibration, steps: list[tuple[float, Point, Map, Step]], count: int
) -> list[Smoothed]:
    """The first `count` of `steps`, given all of them."""
    summary, later, found = copy.copy(forward), np.ones_like(forward.table), []
    for at, (time, variance, predicted, step) in reversed(list(enumerate(steps))):
        later = updated(forward.tracker.transition(later, step.seconds, backward=True), step.likelihood)
        if at < count:
            summary.believe(updated(predicted, later))
            found.append(Smoothed(time, variance, summary.moments, step.fit))
    return found[::-1]
