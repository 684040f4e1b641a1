"""What reading ten frames a second costs in accuracy, on real gaze and through the real hook.

    python -m benchmarks.time_slicing --data FOLDER [--runs 8] [--textures] [--json]

The default hook is compared with one that reads every frame. They get arrays at the data's own rate, or
with --textures each frame twice, as textures at twice that rate.
"""

import argparse
from contextlib import ExitStack
from pathlib import Path

import numpy as np

import gazeplug as gp
from benchmarks.accuracy import real
from benchmarks.accuracy.runs import Run
from benchmarks.accuracy.scoring import Answers, figures, row
from gazeplug.cli.output import print_json, print_table

RATES = {"every frame": np.inf, "default": 10}


def play(run: Run, ctx: object | None) -> list[Answers]:
    """The answers at each of `RATES`. With a context, the frames are textures."""
    source, screen = gp.PushSource(run.accuracy), gp.Screen(run.px_per_degree)
    offsets = [0, np.median(np.diff(run.time)) / 2] if ctx else [0]
    rows, shown = [], None
    with ExitStack() as stack:
        hooks = [stack.enter_context(gp.GazeHook(source, screen=screen, view_rate=r)) for r in RATES.values()]
        if ctx:
            textures = ctx.texture(run.size, 3), ctx.texture(run.size, 1, dtype="u4")
            for texture in textures:
                stack.callback(texture.release)
        for time, scene, raw in zip(run.time.tolist(), run.scenes, run.raw.tolist(), strict=True):
            if scene != shown:
                shown, images = scene, run.draw(scene)
                if ctx:
                    textures[0].write(images[0][::-1].tobytes())
                    textures[1].write(images[1][::-1].astype(np.uint32).tobytes())
                    images = textures
            source.push(*raw, time)
            steps = [[row(hook.update(*images, time=time + late)) for late in offsets] for hook in hooks]
            rows.append([(*each[0][:-1], any(step[-1] for step in each)) for each in steps])
    return [Answers.of_rows(list(each)) for each in zip(*rows, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--runs", type=int, default=8, help="of each set, half of them with each tracker")
    parser.add_argument("--textures", action="store_true")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    data, ctx, results = options.data, gp.headless_context() if options.textures else None, {}
    sets = {
        "photographs": lambda tracker: real.photographs(data, tracker),
        "maze": lambda tracker: real.maze(data, tracker),
        "billiards": lambda tracker: real.game(data, "billiards", tracker),
        "fortress": lambda tracker: real.game(data, "fortress", tracker),
    }
    for name, load in sets.items():
        runs = [run for tracker in real.ACCURACY for run in load(tracker)[: options.runs // 2]]
        for rate, answers in zip(RATES, zip(*(play(run, ctx) for run in runs), strict=True), strict=True):
            results[f"{name}, {rate}"] = figures(runs, list(answers))
    if options.json:
        return print_json(results)
    columns = ["error", "right", "wrong", "good", "false"]
    lines = ([name, *(f"{each[column]:.4g}" for column in columns)] for name, each in results.items())
    return print_table("Degrees, percent of frames, and dwells", ["set", *columns], lines)


if __name__ == "__main__":
    main()
