"""Times 1,000 shapes against the same ids as a texture: `python -m benchmarks.shapes [--json]`.

Each figure is the mean CPU time of a frame at 1080p, 60 frames a second, with shapes that move. `add_ms` is
the game's calls to `Shapes`. The texture is already drawn, so its id pass is apart, in `id_pass_ms`.
"""

import argparse
import itertools
import json
import time

import numpy as np
from pyrr import matrix44

import gazeplug as gp
from gazeplug.gpu.schedule import VIEW_RATE

SIZE, COUNT, FRAMES, WARM_UP = (1920, 1080), 1000, 150, 30
random = np.random.default_rng(0)
RECTS = np.hstack([random.uniform(0, SIZE, (COUNT, 2)), random.uniform(16, 64, (COUNT, 2))])
ROWS, IDS = RECTS.tolist(), list(range(1, COUNT + 1))
TRIANGLES = [[(x, y), (x + width, y), (x, y + height)] for x, y, width, height in ROWS]
LENS = matrix44.create_perspective_projection(60, 16 / 9, 0.1, 200)
MATRICES = [
    matrix44.create_from_translation(random.uniform((-40, -22, -80), (40, 22, -30))) @ LENS for _ in IDS
]


def add(shapes, kind):
    shapes.clear()
    if kind == "rects":
        shapes.rects(IDS, RECTS)
    elif kind == "rect":
        for id, (x, y, width, height) in zip(IDS, ROWS, strict=True):
            shapes.rect(id, x, y, width, height)
    elif kind == "circle":
        for id, (x, y, width, _) in zip(IDS, ROWS, strict=True):
            shapes.circle(id, x, y, width / 2)
    elif kind == "polygon":
        for id, points in zip(IDS, TRIANGLES, strict=True):
            shapes.polygon(id, points)
    else:
        for id, matrix in zip(IDS, MATRICES, strict=True):
            shapes.box(id, (0, 0, 0), (1.5, 1.5, 1.5), matrix)


def measure(ctx, frame, kind):
    shapes, gaze, times = gp.Shapes(), gp.PushSource(1.0), []
    add(shapes, kind)
    grid = shapes.grid(SIZE, int)
    texture = ctx.texture(
        SIZE, 1, grid.cells.repeat(grid.stride, 0).repeat(grid.stride, 1)[::-1].copy(), dtype="u4"
    )
    with gp.GazeHook(gaze, screen=gp.Screen(38)) as one, gp.GazeHook(gaze, screen=gp.Screen(38)) as other:
        for tick in range(FRAMES):
            gaze.push(*random.normal((400 + 300 * (tick // 30), 500), 10), tick / 60)
            marks = [time.process_time()]
            for work in (
                lambda _: add(shapes, kind),
                lambda now: one.update(frame, shapes, time=now),
                lambda now: other.update(frame, texture, time=now),
            ):
                work(tick / 60)
                ctx.finish()
                marks.append(time.process_time())
            times.append(np.diff(marks))
    texture.release()
    means = np.round(1000 * np.mean(times[WARM_UP:], 0), 3).tolist()
    return {"call": kind, **dict(zip(("add_ms", "update_ms", "texture_update_ms"), means, strict=True))}


def id_pass(ctx):
    """Milliseconds a frame to draw the boxes with `ItemBuffer`, only in the frames that the hook reads."""
    corners = 1.5 * np.array(list(itertools.product((0, 1), repeat=3)))
    faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    with gp.ItemBuffer(ctx) as items:
        cube, times = items.mesh(corners, np.array(faces)[:, [0, 1, 2, 0, 2, 3]]), []
        for _ in range(6):
            began = time.process_time()
            with items.drawing(SIZE):
                for id, matrix in zip(IDS, MATRICES, strict=True):
                    items.draw(cube, id, matrix)
            ctx.finish()
            times.append(time.process_time() - began)
    return round(1000 * float(np.mean(times[1:])) * VIEW_RATE / 60, 3)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    as_json, ctx = parser.parse_args().json, gp.headless_context()
    frame = ctx.texture(SIZE, 4, random.bytes(4 * SIZE[0] * SIZE[1]))
    rows = [measure(ctx, frame, kind) for kind in ("rects", "rect", "circle", "polygon", "box")]
    rows[-1]["id_pass_ms"] = id_pass(ctx)
    print(json.dumps(rows) if as_json else "\n".join(map(str, rows)))


if __name__ == "__main__":
    main()
