from pathlib import Path

from tests.examples.running import reported

HERE = Path(__file__).parent


def test_arcade_ids_are_where_arcade_itself_draws_each_sprite(display):
    report = reported(display, HERE / "arcade_scene.py")
    assert report["seen"] > 15 and report["keys"]
    assert report["wrong"] < 0.01


def test_ursina_s_ui_hides_the_scene_and_its_feedback_hides_nothing(display):
    assert reported(display, HERE / "ursina_scene.py") == {
        "plain": "cube",
        "behind a menu": None,
        "button": "button",
        "destroyed": None,
        "behind glass": "cube",
        "behind a cursor": "cube",
        "cursor unseen": True,
        "cursor drawn": [False, True, True, False],
        "post-processed": "cube",
    }


def test_raylib_ids_are_unblended_and_the_picture_stays(display):
    report = reported(display, HERE / "raylib_scene.py")
    far = 2**24 - 1
    assert report["ids"] == ["model", 0, far, "sprite", far, far, "glass", far]
    assert report["same"] and report["target"] == "model"
