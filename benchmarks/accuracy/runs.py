"""One person's gaze at a sequence of frames, with the truth."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

import gazeplug as gp
from gazeplug.core.grid import IdGrid
from gazeplug.core.schedule import BOTH, NOTHING, VIEW_RATE, Schedule

RATE = 30
GROUND = (16, 18, 24)
Picture = tuple[np.ndarray, np.ndarray]


@dataclass(frozen=True)
class Run:
    """A row for each frame. Positions are (n, 2) pixels, NaN when lost.

    Attributes:
        person: decides the fold in which the run is left out of the fit.
        scenes: each row's argument to `draw`, which gives the frame and its ids.
        boxes: (n, ids, 4) centres and sizes, for runs whose objects count when they are *close*.
        under: the id under the true gaze.
        cuts: the rows in which a new photograph begins. The hook notices those in arrays at once.
        samples, views: each row's, for runs that were rendered as they were played.
    """

    person: int
    time: np.ndarray
    true: np.ndarray
    raw: np.ndarray
    accuracy: tuple[float, float]
    px_per_degree: float
    size: tuple[int, int]
    under: np.ndarray
    scenes: list[Hashable] = field(default_factory=list)
    draw: Callable[[Hashable], Picture] | None = None
    boxes: np.ndarray | None = None
    latency: float = 0.0
    cuts: tuple[int, ...] = ()
    samples: list[list[gp.Sample]] | None = None
    views: list[gp.SceneView | None] | None = None

    @property
    def tracker(self) -> gp.Tracker:
        return gp.Tracker("data", self.accuracy, self.latency)

    def first(self, seconds: float) -> "Run":
        count = self.time.searchsorted(self.time[0] + seconds)
        by_row = ("time", "true", "raw", "under", "scenes", "boxes", "samples", "views")
        return replace(
            self, **{name: rows[:count] for name in by_row if (rows := getattr(self, name)) is not None}
        )

    def samples_by_row(self) -> list[list[gp.Sample]]:
        return self.samples or [[gp.Sample(*row)] for row in np.column_stack([self.time, self.raw]).tolist()]

    @cached_property
    def close(self) -> np.ndarray:
        """For each row, whether naming each id is right; column 0 is for naming nothing.

        An object is close within 1° of its box, or 0.5° while the gaze is on some box.
        """
        distance = box_distances(self.true, self.boxes) / self.px_per_degree
        close = distance <= np.where(self.under > 0, 0.5, 1.0)[:, None]
        return np.column_stack([~close.any(1), close])


def box_distances(points: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """From each row's point to each of its boxes; infinite where either is missing."""
    gaps = np.maximum(abs(points[:, None] - boxes[..., :2]) - boxes[..., 2:] / 2, 0)
    return np.nan_to_num(np.hypot(gaps[..., 0], gaps[..., 1]), nan=np.inf)


def topmost(points: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """The id under each point. Box k has id k + 1, and lies over the earlier ones."""
    return ((box_distances(points, boxes) == 0) * np.arange(1, boxes.shape[1] + 1)).max(1)


def draw_boxes(size: tuple[int, int], boxes: np.ndarray, colours: np.ndarray | None = None) -> Picture:
    """Filled rectangles on a dark ground."""
    frame, ids = np.empty((size[1], size[0], 3), np.uint8), np.zeros(size[::-1], np.uint8)
    frame[0], frame[1:] = GROUND, frame[0]
    if colours is None:
        colours = np.random.default_rng(0).integers(110, 240, (len(boxes), 3))
    for id, (box, colour) in enumerate(zip(boxes, colours, strict=True), 1):
        if np.isfinite(box).all():
            (left, top), (right, bottom) = np.rint([box[:2] - box[2:] / 2, box[:2] + box[2:] / 2]).clip(0)
            where = np.s_[int(top) : int(bottom), int(left) : int(right)]
            frame[where], ids[where] = colour, id
    return frame, ids


def compact(view: gp.SceneView) -> gp.SceneView:
    """The same view in a quarter of the memory, if its ids allow, and without the one before."""
    cells = view.grid.cells
    grid = IdGrid(cells.astype(np.min_scalar_type(cells.max())), view.grid.stride)
    return gp.SceneView(view.time, view.layout, view.saliency, grid, view.objects, view.player)


def with_views(run: Run, known: dict[Hashable, gp.SceneView], every_frame: bool = False) -> Run:
    """The run with a view in each row in which the hook's schedule makes one. `known` keeps them by scene."""
    views, schedule, before = [], Schedule(np.inf if every_frame else VIEW_RATE), None
    cuts = set(run.cuts)
    with gp.GazeHook(None, screen=gp.Screen(run.px_per_degree), blocking=True) as hook:
        for row, time in enumerate(run.time.tolist()):
            if not schedule.step(time, demand=BOTH if row in cuts else NOTHING).ids:
                views.append(None)
                continue
            if run.draw and run.scenes[row] not in known:
                hook.reset()
                hook.update(*run.draw(run.scenes[row]), time=0)
                known[run.scenes[row]] = compact(hook.view)
            views.append(
                replace(known[run.scenes[row]] if run.draw else run.views[row], time=time, before=before)
            )
            before = time, views[-1].grid
    return replace(run, views=views)
