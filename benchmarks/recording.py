"""What recording costs: the game's thread, the disk, a kill, and reading the looks back.

The game is simulated: 100 moving shapes before a tiled floor at 1080p and 60 frames a second, three
properties that change in every frame, and a tracker at 1000 Hz.
"""

import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import cv2
import numpy as np
import typer

import gazeplug as gp
from gazeplug.cli.output import AsJson, print_json, print_table, progress
from gazeplug.core.grid import IdGrid, grid_shape, grid_stride
from gazeplug.core.objects import Objects
from gazeplug.core.samples import Tracker
from gazeplug.core.screen import Layout
from gazeplug.core.view import SceneView
from gazeplug.recording.recorder import Recorder

SIZE, RATE, GAZE_RATE = (1920, 1080), 60, 1000
TRACKER = Tracker("simulated", (0.5, 0.5))
Frame = tuple[gp.Focus, Layout, list[gp.Sample], list[SceneView]]


def frames(seconds: float, count: int = 100, seed: int = 0, draw_every: int = 1) -> Iterator[Frame]:
    """What the hook would hand to the recorder."""
    chance, objects, layout = np.random.default_rng(seed), Objects(), gp.Screen(38).layout(SIZE)
    ids, stride, shape = np.arange(1, count + 1), grid_stride(SIZE), grid_shape(SIZE, grid_stride(SIZE))
    for id in ids:
        objects.add(id, [("enemy", "barrel", "picture", "door")[id % 4]])
    floor = (np.indices(shape) // 90).sum(0).astype(np.int32) + count + 1
    for id in np.unique(floor):
        objects.add(id, ["floor"], background=True)
    home, axes = (
        chance.uniform(0.08, 0.92, (count, 2)) * SIZE,
        chance.uniform(150, 700, (count, 2)) / count**0.5,
    )
    sway, targets = chance.uniform(0.2, 1, (count, 2)), chance.integers(count, size=int(seconds * 3) + 2)
    before = None
    for frame in range(round(seconds * RATE)):
        now, views = frame / RATE, []
        centres = home + 100 * np.sin(sway * now)
        if frame % draw_every == 0:
            cells = floor.copy()
            for id, centre, half in zip(ids.tolist(), centres / stride, axes / stride, strict=True):
                cv2.ellipse(cells, (centre.tolist(), (2 * half).tolist(), id * 7.0), id, -1)
            saliency = cv2.GaussianBlur(chance.random((128, 128), np.float32) ** 4, None, 1) * 1.5
            objects.update_many(
                ids, velocity=chance.random(count), health=ids % 5, distance=centres[:, 1] / 9
            )
            grid = IdGrid(cells.view(np.uint32), stride)
            views = [SceneView(now, layout, saliency, grid, objects.table(), {"isArmed": 1.0}, before)]
            before = (now, grid)
        stamps = np.arange(frame * GAZE_RATE // RATE, (frame + 1) * GAZE_RATE // RATE) / GAZE_RATE
        gaze = centres[targets[(stamps * 3).astype(int)]] + chance.normal(0, 3, (len(stamps), 2))
        samples = list(map(gp.Sample, stamps.tolist(), *gaze.T.tolist()))
        point = samples[-1][1:]
        yield (
            gp.Focus(now, point, point, (20.0, 20.0), 1, chance.random(), "fixation", now),
            layout,
            samples,
            views,
        )


def cost(path: Path, seconds: float) -> dict[str, float]:
    """Record in real time. The writer's time bounds how long it can hold the interpreter's lock."""
    calls, began, others = [], time.perf_counter(), time.process_time() - time.thread_time()
    with Recorder(path, tracker=TRACKER) as recorder:
        for frame in frames(seconds):
            for view in frame[3]:  # in play, the hook has measured these already
                _ = view.foreground, view.grid.box, view.screen_velocity
            start = time.perf_counter()
            recorder.wants_picture(frame[0].time)
            recorder.add(*frame)
            calls.append((time.perf_counter() - start) * 1e3)
            time.sleep(max(began + frame[0].time + 1 / RATE - time.perf_counter(), 0))
    writer = time.process_time() - time.thread_time() - others
    return {
        "call_ms_median": float(np.median(calls)),
        "call_ms_mean": float(np.mean(calls)),
        "call_ms_p99": float(np.percentile(calls, 99)),
        "writer_cpu_ms_per_frame": writer * 1e3 / len(calls),
        "mb_per_minute": path.stat().st_size / 1e6 * 60 / seconds,
    }


def reading(path: Path, seconds: float, count: int) -> dict[str, float]:
    from gazeplug.study.fixations.objects import read_fixations

    with Recorder(path, tracker=TRACKER) as recorder:
        for frame in frames(seconds, count, draw_every=6):
            recorder.add(*frame)
    start = time.process_time()
    read_fixations(path)
    return {"looks_cpu_s_per_5_minutes": (time.process_time() - start) * 300 / seconds}


def play_until_killed(path: str) -> None:
    """Record in real time, and print each frame's time once it has been handed over."""
    began = time.perf_counter()
    with Recorder(path, tracker=TRACKER) as recorder:
        for frame in frames(60, draw_every=6):
            time.sleep(max(began + frame[0].time - time.perf_counter(), 0))
            recorder.add(*frame)
            print(frame[0].time, flush=True)


def kill(path: Path, after: float) -> float:
    """Kill a recording process, read all that it left, and give the seconds that were lost."""
    code = f"from benchmarks.recording import play_until_killed as play; play({str(path)!r})"
    with subprocess.Popen(
        [sys.executable, "-c", code], stdout=subprocess.PIPE, cwd=Path(__file__).parents[1]
    ) as game:
        assert game.stdout
        first = game.stdout.readline()
        time.sleep(after)
        game.kill()
        played = float((first + game.stdout.read()).split()[-1])
    with gp.Recording(path) as recording:
        views = [view.time for view in recording.views() if view.grid.cells.any()]
        return played - min(recording.end, recording.gaze.time.max(initial=0), max(views, default=0))


def main(
    seconds: Annotated[float, typer.Option(help="How long to record in real time.")] = 20,
    kills: Annotated[int, typer.Option(help="How many recorders to kill.")] = 100,
    objects: Annotated[int, typer.Option(help="Visible objects in the recording that is read back.")] = 100,
    as_json: AsJson = False,
) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, chance = Path(name), random.Random(0)
        figures = cost(folder / "cost.gaze", seconds) | reading(folder / "read.gaze", 300, objects)
        lost = [kill(folder / f"{n}.gaze", chance.uniform(0, 2)) for n in progress(range(kills), "Killing")]
        figures |= {"killed_and_opened": len(lost), "most_seconds_lost": max(lost, default=0)}
    if as_json:
        print_json(figures)
    else:
        print_table("Recording", ["figure", "value"], [(name, f"{it:.3g}") for name, it in figures.items()])


if __name__ == "__main__":
    typer.run(main)
