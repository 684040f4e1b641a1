import itertools
import subprocess
import sys

import numpy as np
import pytest

from gazeplug.estimate.fused.matrices import product

PLAY = """
import time, numpy as np, gazeplug as gp
from gazeplug.core.grid import IdGrid
grid = IdGrid(np.arange(1, 101, dtype="u4").reshape(10, 10).repeat(27, 0).repeat(48, 1), 4)
layout, saliency = gp.Screen(38).layout((1920, 1080)), np.ones((64, 64), "f4")
pipeline = gp.Pipeline(gp.Tracker("test", (1, 1)))
time.sleep(0.5)  # BLAS's threads also spin when they are made
before = time.process_time() - time.thread_time()
for frame in range(120):
    view = gp.SceneView(frame / 30, layout, saliency, grid)
    sample = gp.Sample(view.time, 200 + frame // 10 * 120, 500)
    pipeline.step(view.time, layout, [sample], [view], view.objects)
time.sleep(0.2)
print(time.process_time() - time.thread_time() - before)
"""


@pytest.mark.parametrize("sides", [(3, 4, 5), (124, 78, 124), (44, 124, 124, 78), (2, 600, 600), (5, 0, 7)])
def test_a_product_in_pieces_is_the_product(sides):
    random = np.random.default_rng(0)
    factors = [random.random(shape, np.float32) for shape in itertools.pairwise(sides)]
    assert product(*factors) == pytest.approx(np.linalg.multi_dot(factors), rel=1e-4)


def test_fused_keeps_no_other_core_busy():
    others = subprocess.run([sys.executable, "-c", PLAY], capture_output=True, check=True).stdout
    assert float(others) < 0.02
