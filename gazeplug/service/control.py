"""The service's side of the player's page: the choice of tracker, and of the web games that get the gaze."""

import asyncio
import json
from collections.abc import Callable
from dataclasses import replace
from time import perf_counter
from typing import TYPE_CHECKING

from websockets.asyncio.server import ServerConnection

from gazeplug.calibration.procedure import Calibration
from gazeplug.core.errors import InputError
from gazeplug.service.access import checked_origin
from gazeplug.service.answers import Message
from gazeplug.service.choices import Choices
from gazeplug.service.conversation import MALFORMED, NotAllowed, error_text, parsed
from gazeplug.sources.discovery import find_sources

if TYPE_CHECKING:
    from gazeplug.service.server import Server

MOUSE = "mouse:webcam"
MAX_REQUESTS = 8
_REFRESH = 0.2  # seconds between looks at what the page shows
_REOPEN = 60.0  # the least seconds between two openings of the page for a request
_WAITING = "This game asks for your gaze. Allow it on gazeplug's page."


class Control:
    """`show_page` opens the player's page in the browser."""

    def __init__(self, server: "Server", choices: Choices, show_page: Callable[[], None]) -> None:
        self.choices = choices
        self._server = server
        self._show_page = show_page
        self._found = find_sources()
        self._requests: dict[str, asyncio.Future[str | None]] = {}
        self._refused: set[str] = set()
        self._pages = 0
        self._shown_at = -_REOPEN
        server.tracker.saves_calibration = choices.source is not None

    async def ask(self, connection: ServerConnection, origin: str) -> str:
        """Wait until the player allows a page, and give its token. Of one origin, one page asks at a time."""
        try:
            valid = checked_origin(origin) == origin
        except InputError:
            valid = False
        if not valid or origin in self._refused:
            raise NotAllowed("gazeplug does not give this game your gaze.")
        if origin in self._requests or len(self._requests) >= MAX_REQUESTS:
            raise NotAllowed(
                "Another game is asking for your gaze. Answer it on gazeplug's page, and reload this."
            )
        decision = self._requests[origin] = asyncio.get_running_loop().create_future()
        closed = asyncio.create_task(connection.wait_closed())
        try:
            await connection.send(
                json.dumps({"condition": "not allowed", "status": _WAITING, "waiting": True})
            )
            if not self._pages and perf_counter() - self._shown_at > _REOPEN:
                self._shown_at = perf_counter()
                self._show_page()
            await asyncio.wait([decision, closed], return_when=asyncio.FIRST_COMPLETED)
        finally:
            closed.cancel()
            del self._requests[origin]
        if token := decision.done() and decision.result():
            return token
        raise NotAllowed("You did not allow this game your gaze.")

    async def attend(self, connection: ServerConnection) -> None:
        """Keep one of the player's pages up to date, and do what it says."""
        self._pages += 1
        shown = None
        try:
            while True:
                if (state := self._state()) != shown:
                    shown = state
                    await connection.send(json.dumps(state))
                try:
                    await self._obey(parsed(await asyncio.wait_for(connection.recv(), _REFRESH)))
                except TimeoutError:
                    continue
                except MALFORMED as error:
                    await connection.send(error_text(error))
        finally:
            self._pages -= 1

    def _sources(self) -> list[str]:
        found = self._found.result() if self._found.done() else []
        return list(dict.fromkeys([*found, MOUSE, self._server.tracker.settings.source]))

    def _state(self) -> Message:
        tracker, choices = self._server.tracker, self.choices
        return {
            "sources": self._sources(),
            "source": tracker.settings.source,
            "tracking": tracker.source.status.state == "tracking",
            "status": tracker.source.status.message,
            "needs_calibration": Calibration.needed(tracker.source),
            "remembers": choices.source is not None,
            "requests": [origin for origin, decision in self._requests.items() if not decision.done()],
            "allowed": [
                [origin, origin in choices.remembered] for origin in choices.remembered | choices.allowed
            ],
        }

    async def _obey(self, message: Message | bytes) -> None:
        match message:
            case {"source": str(name)} if name in self._sources():
                await self._server.change_tracker(replace(self._server.tracker.settings, source=name))
                self._remember(self.choices.source is not None)
            case {"search": True}:
                self._found = find_sources() if self._found.done() else self._found
            case {"allow": str(origin), "remember": bool(remember)}:
                self._request(origin).set_result(self.choices.allow(origin, remember))
            case {"refuse": str(origin)}:
                self._request(origin).set_result(None)
                self._refused.add(origin)
            case {"revoke": str(origin)}:
                await self._revoke(origin)
            case {"remember": bool(remember)}:
                self._remember(remember)
            case {"quit": True}:
                self._server.stop()
            case _:
                raise InputError("The page has no such command, or no such tracker.")

    def _request(self, origin: str) -> "asyncio.Future[str | None]":
        if origin not in self._requests or self._requests[origin].done():
            raise InputError("That game is no longer asking.")
        return self._requests[origin]

    async def _revoke(self, origin: str) -> None:
        try:
            self.choices.revoke(origin)
        finally:  # even if the disk fails
            await self._server.dismiss(origin, NotAllowed("You took your gaze back from this game."))

    def _remember(self, remember: bool) -> None:
        """The tracker and its calibration. Forgetting deletes the calibration too."""
        tracker = self._server.tracker
        if self.choices.source and not remember:
            tracker.forget_calibration()
        if remember or self.choices.source:
            self.choices.remember_source(tracker.settings.source if remember else None)
        tracker.saves_calibration = remember
        if remember:
            tracker.save_calibration()
