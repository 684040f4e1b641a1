"""Counts returns to a place. As in a Pólya urn, habit explains a return, whatever the tracker's offset is."""

import math

import numpy as np

from gazeplug.core.samples import Point
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.estimate.fused.prior import Prior

_KEPT = 256  # fixation segments: about two minutes


class Revisits:
    """A place is a point of the screen with the same nearest object at the same point.

    For a moving object it is also a point relative to that object, for as long as a pursuit lasts.
    """

    def __init__(self, parameters: Parameters) -> None:
        self._p, self._count = parameters, 0
        # Positions are complex: of the fixation, of the nearest object, and of the one from the other.
        self._places = np.zeros((3, _KEPT), complex)
        self._ids = np.zeros(_KEPT, np.uint32)
        self._weights, self._recent = np.zeros(_KEPT), np.zeros(_KEPT)
        p = parameters
        self._radii = np.array([[p.revisit_radius], [p.revisit_object_radius], [p.pursuit_radius]])

    def novelty(self, place: Point, prior: Prior, weight: float, seconds: float) -> float:
        """Note a fixation segment. Returns 1 for a new place, and less for each earlier segment there."""
        p, here, id, nearest, moving = self._p, complex(*place), 0, 0j, 0.0
        if len(places := prior.view.foreground.nonzero()[0]):
            x, y = prior.boxes.take(places, 2).mean(0)
            at = np.hypot(x - place[0], y - place[1]).argmin()
            id, nearest, moving = (
                prior.view.grid.ids[places[at]],
                complex(x[at], y[at]),
                prior.moving[places[at]],
            )
        now = np.array([here, nearest, here - nearest])
        same = np.exp(-0.5 * np.minimum(abs(self._places - now[:, None]) / self._radii, 8) ** 2)
        self._recent *= math.exp(-seconds / p.pursuit_memory)
        self._recent[self._recent < 1e-3] = 0
        pursued = p.pursuit_count * moving * self._recent.dot(same[2] * (self._ids == id))
        revisits = max(self._weights.dot(same[0] * same[1]), pursued)
        slot, self._count = self._count % _KEPT, self._count + 1
        self._places[:, slot], self._ids[slot], self._weights[slot], self._recent[slot] = (
            now,
            id,
            weight,
            weight,
        )
        return float(1 + revisits / p.revisit_count) ** -2

    def recount(self, factor: float) -> None:
        """Let the latest segment count `factor` times as much against its place."""
        self._weights[(self._count - 1) % _KEPT] *= factor
