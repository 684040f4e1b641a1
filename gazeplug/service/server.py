"""The WebSocket server: who gets in, and to what."""

import asyncio
import contextlib
import json
import logging
import signal
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from time import perf_counter

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from gazeplug.core.errors import InputError
from gazeplug.service import pages
from gazeplug.service.access import Access
from gazeplug.service.address import Address
from gazeplug.service.answers import Message
from gazeplug.service.client import PROTOCOL, Client
from gazeplug.service.control import Control
from gazeplug.service.conversation import MALFORMED, MAX_BINARY, Conversation, NotAllowed, parsed, refuse
from gazeplug.service.tracker import Settings, SharedTracker

MAX_CLIENTS = 16
HELLO_WAIT = 5.0
ASK, CONTROL = "/ask", "/control"
"""The paths at which any page may ask for gaze, and at which the player's page commands the service."""
_TICK = 0.25  # seconds
_FIRST_GAME_WAIT, _NEXT_GAME_WAIT = 60.0, 3.0  # seconds without one, after which a game's own service ends
_WRONG_TOKEN = "The token is wrong or missing. It is in service.json, in gazeplug's folder."
_OLD_PAGE = (
    "gazeplug has been started again, or this address has lost its token. Open the page from gazeplug."
)
_log = logging.getLogger("gazeplug")


class Server:
    """`files` are served over HTTP. With `for_game`, it ends once no game is connected.

    Attributes:
        control: set it if there is a player's page.
    """

    def __init__(
        self, tracker: SharedTracker, access: Access, files: dict[str, Path], for_game: bool = False
    ) -> None:
        self.tracker = tracker
        self.control: Control | None = None
        self._access = access
        self._files = files
        self._for_game = for_game
        self._connections: dict[ServerConnection, Client] = {}
        self._refusals: set[str] = set()
        self._stopped = asyncio.Event()

    async def run(self, port: int, ready: Callable[[], object]) -> None:
        """Serve until stopped, cancelled or terminated. `ready` is called once clients can connect."""
        for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):
            with contextlib.suppress(NotImplementedError, RuntimeError):  # Windows, or not the main thread
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), self.stop)
        quiet = logging.Logger("websockets", logging.CRITICAL)  # it would print each stray connection
        try:
            server = await serve(
                self._attend, "127.0.0.1", port, process_request=self._screen, compression=None,
                max_size=MAX_BINARY, max_queue=2, close_timeout=1, logger=quiet,
            )  # fmt: skip
        except OSError as error:
            raise InputError(
                f"Port {port} cannot be used: {error.strerror}. Choose another with --port."
            ) from error
        async with server:
            self._access.port = next(iter(server.sockets)).getsockname()[1]
            address = Address(
                {"url": self._access.url, "token": self._access.token}
                | ({"page": True} if self.control else {})
            )
            address.publish()
            try:
                ready()
                await self._watch(address)
            finally:
                address.withdraw()

    def stop(self) -> None:
        self._stopped.set()

    async def change_tracker(self, settings: Settings) -> None:
        """The clients are disconnected, and come back. If the new one cannot be opened, the old stays."""
        if settings != self.tracker.settings:
            old, self.tracker = self.tracker, SharedTracker(settings)
            await asyncio.gather(*(each.close(CloseCode.SERVICE_RESTART) for each in self._connections))
            await asyncio.to_thread(old.source.close)

    async def dismiss(self, origin: str, reason: Exception) -> None:
        for connection in [each for each in self._connections if _origin(each) == origin]:
            with contextlib.suppress(ConnectionClosed):
                await refuse(connection, reason)

    async def _watch(self, address: Address) -> None:
        """What must go on while no client sends frames."""
        end = perf_counter() + _FIRST_GAME_WAIT
        while not (self._stopped.is_set() or (self._for_game and perf_counter() > end)):
            self.tracker.watch()
            address.renew()
            if any(_origin(connection) is None for connection in self._connections):
                end = perf_counter() + _NEXT_GAME_WAIT
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._stopped.wait(), _TICK)

    def _screen(self, connection: ServerConnection, request: Request) -> Response | None:
        """Answer a request over HTTP, unless it may become a WebSocket."""
        headers = request.headers
        origins = headers.get_all("Origin")
        asks = request.path == ASK and len(origins) == 1
        refusal = self._access.host_refusal(headers.get_all("Host"))
        refusal = refusal or (None if asks else self._access.origin_refusal(origins))
        if request.path == CONTROL and not (
            self.control and len(origins) == 1 and self._access.is_own(origins[0])
        ):
            refusal = refusal or "Only gazeplug's own page may command it."
        if refusal:
            self._report(refusal)
            return connection.respond(HTTPStatus.FORBIDDEN, refusal + "\n")
        if request.path in self._files and "Upgrade" not in headers:
            return pages.respond(connection, self._files[request.path])
        return None

    def _report(self, refusal: str) -> None:
        if refusal not in self._refusals and len(self._refusals) < 100:
            self._refusals.add(refusal)
            _log.warning("%s", refusal)

    async def _attend(self, connection: ServerConnection) -> None:
        assert connection.request
        with contextlib.suppress(ConnectionClosed, TimeoutError):
            try:
                hello = parsed(await asyncio.wait_for(connection.recv(), HELLO_WAIT))
                if isinstance(hello, bytes):
                    raise NotAllowed(_WRONG_TOKEN)
                if connection.request.path == CONTROL and self.control:
                    if not self._access.is_token(hello.get("token")):
                        raise NotAllowed(_OLD_PAGE)
                    await self.control.attend(connection)
                    return
                granted = await self._authorise(connection, hello.get("token"))
                client = self._admit(connection, hello)
            except MALFORMED as error:
                await refuse(connection, error)
                return
            await self._converse(connection, client, granted)

    async def _authorise(self, connection: ServerConnection, token: object) -> Message:
        """Raise unless the client may have gaze. Gives what its welcome must add."""
        origin = _origin(connection)
        refusal = self._access.origin_refusal([origin] if origin else [])
        if not refusal:
            if self._access.admits(token, origin):
                return {}
            raise NotAllowed(_OLD_PAGE if origin else _WRONG_TOKEN)
        if not (self.control and origin):
            self._report(refusal)
            raise NotAllowed(refusal)
        if self.control.choices.admits(origin, token):
            return {}
        return {"token": await self.control.ask(connection, origin)}

    def _admit(self, connection: ServerConnection, hello: Message) -> Client:
        if hello.get("protocol") != PROTOCOL:
            raise InputError(f"This service speaks protocol {PROTOCOL}. Update the client or gazeplug.")
        if len(self._connections) >= MAX_CLIENTS:
            raise InputError(f"The service already has {MAX_CLIENTS} clients.")
        self._connections[connection] = client = Client(self.tracker, hello)
        return client

    async def _converse(self, connection: ServerConnection, client: Client, granted: Message) -> None:
        try:
            await connection.send(json.dumps(client.welcome() | granted))
            await Conversation(connection, client).run()
        finally:
            del self._connections[connection]
            client.leave()
            await asyncio.to_thread(client.end_recording)
            client.close()


def _origin(connection: ServerConnection) -> str | None:
    assert connection.request
    return next(iter(connection.request.headers.get_all("Origin")), None)
