"""The web client in browsers that each test starts for itself."""

# ruff: noqa: F811

import time

import numpy as np
import pytest

from clients.tests.browser import CLIENTS, browser
from clients.tests.player import BLUE, CYAN, GREEN, MAGENTA, MARKER, RED, Player, until
from clients.tests.web import AWAY, ENGINES, origin, xdotool  # noqa: F401
from gazeplug.pipeline.asking import COLOURS
from tests.service.serving import Eye, free_port, serving


def heard(page, event):
    return event in page.evaluate("window.heard ?? []")


def glance_away(page, player):
    """After the service starts, the look must move before it presses."""
    player.eye.at = AWAY
    until(lambda: page.evaluate("window.gaze?.condition") == "ready")
    time.sleep(1)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(("zoom", "density"), [(1, 1), (1.5, 1), (0.8, 1.25), (1.25, 2)])
def test_gaze_falls_where_the_page_is_drawn_whatever_the_scroll_zoom_and_density(
    desktop, player, origin, zoom, density, engine
):
    with (
        serving("--source", player.eye.source, "--allow", origin) as service,
        browser(desktop, zoom, density, engine) as page,
    ):
        player.eye.at = AWAY
        page.goto(f"{origin}/tests/page.html#{service.url}")
        if engine == "firefox" and zoom != 1:  # its only other zoom is this one, and a key takes it there
            xdotool(desktop, "key", "ctrl+plus" if zoom > 1 else "ctrl+minus")
            until(lambda: page.evaluate("devicePixelRatio") != density)
            page.evaluate("scrollTo(0, innerHeight)")
        assert page.evaluate("devicePixelRatio") == pytest.approx(zoom * density, rel=0.01)
        glance_away(page, player)
        for name, colour in (("red", RED), ("green", GREEN)):
            player.look(colour)
            until(lambda name=name: heard(page, f"dwell {name}"))
            box, raw = page.evaluate(f"{name}.getBoundingClientRect().toJSON()"), []
            for _ in range(20):
                raw.append(page.evaluate("new Promise(requestAnimationFrame).then(() => gaze.focus.raw)"))
            centre = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            assert abs(np.median(raw, 0) - centre).max() * zoom * density < 10
        assert page.evaluate("heard")[-4:] == ["dwell red", "leave red", "enter green", "dwell green"]


def test_covered_and_disabled_elements_get_nothing_and_three_js_objects_do(desktop, player, origin):
    with serving("--source", player.eye.source, "--allow", origin) as service, browser(desktop) as page:
        player.eye.at = 0.02, 0.02
        page.goto(f"{origin}/tests/page.html#{service.url}")
        glance_away(page, player)
        for colour in (BLUE, MAGENTA):
            player.look(colour)
            time.sleep(1.5)
        assert not page.evaluate("heard")
        page.evaluate("cover.remove()")
        until(lambda: heard(page, "dwell covered"))
        page.evaluate("showCubes()")
        player.look(CYAN)
        until(lambda: heard(page, "dwell near"))
        assert not heard(page, "dwell hidden")


def test_the_page_runs_on_without_the_service_and_reconnects(desktop, player, origin):
    port = free_port()
    with browser(desktop) as page:
        page.goto(f"{origin}/tests/page.html#ws://127.0.0.1:{port}")
        for name, colour in (("red", RED), ("green", GREEN)):
            with serving("--source", player.eye.source, "--allow", origin, "--port", port):
                glance_away(page, player)
                player.look(colour)
                until(lambda name=name: heard(page, f"dwell {name}"))
            until(lambda name=name: heard(page, f"leave {name}"))
            assert page.evaluate("gaze.focus") is None


def test_the_demo_is_played_by_eye_with_a_tracker_that_is_off_by_most_of_a_tile(desktop):
    with (
        Eye(accuracy=3, lifelike=True) as eye,
        serving("--source", eye.source, "--demo") as service,
        browser(desktop) as page,
    ):
        player, eye.offset, eye.at = Player(eye, desktop["DISPLAY"]), (0.07, 0.1), (0, 0)
        page.goto(f"{service.url.replace('ws', 'http')}/#{service.token}")
        page.evaluate(
            "addEventListener('click', (event) => (window.clicks ??= []).push(event.target.ariaLabel))"
        )
        time.sleep(1.5)  # the look must move before it presses
        tile = page.get_by_label("Tile 5")
        tile.evaluate("(tile) => tile.style.background = '#f00'")
        place = until(lambda: player.patches(RED))[0]
        tile.evaluate("(tile) => tile.style.background = ''")
        eye.at = place / (1600, 1000)
        until(
            lambda: (
                player.dot(COLOURS[1], picture := player.picture()) is not None
                and not picture.save(CLIENTS.parent / "build/web.png")
            )
        )
        player.choose(place, lambda: page.evaluate("window.clicks"))
        assert page.evaluate("clicks") == ["Tile 5"]
        page.click("#recentre")
        player.look(MARKER)
        until(lambda: not player.patches(MARKER))
