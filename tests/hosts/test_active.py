"""Each toolkit's window under a real window manager: behind another program's, and minimised."""

import shutil
import subprocess
import sys

import pytest

from tests.conftest import x_display
from tests.examples.running import EXAMPLES, environment, running
from tests.examples.test_examples import TARGETS

OTHER_PROGRAM = """
import glfw
glfw.init()
glfw.window_hint(glfw.CLIENT_API, glfw.NO_API)
window = glfw.create_window(60, 60, "another program", None, None)
glfw.set_window_pos(window, 1500, 40)
while True:
    glfw.wait_events()
"""


@pytest.fixture(scope="module")
def desktop():
    if not shutil.which("openbox"):
        pytest.skip("needs openbox")
    with x_display() as display, subprocess.Popen(["openbox"], env=environment(display)) as manager:
        yield display
        manager.terminate()


@pytest.mark.parametrize(
    "name", ["moderngl_glfw", "pyglet_shapes", "pygame_sprites", "panda3d_scene", "raylib_cubes"]
)
def test_a_window_that_has_lost_the_focus_gets_no_gaze_until_it_has_it_back(name, desktop, tmp_path):
    with running(desktop, tmp_path, EXAMPLES / f"{name}.py") as game:

        def comes_to_the_front():
            game.xdotool("windowactivate", game.id)
            game.until(lambda: game.point(*TARGETS[name][0]) or game.report()["object"])

        comes_to_the_front()
        with subprocess.Popen([sys.executable, "-c", OTHER_PROGRAM], env=environment(desktop)) as other:
            try:
                game.until(
                    lambda: game.report()["presence"] == "away"
                )  # with the pointer still on the object
                assert (game.report()["object"], game.report()["raw"]) == (None, None)
                comes_to_the_front()
            finally:
                other.kill()
        game.xdotool("windowminimize", "--sync", game.id)
        comes_to_the_front()
