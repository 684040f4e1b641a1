"""Pupil Core, through Pupil Capture's network API and a surface that is the monitor."""

import math
from contextlib import suppress
from time import perf_counter
from typing import Any

from gazeplug.core.errors import SourceError, number, require
from gazeplug.sources.address import Address
from gazeplug.sources.background import WAIT, BackgroundSource, Stream
from gazeplug.sources.clock import Stamped

PORT = 50020
LONGEST_MESSAGE = 1 << 22

_ANSWER_WITHIN_MS = 1000
_ASK_EVERY = 1.0
_MOST_MESSAGES_AT_ONCE = 256
_FORGET_SURFACE = 5.0


class PupilSource(BackgroundSource):
    """`pupil:HOST:PORT`, by default port 50020 of this computer.

    Args:
        surface: the name of the surface that is the monitor; needed when several are in view.
        confidence: gaze below this counts as lost. The default is Pupil Player's.
    """

    name = "pupil"

    def __init__(self, address: str = "", *, surface: str | None = None, confidence: float = 0.6) -> None:
        super().__init__()
        self.address = Address.parse(address, PORT)
        self._zmq = require("zmq", "pupil")
        require("msgpack", "pupil")
        self._surface, self._confidence = surface, number("confidence", confidence, 0, 1)
        self._seen: dict[str, float] = {}
        wanted = "a surface" if surface is None else f"the surface {surface!r}"
        self.advice = (
            f"Check that Pupil Capture runs at {self.address} and its Surface Tracker sees {wanted}."
        )
        self.start()

    def stream(self) -> Stream:
        zmq = self._zmq
        with zmq.Context() as context:
            context.linger, context.maxmsgsize = 0, LONGEST_MESSAGE
            context.ipv6 = ":" in self.address.host
            with context.socket(zmq.REQ) as remote, context.socket(zmq.SUB) as feed:
                remote.connect(f"tcp://{self.address}")
                port = self._ask(remote, "SUB_PORT")
                feed.subscribe(f"surfaces.{self._surface or ''}")
                feed.connect(f"tcp://{self.address._replace(port=int(port))}")
                # Capture takes a new port at each start, and any client may reset its clock.
                while self._ask(remote, "SUB_PORT") == port:
                    self.clock.measure(lambda: self._ask(remote, "t"))
                    until = perf_counter() + _ASK_EVERY
                    while perf_counter() < until:
                        yield self._receive(feed) if feed.poll(WAIT * 1000) else []

    def _ask(self, remote: Any, question: str) -> float:
        remote.send_string(question)
        if not remote.poll(_ANSWER_WITHIN_MS):
            raise SourceError(f"pupil does not answer. {self.advice}")
        answer = remote.recv()
        try:
            return float(answer)
        except ValueError:
            raise SourceError(f"pupil answered {question} with {answer[:80]!r}. {self.advice}") from None

    def _receive(self, feed: Any) -> list[Stamped]:
        readings = []
        with suppress(self._zmq.Again):
            for _ in range(_MOST_MESSAGES_AT_ONCE):
                frames = feed.recv_multipart(self._zmq.NOBLOCK)
                message = parse(frames[1], self._confidence) if len(frames) > 1 else None
                if message is None:
                    self.reject(frames[-1][:80])
                elif self._is_wanted(message[0]):
                    readings += message[1]
        return readings

    def _is_wanted(self, surface: str) -> bool:
        if self._surface is not None:
            return surface == self._surface  # topics match by prefix only
        now = perf_counter()
        self._seen = {name: time for name, time in self._seen.items() if now - time < _FORGET_SURFACE}
        self._seen[surface] = now
        if len(self._seen) > 1:
            raise SourceError(
                f"pupil sees the surfaces {sorted(self._seen)}. Name the monitor's, as in pupil,surface=NAME."
            )
        return True


def parse(payload: bytes, confidence: float) -> tuple[str, list[Stamped]] | None:
    """A surface's name and its gaze, with the origin at the top; `None` if `payload` is no such message."""
    import msgpack

    try:
        message = msgpack.unpackb(payload)
        readings = []
        for gaze in message["gaze_on_surfaces"]:
            x, up = map(float, gaze["norm_pos"]) if gaze["confidence"] >= confidence else (math.nan, math.nan)
            readings.append((float(gaze["timestamp"]), x, 1 - up))
        # Gaze from one eye alone is not in order with the other's.
        return str(message["name"]), sorted(readings)
    except (KeyError, OverflowError, RecursionError, TypeError, ValueError):
        return None
