"""Any other tracker, through datagrams that hold lines of `TIME X Y`."""

import math
import selectors
import socket
import threading
from contextlib import suppress
from time import perf_counter

from gazeplug.core.errors import SourceError
from gazeplug.core.samples import FARTHEST
from gazeplug.core.screen import Layout
from gazeplug.sources.address import Address
from gazeplug.sources.background import WAIT, BackgroundSource, Stream
from gazeplug.sources.clock import Stamped

LONGEST_DATAGRAM = 1 << 16

_TO_SPACES = bytes.maketrans(b",;", b"  ")
_MOST_DATAGRAMS_AT_ONCE = 256


class UdpSource(BackgroundSource):
    """`udp:HOST:PORT` listens there, by default on port 4243 of loopback. Port 0 takes a free one."""

    name = "udp"
    give_up = math.inf

    def __init__(self, address: str = "") -> None:
        super().__init__()
        # Bound here, so that nothing is lost that is sent once the source is open.
        self._socket = _listen(Address.parse(address, 4243))
        self.address = Address(*self._socket.getsockname()[:2])
        self.advice = (
            f'Send lines of "TIME X Y" to {self.address}: seconds, then fractions of the monitor from 0 to 1.'
        )
        self._draining = threading.Lock()
        self._polled = -math.inf
        self.start()

    def poll(self, now: float, layout: Layout) -> None:
        # A thread gives up the GIL for each datagram, and a busy game returns it only 200 times a second.
        # So the game's own thread reads what has come, which never waits; ours steps in when frames stop.
        self._polled = perf_counter()
        self._drain()

    def stream(self) -> Stream:
        with selectors.DefaultSelector() as selector:
            selector.register(self._socket, selectors.EVENT_READ)
            while True:
                if perf_counter() - self._polled < WAIT:
                    self._closing.wait(WAIT)
                elif selector.select(WAIT):
                    self._drain()
                yield []

    def close(self) -> None:
        super().close()
        with self._draining:
            self._socket.close()

    def _forked(self) -> None:
        super()._forked()
        self._draining = threading.Lock()

    def _drain(self) -> None:
        if self._closing.is_set() or not self._draining.acquire(blocking=False):
            return
        try:
            data = bytearray()
            with suppress(BlockingIOError):
                for _ in range(_MOST_DATAGRAMS_AT_ONCE):
                    data += self._socket.recv(LONGEST_DATAGRAM) + b"\n"
                    if len(data) > LONGEST_DATAGRAM:
                        break
            readings, unread = parse(bytes(data))
            for line in unread:
                self.reject(line)
            self._deliver(readings)
        finally:
            self._draining.release()


def parse(data: bytes) -> tuple[list[Stamped], list[bytes]]:
    """The readings in `data`, and the lines that are none."""
    readings, unread = [], []
    for line in filter(None, map(bytes.strip, data.splitlines())):
        try:
            time, x, y = map(float, line.translate(_TO_SPACES).split())
        except ValueError:
            unread.append(line)
            continue
        # Positions so far off are pixels. The sender needs to hear of it, which a lost eye would not do.
        if not math.isfinite(time) or FARTHEST <= max(abs(x), abs(y)) < math.inf:
            unread.append(line)
        else:
            readings.append((time, x, y))
    return readings, unread


def _listen(address: Address) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in address.host else socket.AF_INET, socket.SOCK_DGRAM)
    try:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 21)
        listener.bind(address)
    except (OSError, TypeError) as error:  # TypeError is how bind refuses a name that cannot be encoded
        listener.close()
        raise SourceError(
            f"udp cannot listen on {address}: {error}. Close what uses that port, or choose another."
        ) from error
    listener.setblocking(False)
    return listener
