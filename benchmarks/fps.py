"""The FPS demo's frame time at 720p in a real window, with and without the hook.

    python -m benchmarks.fps [--seconds 300] [--json]

With no display, run it under `xvfb-run -s "-screen 0 1600x1000x24"`. A simulated player plays each variant,
and the variants take turns, so that a change in the machine's load falls on all alike.
"""

import time
from collections import defaultdict
from contextlib import ExitStack
from typing import Annotated

import glfw
import numpy as np
import typer

import gazeplug as gp
from demo_game.engine import Input, Session
from demo_game.engine.backends import STEP, Window
from demo_game.engine.display import Display
from demo_game.fps.demo import BUNDLED_MAP, fps_demo
from demo_game.fps.gaze import DEFAULT_FEATURES
from demo_game.fps.level import load_level
from demo_game.options import SIZE, Options
from demo_game.shell.loop import Shell
from demo_game.shell.memory import Memory
from gazeplug.cli.output import AsJson, print_json, print_table, progress

VARIANTS = {"no hook": (), "hook": (), "hook and default features": DEFAULT_FEATURES}
VARIANTS["the same with depth of field"] = (*DEFAULT_FEATURES, "blur")
TURN = round(1 / STEP)


def frame_costs(session: Session, shell: Shell) -> tuple[float, float]:
    """Milliseconds of real and of processor time, with the GPU's work."""
    display, began = session.display, (time.perf_counter(), time.process_time())
    shell.draw(session.step(session.time + STEP, Input()))  # an even clock, so that every run plays one game
    display.backend.present(display.target)
    display.backend.ctx.finish()
    return 1000 * (time.perf_counter() - began[0]), 1000 * (time.process_time() - began[1])


def main(
    seconds: Annotated[int, typer.Option(help="Of the game's own time; by default a whole game.")] = 300,
    as_json: AsJson = False,
) -> None:
    level, importance, costs = load_level("foundry"), gp.ImportanceMap.load(BUNDLED_MAP), defaultdict(list)
    with Display(Window("gazeplug: benchmark", SIZE)) as display, ExitStack() as stack:
        glfw.swap_interval(0)
        renderer, games = display.backend.ctx.info["GL_RENDERER"], {}
        for name, features in VARIANTS.items():
            session = Session(
                fps_demo(level, features), Options(source="simulated"), importance, display=display
            )
            games[name] = stack.enter_context(session), Shell(session, Memory())
        games["no hook"][0].hook.update = lambda *_, time, **__: gp.Focus(time, state="predicted")
        for _ in progress(range(seconds), "Playing"):
            glfw.poll_events()
            for name, (session, shell) in games.items():
                for _ in range(TURN):
                    if not session.game.over:
                        costs[session.game.phase, name].append(frame_costs(session, shell))
    figures = defaultdict(dict)
    for (phase, name), rows in costs.items():
        wall, processor = np.transpose(rows)
        figures[phase][name] = {
            "frames_a_second": round(1000 / wall.mean(), 1),
            "mean_ms": round(wall.mean(), 1),
            "p95_ms": round(np.percentile(wall, 95), 1),
            "processor_ms": round(processor.mean(), 1),
        }
    if as_json:
        print_json({"renderer": renderer, **figures})
    else:
        rows = ([phase, name, *each[name].values()] for phase, each in figures.items() for name in each)
        print_table(f"1280×720 on {renderer}", ["phase", "", *figures["search"]["hook"]], rows)


if __name__ == "__main__":
    typer.run(main)
