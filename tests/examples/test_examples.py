"""Each example in a real window, with the X server's pointer for eyes."""

import re

import numpy as np
import pytest
from PIL import Image

from tests.examples.running import EXAMPLES, running

# A pixel of the window on an object, and that object's id, unless the hook hands it out.
TARGETS = {
    "moderngl_glfw": ((257, 225), 2),
    "pyopengl_instances": ((184, 90), 2),
    "pyglet_shapes": ((250, 191), 2),
    "pygame_sprites": ((48, 44), 2),
    "panda3d_scene": ((400, 240), 2),
    "arcade_sprites": ((300, 105), None),
    "ursina_entities": ((400, 215), None),
    "raylib_cubes": ((468, 275), None),
}
MARK = r"(?:#|//) {}\b"


def source(name):
    return (EXAMPLES / f"{name}.py").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", TARGETS)
def test_an_example_finds_what_is_pointed_at_and_leaves_the_picture_alone(name, display, tmp_path):
    plain = re.sub(rf"^.*{MARK.format('(?:hook|ids)')}.*\n", "", source(name), flags=re.MULTILINE)
    assert not re.search(r"\bgp\b|import.*gazeplug|gazeplug[._]", plain)
    (tmp_path / "plain.py").write_text(plain, encoding="utf-8")
    with running(display, tmp_path, "plain.py") as example:
        without = example.still()
        example.quit()
    assert not (tmp_path / "focus.json").exists()

    (x, y), id = TARGETS[name]
    with running(display, tmp_path, EXAMPLES / f"{name}.py") as example:
        assert example.report()["object"] is None
        assert example.report()["salient"]
        difference = abs(example.still().astype(int) - without).max(axis=2)
        # Panda3D's skinning rounds by where its data lies in memory: with no hook at all, up to three
        # pixels of the actors differ by one level from run to run.
        assert difference.max() <= 1 and difference.sum() <= (4 if name == "panda3d_scene" else 0)

        example.xdotool("windowmove", example.id, 310, 170)
        example.until(lambda: example.report()["area"] == [310, 170, 800, 450])
        example.point(x, y)
        example.until(lambda: example.report()["object"] and (example.grab() != without)[y, x].any())
        example.until(lambda: example.report()["progress"] == 1)  # and so the ring has gone
        report, lit = example.report(), example.still()
        example.quit()

    scale = 800 / report["size"][0]
    assert id in (None, report["object"])
    assert report["monitor"] == [0, 0, 1600, 1000]
    assert np.multiply(report["raw"], scale) == pytest.approx((x, y), abs=0.01)
    # What lit up is where the ids put that object. Below row 380, pyglet's example writes a name.
    lit_up = abs(lit.astype(int) - without).max(axis=2) > 1
    rows, columns = lit_up[: 380 if name == "pyglet_shapes" else None].nonzero()
    changed = columns.min(), rows.min(), columns.max() + 1, rows.max() + 1
    assert np.multiply(report["boxes"][str(report["object"])], scale) == pytest.approx(changed, abs=4)
    screenshot = np.asarray(Image.open(EXAMPLES / f"{name}.png").convert("RGB"))
    assert abs(lit.reshape(225, 2, 400, 2, 3).mean(axis=(1, 3)) - screenshot).mean() < 4


def test_a_small_render_follows_a_window_that_is_resized(display, tmp_path):
    with running(display, tmp_path, EXAMPLES / "pyopengl_instances.py") as example:
        example.xdotool("windowsize", example.id, 500, 700)
        example.until(lambda: example.report()["area"][2:] == [500, 700])
        example.point(0.905 * 500, 0.2 * 700)  # the last tile of the first row
        example.until(lambda: example.report()["object"] == 7)
        assert example.report()["size"] == [320, 180]
        assert example.report()["raw"] == pytest.approx((0.905 * 320, 0.2 * 180), abs=1)
