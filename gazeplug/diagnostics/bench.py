"""A changing scene with a wandering gaze, and a stopwatch round the hook: what `gazeplug bench` runs."""

import contextlib
import itertools
import math
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter, sleep
from typing import Any, Literal

import numpy as np

import gazeplug as gp
from gazeplug.pipeline.step import Method

Input = Literal["texture", "framebuffer", "array"]
WARM_UP = 20
_RATE = 60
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
    method: Method = "fused"
    input: Input = "texture"
    saliency_size: int = 64
    everything: bool = False


class Scene:
    """Frames of coloured boxes that drift over a noisy ground, as arrays and as textures."""

    def __init__(self, ctx: Any, size: tuple[int, int], objects: int) -> None:
        self.ctx, self.size, self.objects = ctx, size, objects
        random, (width, height) = np.random.default_rng(0), size
        side = math.sqrt(0.4 * width * height / max(objects, 1))
        corners, drift = random.random((objects, 2)) * size, random.normal(0, height / 360, (objects, 2))
        sides, colours = (
            random.uniform(0.5, 1.5, (objects, 2)) * side,
            random.integers(0, 200, (objects + 1, 4)),
        )
        grain = random.integers(0, 56, (height, width, 4), np.uint8)
        self.arrays, self.textures = [], []
        for step in range(max(_ORDER) + 1):
            ids, starts = np.zeros((height, width), np.uint32), np.maximum(corners + step * drift, 0)
            for id, (left, top, right, bottom) in enumerate(
                np.hstack([starts, starts + sides]).astype(int), 1
            ):
                ids[top:bottom, left:right] = id
            frame = colours.astype(np.uint8)[ids] + grain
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
        """Three looks a second, with jitter."""
        look = int(3 * time)
        x, y = 0.5 + 0.3 * math.sin(7.1 * look), 0.5 + 0.3 * math.sin(3.7 * look)
        return (x + 0.005 * math.sin(5e4 * time)) * self.size[0], (
            y + 0.008 * math.sin(7e4 * time)
        ) * self.size[1]

    def close(self) -> None:
        for each in filter(None, itertools.chain(*self.textures)):
            each.release()


@contextlib.contextmanager
def hooked(scene: Scene, case: Case) -> Iterator[tuple[gp.GazeHook, Callable[[int], float]]]:
    """A hook, and a function that runs frame n and gives its seconds, the GPU's work included."""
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

        def run(frame: int) -> float:
            arguments, time = scene.show(frame, case.input), frame / _RATE
            for stamp in (time - early / samples / _RATE for early in reversed(range(samples))):
                source.push(*scene.gaze(stamp), stamp)
            properties = {"health": (ids + frame) % 100, "velocity": (ids * frame) % 10}
            scene.ctx.finish()
            began = perf_counter()
            if case.everything:
                hook.objects.update_many(ids, properties)
            hook.update(*arguments, player={"isArmed": True}, time=time)
            scene.ctx.finish()
            seconds = perf_counter() - began
            if case.everything:
                sleep(0.005)  # the recorder's thread works while a game waits for its next frame
            return seconds

        yield hook, run


def measure(scene: Scene, case: Case, frames: int) -> dict[str, float]:
    """Milliseconds a frame: all of `update`, the GPU's timer, and what is left when GL draws nothing."""
    with hooked(scene, case) as (hook, run):
        numbers, whole, drawing = itertools.count(), [], []
        for frame in itertools.islice(numbers, WARM_UP + frames):
            whole.append(run(frame))
            drawing.append(hook._timings[-1][1] - hook._timings[-1][0])
        timer, gpu = scene.ctx.query(time=True), []
        for frame in itertools.islice(numbers, WARM_UP):
            with timer:
                run(frame)
            gpu.append(timer.elapsed / 1e9)
        # A software rasteriser works inside these calls. Without them, the GL stage is Python alone.
        gl = hook._capture.attachment.host().gl  # type: ignore[union-attr]
        for name in ("DrawArrays", "BlitFramebuffer", "ReadPixels"):
            setattr(gl, name, lambda *_: None)
        issuing = []
        for frame in itertools.islice(numbers, 3 * WARM_UP):
            run(frame)
            issuing.append(hook._timings[-1][1] - hook._timings[-1][0])
    python = (np.subtract(whole, drawing) + np.median(issuing))[WARM_UP:]
    return {
        "update_ms": 1000 * float(np.median(whole[WARM_UP:])),
        "python_ms": 1000 * float(np.median(python)),
        "python_p99_ms": 1000 * float(np.percentile(python, 99)),
        "gpu_timer_ms": 1000 * float(np.median(gpu)),
    }
