"""Puts the service together, for `gazeplug serve` and for the program that a player starts."""

import asyncio
import contextlib
import json
import logging
import time
from collections.abc import Iterable
from dataclasses import replace

from gazeplug.calibration.procedure import Calibration
from gazeplug.core.errors import GazeplugError
from gazeplug.service import address, pages
from gazeplug.service.access import Access
from gazeplug.service.choices import Choices
from gazeplug.service.control import MOUSE, Control
from gazeplug.service.server import Server
from gazeplug.service.tracker import Settings, SharedTracker

_BROWSER_WAIT = 10.0  # seconds for which a browser may need the file that leads it to the page


def run(
    settings: Settings,
    port: int,
    allow: Iterable[str] = (),
    *,
    demo: bool = False,
    page: bool = False,
    for_game: bool = False,
    as_json: bool = False,
) -> None:
    """Serve until stopped. With no `settings.source`, the tracker is the remembered one or the pointer."""
    access = Access(allow)
    choices = Choices() if page else None
    with pages.opener() as open_in_browser:
        if page and (other := address.running()) and other.get("page") and other["url"].endswith(f":{port}"):
            if not for_game:  # a second double click shows the first one's page
                open_in_browser(_page(other["url"], "player", other["token"]))
                time.sleep(_BROWSER_WAIT)
            return

        def show(path: str) -> None:
            if not as_json:
                open_in_browser(_page(access.url, path, access.token))

        def ready() -> None:
            if as_json:
                print(json.dumps({"url": access.url, "token": access.token}), flush=True)
                return
            print(f"Serving {server.tracker.source.name} at {access.url}. Ctrl+C stops it.", flush=True)
            if demo or page:
                print(
                    f"The page is at {_page(access.url, '' if demo else 'player', access.token)}", flush=True
                )
            is_set_up = choices and choices.source and not Calibration.needed(server.tracker.source)
            if demo or (page and not (for_game and is_set_up)):
                show("" if demo else "player")

        server = Server(_tracker(settings, choices), access, pages.files(demo, page), for_game)
        if choices:
            server.control = Control(server, choices, lambda: show("player"))
        try:
            with contextlib.suppress(KeyboardInterrupt):
                asyncio.run(server.run(port, ready))
        finally:
            server.tracker.source.close()


def _tracker(settings: Settings, choices: Choices | None) -> SharedTracker:
    if settings.source:
        return SharedTracker(settings)
    if choices and choices.source:
        try:
            return SharedTracker(replace(settings, source=choices.source))
        except GazeplugError as error:  # the page must open, or the player could never choose another
            logging.getLogger("gazeplug").warning("%s", error)
    return SharedTracker(replace(settings, source=MOUSE))


def _page(url: str, path: str, token: str) -> str:
    return f"{url.replace('ws', 'http', 1)}/{path}#{token}"
