import subprocess
from pathlib import Path

import pytest

from tests.examples.running import reported

HERE = Path(__file__).parent


def test_arcade_ids_are_where_arcade_itself_draws_each_sprite(display):
    report = reported(display, HERE / "arcade_scene.py")
    assert report["seen"] > 15 and report["keys"]
    assert report["wrong"] < 0.01


@pytest.mark.parametrize("gl", ["", "2.1"], ids=["by ids", "by shapes, as on macOS"])
def test_ursina_s_ui_hides_the_scene_and_its_feedback_hides_nothing(display, monkeypatch, gl):
    if gl:
        monkeypatch.setenv("MESA_GL_VERSION_OVERRIDE", gl)
    assert reported(display, HERE / "ursina_scene.py") == {
        "plain": "cube",
        "behind a menu": None,
        "button": "button",
        "destroyed": None,
        "behind glass": "cube",
        "behind a cursor": "cube",
        "cursor unseen": True,
        "cursor drawn": [False, True, True, False],
        "ring drawn": True,
        "post-processed": "cube",
    }


@pytest.mark.parametrize("dpi", [96, 192])
def test_raylib_ids_are_unblended_and_the_picture_stays(display, dpi):
    def xrdb(text):
        subprocess.run(["xrdb", "-nocpp", "-display", display], input=text, text=True, check=True)

    xrdb(f"Xft.dpi: {dpi}")
    try:
        report = reported(display, HERE / "raylib_scene.py")
    finally:
        xrdb("Xft.dpi: 96")
    assert report["scale"] == dpi / 96 and report["2D error"] <= 1
    far = 2**24 - 1
    assert report["ids"] == ["model", 0, far, "sprite", far, far, "glass", far]
    assert report["same"] and report["target"] == "model"
