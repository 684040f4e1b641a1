"""Gazepoint's trackers, through the Open Gaze API that Gazepoint Control serves over TCP."""

import ipaddress
import math
import re
import socket
from time import perf_counter

from gazeplug.core.errors import SourceError
from gazeplug.core.screen import Rect
from gazeplug.sources.address import Address
from gazeplug.sources.background import WAIT, BackgroundSource, Stream
from gazeplug.sources.clock import Stamped

PORT = 4242
LONGEST_MESSAGE = 1 << 16

# The best point of gaze, since the fixation point is filtered, and invalid during saccades.
_GREETING = b'<GET ID="SCREEN_SIZE" />\r\n' + b"".join(
    b'<SET ID="ENABLE_SEND_%s" STATE="1" />\r\n' % group for group in (b"TIME", b"POG_BEST", b"DATA")
)
# Not an XML parser: real servers leave out the space between two attributes.
_ATTRIBUTE = re.compile(rb'\b(\w+)="([^"]*)"')
_CONNECT_WITHIN = 1.0


class GazepointSource(BackgroundSource):
    """`gazepoint:HOST:PORT`, by default port 4242 of this computer."""

    name = "gazepoint"

    def __init__(self, address: str = "") -> None:
        super().__init__()
        self.address = Address.parse(address, PORT)
        self.advice = f"Check that Gazepoint Control runs at {self.address} and sees its camera."
        self._told: Rect | None = None
        self.start()

    def stream(self) -> Stream:
        with socket.create_connection(self.address, _CONNECT_WITHIN) as connection:
            # Another computer's desktop says nothing of ours.
            local = ipaddress.ip_address(connection.getpeername()[0]).is_loopback
            connection.sendall(_GREETING)
            connection.settimeout(WAIT)
            parser = Parser()
            while True:
                try:
                    data = connection.recv(1 << 18)
                except TimeoutError:
                    yield []
                    continue
                if not data:
                    raise SourceError(f"gazepoint closed the connection. {self.advice}")
                readings, unread = parser.feed(data)
                for message in unread:
                    self.reject(message)
                if local and parser.monitor and self.monitor is self._told:  # one that the user gave stays
                    self.monitor = self._told = parser.monitor
                yield readings


class Parser:
    """Reads the server's bytes, wherever they are cut. `monitor` is the tracked one, once it is told."""

    def __init__(self) -> None:
        self.monitor: Rect | None = None
        self._rest = b""

    def feed(self, data: bytes) -> tuple[list[Stamped], list[bytes]]:
        """The readings that `data` completes, and the messages that cannot be read."""
        *messages, self._rest = (self._rest + data).split(b">")
        readings, unread = [], []
        if len(self._rest) > LONGEST_MESSAGE:
            unread.append(self._rest)
            self._rest = b""
        for message in messages:
            try:
                element = message[message.rindex(b"<") + 1 :]
                fields = dict(_ATTRIBUTE.findall(element))
                if element.startswith(b"REC"):
                    readings.append(_reading(fields))
                elif element.startswith(b"ACK") and fields.get(b"ID") == b"SCREEN_SIZE":
                    monitor = Rect(*(float(fields[key]) for key in (b"X", b"Y", b"WIDTH", b"HEIGHT")))
                    if min(monitor[2:]) >= 1 and all(abs(each) < 1e6 for each in monitor):
                        self.monitor = monitor
                elif element.startswith(b"NACK") and fields.get(b"ID", b"").startswith(b"ENABLE"):
                    unread.append(message.strip())
            except (KeyError, ValueError):
                unread.append(message.strip())
        return readings, unread


def _reading(fields: dict[bytes, bytes]) -> Stamped:
    time = float(fields[b"TIME"]) if b"TIME" in fields else perf_counter()
    if float(fields[b"BPOGV"]) != 1:
        return time, math.nan, math.nan
    return time, float(fields[b"BPOGX"]), float(fields[b"BPOGY"])
