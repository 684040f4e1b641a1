"""For Arcade 3: ids from sprite lists, by their alpha. Its window is pyglet's, and so is its screen."""

from collections.abc import Iterable
from typing import Any
from weakref import WeakKeyDictionary

import arcade
import numpy as np
from numpy.typing import NDArray

from gazeplug.core.errors import InputError, number
from gazeplug.core.grid import Floats, IdGrid, Ids, grid_stride
from gazeplug.core.lazy_ids import IdOf, LazyIds, grid_pixels, ids_of
from gazeplug.hosts.pyglet import PygletScreen as ArcadeScreen
from gazeplug.shapes import images
from gazeplug.shapes.spans import Lattice

__all__ = ["ArcadeScreen", "sprite_ids"]

# A sprite's corners in Arcade's order: top left, top right, bottom left, bottom right.
_CORNERS = np.array([(-0.5, 0.5), (0.5, 0.5), (-0.5, -0.5), (0.5, -0.5)])
_alphas: WeakKeyDictionary[Any, NDArray[np.uint8]] = WeakKeyDictionary()


def sprite_ids(*layers: Any, threshold: float = 0.25) -> LazyIds:
    """The item buffer of sprites, to pass straight to `hook.update`, which reads them if it needs ids.

    A sprite comes back as `focus.target`, unless it or its list has a `gaze_id`: any key that `Shapes` takes.

    Args:
        layers: sprite lists and scenes, in the order of drawing. A 2D camera among them applies to those
            after it; before that, the current camera does.
        threshold: pixels fainter than this are left out. The texture's, sprite's and list's alpha all count.
    """
    window = arcade.get_window()
    passes: list[tuple[Any, list[Any]]] = [(window.current_camera, [])]
    for layer in layers:
        if hasattr(layer, "project"):
            passes.append((layer, []))
        elif isinstance(layer, arcade.Scene):
            passes[-1][1].extend(layer._sprite_lists)  # it has no public way to list them in order
        elif isinstance(layer, arcade.SpriteList):
            passes[-1][1].append(layer)
        else:
            raise InputError(f"A layer is {layer!r}; pass an arcade.SpriteList, a Scene or a camera.")
    return _SpriteIds(window, passes, number("threshold", threshold, 0, 1))


class _SpriteIds(LazyIds):
    def __init__(self, window: Any, passes: list[tuple[Any, list[Any]]], threshold: float) -> None:
        self._window, self._passes, self._faintest = window, passes, max(255 * threshold, 1e-3)

    def grid(self, size: tuple[int, int], id_of: IdOf) -> IdGrid:
        if size != tuple(self._window.get_framebuffer_size()):
            raise InputError(
                f"The frame is {size[0]}×{size[1]}, which is not the window's size. Call update while a "
                "camera that covers the window is in use, such as window.default_camera."
            )
        lattice = Lattice(*grid_pixels(size))
        cells = np.zeros((len(lattice.ys), len(lattice.xs)), np.uint32)
        for camera, lists in self._passes:
            if shown := [each for each in lists if each.visible and len(each)]:
                self._paint(cells, lattice, size, camera, shown, id_of)
        return IdGrid(cells, grid_stride(size))

    def _paint(
        self, cells: Ids, lattice: Lattice, size: tuple[int, int], camera: Any, lists: list[Any], id_of: IdOf
    ) -> None:
        sprites = [(sprite, layer) for layer in lists for sprite in layer if sprite.visible]
        corners = self._to_pixels(_world_corners(sprite for sprite, _ in sprites), _projection(camera), size)
        on_screen = ((corners.max(1) > 0) & (corners.min(1) < size) & np.isfinite(corners).all(1)).all(1)
        if not (sprites := [sprites[index] for index in on_screen.nonzero()[0].tolist()]):
            return
        textures = [sprite.texture for sprite, _ in sprites]
        # A flipped or turned texture shares its image, and only says which of its corners goes where.
        order = np.argsort([texture._vertex_order for texture in textures], 1)[:, :3, None]
        distinct: dict[Any, int] = {}
        image = np.array([distinct.setdefault(texture.image_data, len(distinct)) for texture in textures])
        opacity = np.array([sprite.alpha / 255 * layer.alpha_normalized for sprite, layer in sprites])
        topmost = images.paint(
            lattice,
            np.take_along_axis(corners[on_screen], order, 1),
            [_alpha(each) for each in distinct],
            image,
            self._faintest / np.maximum(opacity, 1e-9),
        )
        keys = (getattr(sprite, "gaze_id", getattr(layer, "gaze_id", sprite)) for sprite, layer in sprites)
        ids = np.array([0, *ids_of(keys, id_of)], np.uint32)
        area = self._viewport(camera, lattice, size)
        np.copyto(cells[area], ids.take(topmost[area]), where=topmost[area] > 0)

    def _to_pixels(self, points: Floats, projection: Floats, size: tuple[int, int]) -> Floats:
        """From the world to frame pixels, which start at the top and need not be the window's units."""
        scale = size[0] / self._window.width
        return (points @ projection[1:] + projection[0]) * (scale, -scale) + (0, size[1])

    def _viewport(self, camera: Any, lattice: Lattice, size: tuple[int, int]) -> tuple[slice, slice]:
        """The cells on which a camera draws."""
        area, scale = camera.viewport, size[0] / self._window.width
        left, right = lattice.columns(np.array([area.left, area.right]) * scale)
        top, bottom = lattice.first_rows(size[1] - np.array([area.top, area.bottom]) * scale)
        return slice(top, bottom), slice(left, right)


def _world_corners(sprites: Iterable[Any]) -> Floats:
    """Each sprite's four corners, as (n, 4, 2)."""
    # A BasicSprite has no angle.
    rows = [
        (*sprite.position, sprite.width, sprite.height, getattr(sprite, "angle", 0)) for sprite in sprites
    ]
    x, y, width, height, degrees = np.array(rows, float).reshape(-1, 5).T[..., None]
    across, up = _CORNERS[:, 0] * width, _CORNERS[:, 1] * height
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))  # clockwise
    return np.stack([x + across * cos + up * sin, y - across * sin + up * cos], -1)


def _projection(camera: Any) -> Floats:
    """Where a camera puts the world's origin in the window, and then its two unit vectors."""
    reach = 1000  # far apart, for precision
    origin, x, y, both = (
        np.array(camera.project(tuple(point))[:2]) for point in reach * (_CORNERS[[2, 3, 0, 1]] + 0.5)
    )
    if not np.allclose(x + y - origin, both, atol=0.5):
        raise InputError(f"{camera!r} has perspective; sprite_ids needs a 2D camera. Use gp.Shapes instead.")
    return np.array([origin, (x - origin) / reach, (y - origin) / reach])


def _alpha(image_data: Any) -> NDArray[np.uint8]:
    if image_data not in _alphas:
        _alphas[image_data] = np.asarray(image_data.image.getchannel("A"))
    return _alphas[image_data]
