"""The service's own web pages: the player's, the demo, and the client that both use."""

import contextlib
import html
import tempfile
import threading
import webbrowser
from collections.abc import Callable, Iterator
from http import HTTPStatus
from pathlib import Path

from websockets.asyncio.server import ServerConnection
from websockets.http11 import Response

_PACKAGE = Path(__file__).parents[1]
_FOLDER = (
    _PACKAGE / "web" if (_PACKAGE / "web").is_dir() else _PACKAGE.parent / "clients/web"
)  # in a checkout
_TYPES = {".js": "text/javascript", ".html": "text/html"}
# No other page may frame these, and they load and connect to nothing but the service.
_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; frame-ancestors 'none'"


def files(demo: bool, page: bool) -> dict[str, Path]:
    """By the path that each is served at."""
    if not (demo or page):
        return {}
    found = {f"/{each.relative_to(_FOLDER).as_posix()}": each for each in _FOLDER.rglob("*.js")}
    if demo:
        found["/"] = _FOLDER / "demo.html"
    if page:
        found["/player"] = _FOLDER / "player.html"
    return found


def respond(connection: ServerConnection, file: Path) -> Response:
    response = connection.respond(HTTPStatus.OK, file.read_text("utf-8"))
    del response.headers["Content-Type"]
    response.headers["Content-Type"] = f"{_TYPES[file.suffix]}; charset=utf-8"
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["Cache-Control"] = "no-store"
    return response


@contextlib.contextmanager
def opener() -> Iterator[Callable[[str], None]]:
    """Gives a function that opens an address in the browser.

    Other users can read a command line, so the browser gets a private file that leads to the address.
    """
    with tempfile.TemporaryDirectory(prefix="gazeplug-", ignore_cleanup_errors=True) as folder:

        def open_in_browser(address: str) -> None:
            file, link = Path(folder, "open.html"), html.escape(address)
            file.write_text(
                f'<meta http-equiv="refresh" content="0; url={link}"><a href="{link}">gazeplug</a>',
                "utf-8",
            )
            threading.Thread(target=webbrowser.open, args=(file.as_uri(),), daemon=True).start()

        yield open_in_browser
