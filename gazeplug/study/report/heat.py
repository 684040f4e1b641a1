"""Seconds of fixation by place: on the screen, and within objects' bounding windows."""

import numpy as np

from gazeplug.core.grid import Floats
from gazeplug.study.fixations.objects import ObjectFixations
from gazeplug.study.tables.exposure import label

SCREEN = (54, 96)
WITHIN = (30, 30)
MARGIN = 0.25
"""How far a map of an object reaches beyond its bounding window, in that window's sides."""


def on_screen(fixations: ObjectFixations) -> dict[str, Floats]:
    """A map for each phase."""
    maps, (x, y) = {}, fixations.path.T
    for place, phase in enumerate(fixations.phases):
        own = fixations.phase[fixations.fixation] == place
        maps[phase] = np.histogram2d(y[own], x[own], SCREEN, [(0, 1)] * 2, weights=fixations.seconds[own])[0]
    return maps


def within_objects(fixations: ObjectFixations) -> dict[str, Floats]:
    """A map for each set of tags in the foreground."""
    features, rows = fixations.features, fixations.row
    counted = np.append(features.foreground, False)[rows]
    rows, (x, y), seconds = rows[counted], fixations.path[counted].T, fixations.seconds[counted]
    left, right, top, bottom = (features.columns[name][rows] for name in ("bw_x", "bw_X", "bw_Y", "bw_y"))
    across, down = (2 * x - 1 - left) / (right - left), (1 - 2 * y - top) / (bottom - top)
    maps, edges = {}, [(-MARGIN, 1 + MARGIN)] * 2
    for kind in np.unique(features.kind[rows]).tolist():
        own = features.kind[rows] == kind
        maps[label(features.kinds[kind])] = np.histogram2d(
            down[own], across[own], WITHIN, edges, weights=seconds[own]
        )[0]
    return maps
