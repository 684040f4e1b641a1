"""Rasterises 3D bounds with a depth test.

Faces are scan-converted in 2D homogeneous coordinates (Olano and Greer, 1997), which needs no clipping:
a face's edges, the near and far planes and its depth are all linear functions of the pixel.
"""

import numpy as np
from numpy.typing import NDArray

from gazeplug.core.grid import Floats, Indices
from gazeplug.shapes.spans import Lattice, each_cell

_AT_ONCE = 1024  # which bounds the memory


def paint(lattice: Lattice, boxes: Floats, matrices: Floats, size: tuple[int, int]) -> NDArray[np.uint32]:
    """The number of the nearest box in each cell. `boxes` has rows of number, low corner and high corner."""
    usable = np.flatnonzero(np.isfinite(matrices).all((1, 2)))  # GL draws nothing of the others either
    cells = np.zeros(len(lattice.ys) * len(lattice.xs), np.int64)
    for some in np.array_split(usable, len(usable) // _AT_ONCE + 1):
        _draw(cells, lattice, boxes.take(some, 0), matrices.take(some, 0), size)
    return cells.astype(np.uint32).reshape(len(lattice.ys), -1)


def _draw(
    cells: NDArray[np.int64], lattice: Lattice, boxes: Floats, matrices: Floats, size: tuple[int, int]
) -> None:
    """Each cell holds its box's nearness in the high half, and its number in the low."""
    width, height = size
    to_pixels = np.diag([width / 2, -height / 2, 1, 1])
    to_pixels[3, :2] = width / 2, height / 2
    box, corner, u, v = _faces(boxes, matrices @ to_pixels)
    limits, nearness = _planes(corner, u, v, matrices[:, :3, 3].any(1).take(box))
    face, row = lattice.rows(*_extent(corner, u, v))
    y = lattice.y(row)
    left, right = np.zeros(len(row)), np.full(len(row), float(width))
    with np.errstate(divide="ignore", invalid="ignore"):
        for a, b, c in limits:  # a x + b y + c >= 0
            slope = a.take(face) + 0.0  # -0.0 would turn the infinity of a level edge round
            crossing = -(b.take(face) * y + c.take(face)) / slope
            left = np.fmax(left, np.where(slope >= 0, crossing, 0))
            right = np.fmin(right, np.where(slope < 0, crossing, width))
    first = lattice.columns(left)
    length = np.maximum(lattice.columns(right) - first, 0)
    a, b, c = nearness.take(face, 1)
    at_column_0 = a * (lattice.xs.start + 0.5) + b * y + c
    number = boxes[:, 0].astype(np.int64).take(box.take(face))
    step, start = a * lattice.xs.step, row * len(lattice.xs)
    for span, column in each_cell(first, length):
        # Positive floats are ordered as their bits are, so one maximum finds the nearest and its number.
        bits = abs(at_column_0.take(span) + step.take(span) * column).astype(np.float32).view(np.int32)
        np.maximum.at(cells, start.take(span) + column, bits.astype(np.int64) << 32 | number.take(span))


def _faces(boxes: Floats, matrices: Floats) -> tuple[Indices, Floats, Floats, Floats]:
    """The faces that can be seen: each one's box, and a corner and two sides in clip space, as (4, n)."""
    low, high = np.minimum(boxes[:, 1:4], boxes[:, 4:]), np.maximum(boxes[:, 1:4], boxes[:, 4:])
    origin = np.einsum("ni,nij->nj", low, matrices[:, :3]) + matrices[:, 3]
    sides = (high - low)[:, :, None] * matrices[:, :3]
    u, v = sides[:, [1, 2, 0] * 2], sides[:, [2, 0, 1] * 2]
    corner = origin[:, None] + np.concatenate([np.zeros_like(sides), sides], 1)
    u, v, corner = (each.reshape(-1, 4).T for each in (u, v, corner))
    winding = (_cross(u, v) * corner[[0, 1, 3]]).sum(0).reshape(-1, 6)
    front = winding * np.linalg.det(matrices)[:, None] * [1, 1, 1, -1, -1, -1] >= 0
    # Where the near plane cuts a box, its far faces show, as they do in GL without culling.
    cut = origin[:, 2:].sum(1) + np.minimum(sides[..., 2:].sum(2), 0).sum(1) < 0
    seen = ((front | cut[:, None]) & (winding != 0)).ravel().nonzero()[0]
    return seen // 6, corner.take(seen, 1), u.take(seen, 1), v.take(seen, 1)


def _planes(corner: Floats, u: Floats, v: Floats, perspective: np.ndarray) -> tuple[list[Floats], Floats]:
    """Coefficients (a, b, c) of the functions that are positive on each face, and of its nearness."""
    s, t, one = _cross(v, corner), _cross(corner, u), _cross(u, v)
    determinant = (one * corner[[0, 1, 3]]).sum(0)
    s, t, one = s / determinant, t / determinant, one / determinant  # s/w, t/w and 1/w
    z = u[2] * s + v[2] * t + corner[2] * one
    unit = np.array([[0], [0], [1]])
    return [s, t, one - s, one - t, unit + z, unit - z], np.where(perspective, one, unit - z)


def _extent(corner: Floats, u: Floats, v: Floats) -> tuple[Floats, Floats]:
    """The top and bottom of each face in pixels. One that passes the camera may reach anywhere."""
    x, y, _, w = np.stack([corner, corner + u, corner + v, corner + u + v], 1)
    ahead = (w > 0).all(0)
    y = y / np.where(ahead, w, 1)
    top, bottom = np.where(ahead, y.min(0), -np.inf), np.where(ahead, y.max(0), np.inf)
    return top, np.where((w <= 0).all(0) | (x < 0).all(0), top, bottom)


def _cross(a: Floats, b: Floats) -> Floats:
    """The cross product of clip-space vectors' x, y and w."""
    return np.array([a[1] * b[3] - a[3] * b[1], a[3] * b[0] - a[0] * b[3], a[0] * b[1] - a[1] * b[0]])
