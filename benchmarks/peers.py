"""The hook against reading the frame back.

    python -m benchmarks.peers [--frames 1200] [--json]

The routes take turns frame by frame, at 60 frames a second with a 60 Hz tracker and 100 moving objects.
OpenCV's SpectralResidual joins in where opencv-contrib is installed, which cannot share an environment with
opencv-python:

    python -m venv .venv-contrib
    .venv-contrib/bin/pip install opencv-contrib-python-headless moderngl platformdirs typer rich pygame-ce
    .venv-contrib/bin/pip install --no-deps -e .
"""

import argparse
import contextlib
from collections.abc import Callable
from functools import partial

import cv2
import numpy as np

import gazeplug as gp
from gazeplug.cli.output import print_json, print_table
from gazeplug.core.grid import IdGrid
from gazeplug.diagnostics.bench import RATE, WARM_UP, Case, Scene, Timing, hooked, timed
from gazeplug.gpu.schedule import Schedule

DEFAULT, SNAP, SAME_JOB = "hook, default", "hook, snap, no ids", "plain route, 64², RGBA, bilinear"
WHOLE_JOB = "read-back at the hook's rates, into a Pipeline"
_REACH = (0.044, 0.058)  # the hook's uncertainty window, as fractions of the frame


def read_back(scene: Scene, components: int) -> np.ndarray:
    """RGB is what moderngl reads by default. RGBA into a kept buffer is the fastest that this driver has."""
    if components == 3:
        return np.frombuffer(scene.ctx.fbo.read(), np.uint8).reshape(*scene.size[::-1], 3)
    pixels = _buffers.setdefault(scene.size, np.empty((*scene.size[::-1], 4), np.uint8))
    scene.ctx.fbo.read_into(pixels, components=4)
    return pixels


_buffers: dict[tuple[int, int], np.ndarray] = {}


