"""Draws the picture in model.md from a frame of the FPS demo: `python docs/figure.py`."""

import math
from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.patches import Ellipse

from demo_game.engine import Session
from demo_game.engine.panels import GAZEPLUG, TRACKER
from demo_game.fps.demo import fps_demo
from demo_game.fps.level import load_level
from demo_game.options import Options

SIZE = (640, 360)

with Session(
    fps_demo(load_level("archive"), peaceful=True), Options(seed=4, size=SIZE, seconds=40)
) as session:
    for focus in session:
        settled = session.time > 6 and focus.dwell > 0.2 and focus.raw and focus.object == session.eye.target
        if settled and math.dist(focus.raw, session.eye.point) > 22 and len(session.hook.view.grid.ids) > 14:
            break
    panels = {
        "The frame": session.display.target.picture(),
        "saliency()": session.hook.saliency(),
        "attention(), the prior": session.hook.attention() ** 0.5,
    }
    true = session.eye.point

figure, axes = plt.subplots(1, 3, figsize=(13.5, 2.9), layout="constrained")
for axis, (title, picture) in zip(axes, panels.items(), strict=True):
    axis.imshow(picture, extent=(0, *SIZE, 0), cmap="magma", interpolation="bilinear")
    axis.set(title=title, xticks=[], yticks=[])
for axis in axes[::2]:
    axis.plot(*focus.raw, "x", color=TRACKER, markersize=9, markeredgewidth=2, label="tracker (simulated)")
    axis.plot(*true, "+", color="white", markersize=11, markeredgewidth=2, label="true gaze")
    axis.plot(*focus.point, "o", color=GAZEPLUG, markersize=4, label="focus.point")
    axis.add_patch(
        Ellipse(focus.point, *(4 * sigma for sigma in focus.uncertainty), fill=False, color=GAZEPLUG)
    )
axes[2].legend(loc="lower left", fontsize=8, facecolor="black", labelcolor="white")
figure.savefig(Path(__file__).parents[1] / "assets/pictures/fused.jpg", dpi=100)
