"""Simulated players of the two demos, with the `webcam` preset: occlusion, pursuit and latency."""

from collections.abc import Iterable

import numpy as np

import gazeplug as gp
from benchmarks.accuracy.runs import Run, compact
from demo_game.engine import Session
from demo_game.experiments.navigation import Visit, walk
from demo_game.experiments.ships import SIZE
from demo_game.options import Options
from demo_game.players import Person
from demo_game.ships import Setup, demo

_Frame = tuple[gp.SceneView, list[gp.Sample], tuple[float, float] | None, int | None, gp.Tracker]


def _run(player: int, frames: Iterable[_Frame]) -> Run:
    views, samples, gaze, under, trackers = zip(
        *((compact(view), *rest) for view, *rest in frames), strict=True
    )
    time, true = (
        np.array([view.time for view in views]),
        np.array([each or (np.nan, np.nan) for each in gaze]),
    )
    (_, accuracy, latency), layout = trackers[0], views[0].layout
    facts = accuracy, layout.px_per_degree[0], layout.size, np.array([id or 0 for id in under])
    return Run(
        player,
        time,
        true,
        true,
        *facts,
        latency=latency,
        samples=list(samples),
        views=list(views),
    )


def fps(player: int, seconds: float = 30) -> Run:
    """A walk through the level, with a turning camera."""
    frames = walk(Visit(player, seconds, "webcam", None))
    return _run(
        player, ((each.view, each.samples, each.gaze, each.under_gaze, each.tracker) for each in frames)
    )


def ships(player: int) -> Run:
    """The paper's game among planets, as `raw` plays it. A ship is right while the eye is within 1° of it."""

    def frames() -> Iterable[_Frame]:
        options, cursor = Options(tracker="webcam", method="raw", seed=player, size=SIZE, seconds=30), 0
        with Session(demo(Setup("planets")), options, person=Person.draw(player)) as session:
            eye, source = session.eye, session.source
            for _ in session:
                view, (samples, cursor) = session.hook.view, source.read(cursor)
                box, ids = view.grid.box[view.foreground], view.grid.ids[view.foreground]
                gap = np.hypot(*np.maximum(np.maximum(box[:, :2] - eye.point, eye.point - box[:, 2:]), 0).T)
                close = ids[gap <= view.layout.px_per_degree[0]].tolist()
                under = eye.target if eye.target in close else int(ids[gap.argmin()]) if close else None
                tracker = gp.Tracker(source.name, source.accuracy, source.latency)
                yield view, samples, None if eye.state == "blink" else eye.point, under, tracker

    return _run(player, frames())
