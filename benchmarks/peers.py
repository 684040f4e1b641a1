"""The hook against reading the frame back, and against an earlier checkout of itself.

    python -m benchmarks.peers [--baseline FOLDER] [--frames 1200] [--json]

The routes take turns frame by frame, at 60 frames a second with a 60 Hz tracker and 100 moving objects.
FOLDER is a checkout with its own .venv. OpenCV's SpectralResidual joins in where opencv-contrib is
installed, which cannot share an environment with opencv-python:

    python -m venv .venv-contrib
    .venv-contrib/bin/pip install opencv-contrib-python-headless moderngl platformdirs typer rich pygame-ce
    .venv-contrib/bin/pip install --no-deps -e .
"""

import argparse
import contextlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np

import gazeplug as gp
from benchmarks import versions
from gazeplug.cli.output import print_json, print_table
from gazeplug.diagnostics.bench import RATE, WARM_UP, Case, Scene, Timing, hooked, measure, timed
from gazeplug.gpu.schedule import VIEW_RATE

DEFAULT, SNAP, SAME_JOB = "hook, default", "hook, snap, no ids", "plain route, 64², RGBA, bilinear"
SLICED = "the same, 10 times a second"
_REACH = (0.044, 0.058)  # the hook's uncertainty window, as fractions of the frame


def read_back(scene: Scene, components: int) -> np.ndarray:
    """RGB is what moderngl reads by default. RGBA into a kept buffer is the fastest that this driver has."""
    if components == 3:
        return np.frombuffer(scene.ctx.fbo.read(), np.uint8).reshape(*scene.size[::-1], 3)
    pixels = _buffers.setdefault(scene.size, np.empty((*scene.size[::-1], 4), np.uint8))
    scene.ctx.fbo.read_into(pixels, components=4)
    return pixels


_buffers: dict[tuple[int, int], np.ndarray] = {}


def plain_route(scene: Scene, time: float, size: int, components: int, shrink: int) -> tuple[int, int]:
    """Read back, shrink, Eq. 3-4 of Hillaire et al. in OpenCV and NumPy, and search the window."""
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
    saliency /= saliency.max()
    centre = np.divide(scene.gaze(time), scene.size)
    (left, top), (right, bottom) = (
        ((centre + np.multiply(side, _REACH)) * size).astype(int) for side in (-1, 1)
    )
    return cv2.minMaxLoc(saliency[top:bottom, left:right])[3]


def spectral_residual(scene: Scene, time: float, model: object, components: int) -> np.ndarray:
    pixels = read_back(scene, components)
    return model.computeSaliency(pixels if components == 3 else cv2.cvtColor(pixels, cv2.COLOR_RGBA2GRAY))[1]


def run_peer(scene: Scene, route: Callable, frame: int, every: int = 1) -> Timing:
    scene.show(frame)
    return timed(lambda: frame % every or route(scene, frame / RATE), scene.ctx.finish)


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
            SLICED: partial(run_peer, scene, routes[SAME_JOB], every=round(RATE / VIEW_RATE)),
        }
        seconds = [[run(frame).whole for run in runners.values()] for frame in range(WARM_UP + frames)]
    return {
        name: {"mean": float(ms.mean()), "p99": float(np.percentile(ms, 99))}
        for name, ms in zip(runners, 1000 * np.transpose(seconds[WARM_UP:]), strict=True)
    }


def against_peers(races: dict[str, dict]) -> list[tuple[str, float, float, float | None]]:
    """Rows of a name, the hook's milliseconds, those that it is compared with, and the target ratio."""
    rows = []
    for size, ms in races.items():
        fastest = min(each["mean"] for name, each in ms.items() if name != SLICED and "hook" not in name)
        target = {"1080p": 0.5, "2160p": 0.25}.get(size)
        rows.append((f"{size}: default / fastest peer", ms[DEFAULT]["mean"], fastest, target))
        if size == "1080p":
            rows += [
                ("1080p: its 99th percentile / that peer's mean", ms[DEFAULT]["p99"], fastest, 1.5),
                ("1080p: snap without ids / fastest peer (equal work)", ms[SNAP]["mean"], fastest, 1.0),
                (
                    "1080p: default / peer at 10 Hz (no objects)",
                    ms[DEFAULT]["mean"],
                    ms[SLICED]["mean"],
                    None,
                ),
            ]
    return rows


def against_gpu_budget(ctx: object, frames: int) -> list[tuple[str, float, float, float | None]]:
    """The budgets are for a GPU, so a software rasteriser's figures have no target."""
    with contextlib.closing(Scene(ctx, Case.size, Case.objects)) as scene:
        ms = measure(scene, Case(), frames)
    target = None if "llvmpipe" in ctx.info["GL_RENDERER"] else 1.0
    return [
        ("calling thread / a GPU's budget", ms["python_ms"], 0.2, target),
        ("passes / a GPU's budget", ms["gpu_timer_ms"], 0.1, target),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--heights", type=int, nargs="+", default=[720, 1080, 2160])
    parser.add_argument("--frames", type=int, default=1200)
    parser.add_argument("--baseline", type=Path, metavar="FOLDER")
    parser.add_argument("--json", action="store_true")
    options, ctx = parser.parse_args(), gp.headless_context()
    races = {f"{rows}p": race(ctx, (rows * 16 // 9, rows), options.frames) for rows in options.heights}
    rows = against_peers(races)
    if options.baseline:
        compared = versions.compare(options.baseline, options.frames)
        rows += [(f"{name} / baseline", *ms, 1 / 3) for name, ms in compared.items()]
    rows += against_gpu_budget(ctx, options.frames)
    renderer = ctx.info["GL_RENDERER"]
    if options.json:
        ratios = {name: {"ms": a, "against": b, "ratio": a / b, "target": most} for name, a, b, most in rows}
        return print_json({"renderer": renderer, "ms": races, "ratios": ratios})
    print_table(
        f"Mean ms a frame on {renderer}",
        ["route", *races],
        (
            [name, *(f"{each[name]['mean']:.2f}" for each in races.values())]
            for name in next(iter(races.values()))
        ),
    )
    return print_table(
        "Ratios",
        ["case", "ms", "against", "ratio", "target"],
        (
            [name, f"{a:.2f}", f"{b:.2f}", f"{a / b:.2f}", f"{most:.2f}" if most else ""]
            for name, a, b, most in rows
        ),
    )


if __name__ == "__main__":
    main()
