from pathlib import Path

import pytest

from tests.examples.running import reported


@pytest.mark.parametrize("settings", ["", "gl-version 3 3\nframebuffer-multisample 1\nmultisamples 4"])
def test_ids_come_from_the_scene_graph_and_the_picture_stays(display, settings):
    report = reported(display, Path(__file__).with_name("panda_scene.py"), settings + "\ngl-check-errors 1")
    assert report["ids"] == [2**32 - 1, 0, 1, 3, 4, 5, 6, 1]
    assert report["zoomed"] == [1, 1, 3, 3, 4, 4, 6, 5]
    assert report["regions"] == [8, 9, 9, 0, 10, 10, 6, 5]
    assert (report["menu closed"], report["filtered"]) == (9, 5)
    assert (report["focuses"], report["object"]) == (4, 6)
    assert report["same"] and report["same after"]
    assert "player is 'not a dict'" in report["error"]
