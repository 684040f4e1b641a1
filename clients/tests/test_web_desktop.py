"""Windows, frames and pages: where the page is, whether it is in front, and one press for a look."""

# ruff: noqa: F811

import contextlib
import subprocess
import sys
import time

import pytest

from clients.tests.player import MARKER, until
from clients.tests.web import AWAY, address, box, foreign, minimised, origin, stage, window, xdotool  # noqa: F401
from tests.service.serving import serving

OTHER_PROGRAM = """
import glfw
glfw.init()
glfw.window_hint(glfw.CLIENT_API, glfw.NO_API)
window = glfw.create_window(1400, 900, "Another program", None, None)
while True:
    glfw.wait_events()
"""
ROWS = "".join(box(f"row{n}", 0, 100 * n, style="width: 600px; height: 96px") for n in range(5))


@contextlib.contextmanager
def covered(env):
    """The window manager gives a new window the focus."""
    command = [sys.executable, "-c", OTHER_PROGRAM]
    with subprocess.Popen(command, env=env) as program:
        try:
            yield
        finally:
            program.kill()


@pytest.mark.parametrize("hidden", [covered, minimised])
def test_a_window_that_is_not_in_front_gets_no_press(stage, hidden):
    stage.open(box("it", 100, 100))
    with hidden(stage.env):
        stage.wait("told.active === false && gaze.condition === 'inactive'")
        stage.look("it")
        time.sleep(2)
        assert stage.js("heard") == []
        assert stage.js("gaze.focus.presence") == "away"
    stage.wait("gaze.condition === 'ready'")
    stage.glance_away()
    assert stage.press("it") == "it"


def test_a_game_that_sits_beside_other_programs_needs_no_focus(stage):
    stage.open(box("it", 100, 100), needsFocus=False)
    with covered(stage.env):
        stage.wait("!document.hasFocus()")
        assert stage.press("it") == "it"


def run_of_pages(stage):
    """Each page has a link to itself, with a count, in one place."""
    link = box("it", 100, 100, """href="#" onclick="sessionStorage.pages++; location.reload()" """, tag="a")
    stage.open(link, controls=True)
    stage.js("sessionStorage.pages = 1")


def pages_seen(stage):
    """Once the page that is being loaded has had gaze for several dwell times."""
    time.sleep(4)
    stage.wait("window.gaze?.condition === 'ready'")
    stage.run_for(1.5)
    return int(stage.js("sessionStorage.pages"))


def test_one_look_goes_through_one_page(stage):
    run_of_pages(stage)
    stage.look("it")
    assert pages_seen(stage) == 2
    stage.glance_away()
    stage.look("it")
    assert pages_seen(stage) == 3


def test_a_click_uses_up_the_look_on_this_page_and_the_next(stage):
    run_of_pages(stage)
    stage.js("gaze.set({ dwell: 20 })")  # the next page has the short one again
    stage.stare("it", 1)
    stage.point("it")
    xdotool(stage.env, "click", 1)
    assert pages_seen(stage) == 2
    stage.glance_away()
    stage.look("it")
    assert pages_seen(stage) == 3


def test_a_click_on_an_unmarked_button_presses_nothing_that_it_opens(stage):
    options = box("options", 100, 100, 'onclick="this.remove(); it.hidden = false"')
    stage.open(options + box("it", 100, 100, "data-gaze hidden"))
    stage.stare("options", 1)
    stage.click("options")
    assert stage.stare(seconds=2) == []
    stage.glance_away()
    assert stage.press("it") == "it"


def test_the_pointer_as_the_eye_presses_nothing_once_it_has_left_the_window(stage):
    with serving("--source", "mouse", "--allow", stage.origin) as service:
        stage.page.goto(address(stage.origin, box("it", 0, 200), url=service.url, dwell=1.5))
        stage.point((700, 600))
        stage.wait("window.gaze?.condition === 'ready'")
        stage.run_for(1)
        stage.point((30, 270))
        stage.wait("gaze.target === it")
        stage.point((-100, 270))
        assert stage.stare(seconds=3) == []
        assert stage.js("[told.pointer, gaze.condition]") == [None, "no eye"]
        stage.point("it")
        assert stage.press() == "it"


def open_frame(stage, origin):
    """A frame of five rows at (300, 100). Its stage's `heard` and `condition` are copied to the page's."""
    report = "setInterval(() => parent.postMessage([heard, answers, gaze.condition], '*'), 30)"
    inner = address(origin, f'{ROWS}<img src="data:," onerror="{report}">', url=stage.service.url)
    frame = box("frame", 300, 100, f'src="{inner}"', "width: 600px; height: 500px", "iframe")
    stage.eye.at = AWAY
    stage.page.goto(address(stage.origin, frame))
    stage.js("addEventListener('message', ({ data }) => ([heard, answers, window.condition] = data))")
    stage.wait("answers > 20")


def test_a_frame_from_the_page_s_own_origin_knows_its_place(stage):
    open_frame(stage, stage.origin)
    stage.glance_away()
    assert stage.press((600, 350)) == "row2"


@pytest.mark.parametrize("by", ["eye", "pointer"])
def test_a_frame_from_another_origin_presses_nothing_until_it_is_found(stage, by):
    open_frame(stage, foreign(stage.origin))
    if stage.page.engine == "chromium":  # Firefox states a frame's place
        assert stage.stare((600, 350)) == []
        assert stage.js("condition") == "place unknown"
        if by == "eye":
            stage.blink()
            stage.player.look(MARKER)
        else:
            stage.point((400, 200))
            stage.point((410, 210))
    until(lambda: stage.js("condition") == "ready")
    for row in (2, 4, 0):
        stage.glance_away()
        assert stage.press((600, 148 + 100 * row)) == f"row{row}"
