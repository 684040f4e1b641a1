"""The hook against the ways that one would do its job without it, taking turns frame by frame.

    python -m venv .venv-contrib
    .venv-contrib/bin/pip install opencv-contrib-python-headless moderngl platformdirs typer rich
    .venv-contrib/bin/pip install --no-deps -e .
    .venv-contrib/bin/python -m benchmarks.peers [--json]

SpectralResidual is in opencv-contrib, which cannot share an environment with opencv-python.
"""

import argparse
import contextlib
from collections.abc import Callable
from functools import partial
from time import perf_counter

import cv2
import numpy as np

import gazeplug as gp
from gazeplug.cli.output import print_json, print_table
from gazeplug.diagnostics.bench import WARM_UP, Case, Scene, hooked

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


def timed(scene: Scene, route: Callable, frame: int) -> float:
    scene.show(frame)
    scene.ctx.finish()
    began = perf_counter()
    route(scene, frame / 60)
    return perf_counter() - began


def race(ctx: object, size: tuple[int, int], frames: int) -> dict[str, float]:
    routes = {
        "plain route, 256²": partial(plain_route, size=256, components=3, shrink=cv2.INTER_AREA),
        "plain route, 64²": partial(plain_route, size=64, components=3, shrink=cv2.INTER_AREA),
        "plain route, 64², RGBA, bilinear": partial(
            plain_route, size=64, components=4, shrink=cv2.INTER_LINEAR
        ),
    }
    if hasattr(cv2, "saliency"):
        model = cv2.saliency.StaticSaliencySpectralResidual_create()
        routes["SpectralResidual"] = partial(spectral_residual, model=model, components=3)
        routes["SpectralResidual, RGBA"] = partial(spectral_residual, model=model, components=4)
    with contextlib.ExitStack() as stack:
        scene, bare = (stack.enter_context(contextlib.closing(Scene(ctx, size, count))) for count in (100, 0))
        runners = {
            "hook, fused, 100 objects": stack.enter_context(hooked(scene, Case(size)))[1],
            "hook, snap, 100 objects": stack.enter_context(hooked(scene, Case(size, method="snap")))[1],
            "hook, snap, no ids": stack.enter_context(hooked(bare, Case(size, 0, "snap")))[1],
            **{name: partial(timed, scene, route) for name, route in routes.items()},
        }
        seconds = [[run(frame) for run in runners.values()] for frame in range(WARM_UP + frames)]
    return dict(zip(runners, 1000 * np.median(seconds[WARM_UP:], 0), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--heights", type=int, nargs="+", default=[720, 1080, 2160])
    parser.add_argument("--frames", type=int, default=150)
    parser.add_argument("--json", action="store_true")
    options, ctx = parser.parse_args(), gp.headless_context()
    figures = {f"{rows}p": race(ctx, (rows * 16 // 9, rows), options.frames) for rows in options.heights}
    if options.json:
        return print_json({"renderer": ctx.info["GL_RENDERER"], "ms": figures})
    rows = (
        [name, *(f"{each[name]:.2f}" for each in figures.values())] for name in next(iter(figures.values()))
    )
    return print_table(f"Median ms a frame on {ctx.info['GL_RENDERER']}", ["route", *figures], rows)


if __name__ == "__main__":
    main()
