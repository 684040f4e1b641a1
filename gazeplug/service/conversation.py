"""One client's socket. One thread serves all clients, and none may take more than its share of it."""

import asyncio
import contextlib
import json
from time import perf_counter

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from gazeplug.core.errors import GazeplugError, InputError
from gazeplug.service.answers import Message
from gazeplug.service.client import Client
from gazeplug.service.descriptions import TooMuch
from gazeplug.service.scene import BadObjects

MAX_RATE = 5000
"""One client's messages in a second."""
MAX_TEXT, MAX_BINARY = 2**20, 2**24
MALFORMED = GazeplugError, ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError
"""What JSON of the wrong form raises on its way into the hook."""
_SHARE, _BURST = 0.4, 0.02  # of the thread's time for one client, and the seconds that it may take at once


class NotAllowed(InputError):
    """The client may not have the gaze."""


class Conversation:
    """Messages are taken in as they come. The latest frame is answered once the last answer has left."""

    def __init__(self, connection: ServerConnection, client: Client) -> None:
        self._connection = connection
        self._client = client
        self._waiting = asyncio.Event()
        self._free_at = self._second = perf_counter()
        self._count = 0

    async def run(self) -> None:
        answering = asyncio.create_task(self._answer())
        try:
            async for text in self._connection:
                began, message = perf_counter(), None
                try:
                    self._count_message(began)
                    message = parsed(text)
                    self._client.take(message)
                except TooMuch as error:
                    await refuse(self._connection, error)
                    return
                except MALFORMED as error:
                    await self._connection.send(
                        error_text(error, isinstance(message, dict) and message.get("seq"))
                    )
                if self._client.seq is not None:
                    self._waiting.set()
                await self._rest(began)
        finally:
            answering.cancel()

    def _count_message(self, now: float) -> None:
        if now > self._second + 1:
            self._second = now
            self._count = 0
        self._count += 1
        if self._count > MAX_RATE:
            raise TooMuch(f"More than {MAX_RATE} messages came in a second.")

    async def _answer(self) -> None:
        with contextlib.suppress(ConnectionClosed):
            while await self._waiting.wait():
                self._waiting.clear()
                began, seq = perf_counter(), self._client.seq
                try:
                    answer = json.dumps(self._client.answer(), allow_nan=False)
                except MALFORMED as error:
                    answer = error_text(error, seq)
                await self._connection.send(answer)
                await self._rest(began)

    async def _rest(self, began: float) -> None:
        """A token bucket of the thread's time."""
        now = perf_counter()
        self._free_at = max(self._free_at, began) + min(now - began, 0.2) / _SHARE
        if (rest := self._free_at - now - _BURST / _SHARE) > 0:
            await asyncio.sleep(rest)


def parsed(text: str | bytes) -> Message | bytes:
    if isinstance(text, bytes):
        return text
    if len(text) > MAX_TEXT:
        raise TooMuch(f"A text message may have {MAX_TEXT:,} characters at most.")
    if not isinstance(message := json.loads(text), dict):
        raise InputError("A text message must be a JSON object.")
    return message


def error_text(error: Exception, seq: object = None) -> str:
    text = str(error) if isinstance(error, GazeplugError) else f"The message is malformed: {error}"
    answer: Message = {"seq": seq if type(seq) is int else None, "error": text[:500], "events": []}
    if isinstance(error, BadObjects):
        answer["targets"] = error.keys
    if isinstance(error, NotAllowed):
        answer["condition"] = "not allowed"
    return json.dumps(answer)


async def refuse(connection: ServerConnection, error: Exception) -> None:
    await connection.send(error_text(error))
    await connection.close(CloseCode.POLICY_VIOLATION)
