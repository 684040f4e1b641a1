"""`focus.anchor` and `focus.depth`."""

import numpy as np

from gazeplug.core.focus import Surface
from gazeplug.core.screen import Layout
from gazeplug.core.view import SceneView
from gazeplug.estimate.base import Estimate, scaled


def surface(view: SceneView, layout: Layout, estimate: Estimate) -> Surface:
    """The pixel of the estimate's object that is nearest to its point, in standard deviations."""
    grid, (x, y) = view.grid, scaled(estimate.point, layout, view.layout)
    (width, height), stride = view.layout.size, grid.stride
    rows, columns = (grid.cells == estimate.object).nonzero() if estimate.object else ((), ())
    if not len(rows):
        return None, view.depth_at(x, y) if 0 <= x < width and 0 <= y < height else None
    # Only the sampled pixel of a cell is known to be on the object.
    xs, ys = (np.multiply(cells, stride) + (stride // 2 + 0.5) for cells in (columns, rows))
    sigma_x, sigma_y = estimate.uncertainty
    nearest = np.argmin(((xs - x) * sigma_y) ** 2 + ((ys - y) * sigma_x) ** 2)
    anchor = xs.item(nearest), ys.item(nearest)
    return scaled(anchor, view.layout, layout), view.depth_at(*anchor)
