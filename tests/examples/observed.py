"""Runs a script with its animation stopped and its simulated tracker seeded,
and reports each frame's focus in `focus.json`.
"""

import json
import runpy
import sys
import time
from pathlib import Path

import gazeplug as gp

update, open_source = gp.GazeHook.update, gp.open_source


def observed(hook, *arguments, **options):
    focus = update(hook, *arguments, **options)
    if view := hook.view:
        grid = view.grid
        report = {
            "object": focus.object,
            "progress": focus.progress,
            "presence": focus.presence,
            "raw": focus.raw,
            "size": view.layout.size,
            "area": view.layout.area,
            "monitor": view.layout.monitor,
            "boxes": dict(zip(grid.ids.tolist(), grid.box.tolist(), strict=True)),
            "salient": bool(view.saliency.any()),
        }
        Path("focus.part").write_text(json.dumps(report))
        Path("focus.part").replace("focus.json")
    return focus


gp.GazeHook.update = observed
gp.open_source = lambda name: open_source(name + ",seed=0" * (name == "mouse:webcam"))
time.monotonic = lambda: 2.0  # the examples animate by it, and the hook does not use it
sys.argv = sys.argv[1:]
runpy.run_path(sys.argv[0], run_name="__main__")
