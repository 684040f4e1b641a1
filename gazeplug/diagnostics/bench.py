"""A changing scene with a wandering gaze, and a stopwatch round the hook: what `gazeplug bench` runs."""

import contextlib
import itertools
import math
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter, sleep, thread_time
from typing import Any, Literal, NamedTuple

import cv2
import numpy as np

import gazeplug as gp

Input = Literal["texture", "framebuffer", "array"]
WARM_UP = 30
RATE = 60
# Windows counts a thread's time in steps of 16 ms. With a GPU the wall clock says the same.
_thread_clock = perf_counter if sys.platform == "win32" else thread_time
_ORDER = (0, 1, 2, 3, 4, 3, 2, 1)  # forth and back, so that objects move without a jump
_RULES = """begin Rules
if enemy and health < 50 then Wounded
if velocity > 5 then Fast
end begin Selection enemy, Wounded, Fast, Player.isArmed end"""


@dataclass(frozen=True)
class Case:
    """`everything` adds a map, properties that change each frame, a 1000 Hz tracker and a recording."""

    size: tuple[int, int] = (1920, 1080)
    objects: int = 100
    method: Literal["raw", "snap", "fused"] = "fused"
    input: Input = "texture"
    saliency_size: int = 64
    everything: bool = False


class Scene:
    """Frames of coloured boxes, or `discs`, that drift over a noisy ground, as arrays and as textures."""

    def __init__(self, ctx: Any, size: tuple[int, int], objects: int, discs: bool = False) -> None:
        self.ctx = ctx
        self.size = size
        self.objects = objects
        width, height = size
        random = np.random.default_rng(0)
        corners = random.random((objects, 2)) * size
        drift = random.normal(0, height / 360, (objects, 2))
        sides = random.uniform(0.5, 1.5, (objects, 2)) * math.sqrt(0.4 * width * height / max(objects, 1))
        colours = random.integers(0, 200, (objects + 1, 4)).astype(np.uint8)
        grain = random.integers(0, 56, (height, width, 4), np.uint8)
        self.arrays, self.textures = [], []
        for step in range(max(_ORDER) + 1):
            ids = _item_buffer(size, np.maximum(corners + step * drift, 0), sides, discs)
            frame = colours[ids] + grain
            colour = ctx.texture(size, 4, frame[::-1].tobytes())
            item_buffer = ctx.texture(size, 1, ids[::-1].tobytes(), dtype="u4") if objects else None
            self.arrays.append((frame, ids if objects else None))
            self.textures.append((colour, item_buffer, ctx.framebuffer(colour)))

    def show(self, frame: int, input: Input = "texture") -> tuple[Any, Any]:
        """Bind a frame's framebuffer, and give the arguments of `update`."""
        place = _ORDER[frame % len(_ORDER)]
        colour, ids, framebuffer = self.textures[place]
        framebuffer.use()
        return self.arrays[place] if input == "array" else (colour if input == "texture" else None, ids)

    def gaze(self, time: float) -> tuple[float, float]:
        """Three fixations a second, with jitter."""
        fixation, (width, height) = int(3 * time), self.size
        x = 0.5 + 0.3 * math.sin(7.1 * fixation) + 0.005 * math.sin(5e4 * time)
        y = 0.5 + 0.3 * math.sin(3.7 * fixation) + 0.008 * math.sin(7e4 * time)
        return x * width, y * height

    def close(self) -> None:
        for each in filter(None, itertools.chain(*self.textures)):
            each.release()


def _item_buffer(size: tuple[int, int], corners: np.ndarray, sides: np.ndarray, discs: bool) -> np.ndarray:
    """Boxes, or discs that are as wide."""
    ids = np.zeros(size[::-1], np.uint32)
    for id, (left, top, right, bottom) in enumerate(np.hstack([corners, corners + sides]).astype(int), 1):
        if discs:
            radius = (right - left) // 2
            cv2.circle(ids.view(np.int32), (left + radius, top + radius), radius, (id,), cv2.FILLED)
        else:
            ids[top:bottom, left:right] = id
    return ids


class Timing(NamedTuple):
    """Seconds of one frame: until GL has finished, and of the calling thread alone."""

    whole: float
    thread: float


def timed(work: Callable[[], object], finish: Callable[[], object] = lambda: None) -> Timing:
    """Time `work`. `finish` waits for GL."""
    finish()
    thread, began = _thread_clock(), perf_counter()
    work()
    thread = _thread_clock() - thread
    finish()
    return Timing(perf_counter() - began, thread)


@contextlib.contextmanager
def hooked(scene: Scene, case: Case) -> Iterator[tuple[gp.GazeHook, Callable[[int], Timing]]]:
    """A hook, and a function that runs and times frame n."""
    source, ids = gp.PushSource((1.5, 1.1)), np.arange(1, case.objects + 1)
    settings: dict[str, Any] = {"method": case.method, "saliency_size": case.saliency_size}
    with contextlib.ExitStack() as stack:
        hook = stack.enter_context(
            gp.GazeHook(source, ctx=scene.ctx, screen=gp.Screen(monitor=gp.Monitor()), **settings)
        )
        if case.everything:
            hook.importance = gp.ImportanceMap.from_tags({"enemy": 4, "Wounded": 2}, gp.Rules.parse(_RULES))
            for id in ids.tolist():
                hook.objects.add(id, ["prop" if id % 4 else "enemy"])
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            stack.enter_context(hook.record(folder / "bench.gaze"))
        samples = 17 if case.everything else 1

        def run(frame: int) -> Timing:
            arguments, time = scene.show(frame, case.input), frame / RATE
            for stamp in (time - early / samples / RATE for early in reversed(range(samples))):
                source.push(*scene.gaze(stamp), stamp)
            properties = {"health": (ids + frame) % 100, "velocity": (ids * frame) % 10}

            def update() -> None:
                if case.everything:
                    hook.objects.update_many(ids, properties)
                hook.update(*arguments, player={"isArmed": True}, time=time)

            timing = timed(update, scene.ctx.finish)
            if case.everything:
                sleep(0.005)  # the recorder's thread works while a game waits for its next frame
            return timing

        yield hook, run


def measure(scene: Scene, case: Case, frames: int) -> dict[str, float]:
    """Milliseconds a frame, as means and 99th percentiles: `update`, the calling thread, and the passes."""
    with hooked(scene, case) as (hook, run):
        whole, thread = 1000 * np.transpose([run(frame) for frame in range(WARM_UP + frames)][WARM_UP:])
        # In a run of its own, since reading a query waits for the GPU.
        query, nanoseconds = scene.ctx.query(time=True), []

        @contextlib.contextmanager
        def timer() -> Iterator[None]:
            with query:
                yield
            nanoseconds.append(query.elapsed)

        hook.pass_timer = timer
        for frame in range(RATE):
            run(WARM_UP + frames + frame)
    return {
        "update_ms": float(whole.mean()),
        "update_p99_ms": float(np.percentile(whole, 99)),
        "python_ms": float(thread.mean()),
        "python_p99_ms": float(np.percentile(thread, 99)),
        "gpu_timer_ms": sum(nanoseconds) / 1e6 / RATE,
    }
