"""For Arcade 3: ids from sprite lists, by their alpha. Its window is pyglet's, and so is its screen."""

from collections.abc import Iterable
from itertools import compress
from typing import Any
from weakref import WeakKeyDictionary

import arcade
import numpy as np
from arcade.camera.default import ViewportProjector
from numpy.typing import NDArray

from gazeplug.core.errors import InputError, number
from gazeplug.core.grid import Floats, IdGrid, grid_stride
from gazeplug.core.lazy_ids import IdOf, LazyIds, grid_pixels, ids_of
from gazeplug.core.screen import Rect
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
    return _SpriteIds(passes, Rect(*window.ctx.viewport), number("threshold", threshold, 0, 1))


class _SpriteIds(LazyIds):
    def __init__(self, passes: list[tuple[Any, list[Any]]], viewport: Rect, threshold: float) -> None:
        self._passes, self._viewport, self._faintest = passes, viewport, max(255 * threshold, 1e-3)

    def grid(self, size: tuple[int, int], id_of: IdOf) -> IdGrid:
        lattice = Lattice(*grid_pixels(size))
        cells = np.zeros((len(lattice.ys), len(lattice.xs)), np.uint32)
        for camera, lists in self._passes:
            sprites = [(each, layer) for layer in lists if layer.visible for each in layer if each.visible]
            corners = self._in_frame(_project(camera, _world_corners(each for each, _ in sprites)), size)
            shown = ((corners.max(1) > 0) & (corners.min(1) < size) & np.isfinite(corners).all(1)).all(1)
            if not (sprites := list(compress(sprites, shown.tolist()))):
                continue
            keys = (getattr(each, "gaze_id", getattr(layer, "gaze_id", each)) for each, layer in sprites)
            ids = np.array([0, *ids_of(keys, id_of)], np.uint32)
            x, y = self._in_frame(np.array([camera.viewport.top_left, camera.viewport.bottom_right]), size).T
            area = slice(*lattice.first_rows(y)), slice(*lattice.columns(x))
            topmost = self._paint(lattice, sprites, corners[shown])[area]
            np.copyto(cells[area], ids.take(topmost), where=topmost > 0)
        return IdGrid(cells, grid_stride(size))

    def _paint(self, lattice: Lattice, sprites: list[tuple[Any, Any]], corners: Floats) -> NDArray[np.int32]:
        textures = [sprite.texture for sprite, _ in sprites]
        # A flipped or turned texture shares its image, and only says which of its corners goes where.
        order = np.argsort([texture._vertex_order for texture in textures], 1)[:, :3, None]
        distinct: dict[Any, int] = {}
        image = np.array([distinct.setdefault(texture.image_data, len(distinct)) for texture in textures])
        opacity = np.array([sprite.alpha / 255 * layer.alpha_normalized for sprite, layer in sprites])
        alphas, faintest = list(map(_alpha, distinct)), self._faintest / np.maximum(opacity, 1e-9)
        return images.paint(lattice, np.take_along_axis(corners, order, 1), alphas, image, faintest)

    def _in_frame(self, points: Floats, size: tuple[int, int]) -> Floats:
        """From the window's units, which start at the bottom, to the pixels of the frame: its viewport."""
        left, bottom, width, height = self._viewport
        return (points - (left, bottom + height)) * (size[0] / width, -size[1] / height)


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


def _project(camera: Any, points: Floats) -> Floats:
    """From the world to the window. A 2D camera is an affine map, so three of its points give all others."""
    far = 1000  # for precision
    origin, x, y, both = np.array([camera.project(at)[:2] for at in ((0, 0), (far, 0), (0, far), (far, far))])
    if not np.allclose(x + y - origin, both, atol=0.5):
        raise InputError(f"{camera!r} has perspective; sprite_ids needs a 2D camera. Use gp.Shapes instead.")
    # Unlike the others, the default camera counts from the corner of its viewport.
    corner = camera.viewport.bottom_left if isinstance(camera, ViewportProjector) else (0, 0)
    return points @ np.array([x - origin, y - origin]) / far + origin + corner


def _alpha(image_data: Any) -> NDArray[np.uint8]:
    if image_data not in _alphas:
        _alphas[image_data] = np.asarray(image_data.image.getchannel("A"))
    return _alphas[image_data]
