"""Chromium in a window, on pages of this checkout."""

import contextlib
import functools
import http.server
import json
import math
import shutil
import tempfile
import threading
from pathlib import Path

from playwright.sync_api import sync_playwright

CLIENTS = Path(__file__).parents[1]


class _Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def site():
    """The origin at which `clients/` is served."""
    with http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(_Quiet, directory=CLIENTS)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextlib.contextmanager
def browser(env, zoom=1.0, density=1.0):
    """A page in a window that neither fills the monitor nor lies at its corner."""
    with tempfile.TemporaryDirectory() as profile, sync_playwright() as playwright:
        Path(profile, "Default").mkdir()
        preferences = {"partition": {"default_zoom_level": {"x": math.log(zoom, 1.2)}}}
        Path(profile, "Default/Preferences").write_text(json.dumps(preferences))
        x, y, width, height = (round(each / density) for each in (220, 90, 1200, 860))
        arguments = [
            f"--window-position={x},{y}",
            f"--window-size={width},{height}",
            "--enable-unsafe-swiftshader",
        ]
        arguments += [f"--force-device-scale-factor={density}", "--disable-quic"]
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=shutil.which("chromium"),
            headless=False,
            no_viewport=True,
            args=arguments,
            env=env,
        )
        errors = []
        context.pages[0].on("pageerror", errors.append)
        context.pages[0].on("console", lambda line: "gazeplug:" in line.text and errors.append(line.text))
        yield context.pages[0]
        context.close()
        assert not errors
