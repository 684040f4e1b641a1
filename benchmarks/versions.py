"""Times two checkouts of gazeplug on the same work, for `benchmarks.peers --baseline`.

Each runs this file in a process of its own, with this checkout's workloads, and they take turns.
"""

import contextlib
import json
import os
import runpy
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace

import numpy as np

ROOT = Path(__file__).resolve().parents[1]
CASES = {
    "calling thread, default": "thread",
    "calling thread, everything on": "thread",
    "pygame, 720p, 500 sprites": "whole",
    "pygame, update alone on arrays": "whole",
}
_TURN = 30  # frames


def compare(baseline: Path, frames: int) -> dict[str, tuple[float, float]]:
    """Each case's mean milliseconds a frame in this checkout and in `baseline`."""
    python = baseline.absolute() / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    figures = {}
    for case in CASES:
        with contextlib.ExitStack() as stack:
            workers = [
                stack.enter_context(subprocess.Popen([each, "-B", "-P", __file__, case], **pipes))
                for each in (sys.executable, python)
            ]
            turns = [[_turn(worker) for worker in workers] for _ in range(2 + frames // _TURN)]
        figures[case] = tuple((1000 * np.mean(turns[1:], 0)).tolist())
    return figures


def _turn(worker: subprocess.Popen) -> float:
    print(file=worker.stdin, flush=True)
    return json.loads(worker.stdout.readline())


def _pygame(bench: SimpleNamespace, stack: contextlib.ExitStack, ready_made: bool) -> Callable:
    """Moving sprites on a plain surface. `ready_made` leaves the making of the id array out of the time."""
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    import pygame

    import gazeplug as gp
    from gazeplug.hosts.pygame import pixels, sprite_ids

    size, random, group = (1280, 720), np.random.default_rng(0), pygame.sprite.Group()
    surface, images = pygame.Surface(size), [pygame.Surface((48, 48), pygame.SRCALPHA) for _ in range(20)]
    for image in images:
        pygame.draw.ellipse(image, random.integers(60, 256, 3).tolist(), (0, 0, 48, random.integers(24, 48)))
    starts, speeds = random.random((500, 2)) * size, random.normal(0, 2, (500, 2))
    for id in range(1, 501):
        sprite = pygame.sprite.Sprite(group)
        sprite.image, sprite.rect, sprite.gaze_id = images[id % 20], pygame.Rect(0, 0, 48, 48), id
    source, scene = gp.PushSource((1.5, 1.1)), SimpleNamespace(size=size)
    hook = stack.enter_context(gp.GazeHook(source, screen=gp.Screen(monitor=gp.Monitor())))

    def run(frame: int) -> tuple[float, float]:
        for sprite, centre in zip(group, ((starts + frame * speeds) % size).tolist(), strict=True):
            sprite.rect.center = centre
        surface.fill("midnightblue")
        group.draw(surface)
        time = frame / bench.RATE
        source.push(*bench.Scene.gaze(scene, time), time)
        if ready_made:
            ids = np.asarray(sprite_ids(size, group))
            return bench.timed(lambda: hook.update(pixels(surface), ids, time=time))
        return bench.timed(lambda: hook.update(pixels(surface), sprite_ids(size, group), time=time))

    return run


def _serve(case: str) -> None:
    """For each line of input, run a turn's frames and print their mean seconds."""
    import gazeplug as gp

    bench = SimpleNamespace(**runpy.run_path(str(ROOT / "gazeplug/diagnostics/bench.py")))
    with contextlib.ExitStack() as stack:
        if case.startswith("pygame"):
            run = _pygame(bench, stack, ready_made="arrays" in case)
        else:
            work = bench.Case(everything="everything" in case)
            scene = bench.Scene(gp.headless_context(), work.size, work.objects)
            run = stack.enter_context(bench.hooked(scene, work))[1]
        for turn, _ in enumerate(sys.stdin):
            timings = map(run, range(turn * _TURN, (turn + 1) * _TURN))
            print(np.mean([getattr(timing, CASES[case]) for timing in timings]), flush=True)


if __name__ == "__main__":
    _serve(sys.argv[1])