def plain_saliency(scene: Scene, size: int, components: int, shrink: int) -> np.ndarray:
    """Read back, shrink, and Eq. 3-4 of Hillaire et al. in OpenCV and NumPy."""
    small = cv2.resize(read_back(scene, components), (size, size), interpolation=shrink)[::-1, :, :3]
    lab = cv2.cvtColor(small.astype(np.float32) / 255, cv2.COLOR_RGB2Lab)
    edges = cv2.magnitude(*(cv2.Sobel(lab[..., 0], -1, *axis, scale=0.25) for axis in ((1, 0), (0, 1))))
    levels = [np.dstack([lab, edges])]
    for _ in range(6):
        levels.append(cv2.resize(levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
    levels = [cv2.resize(level, (size, size)) for level in levels]
    conspicuity = sum(cv2.absdiff(levels[i], levels[i + j]) for i in range(3) for j in (3, 4)) / 6
    weights = [channel.max() - channel.mean() for channel in cv2.split(conspicuity)]
    saliency = conspicuity @ np.float32(weights)
    return saliency / saliency.max()


def plain_route(scene: Scene, time: float, size: int, components: int, shrink: int) -> tuple[int, int]:
    """Search the window round the gaze for the most salient point."""
    saliency, centre = (
        plain_saliency(scene, size, components, shrink),
        np.divide(scene.gaze(time), scene.size),
    )
    (left, top), (right, bottom) = (
        ((centre + np.multiply(side, _REACH)) * size).astype(int) for side in (-1, 1)
    )
    return cv2.minMaxLoc(saliency[top:bottom, left:right])[3]


def spectral_residual(scene: Scene, time: float, model: object, components: int) -> np.ndarray:
    pixels = read_back(scene, components)
    return model.computeSaliency(pixels if components == 3 else cv2.cvtColor(pixels, cv2.COLOR_RGBA2GRAY))[1]


class WholeJob:
    """All that the default hook does, as seldom as it does it, with the frame and the ids read back whole."""

    def __init__(self, scene: Scene) -> None:
        self._pipeline, self._schedule = gp.Pipeline(gp.Tracker("simulated", (1.5, 1.1))), Schedule()
        self._schedule.sparse, self._ids = True, np.empty(scene.size[::-1], np.uint32)
        self._layout, self._objects = gp.Screen(monitor=gp.Monitor()).layout(scene.size), gp.Objects()

    def __call__(self, scene: Scene, time: float) -> gp.Focus:
        work, views = self._schedule.step(time), []
        if work.saliency:
            self._saliency = plain_saliency(scene, 64, 4, cv2.INTER_LINEAR)
        if work.ids:
            scene.show(round(time * RATE))[1].read_into(self._ids)
            views = [gp.SceneView(time, self._layout, self._saliency, IdGrid.sample(self._ids[::-1]))]
        samples = [gp.Sample(time, *scene.gaze(time))]
        return self._pipeline.step(time, self._layout, samples, views, self._objects.table())


def run_peer(scene: Scene, route: Callable, frame: int) -> Timing:
    scene.show(frame)
    return timed(lambda: route(scene, frame / RATE), scene.ctx.finish)


def race(ctx: object, size: tuple[int, int], frames: int) -> dict[str, dict[str, float]]:
    """Each route's mean and 99th percentile, in milliseconds a frame."""
    routes = {
        "plain route, 256²": partial(plain_route, size=256, components=3, shrink=cv2.INTER_AREA),
        "plain route, 64²": partial(plain_route, size=64, components=3, shrink=cv2.INTER_AREA),
    }
    if hasattr(cv2, "saliency"):
        model = cv2.saliency.StaticSaliencySpectralResidual_create()
        routes["SpectralResidual"] = partial(spectral_residual, model=model, components=3)
        routes["SpectralResidual, RGBA"] = partial(spectral_residual, model=model, components=4)
    routes[SAME_JOB] = partial(plain_route, size=64, components=4, shrink=cv2.INTER_LINEAR)
    with contextlib.ExitStack() as stack:
        scene, bare = (stack.enter_context(contextlib.closing(Scene(ctx, size, count))) for count in (100, 0))
        runners = {
            DEFAULT: stack.enter_context(hooked(scene, Case(size)))[1],
            "hook, snap": stack.enter_context(hooked(scene, Case(size, method="snap")))[1],
            SNAP: stack.enter_context(hooked(bare, Case(size, 0, "snap")))[1],
            **{name: partial(run_peer, scene, route) for name, route in routes.items()},
            WHOLE_JOB: partial(run_peer, scene, WholeJob(scene)),
        }
        seconds = [[run(frame).whole for run in runners.values()] for frame in range(WARM_UP + frames)]
    return {
        name: {"mean": float(ms.mean()), "p99": float(np.percentile(ms, 99))}
        for name, ms in zip(runners, 1000 * np.transpose(seconds[WARM_UP:]), strict=True)
    }


def ratios(ms: dict[str, dict[str, float]]) -> dict[str, float]:
    """The fastest peer is the fastest route that reads every frame."""
    fastest = min(each["mean"] for name, each in ms.items() if name != WHOLE_JOB and "hook," not in name)
    return {
        "default / fastest peer": ms[DEFAULT]["mean"] / fastest,
        "its 99th percentile / that peer's mean": ms[DEFAULT]["p99"] / fastest,
        "default / the same job at the same rates": ms[DEFAULT]["mean"] / ms[WHOLE_JOB]["mean"],
        "snap without ids / fastest peer": ms[SNAP]["mean"] / fastest,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--heights", type=int, nargs="+", default=[720, 1080, 2160])
    parser.add_argument("--frames", type=int, default=1200)
    parser.add_argument("--json", action="store_true")
    options, ctx = parser.parse_args(), gp.headless_context()
    races = {f"{rows}p": race(ctx, (rows * 16 // 9, rows), options.frames) for rows in options.heights}
    renderer, compared = ctx.info["GL_RENDERER"], {size: ratios(ms) for size, ms in races.items()}
    if options.json:
        return print_json({"renderer": renderer, "ms": races, "ratios": compared})
    means = [{name: each["mean"] for name, each in ms.items()} for ms in races.values()]
    for title, columns in ((f"Mean ms a frame on {renderer}", means), ("Ratios", [*compared.values()])):
        print_table(
            title, ["", *races], ([name, *(f"{each[name]:.2f}" for each in columns)] for name in columns[0])
        )
    return None


if __name__ == "__main__":
    main()
