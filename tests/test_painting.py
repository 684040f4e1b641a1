"""Sprites on an array, against a pixel-by-pixel reference."""

import cmath

import numpy as np
import pytest

from gazeplug.gpu.canvas import Sprite
from gazeplug.painting import paint


def reference(image, sprite):
    across, down = sprite.axes()
    height, width = sprite.picture.shape[:2]
    painted = image.astype(float)
    for y, x in np.ndindex(image.shape[:2]):
        offset = complex(x + 0.5, y + 0.5) - complex(*sprite.centre)
        u, v = (offset / across).real + 0.5, (offset / down).real + 0.5
        if 0 < u < 1 and 0 < v < 1:
            *colour, opacity = sprite.picture[int(v * height), int(u * width)]
            painted[y, x] += opacity / 255 * ([*colour, 255][: image.shape[2]] - painted[y, x])
    return painted


@pytest.mark.parametrize("seed", range(40))
def test_a_sprite_at_any_angle_and_partly_outside_gets_its_nearest_texels(seed):
    random = np.random.default_rng(seed)
    way = 1j ** (seed // 2) if seed % 2 else cmath.rect(1, random.uniform(0, 7))
    span = way * random.uniform(3, 40)
    picture = random.integers(0, 256, (random.integers(1, 6), random.choice([1, 4]), 4), np.uint8)
    picture[..., 3] |= 255 * (seed % 3 == 0)
    sprite = Sprite(picture, tuple(random.uniform(0, 24, 2)), random.uniform(1, 3), (span.real, span.imag))
    image = random.integers(0, 256, (24, 30, random.integers(3, 5)), np.uint8)
    expected = reference(image, sprite)
    assert (expected != image).any()
    paint(image, [sprite])
    assert abs(image - expected).max() < 0.51
