"""Finds a tracker's drift after the fact, from where objects were and never from what they are.

Each fixation speaks for the offsets that would put it on some object, or says nothing because it was on none.
"""

import math
from collections import Counter
from dataclasses import dataclass, replace
from itertools import product
from typing import cast

import cv2
import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.core.samples import Point
from gazeplug.recording.reader import Recording
from gazeplug.recording.unpacking import StoredView
from gazeplug.study.fixations.drift_chain import STEP, Maps, diffusion, shares, smooth
from gazeplug.study.fixations.pairs import Pairs

CELLS = 33
REACH = (6.0, 10.0)
"""The largest offset that is looked for, in degrees, for the best trackers and for the worst."""
SCATTERS = (0.25, 0.5, 1.0, 2.0)
"""Degrees by which a fixation may miss its object once the offset is gone."""
ON_OBJECTS = 0.6
SIZE_POWER = 0.7
"""An object draws fixations in proportion to this power of its area."""
# So that a stare at a blank spot near an object is not taken for drift, one fixation's odds are capped,
# and fixations on one spot beside one object together count as a few.
STRONGEST, REPEATS = 20.0, 2.0
CONVINCING = 3.0
"""The log odds that gaze follows objects at all, below which nothing is estimated."""
_MEAN_ABSOLUTE = math.sqrt(2 / math.pi)


@dataclass(frozen=True, eq=False)
class Drift:
    """The tracker's offset over time, in degrees. The arrays are empty if the recording gave no clue.

    Attributes:
        time: seconds from the recording's first frame.
        offset: tracker minus eye, as (n, 2).
        error: the mean absolute error on each axis that is left after taking it off, as (n, 2).
    """

    time: Floats
    offset: Floats
    error: Floats

    def corrected(self, pairs: Pairs) -> Pairs:
        """`pairs` without the offset. What is left of the tracker's error then sizes the kernel."""
        if not len(self.time):
            return pairs
        offset, error = (
            np.stack([np.interp(pairs.start, self.time, axis) for axis in values.T], 1)
            for values in (self.offset, self.error)
        )
        centre = pairs.centre - offset[pairs.segment]
        return replace(pairs, centre=centre, error=np.minimum(error, pairs.error))


NO_CLUE = Drift(np.zeros(0), np.zeros((0, 2)), np.zeros((0, 2)))


def find_drift(recording: Recording, pairs: Pairs) -> Drift:
    """The drift in `pairs`, judged from each segment's middle view."""
    if not len(pairs.start):
        return NO_CLUE
    stated = pairs.error[0] / _MEAN_ABSOLUTE
    offsets = np.linspace(-1, 1, CELLS) * np.clip(3 * stated.max(), *REACH)
    middle = (pairs.first[:-1] + pairs.first[1:]) // 2
    centres = pairs.centre[middle].tolist()
    maps, spots = np.empty((len(middle), CELLS, CELLS), np.float32), []
    for at, (view, (x, y)) in enumerate(zip(recording.views(pairs.view[middle]), centres, strict=True)):
        maps[at] = _density(view, (x, y), offsets[-1])
        spots.append((_nearest(view, (x, y)), round(x), round(y)))

    weight = np.minimum(REPEATS / _repeats(spots), 1).astype(np.float32)[:, None, None]
    steps, first = np.unique(pairs.start // STEP, return_index=True)
    evidence = np.empty((len(steps), len(SCATTERS), CELLS, CELLS), np.float32)
    for at, scatter in enumerate(SCATTERS):
        blur = diffusion(offsets, scatter**2)
        odds = np.minimum(1 - ON_OBJECTS + ON_OBJECTS * (blur @ maps @ blur), STRONGEST)
        evidence[:, at] = np.add.reduceat(np.log(odds) * weight, first)
    belief, fit = smooth(evidence, offsets, stated)
    if fit.max() < CONVINCING:
        return NO_CLUE
    margins = np.stack([belief.sum(1), belief.sum(2)], 1)
    offset = margins @ offsets
    variance = margins @ offsets**2 - offset**2 + shares(fit).sum(1) @ np.square(SCATTERS)
    # Players also have habits, such as looking at heads or ahead of a sprite, so an offset that does not
    # stand out from the scatter is left alone.
    offset *= (1 - (variance.sum(1) / (np.square(offset).sum(1) + 1e-9)) ** 2).clip(0)[:, None]
    return Drift((steps + 0.5) * STEP, offset, np.sqrt(variance) * _MEAN_ABSOLUTE)


def _density(view: StoredView, centre: Point, reach: float) -> Maps:
    """For each offset, how much likelier than by chance a look at an object is to land at `centre`."""
    if not view.foreground.any():
        return np.ones((CELLS, CELLS), np.float32)
    grid, mass = view.grid, view.foreground * view.coverage**SIZE_POWER
    density = np.zeros(len(mass) + 2, np.float32)  # its ends are for nothing and for off the frame
    density[1:-1] = mass / mass.sum() / view.coverage
    # Three samples to a cell on each axis, so that a small object is not missed.
    around = (np.arange(3 * CELLS) - (3 * CELLS - 1) / 2) * (2 * reach / (CELLS - 1) / 3)
    columns, rows = (
        np.floor((at + around) * (pixels / grid.stride)).astype(np.intp)
        for at, pixels in zip(centre, view.layout.px_per_degree, strict=True)
    )
    window = density.take(grid.places(columns, rows))
    return cast(Maps, cv2.resize(window, (CELLS, CELLS), interpolation=cv2.INTER_AREA)[::-1, ::-1])


def _nearest(view: StoredView, centre: Point) -> int:
    distance = np.abs(view.grid.centre - np.multiply(centre, view.layout.px_per_degree)).sum(1)
    return view.grid.ids.item(np.where(view.foreground, distance, np.inf).argmin()) if len(distance) else 0


def _repeats(spots: list[tuple[int, int, int]]) -> Floats:
    """How many of `spots`, each an id and whole degrees, have each one's id and lie within a degree of it."""
    counts, around = Counter(spots), list(product((-1, 0, 1), repeat=2))
    return np.array([sum(counts[id, x + dx, y + dy] for dx, dy in around) for id, x, y in spots], float)
