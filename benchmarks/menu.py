"""What a menu that does not change costs, given as shapes: the first frame, `update` and `draw_feedback`.

python -m benchmarks.menu [--heights 768 1080 2160] [--json]
"""

import argparse
from collections import defaultdict
from functools import partial

import numpy as np

import gazeplug as gp
from gazeplug.cli.output import print_json, print_table
from gazeplug.diagnostics.bench import RATE, timed

ROWS = 6
_SECONDS = 20


def costs(ctx: object, size: tuple[int, int], accuracy: float) -> dict[str, list[float]]:
    """Seconds of each call. A simulated eye rests on each row in turn, and follows no marker."""
    degree = size[0] / 50
    shapes = gp.Shapes(size)
    for row in range(ROWS):
        shapes.rect(f"row {row}", *np.multiply((19, 5 + 2.8 * row, 11, 2.5), degree))
    image = np.zeros((size[1], size[0], 3), np.uint8)
    random = np.random.default_rng(0)
    found = defaultdict(list)
    with gp.GazeHook(gp.PushSource(accuracy), ctx=ctx, screen=gp.Screen(degree)) as hook:
        focuses = []

        def update(time: float) -> None:
            focuses.append(hook.update(ids=shapes, time=time))

        for time in np.arange(_SECONDS * RATE) / RATE:
            place = 24.5, 6.25 + 2.8 * (time // 2 % ROWS)
            hook.source.push(*random.normal(place, 0.2) * degree, time)
            seconds = timed(partial(update, time), ctx.finish).whole
            focus = focuses.pop()
            found["update, asking" if focus.markers else "update" if time else "first update"].append(seconds)
            if drawn := "markers" if focus.markers else "ring" if focus.ring else None:
                found[f"{drawn}, OpenGL"].append(timed(hook.draw_feedback, ctx.finish).whole)
                found[f"{drawn}, array"].append(timed(partial(hook.draw_feedback, image)).whole)
            hook.draw_feedback(image)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--heights", type=int, nargs="+", default=[768, 1080, 2160])
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    ctx = gp.headless_context()
    results = {}
    for height in options.heights:
        size = height * 16 // 9, height
        ctx.simple_framebuffer(size).use()
        found = costs(ctx, size, accuracy=3.0) | costs(ctx, size, accuracy=0.5)  # only the poor one is asked
        results[f"{height}p"] = {name: 1000 * float(np.mean(found[name])) for name in sorted(found)}
    if options.json:
        print_json(results)
        return
    names = next(iter(results.values()))
    rows = [[name, *(f"{each[name]:.2f}" for each in results.values())] for name in names]
    print_table(f"Mean ms on {ctx.info['GL_RENDERER']}", ["", *results], rows)


if __name__ == "__main__":
    main()
