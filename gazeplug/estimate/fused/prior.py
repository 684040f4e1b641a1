"""Where the eye goes in one view, before any tracker is asked: a mixture of five kinds of fixation."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from gazeplug.core.grid import Floats, Indices
from gazeplug.core.view import SceneView
from gazeplug.estimate.fused.geometry import geometry
from gazeplug.estimate.fused.matrices import Map, gaussians, product
from gazeplug.estimate.fused.parameters import Parameters
from gazeplug.estimate.fused.player import WEIGHTS

KINDS = ("on an object", "beside an object", "on something salient without an id", "anywhere", "off screen")
SALIENCY_INTERVAL = 0.25
"""Seconds for which what was found in a saliency map is used again."""

_FASTEST = 60.0  # degrees a second; an object that moves faster has jumped
_OWN_KERNELS = 32  # of more objects than this, only the largest get a kernel of their own size


class _Detail(NamedTuple):
    """What the saliency map shows between the objects, and the centre bias that such a scene has."""

    time: float
    map: Map
    component: Map
    clutter: float
    bias: Map


class Prior:
    """One view's mixture components. `earlier` is the prior of an earlier view, if there is one.

    Attributes:
        components: the mass in each cell of the first four of `KINDS`, as (4, cells).
        masses: the total of each of `KINDS`. Off screen, it is spread over as much area as the frame has.
        covered, detail: for each cell, 1 if it is on an object, and up to 1 for something salient on none.
        clutter: the mean of `detail` between the objects.
        boxes: for each of `view.grid.ids`, in degrees from the frame's centre, as (low and high, x and y, n).
        area, velocity: of each, in square degrees and as (2, n) degrees a second.
        velocity_variance: what the id grid's spacing adds to each velocity, much between close views.
        moving: from 0 for a still object to 1.
    """

    def __init__(
        self, view: SceneView, p: Parameters, semantic: Floats | None = None, earlier: "Prior | None" = None
    ) -> None:
        self.view, grid, layout = view, view.grid, view.layout
        self.geometry = at = geometry(layout.size, layout.px_per_degree, view.saliency.shape, p)
        self.boxes = grid.box.T.reshape(2, 2, -1) * at.per_pixel - at.half
        self.area = grid.area * at.pixel_area
        self.velocity = velocity = view.screen_velocity.T * at.per_pixel
        seconds = view.time - view.before[0] if view.before else 0.0
        self.velocity_variance = at.pixel_area * (grid.stride / seconds) ** 2 / 6 if seconds > 0 else 0.0
        squared = velocity[0] ** 2 + velocity[1] ** 2
        velocity *= (followed := squared < _FASTEST**2)
        self.moving = followed * squared / (squared + 1)
        area = self.area + p.least_area
        pull = area**p.size_exponent * view.foreground * (1 + p.moving_gain * self.moving)
        if semantic is not None:
            pull *= semantic

        maps = np.empty((4, *at.shape), np.float32)
        centres = (grid.centre.T * at.cells_per_pixel).astype(np.float32)
        column, row = np.minimum(centres, at.last).astype(np.intp)
        cells = row * at.shape[1] + column
        self._on_objects(maps[0], pull.astype(np.float32), centres, cells, p)
        np.multiply(at.beside(maps[0]), p.beside, out=maps[1])

        found = earlier._detail if earlier and earlier.geometry is at else None
        if found is None or not 0 <= view.time - found.time < SALIENCY_INTERVAL:
            found = self._find_detail(cells, p)
        self._detail: _Detail = found
        self.detail, self.clutter = found.map, found.clutter
        maps[:2] *= found.bias
        maps[2], maps[3] = found.component, at.anywhere
        self.components = maps.reshape(4, -1)
        self.masses = np.array([*self.components.dot(at.ones).tolist(), p.off_screen])
        self._mixed: tuple[Floats, tuple[Map, float]] | None = None

    @cached_property
    def covered(self) -> Map:
        grid = self.view.grid
        places = grid.ids.searchsorted(grid.sampled(*self.geometry.pixels), "right")
        return np.append(False, self.view.foreground).astype(np.float32).take(places)

    def mixed(self, player: Floats) -> tuple[Map, float]:
        """The chance of each cell, and of as much area off screen, given a `Player`'s chances."""
        if self._mixed is None or self._mixed[0] is not player:
            shares = (player / WEIGHTS.dot(self.masses)).dot(WEIGHTS)
            inside = shares[:4].astype(np.float32).dot(self.components).reshape(self.geometry.shape)
            self._mixed = player, (inside, shares.item(4) * self.masses.item(4) / inside.size)
        return self._mixed[1]

    def _on_objects(self, out: Map, pull: Map, centres: Map, cells: Indices, p: Parameters) -> None:
        """A Gaussian kernel on each object's centre, with the mass `pull`."""
        at, (rows, columns) = self.geometry, out.shape
        spread, shared = (self.boxes[1] - self.boxes[0]) * (0.5 * p.centre_spread / at.cell), None
        if len(pull) > _OWN_KERNELS:
            largest = ((spread[0] + spread[1]) * (pull > 0)).argpartition(-_OWN_KERNELS)[-_OWN_KERNELS:]
            rest, pull, centres, spread = (
                pull,
                pull.take(largest),
                centres.take(largest, 1),
                spread.take(largest, 1),
            )
            rest[largest] = 0
            shared = at.aim(np.bincount(cells, rest, out.size).astype(np.float32).reshape(rows, columns))
        across, down = gaussians(max(rows, columns), centres, np.hypot(spread, at.aim_cells))
        out[:] = product(down[:, :rows].T * pull, across[:, :columns])
        if shared is not None:
            out += shared

    def _find_detail(self, cells: Indices, p: Parameters) -> _Detail:
        at, (rows, columns) = self.geometry, self.geometry.shape
        # Saliency is coarse, so what it shows just outside an object is the object's own edge.
        covered = self.covered.copy()
        covered.ravel()[cells] += self.view.foreground
        ground = at.neighbours(covered) == 0
        both = at.contrast(self.view.saliency)
        detail = np.maximum(both[:rows, :columns] - both[rows:, columns:], 1e-6) * ground
        detail *= detail
        detail /= detail + p.salient_contrast**2
        detailed = float(detail.sum())
        clutter = detailed / (np.count_nonzero(ground) + 0.1 * detail.size)
        bias = np.exp(at.eccentricity * (-p.clutter_centre_bias * clutter))
        # All of it together draws the eye as an object of its area would.
        pull = p.salient * (detailed * at.cell_area + p.least_area) ** (p.size_exponent - 1) * at.cell_area
        return _Detail(
            self.view.time,
            np.minimum(at.aim(detail) * p.salient_gain, 1) * ground,
            at.salient(detail + 1e-9) * bias * pull,
            clutter,
            bias,
        )
