"""Chromium or Firefox in a window, on pages of this checkout. Focus and visibility are the desktop's own."""

import contextlib
import functools
import http.server
import itertools
import json
import math
import os
import subprocess
import tempfile
import threading
from pathlib import Path

from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

from clients.tests.player import until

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
def browser(env, zoom=1.0, density=1.0, engine="chromium"):
    """A page. Its `complaints` are its uncaught errors and gazeplug's warnings, and none may be left."""
    start = {"chromium": _chromium, "firefox": _firefox}[engine]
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
def _chromium(env, profile, zoom, density):
    """Playwright's page. A browser that Playwright starts itself would always claim to have the focus."""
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
    with _running(command, env, profile / "DevToolsActivePort") as address, sync_playwright() as playwright:
        driven = playwright.chromium.connect_over_cdp(
            f"http://127.0.0.1:{address.split()[0]}", no_defaults=True
        )
        context = driven.contexts[0]
        page = context.pages[0] if context.pages else context.wait_for_event("page")
        page.complaints = []
        page.on("pageerror", lambda error: page.complaints.append(error.stack))
        page.on("console", lambda line: _is_complaint(line.text) and page.complaints.append(line.text))
        yield page


@contextlib.contextmanager
def _firefox(env, profile, zoom, density):
    preferences = {
        "focusmanager.testmode": False,
        "layout.css.devPixelsPerPx": str(density),
        "zoom.minPercent": round(100 * zoom),
        "zoom.maxPercent": round(100 * zoom),
        "toolkit.zoomManager.zoomValues": str(zoom),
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
        with connect(url, proxy=None, max_size=None, max_queue=None, open_timeout=60) as socket:
            yield _FirefoxPage(socket)


class _FirefoxPage:
    """`goto` and `evaluate` as Playwright has them, by WebDriver BiDi. Playwright cannot drive Firefox ESR."""

    def __init__(self, socket):
        self.complaints = []
        self._socket = socket
        self._numbers = itertools.count(1)
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._context = self._call("browsingContext.getTree")["contexts"][0]["context"]

    def goto(self, url):
        self._call("browsingContext.navigate", context=self._context, url=url, wait="complete")
        self._call("browsingContext.activate", context=self._context)

    def evaluate(self, script, argument=None):
        expression = f"""(async (value) => JSON.stringify(
            await (typeof value === "function" ? value({json.dumps(argument)}) : value) ?? null
        ))((0, eval)({json.dumps(script)}))"""
        reply = self._call(
            "script.evaluate", expression=expression, target={"context": self._context}, awaitPromise=True
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"].get("value", "null"))

    def _call(self, method, **parameters):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": parameters}))
        while (message := json.loads(self._socket.recv(90))).get("id") != number:
            entry = message["params"]
            if (entry["type"], entry["level"]) == ("javascript", "error") or _is_complaint(entry["text"]):
                self.complaints.append(entry["text"])
        assert message["type"] == "success", message
        return message["result"]


def _is_complaint(line):
    return "gazeplug:" in line or line.startswith("THREE.")
