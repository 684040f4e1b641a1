import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import gazeplug as gp
from gazeplug.core.grid import IdGrid
from gazeplug.estimate.base import Estimate
from gazeplug.pipeline.details import Details

PLACES = st.floats(-20, 60)


@given(arrays(np.uint32, (6, 8), elements=st.integers(0, 3)), st.integers(1, 5), PLACES, PLACES)
def test_the_anchor_is_the_objects_nearest_sampled_pixel(cells, stride, x, y):
    layout = gp.Screen(10).layout((8 * stride, 6 * stride))
    view = gp.SceneView(0.0, layout, np.zeros((4, 4), np.float32), IdGrid(cells, stride))
    anchor, _ = Details(view, layout, Estimate((x, y), (1.0, 3.0), 2, 1.0, {}), None).surface()
    pixels = [tuple(each) for each in np.argwhere(cells == 2)[:, ::-1] * stride + stride // 2 + 0.5]
    distances = {pixel: np.hypot(pixel[0] - x, (pixel[1] - y) / 3) for pixel in pixels}
    assert distances.get(anchor) == pytest.approx(min(distances.values(), default=None))
