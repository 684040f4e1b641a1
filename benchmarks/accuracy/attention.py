"""How well `attention()` predicts real fixations on photographs, with no tracker."""

from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.accuracy import real
from benchmarks.accuracy.hosts import Host
from benchmarks.accuracy.scoring import Score


def nss(values: np.ndarray, points: np.ndarray) -> float:
    """Normalised scanpath saliency (Peters et al. 2005) of points that are fractions of the frame."""
    columns, rows = (np.clip(points, 0, 0.9999) * values.shape[::-1]).astype(int).T
    return float((values[rows, columns].mean() - values.mean()) / values.std())


def predicted(data: Path, split: str, scenes: list[int], host: Host) -> Score:
    total, paths = 0.0, real.scan_paths(data, split)
    with closing(host.open((1, 1), real.SCENE_PX_PER_DEGREE, partial(real.photograph, data))) as game:
        for number, scene in enumerate(scenes):
            game.step(2 * number, np.nan, np.nan, scene)
            total += nss(game.attention(), np.concatenate(paths[scene])[:, :2] / real.SCENE_SIZE)
    return Score(Counter(frames=len(scenes), NSS=total))
