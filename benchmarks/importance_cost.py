"""What a map costs in each frame, with many visible objects that move and whose properties change.

python -m benchmarks.importance_cost [--data FOLDER] [--json]

"map" is `semantic` and `scores` together, with each object's mean saliency where the map reads it.
"measuring" is the view's table of boxes and areas, which the hook and the recorder share. The frames are
made first, so the processor's caches are warmer than in a game.
"""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import gazeplug as gp
from gazeplug.cli.output import print_json, print_table
from gazeplug.core.grid import IdGrid, grid_shape, grid_stride
from gazeplug.importance.features import Features
from gazeplug.study.fixations.choices import Choices
from gazeplug.study.learning.learn import Learner
from gazeplug.study.learning.tally import Recipe, tally

SIZE = (1920, 1080)
TAGS = "enemy barrel box door picture map column weapon alarm light explosion wall".split()  # noqa: SIM905
FRAMES = 300


def views(count: int, seed: int) -> Iterator[gp.SceneView]:
    chance, objects, ids = np.random.default_rng(seed), gp.Objects(), np.arange(1, count + 1)
    for id in ids:
        objects.add(id, [chance.choice(TAGS)])
    (rows, columns), side = grid_shape(SIZE), int(np.ceil(np.sqrt(count)))
    layout, before = gp.Screen(38).layout(SIZE), None
    homes = np.stack([(ids - 1) // side * (rows // side), (ids - 1) % side * (columns // side)], 1)
    for frame in range(FRAMES):
        cells = np.zeros((rows, columns), np.uint32)
        sizes = chance.integers(1, (rows // side + 1, columns // side + 1), (count, 2))
        for id, (top, left), (height, width) in zip(
            chance.permutation(ids), homes.tolist(), sizes.tolist(), strict=True
        ):
            cells[top : top + height, left : left + width] = id
        objects.update_many(ids, velocity=chance.integers(0, 2, count) * chance.random(count))
        saliency, grid = chance.random((64, 64), np.float32), IdGrid(cells, grid_stride(SIZE))
        yield gp.SceneView(
            frame / 60, layout, saliency, grid, objects.table(), {"isArmed": frame // 50 % 2}, before
        )
        before = frame / 60, grid


def learned(recipe: Recipe) -> gp.ImportanceMap:
    """A map with as many entries as a real one, from random choices."""
    features, frame = Features.concatenate(map(Features.of, views(200, 0))), np.arange(FRAMES)
    row = features.starts[:-1] + np.random.default_rng(0).integers(200, size=FRAMES)
    choices = Choices("p", ("",), features, frame, frame * 0, frame, row, np.full(FRAMES, 0.3))
    return Learner([tally(choices, recipe)], recipe).map()


def cost(importance: gp.ImportanceMap, frames: list[gp.SceneView]) -> dict[str, float]:
    """Median milliseconds a frame."""
    spans = []
    for view in frames:
        _ = view.grid.ids, view.rows, view.foreground  # the hook needs these with no map too
        began = time.perf_counter()
        _ = view.grid.box, view.grid.area
        measured = time.perf_counter()
        importance.semantic(view)
        between = time.perf_counter()
        importance.scores(view)
        ended = time.perf_counter()
        spans.append((ended - measured, between - measured, measured - began))
    return dict(zip(("map", "semantic alone", "measuring"), np.median(spans, axis=0) * 1000, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="the paper's scripts are read from ../rules beside it")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    maps = {"by hand": gp.ImportanceMap.from_tags({"enemy": 8}), "tags, choice": learned(Recipe())}
    for path in sorted((arguments.data / "../rules").glob("*.rules")) if arguments.data else ():
        for model in ("table", "choice"):
            maps[f"{path.name}, {model}"] = learned(Recipe(gp.Rules.load(path), model))
    rows = [
        {"name": name, "objects": count, **cost(each, list(views(count, 1)))}
        for count in (1000, 30)
        for name, each in maps.items()
    ]
    if arguments.json:
        return print_json(rows)
    cells = ((name, count, *(f"{ms:.3f}" for ms in spans)) for name, count, *spans in map(dict.values, rows))
    return print_table("Milliseconds a frame", list(rows[0]), cells)


if __name__ == "__main__":
    main()
