"""`focus.anchor` and `focus.depth`."""

import numpy as np

from gazeplug.core.focus import Surface
from gazeplug.core.grid import IdGrid
from gazeplug.core.samples import Point
from gazeplug.core.screen import Layout
from gazeplug.core.view import SceneView
from gazeplug.estimate.base import Estimate, scaled


def surface(view: SceneView, layout: Layout, estimate: Estimate) -> Surface:
    """The pixel of the estimate's object that is nearest to its point, in standard deviations."""
    x, y = point = scaled(estimate.point, layout, view.layout)
    if estimate.object and (anchor := _nearest(view.grid, estimate.object, point, estimate.uncertainty)):
        return scaled(anchor, view.layout, layout), view.depth_at(*anchor)
    width, height = view.layout.size
    return None, view.depth_at(x, y) if 0 <= x < width and 0 <= y < height else None


def _nearest(grid: IdGrid, id: int, point: Point, sigma: Point) -> Point | None:
    # Only the sampled pixel of a cell is known to be on the object.
    stride, inset = grid.stride, grid.stride // 2 + 0.5
    x, y = (point[0] - inset) / stride, (point[1] - inset) / stride
    column, row, (rows, columns) = round(x), round(y), grid.cells.shape
    if not (0 <= row < rows and 0 <= column < columns and grid.cells.item(row, column) == id):
        place = grid.ids.searchsorted(np.uint32(id))
        if place == len(grid.ids) or grid.ids.item(place) != id:
            return None
        left, top, right, bottom = (int(edge) // stride for edge in grid.box[place].tolist())
        ys, xs = (grid.cells[top:bottom, left:right] == id).nonzero()
        best = (((xs - (x - left)) * sigma[1]) ** 2 + ((ys - (y - top)) * sigma[0]) ** 2).argmin()
        column, row = left + xs.item(best), top + ys.item(best)
    return column * stride + inset, row * stride + inset
