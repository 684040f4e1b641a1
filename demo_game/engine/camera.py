"""A perspective camera. The world is right-handed with y up."""

import numpy as np
import pyrr
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
NEAR = 0.1


class Camera:
    """A camera for one frame of `size` pixels; `fov` is vertical, in degrees.

    Attributes:
        matrix: view and projection as the bytes of a GLSL `mat4`.
        focal: frame pixels that one unit covers at a depth of one.
    """

    def __init__(
        self, position: ArrayLike, forward: ArrayLike, fov: float, size: tuple[int, int], far: float = 300.0
    ) -> None:
        self.position, self.size = np.array(position, float), size
        view = pyrr.matrix44.create_look_at(self.position, self.position + forward, np.array([0.0, 1.0, 0.0]))
        projection = pyrr.matrix44.create_perspective_projection(fov, size[0] / size[1], NEAR, far)
        self.right, self.up, self.forward = view[:3, 0], view[:3, 1], -view[:3, 2]
        self.focal = float(projection[1, 1]) * size[1] / 2
        self.matrix = (view @ projection).astype("f4").tobytes()

    def project(self, points: ArrayLike) -> tuple[Floats, Floats]:
        """Frame pixels (n, 2) and depths (n,) of world points (n, 3). Behind it, depth is negative."""
        offsets = np.asarray(points, float).reshape(-1, 3) - self.position
        depth = offsets @ self.forward
        across = np.stack([offsets @ self.right, -offsets @ self.up], axis=1)
        return across * self.focal / np.maximum(depth, 1e-6)[:, None] + np.divide(self.size, 2), depth

    def ray(self, x: float, y: float) -> Floats:
        """The unit direction through a point in frame pixels."""
        across = (x - self.size[0] / 2) * self.right + (self.size[1] / 2 - y) * self.up
        direction = across + self.focal * self.forward
        return direction / np.linalg.norm(direction)
