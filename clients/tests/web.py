"""Fixtures for the web client's tests: a page of any content in either browser, with a simulated eye."""

import contextlib
import json
import math
import subprocess
import time
from urllib.parse import urlencode

import numpy as np
import pytest

from clients.tests.browser import browser, site
from clients.tests.player import MONITOR, until
from tests.service.serving import serving

ENGINES = "chromium", "firefox"
AWAY = 0.02, 0.02
"""A place on the monitor, outside the window."""


def box(id, x, y, more="data-gaze", style="", tag="button"):
    """The HTML of an element of 200×140 pixels."""
    return f'<{tag} id="{id}" class="at" style="left: {x}px; top: {y}px; {style}" {more}></{tag}>'


def address(origin, html="", **options):
    """Of the stage. The client starts if there are options."""
    query = {"html": html} | ({"options": json.dumps(options)} if options else {})
    return f"{origin}/tests/stage.html?{urlencode(query)}"


def foreign(origin):
    """Another origin of the same site."""
    return origin.replace("127.0.0.1", "localhost")


def xdotool(env, *arguments):
    return subprocess.run(
        ["xdotool", *map(str, arguments)], env=env, check=True, capture_output=True, text=True, timeout=30
    ).stdout.strip()


@contextlib.contextmanager
def minimised(env):
    active = xdotool(env, "getactivewindow")
    xdotool(env, "windowminimize", "--sync", active)
    try:
        yield
    finally:
        xdotool(env, "windowactivate", "--sync", active)


def find_viewport(page, env):
    """Its corner on the display, by a real pointer and not by the client. The page must not be zoomed."""
    page.evaluate("addEventListener('mousemove', (event) => window.pointed = [event.clientX, event.clientY])")

    def point():
        xdotool(env, "mousemove", 801, 501, "mousemove", 800, 500, "sleep", 0.3)
        return page.evaluate("window.pointed")

    corner = np.subtract((800, 500), until(point))
    xdotool(env, "mousemove", 5, 995)
    return corner


class Stage:
    """Places are the page's pixels, or an expression that gives an element."""

    def __init__(self, page, env, origin, service, player):
        self.page = page
        self.env = env
        self.origin = origin
        self.service = service
        self.player = player
        self.eye = player.eye
        self.js = page.evaluate

    def open(self, html, **options):
        self.eye.at = AWAY
        self.page.goto(address(self.origin, html, url=self.service.url, **options))
        self.wait("window.gaze?.condition === 'ready'")
        self.glance_away()

    def wait(self, expression, seconds=30):
        return until(lambda: time.sleep(0.03) or self.js(expression), seconds)

    def run_for(self, seconds):
        """Until that time has passed, and the page has had enough answers for it."""
        answers = self.js("answers") + 15 * seconds
        time.sleep(seconds)
        self.wait(f"answers >= {answers}")

    def on_display(self, place):
        if isinstance(place, str):
            box = self.js(f"({place}).getBoundingClientRect().toJSON()")
            place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return self.page.corner + place

    def look(self, place):
        self.eye.at = self.on_display(place) / MONITOR

    def glance_away(self):
        self.eye.at = AWAY
        self.run_for(0.8)

    def blink(self):
        """A deliberate one."""
        at = self.eye.at
        self.eye.at = math.nan, math.nan
        time.sleep(0.7)
        self.eye.at = at

    def heard(self, kind="dwell"):
        return [event["name"] for event in self.js("heard") if event["kind"] == kind]

    def press(self, place=None):
        """The name of what the next dwell presses."""
        before = len(self.heard())
        if place is not None:
            self.look(place)
        return until(lambda: time.sleep(0.03) or self.heard()[before:])[0]

    def stare(self, place=None, seconds=1.5):
        """The names of what a look of several dwell times presses."""
        before = len(self.heard())
        if place is not None:
            self.look(place)
        self.run_for(seconds)
        return self.heard()[before:]

    def point(self, place):
        xdotool(self.env, "mousemove", *np.rint(self.on_display(place)).astype(int))

    def click(self, place):
        """With the real pointer. Gives the id of the marked element that it lands on."""
        before = self.js("landed.length")
        self.point(place)
        xdotool(self.env, "click", 1)
        return self.wait(f"landed.length > {before} && landed")[before]


@pytest.fixture(scope="session")
def origin():
    with site() as origin:
        yield origin


@pytest.fixture(scope="module", params=ENGINES)
def window(request, desktop, origin):
    """A browser for the tests of one file."""
    with browser(desktop, engine=request.param) as page:
        page.goto(address(origin))
        page.corner = find_viewport(page, desktop)
        page.engine = request.param
        yield page


@pytest.fixture
def stage(window, desktop, origin, player):
    with serving("--source", player.eye.source, "--allow", origin, "--allow", foreign(origin)) as service:
        yield Stage(window, desktop, origin, service, player)
        window.goto(address(origin))
    xdotool(desktop, "mousemove", 5, 995)
    complaints, window.complaints[:] = list(window.complaints), []
    assert not complaints, complaints
