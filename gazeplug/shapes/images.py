"""Rasterises sprites by their alpha, however they are scaled, rotated or mirrored."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.grid import Floats, Indices
from gazeplug.shapes import spans


def paint(
    lattice: spans.Lattice,
    corners: Floats,
    alphas: Sequence[NDArray[np.uint8]],
    image: Indices,
    faintest: Floats,
) -> NDArray[np.int32]:
    """The number, from 1, of the last sprite that shows in each cell.

    Args:
        corners: (n, 3, 2), the pixels at each image's top left, top right and bottom left.
        alphas: the distinct images' alpha, top row first.
        image: each sprite's index in `alphas`.
        faintest: the least alpha at which each sprite shows.
    """
    cells = np.zeros((len(lattice.ys), len(lattice.xs)), np.int32)
    origin, across, down = corners[:, 0], corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    area = across[:, 0] * down[:, 1] - across[:, 1] * down[:, 0]
    outlines = np.stack([origin, corners[:, 1], corners[:, 1] + down, corners[:, 2]], 1)
    drawn = area.nonzero()[0]
    sprite, row, left, right = spans.of_polygons(
        lattice, drawn, np.full(len(drawn), 4), outlines[drawn].reshape(-1, 2)
    )
    heights, widths = np.array([alpha.shape for alpha in alphas]).T
    texels = np.concatenate([alpha.ravel() for alpha in alphas])
    start, width, height = (each[image[sprite]] for each in (np.cumsum(heights * widths), widths, heights))
    start -= width * height
    # Along a span, the place in the image is linear in the column.
    x, y = lattice.xs.start + 0.5 - origin[sprite, 0], lattice.y(row) - origin[sprite, 1]
    (ax, ay), (dx, dy) = (across[sprite].T * height / area[sprite]), (down[sprite].T * width / area[sprite])
    u, du, v, dv = x * dy - y * dx, dy * lattice.xs.step, y * ax - x * ay, -ay * lattice.xs.step
    least, number, first = faintest[sprite], sprite.astype(np.int32) + 1, row * len(lattice.xs)
    for span, column in spans.each_cell(left, right - left):
        texel_x = np.minimum((u.take(span) + du.take(span) * column).astype(np.intp), width.take(span) - 1)
        texel_y = np.minimum((v.take(span) + dv.take(span) * column).astype(np.intp), height.take(span) - 1)
        shows = texels.take(start.take(span) + texel_y * width.take(span) + texel_x) >= least.take(span)
        np.maximum.at(cells.ravel(), first.take(span) + column, number.take(span) * shows)
    return cells
