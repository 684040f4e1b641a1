import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from gazeplug.core.grid import IdGrid
from tests.estimate.world import view

CELLS = arrays(
    np.uint32,
    array_shapes(min_dims=2, max_dims=2, max_side=9),
    elements=st.sampled_from([0, 1, 7, 2**16, 2**16 + 1, 2**32 - 1]),
)


@given(CELLS, st.integers(1, 8))
def test_the_table_is_what_counting_cells_gives(cells, stride):
    grid, random = IdGrid(cells, stride), np.random.default_rng(0)
    across, down = random.random(cells.shape[1]), random.random(cells.shape[0])
    assert grid.ids.tolist() == sorted(set(cells.ravel().tolist()) - {0})
    for place, id in enumerate(grid.ids):
        ys, xs = np.nonzero(cells == id)
        assert grid.area[place] == len(xs) * stride**2
        assert (grid.box[place] / stride).tolist() == [xs.min(), ys.min(), xs.max() + 1, ys.max() + 1]
        assert grid.centre[place] / stride == pytest.approx((xs.mean() + 0.5, ys.mean() + 0.5))
        assert grid.weigh(across, down)[place] == pytest.approx((across[xs] * down[ys]).sum())


@pytest.mark.parametrize("size", [(1920, 1080), (2560, 1080), (1920, 1200), (1080, 1920)])
def test_no_four_pixel_target_slips_through(size):
    ids = np.zeros(size[::-1], np.uint32)
    for id in range(16):
        x, y = 40 * id + id % 4, size[1] - 4 - id // 4
        ids[y : y + 4, x : x + 4] = id + 1
    assert len(IdGrid.sample(ids).ids) == 16


def test_coverage_and_screen_velocity():
    first = view(1.0, {1: (100, 100, 40), 2: (400, 300, 80)})
    second = view(1.5, {1: (120, 88, 40), 3: (400, 300, 80)}, before=(first.time, first.grid))
    assert second.coverage == pytest.approx([40 * 40 / 480_000, 80 * 80 / 480_000])
    assert second.screen_velocity.tolist() == [[40, -24], [0, 0]]
    after_a_pause = view(3, {1: (120, 88, 40)}, before=(first.time, first.grid))
    assert not after_a_pause.screen_velocity.any()
