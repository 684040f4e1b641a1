"""The WebSocket server. One thread serves all clients, and none may take more than its share of it."""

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

from gazeplug.core.errors import GazeplugError, InputError
from gazeplug.service.access import Access
from gazeplug.service.client import PROTOCOL, Client, Message, TooMuch
from gazeplug.service.tracker import SharedTracker

MAX_CLIENTS, MAX_RATE = 16, 5000
"""The second counts one client's messages in a second."""
MAX_TEXT, MAX_BINARY = 2**20, 2**24
HELLO_WAIT = 5.0
_SHARE, _BURST = 0.4, 0.02  # of the thread's time for one client, and the seconds that it may take at once
_PAGES = {"/": "demo.html", "/demo.js": "demo.js", "/gazeplug.js": "gazeplug.js", "/overlay.js": "overlay.js"}
_PACKAGE = Path(__file__).parents[1]
_WEB = _PACKAGE / "web" if (_PACKAGE / "web").is_dir() else _PACKAGE.parent / "clients/web"  # in a checkout
# What JSON of the wrong form raises on its way into the hook.
_MALFORMED = (
    GazeplugError,
    ArithmeticError,
    AttributeError,
    LookupError,
    RecursionError,
    TypeError,
    ValueError,
)
_log = logging.getLogger("gazeplug")


class Server:
    """With `demo`, it also serves the web client's demo page."""

    def __init__(self, tracker: SharedTracker, access: Access, demo: bool = False) -> None:
        self._tracker, self._access, self._demo = tracker, access, demo
        self._clients, self._refusals = 0, set[str]()

    async def run(self, port: int, ready: Callable[[], object]) -> None:
        """Serve until cancelled or terminated. `ready` is called once clients can connect."""
        loop, stop = asyncio.get_running_loop(), asyncio.Event()
        with contextlib.suppress(NotImplementedError, RuntimeError):  # Windows, or not the main thread
            loop.add_signal_handler(signal.SIGTERM, stop.set)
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
            with self._access.published():
                ready()
                await stop.wait()

    def _screen(self, connection: ServerConnection, request: Request) -> Response | None:
        headers = request.headers
        if refusal := self._access.refusal(headers.get_all("Host"), headers.get_all("Origin")):
            if refusal not in self._refusals and len(self._refusals) < 100:
                self._refusals.add(refusal)
                _log.warning("%s", refusal)
            return connection.respond(HTTPStatus.FORBIDDEN, refusal + "\n")
        if not (self._demo and request.path in _PAGES and "Upgrade" not in headers):
            return None
        name = _PAGES[request.path]
        response = connection.respond(HTTPStatus.OK, (_WEB / name).read_text("utf-8"))
        del response.headers["Content-Type"]
        response.headers["Content-Type"] = (
            f"text/{'javascript' if name.endswith('.js') else 'html'}; charset=utf-8"
        )
        return response

    async def _attend(self, connection: ServerConnection) -> None:
        with contextlib.suppress(ConnectionClosed, TimeoutError):
            try:
                client = self._admit(connection, await asyncio.wait_for(connection.recv(), HELLO_WAIT))
            except _MALFORMED as error:
                return await _refuse(connection, error)
            self._clients += 1
            try:
                await connection.send(json.dumps(client.welcome()))
                await _Conversation(connection, client).run()
            finally:
                self._clients -= 1
                await asyncio.to_thread(client.end_recording)
                client.close()
        return None

    def _admit(self, connection: ServerConnection, text: str | bytes) -> Client:
        hello = _parsed(text)
        assert connection.request
        if isinstance(hello, bytes) or not self._access.admits(
            hello.get("token"), connection.request.headers.get("Origin")
        ):
            raise InputError("The token is wrong or missing. It is in service.json, in gazeplug's folder.")
        if hello.get("protocol") != PROTOCOL:
            raise InputError(f"This service speaks protocol {PROTOCOL}. Update the client or gazeplug.")
        if self._clients >= MAX_CLIENTS:
            raise InputError(f"The service already has {MAX_CLIENTS} clients.")
        return Client(self._tracker, hello)


class _Conversation:
    """Messages are taken in as they come. The latest frame is answered once the last answer has left."""

    def __init__(self, connection: ServerConnection, client: Client) -> None:
        self._connection, self._client, self._waiting = connection, client, asyncio.Event()
        self._free_at = self._second = perf_counter()
        self._count = 0

    async def run(self) -> None:
        answering = asyncio.create_task(self._answer())
        try:
            async for text in self._connection:
                began, message = perf_counter(), None
                self._count, self._second = (
                    (1, began) if began > self._second + 1 else (self._count + 1, self._second)
                )
                try:
                    if self._count > MAX_RATE:
                        raise TooMuch(f"More than {MAX_RATE} messages came in a second.")
                    self._client.take(message := _parsed(text))
                except TooMuch as error:
                    return await _refuse(self._connection, error)
                except _MALFORMED as error:
                    await self._connection.send(
                        _error(error, isinstance(message, dict) and message.get("seq"))
                    )
                if self._client.seq is not None:
                    self._waiting.set()
                await self._rest(began)
        finally:
            answering.cancel()
        return None

    async def _answer(self) -> None:
        with contextlib.suppress(ConnectionClosed):
            while await self._waiting.wait():
                self._waiting.clear()
                began, seq = perf_counter(), self._client.seq
                try:
                    answer = json.dumps(self._client.answer())
                except _MALFORMED as error:
                    answer = _error(error, seq)
                await self._connection.send(answer)
                await self._rest(began)

    async def _rest(self, began: float) -> None:
        """A token bucket of the thread's time."""
        now = perf_counter()
        self._free_at = max(self._free_at, began) + min(now - began, 0.2) / _SHARE
        if (rest := self._free_at - now - _BURST / _SHARE) > 0:
            await asyncio.sleep(rest)


def _parsed(text: str | bytes) -> Message | bytes:
    if isinstance(text, bytes):
        return text
    if len(text) > MAX_TEXT:
        raise TooMuch(f"A text message may have {MAX_TEXT:,} characters at most.")
    if not isinstance(message := json.loads(text), dict):
        raise InputError("A text message must be a JSON object.")
    return message


def _error(error: Exception, seq: object = None) -> str:
    text = str(error) if isinstance(error, GazeplugError) else f"The message is malformed: {error}"
    return json.dumps({"seq": seq if type(seq) is int else None, "error": text[:500], "events": []})


async def _refuse(connection: ServerConnection, error: Exception) -> None:
    await connection.send(_error(error))
    await connection.close(CloseCode.POLICY_VIOLATION)
