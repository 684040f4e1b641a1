"""Experiment 1 of Hillaire et al. 2010 (section 5): free navigation, with simulated players."""

import itertools
import math
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import gazeplug as gp
from demo_game.engine import Session
from demo_game.engine.backends import STEP, Headless
from demo_game.engine.display import Display
from demo_game.fps.demo import BUNDLED_MAP, fps_demo
from demo_game.fps.level import load_level
from demo_game.options import Options

SCALES, THRESHOLDS = (0.5, 1, 1.5, 2, 2.5, 3, 4), (0, 0.25, 0.5)
"""The paper's sweep, and a smaller window that snap may prefer."""
MEASURES = ("zone", "object", "wrong", "missed", "late", "meant")

_MONITOR = gp.Monitor(diagonal_mm=19 * 25.4, distance_mm=600)
_SIZE = (320, 256)  # a quarter of the paper's, and as fine as the hook's id grid would be there
_PAPERS_MAP = 256  # snap does better on the paper's saliency map than on the hook's smaller default
_ZONE = 35 / 1280  # half the side of the paper's Tobii zone over the screen's width: about a degree
_FIRST_SEED = 100  # other people than those whom the bundled map was learned from


class Visit(NamedTuple):
    """One player's walk."""

    player: int
    seconds: float
    tracker: str
    data: Path | None


class Frame(NamedTuple):
    """What the estimators are given in one frame, and the truth.

    Attributes:
        view, papers_view: the frame with the hook's own saliency map, and with one of the paper's size.
        gaze: where the eye points; `None` in a blink.
        under_gaze, late: the object there now, and as long ago as the tracker's latency.
        meant: the object that the player is looking at, or about to.
        scheduled: the view, if any, that a hook with the defaults read in this frame, for `fused`.
    """

    view: gp.SceneView
    papers_view: gp.SceneView
    tracker: gp.Tracker
    samples: list[gp.Sample]
    gaze: tuple[float, float] | None
    under_gaze: int | None
    late: int | None
    meant: int | None
    scheduled: tuple[gp.SceneView, ...] = ()


def snap_name(scale: float, threshold: float) -> str:
    return f"snap {scale:g} {threshold:g}"


def walk(visit: Visit) -> Iterator[Frame]:
    """Play the walk. The player never sees an estimate, so one walk serves every method."""
    seed = _FIRST_SEED + visit.player
    options = Options(seed=seed, seconds=visit.seconds, tracker=visit.tracker, data=visit.data)
    demo, backend = fps_demo(load_level("archive"), peaceful=True), Headless(_SIZE)
    backend.screen = gp.Screen(monitor=_MONITOR)
    watcher = partial(
        gp.GazeHook,
        gp.PushSource(),
        ctx=backend.ctx,
        screen=backend.screen,
        blocking=True,
        view_rate=math.inf,
    )
    with (
        Display(backend) as display,
        Session(demo, options, display=display) as session,
        watcher() as every_frame,
        watcher(saliency_size=_PAPERS_MAP) as papers,
    ):
        eye, source, cursor = session.eye, session.source, 0
        assert eye and source
        tracker = gp.Tracker(source.name, source.accuracy, source.latency)
        under: deque[int | None] = deque(maxlen=round(source.latency / STEP) + 1)
        every_frame.objects, newest = session.hook.objects, None
        for _ in session:
            every_frame.update(
                display.target.colour, display.target.ids, player=session.game.properties, time=session.time
            )
            view, before, newest = every_frame.view, newest, session.hook.view
            assert view and newest
            papers.update(display.target.colour, time=session.time)
            papers_view = replace(view, saliency=papers.saliency())
            samples, cursor = source.read(cursor)
            id = display.target.id_at(*eye.point)
            under.append(id if view.objects.can_focus(id) else None)
            gaze = None if eye.state == "blink" else eye.point
            scheduled = () if newest is before else (newest,)
            yield Frame(view, papers_view, tracker, samples, gaze, under[-1], under[0], eye.target, scheduled)


def pipelines(tracker: gp.Tracker) -> dict[str, gp.Pipeline]:
    swept = {
        snap_name(*pair): gp.Pipeline(tracker, method="snap", snap=gp.Snap(*pair))
        for pair in itertools.product(SCALES, THRESHOLDS)
    }
    return {
        "saliency": gp.Pipeline(tracker, method="snap", snap=gp.Snap(window_scale=1000)),  # the whole frame
        "raw": gp.Pipeline(tracker, method="raw"),
        **swept,
        "fused": gp.Pipeline(tracker),
        "fused with map": gp.Pipeline(tracker, importance=gp.ImportanceMap.load(BUNDLED_MAP)),
    }


def verdicts(focus: gp.Focus, frame: Frame) -> dict[str, bool]:
    """Each of `MEASURES` for one frame with the eye open. Walls, floor and ceiling are no object."""
    assert frame.gaze
    point, reach = focus.point or (math.inf, math.inf), _ZONE * frame.view.layout.size[0]
    return {
        "zone": max(abs(point[0] - frame.gaze[0]), abs(point[1] - frame.gaze[1])) <= reach,
        "object": focus.object == frame.under_gaze,
        "wrong": focus.object not in (None, frame.under_gaze),
        "missed": focus.object is None and frame.under_gaze is not None,
        "late": focus.object == frame.late,
        "meant": focus.object == frame.meant,
    }


def score(visit: Visit) -> dict[str, dict[str, float]]:
    """For each method, the percentage of open-eyed time that each measure holds."""
    methods: dict[str, gp.Pipeline] = {}
    counts: Counter[tuple[str, str]] = Counter()
    frames = 0
    for frame in walk(visit):
        methods, view = methods or pipelines(frame.tracker), frame.view
        frames += frame.gaze is not None
        answers = {}
        for name, pipeline in methods.items():
            seen = {"raw": (view,), "snap": (frame.papers_view,), "fused": frame.scheduled}[pipeline.method]
            answers[name] = pipeline.step(view.time, view.layout, frame.samples, seen, view.objects)
        answers["oracle"] = gp.Focus(view.time, object=frame.late)  # never wrong, but as late as the tracker
        if frame.gaze:
            for name, focus in answers.items():
                counts.update((name, measure) for measure, holds in verdicts(focus, frame).items() if holds)
    return {name: {measure: 100 * counts[name, measure] / frames for measure in MEASURES} for name in answers}
