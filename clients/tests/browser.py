"""Chromium or Firefox in a window, on pages of this checkout."""

import contextlib
import functools
import http.server
import json
import math
import os
import subprocess
import tempfile
import threading
import urllib.request
from pathlib import Path

from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

from clients.tests.player import until
from clients.tests.web_drivers import ChromiumPage, FirefoxPage, is_complaint

CLIENTS = Path(__file__).parents[1]
WINDOW = 220, 90, 1200, 860
"""It neither fills the monitor nor lies at its corner."""


class _Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def site(folder=CLIENTS):
    """The origin at which a folder is served."""
    with http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(_Quiet, directory=folder)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextlib.contextmanager
def browser(env, zoom=1.0, density=1.0, engine="playwright"):
    """A page. Its `complaints` are its uncaught errors and gazeplug's warnings, and none may be left.

    Playwright's page, in Chromium, always claims to be in front. Those of "chromium" and "firefox" do not.
    """
    start = {"playwright": _playwright, "chromium": _chromium, "firefox": _firefox}[engine]
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
        start(env, Path(profile), zoom, density) as page,
    ):
        yield page
        assert not page.complaints, page.complaints


@contextlib.contextmanager
def _running(command, env, address_file):
    """Gives the text of the file in which the browser says where its driver may connect."""
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield until(lambda: address_file.exists() and address_file.read_text(), 90)
        finally:
            process.terminate()


@contextlib.contextmanager
def _playwright(env, profile, zoom, density):
    with _chromium_port(env, profile, zoom, density) as port, sync_playwright() as playwright:
        context = playwright.chromium.connect_over_cdp(f"http://127.0.0.1:{port}").contexts[0]
        page = context.pages[0] if context.pages else context.wait_for_event("page")
        page.complaints = []
        page.on("pageerror", lambda error: page.complaints.append(error.stack))
        page.on("console", lambda line: is_complaint(line.text) and page.complaints.append(line.text))
        yield page


@contextlib.contextmanager
def _chromium(env, profile, zoom, density):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with _chromium_port(env, profile, zoom, density) as port:

        def pages():
            with direct.open(f"http://127.0.0.1:{port}/json") as listing:
                return [each for each in json.load(listing) if each["type"] == "page"]

        with _socket(until(pages)[0]["webSocketDebuggerUrl"]) as socket:
            yield ChromiumPage(socket)


def _socket(url):
    return connect(url, proxy=None, max_size=None, max_queue=None, open_timeout=60, ping_interval=None)


@contextlib.contextmanager
def _chromium_port(env, profile, zoom, density):
    (profile / "Default").mkdir()
    preferences = {"partition": {"default_zoom_level": {"x": math.log(zoom, 1.2)}}}
    (profile / "Default/Preferences").write_text(json.dumps(preferences))
    x, y, width, height = (round(each / density) for each in WINDOW)
    command = [
        "chromium",
        f"--user-data-dir={profile}",
        f"--window-position={x},{y}",
        f"--window-size={width},{height}",
        f"--force-device-scale-factor={density}",
        "--remote-debugging-port=0",
        "--enable-unsafe-swiftshader",
        "--no-first-run",
        "--no-default-browser-check",
        "--password-store=basic",
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-dev-shm-usage",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
        "--test-type",  # no bar that warns of these flags
        *(["--no-sandbox"] if os.geteuid() == 0 else []),
        "about:blank",
    ]
    with _running(command, env, profile / "DevToolsActivePort") as address:
        yield address.split()[0]


@contextlib.contextmanager
def _firefox(env, profile, zoom, density):
    preferences = {
        "focusmanager.testmode": False,
        "layout.css.devPixelsPerPx": str(density),
        "toolkit.zoomManager.zoomValues": f"1,{zoom}",
        "webgl.force-enabled": True,
        "network.dns.disabled": True,
        "termsofuse.bypassNotification": True,
    }
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    x, y, width, height = WINDOW
    window = {"screenX": x, "screenY": y, "width": round(width / density), "height": round(height / density)}
    stored = {"main-window": {name: str(value) for name, value in window.items()} | {"sizemode": "normal"}}
    (profile / "xulstore.json").write_text(json.dumps({"chrome://browser/content/browser.xhtml": stored}))
    command = ["firefox-esr", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    command.append("data:text/html,")  # on a blank page, the focus would stay in the address bar
    with _running(command, env, profile / "WebDriverBiDiServer.json") as address:
        url = f"ws://127.0.0.1:{json.loads(address)['ws_port']}/session"
        with _socket(url) as socket:
            yield FirefoxPage(socket)
